//! The one kernel: a game in each lane, no branch on any card.
//!
//! A hand is a few bit planes with its top card in bit 0, so laying a card is a shift right and
//! picking up the table is a shift left and an or. After every few steps the lanes whose games
//! are over hand in their counts and take the next deals.
//!
//! Everything here is inlined into a function that has the vector instructions enabled. Closures
//! would not inherit them, which is why there are loops where iterators would read better.
#![allow(clippy::needless_range_loop)]

use super::batch::{Batch, Columns, Shape};
use super::lanes::{Lanes, MAX_LANES, Word};
use crate::war::{Card, End, Outcome, PickUp, Rules};

const STEPS_BETWEEN_REFILLS: u64 = 8;

/// No game lays more cards in a lane than this.
pub const MOST_STEPS: u64 = 64 * patience(64) + STEPS_BETWEEN_REFILLS;

/// A game with more flips than this is likely endless, and goes to the plain engine.
const fn patience(cards: usize) -> u64 {
    (cards * cards + 64) as u64
}

/// What is kept for each game besides its cards.
#[derive(Clone, Copy)]
struct Counts<T> {
    /// The deal's index plus one, or 0 in a lane with no deal.
    ticket: T,
    sizes: [T; 2],
    /// The cards on the table.
    laid: T,
    /// The most cards on the table of an undecided round.
    most_laid: T,
    rounds: T,
    flips: T,
}

/// The counts of each game where it left its lane, in that order.
pub struct Finished<W>(Counts<Vec<W>>);

impl<W: Word> Finished<W> {
    /// Gives each deal's index, and its outcome if it ended in its lane.
    #[inline(always)]
    pub fn report(&self, rules: &Rules, mut record: impl FnMut(usize, Option<Outcome>)) {
        let Counts { ticket, sizes, laid, most_laid, rounds, flips } = &self.0;
        for game in 0..ticket.len() - MAX_LANES {
            let left = [sizes[0][game].into() as usize, sizes[1][game].into() as usize];
            let in_tie = laid[game].into() > 0;
            let outcome = ((left[0] == 0) | (left[1] == 0)).then(|| Outcome {
                end: End::of(rules, left, in_tie),
                rounds: rounds[game].into() + u64::from(in_tie),
                flips: flips[game].into(),
                deepest_tie: (most_laid[game].into() / 2).div_ceil(rules.face_down as u64 + 1),
            });
            record(ticket[game].into() as usize - 1, outcome);
        }
    }
}

struct Games<L, const PLANES: usize> {
    hands: [[L; PLANES]; 2],
    table: [L; PLANES],
    /// The face-down cards still to lay before the next flip.
    face_down: L,
    counts: Counts<L>,
}

/// Plays a batch whose shape fits the lanes, under any pick-up order but the sorted one.
#[inline(always)]
pub fn play<L: Lanes, B: Batch, const PLANES: usize>(
    batch: &B,
    rules: &Rules,
) -> Finished<L::Word> {
    let shape = batch.shape();
    let columns = batch.columns::<L::Word, PLANES>(shape);
    let upset = rules.upset.filter(|&(low, high)| shape.lowest <= low && high <= shape.highest);
    let rules = Rules {
        upset: upset.map(|(low, high)| (low - shape.lowest, high - shape.lowest)),
        ..*rules
    };
    let usual = Rules { run_out: rules.run_out, ..Rules::UVA1145 };
    if rules == usual {
        // A second copy of the loop, from which the compiler drops what these rules do not use.
        play_columns::<L, PLANES>(&columns, shape, &usual)
    } else {
        play_columns::<L, PLANES>(&columns, shape, &rules)
    }
}

#[inline(always)]
fn play_columns<L: Lanes, const PLANES: usize>(
    columns: &Columns<L::Word, PLANES>,
    shape: Shape,
    rules: &Rules,
) -> Finished<L::Word> {
    let deals = columns.sizes[0].len() - MAX_LANES;
    let mut tickets: Vec<_> = (1..=deals as u64).map(L::Word::of).collect();
    tickets.resize(deals + MAX_LANES, L::Word::default());
    let mut finished = Counts::all(vec![L::Word::default(); deals + MAX_LANES]);
    let (zero, patience) = (L::splat(0), L::splat(patience(shape.cards)));
    let mut games = Games {
        hands: [[zero; PLANES]; 2],
        table: [zero; PLANES],
        face_down: zero,
        counts: Counts::all(zero),
    };
    let (mut started, mut reported) = (0, 0);
    while reported < deals {
        let free = games.over() | games.counts.flips.exceeds(patience);
        let reporting = free & games.counts.ticket.exceeds(zero);
        games.hand_in(reporting, &mut finished, reported);
        reported += L::count(reporting);
        games.take_deals(free, columns, &tickets, started);
        started = deals.min(started + L::count(free));
        for _ in 0..STEPS_BETWEEN_REFILLS {
            games.step(rules);
        }
    }
    Finished(finished)
}

impl<T: Clone> Counts<T> {
    #[inline(always)]
    fn all(value: T) -> Self {
        Self {
            ticket: value.clone(),
            sizes: [value.clone(), value.clone()],
            laid: value.clone(),
            most_laid: value.clone(),
            rounds: value.clone(),
            flips: value,
        }
    }
}

#[inline(always)]
fn from<W>(column: &[W], start: usize) -> &[W; MAX_LANES] {
    column[start..].first_chunk().expect("columns have spare words")
}

#[inline(always)]
fn to<W>(column: &mut [W], start: usize) -> &mut [W; MAX_LANES] {
    column[start..].first_chunk_mut().expect("columns have spare words")
}

impl<L: Lanes, const PLANES: usize> Games<L, PLANES> {
    #[inline(always)]
    fn over(&self) -> L::Mask {
        self.counts.sizes[0].equals(L::splat(0)) | self.counts.sizes[1].equals(L::splat(0))
    }

    #[inline(always)]
    fn hand_in(&self, lanes: L::Mask, finished: &mut Counts<Vec<L::Word>>, start: usize) {
        let counts = &self.counts;
        counts.ticket.compress(lanes, to(&mut finished.ticket, start));
        counts.sizes[0].compress(lanes, to(&mut finished.sizes[0], start));
        counts.sizes[1].compress(lanes, to(&mut finished.sizes[1], start));
        counts.laid.compress(lanes, to(&mut finished.laid, start));
        counts.most_laid.compress(lanes, to(&mut finished.most_laid, start));
        counts.rounds.compress(lanes, to(&mut finished.rounds, start));
        counts.flips.compress(lanes, to(&mut finished.flips, start));
    }

    #[inline(always)]
    fn take_deals(
        &mut self,
        lanes: L::Mask,
        columns: &Columns<L::Word, PLANES>,
        tickets: &[L::Word],
        start: usize,
    ) {
        let counts = &mut self.counts;
        counts.ticket = counts.ticket.expand(lanes, from(tickets, start));
        for player in 0..2 {
            counts.sizes[player] =
                counts.sizes[player].expand(lanes, from(&columns.sizes[player], start));
            for bit in 0..PLANES {
                let column = from(&columns.hands[player][bit], start);
                self.hands[player][bit] = self.hands[player][bit].expand(lanes, column);
            }
        }
        let Counts { laid, most_laid, rounds, flips, .. } = counts;
        for count in [laid, most_laid, rounds, flips, &mut self.face_down] {
            *count = count.only(!lanes);
        }
        for plane in &mut self.table {
            *plane = plane.only(!lanes);
        }
    }

    /// Each player lays a card. Where the game is over the cards turn to junk, but no count moves.
    #[inline(always)]
    fn step(&mut self, rules: &Rules) {
        let (zero, one) = (L::splat(0), L::splat(1));
        let playing = !self.over();
        let (unequal, a_beats_b) = self.compare(rules);
        let mut shown = playing;
        if rules.face_down > 0 {
            shown = playing & self.face_down.equals(zero);
            let after_flip = L::splat(rules.face_down as u64).only(!unequal);
            self.face_down = L::select(shown, after_flip, self.face_down - one);
        }
        let decided = shown & unequal;
        let wins = [decided & a_beats_b, decided & !a_beats_b];

        let counts = &mut self.counts;
        let each = one.only(playing);
        let sizes = [counts.sizes[0] - each, counts.sizes[1] - each];
        let bottom = L::select(a_beats_b, sizes[0], sizes[1]);
        let b_first = if rules.pick_up == PickUp::Natural { !a_beats_b } else { a_beats_b };
        for bit in 0..PLANES {
            let (a, b, table) = (self.hands[0][bit], self.hands[1][bit], self.table[bit]);
            let table = if rules.pick_up == PickUp::AFirst {
                let slot = one.up_each(counts.laid.down(1));
                let opened = table + (table & (zero - slot));
                opened | (slot & (zero - (a & one))) | (b & one).up_each(counts.laid + one)
            } else if rules.face_down == 0 {
                // Tied pairs read the same both ways, so each pair can go down in its final order.
                let swap = (a ^ b).only(b_first);
                table.up(2) | ((b ^ swap) & one).up(1) | ((a ^ swap) & one)
            } else {
                let table = table.up(2) | (b & one).up(1) | (a & one);
                let differing =
                    ((table ^ table.down(1)) & L::splat(u64::MAX / 3)).only(decided & b_first);
                table ^ differing ^ differing.up(1)
            };
            let pile = table.up_each(bottom);
            self.hands[0][bit] = a.down(1) | pile.only(wins[0]);
            self.hands[1][bit] = b.down(1) | pile.only(wins[1]);
            self.table[bit] = table.only(!decided);
        }

        let laid = counts.laid + each + each;
        counts.sizes = [sizes[0] + laid.only(wins[0]), sizes[1] + laid.only(wins[1])];
        counts.laid = laid.only(!decided);
        counts.most_laid =
            L::select(counts.laid.exceeds(counts.most_laid), counts.laid, counts.most_laid);
        counts.rounds = counts.rounds + one.only(decided);
        counts.flips = counts.flips + one.only(shown);
    }

    /// Where the top cards differ, and where, if they do, A's wins.
    #[inline(always)]
    fn compare(&self, rules: &Rules) -> (L::Mask, L::Mask) {
        let one = L::splat(1);
        let (mut unequal, mut a_wins) = (L::splat(0), self.hands[0][0]);
        for bit in 0..PLANES {
            // The highest plane in which the cards differ has the last word.
            let differing = self.hands[0][bit] ^ self.hands[1][bit];
            a_wins = a_wins ^ ((a_wins ^ self.hands[0][bit]) & differing);
            unequal = unequal | differing;
        }
        if let Some((low, high)) = rules.upset {
            a_wins = a_wins
                ^ ((self.is(0, low) & self.is(1, high)) | (self.is(0, high) & self.is(1, low)));
        }
        ((unequal & one).equals(one), (a_wins & one).equals(one))
    }

    /// Has bit 0 set where the player's top card is `rank`.
    #[inline(always)]
    fn is(&self, player: usize, rank: Card) -> L {
        let mut same = L::splat(1);
        for bit in 0..PLANES {
            same = same & (self.hands[player][bit] ^ L::splat(u64::from(!rank >> bit & 1)));
        }
        same
    }
}
