//! The one kernel: it keeps every lane busy with a game, and proves games endless.
//!
//! After every few steps, the lanes whose games are done hand in their counts and take the next
//! deals. As in `games.rs`, everything must be inlined.
#![allow(clippy::needless_range_loop)]

use super::batch::{BATCH, Column, Columns, column};
use super::games::Games;
use super::lanes::{Lanes, MAX_LANES, Word};
use crate::error::{Poll, Result};
use crate::war::{End, Outcome, PickUp, Rules};

const REFILLS_BETWEEN_POLLS: u64 = 1024;
/// The steps after which a lane that watches for cycles leaves its game to the plain engine.
const PATIENCE: u64 = 1 << 20;

/// The plain engine decides any game that a lane does before a player has laid this many cards.
pub const MOST_WORK: u64 = 100 * PATIENCE;

/// Plays until games end, and soon gives up. Under most rules nearly all do end.
const TO_THE_END: u8 = 0;
/// Also compares each position with a marker that is moved on ever more seldom (Brent's method).
const TO_A_REPEAT: u8 = 1;
/// Plays a second copy one period behind. The two first meet where the cycle starts.
const TO_THE_CYCLE: u8 = 2;

/// The counts of each game where it left its lane, in that order.
pub struct Finished<W> {
    deals: usize,
    /// The deal's index plus one.
    tickets: Column<W>,
    sizes: [Column<W>; 2],
    laid: Column<W>,
    most_laid: Column<W>,
    rounds: Column<W>,
    flips: Column<W>,
    /// In rounds and in steps; 0 if no position came back.
    period: [Column<W>; 2],
}

impl<W: Word> Finished<W> {
    /// Gives each deal's index, and its outcome if the lanes found it.
    #[inline(always)]
    pub fn report(&self, rules: &Rules, mut record: impl FnMut(usize, Option<Outcome>)) {
        let per_tie = rules.face_down as u64 + 1;
        for row in 0..self.deals {
            let left = [self.sizes[0][row].into() as usize, self.sizes[1][row].into() as usize];
            let (in_tie, period) = (self.laid[row].into() > 0, self.period[0][row].into());
            let (rounds, tied) =
                (self.rounds[row].into() + u64::from(in_tie), self.most_laid[row].into() / 2);
            let end = if (left[0] == 0) | (left[1] == 0) {
                Some(End::of(rules, left, in_tie))
            } else {
                (period > 0).then(|| End::Cycle { start: rounds - period, period })
            };
            let deepest_tie = if per_tie == 1 { tied } else { tied.div_ceil(per_tie) };
            let outcome =
                end.map(|end| Outcome { end, rounds, flips: self.flips[row].into(), deepest_tie });
            record(self.tickets[row].into() as usize - 1, outcome);
        }
    }

    fn new(deals: usize) -> Self {
        let column = || column([]);
        let (sizes, period) = ([column(), column()], [column(), column()]);
        Self {
            deals,
            tickets: column(),
            sizes,
            laid: column(),
            most_laid: column(),
            rounds: column(),
            flips: column(),
            period,
        }
    }

    /// Corrects the counts of the endless games in `rows`, which were played again in that order.
    fn amend(&mut self, rows: &[usize], again: &Self) {
        for found in 0..rows.len() {
            let row = rows[again.tickets[found].into() as usize - 1];
            self.most_laid[row] = again.most_laid[found];
            self.rounds[row] = again.rounds[found];
            self.flips[row] = again.flips[found];
        }
    }
}

/// Defines a function that plays a batch with some CPU features, if `is_supported()`.
#[cfg(target_arch = "x86_64")]
macro_rules! entry {
    ($name:ident, $vector:ty, $word:ty, $features:literal) => {
        pub fn $name<B: super::Batch, const PLANES: usize>(
            batch: &B,
            rules: &crate::war::Rules,
            poll: crate::error::Poll,
        ) -> crate::error::Result<super::kernel::Finished<$word>> {
            use super::batch::{Batch, Columns};

            #[target_feature(enable = $features)]
            fn columns<B: Batch, const PLANES: usize>(batch: &B) -> Columns<$word, PLANES> {
                batch.columns(batch.shape())
            }
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn play<const PLANES: usize>(
                columns: &Columns<$word, PLANES>,
                rules: &crate::war::Rules,
                poll: crate::error::Poll,
            ) -> crate::error::Result<super::kernel::Finished<$word>> {
                super::kernel::play::<$vector, PLANES>(columns, rules, poll)
            }
            assert!(is_supported());
            // SAFETY: the line above has checked the CPU.
            unsafe { play(&columns::<B, PLANES>(batch), rules, poll) }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use entry;

/// Plays deals whose shape fits the lanes.
#[inline(always)]
pub fn play<L: Lanes, const PLANES: usize>(
    columns: &Columns<L::Word, PLANES>,
    rules: &Rules,
    poll: Poll,
) -> Result<Finished<L::Word>> {
    let shape = columns.shape;
    let upset = rules.upset.filter(|&(low, high)| shape.lowest <= low && high <= shape.highest);
    let rules = Rules {
        upset: upset.map(|(low, high)| (low - shape.lowest, high - shape.lowest)),
        ..*rules
    };
    let usual = Rules { run_out: rules.run_out, ..Rules::UVA1145 };
    // Picking up in A's order makes endless games common; under other rules they seldom are.
    if rules.pick_up != PickUp::AFirst {
        let quick = if rules == usual {
            // The compiler drops from this copy of the loop all that these rules do not use.
            play_columns::<L, PLANES, TO_THE_END>(columns, &column([]), &usual, poll)?
        } else {
            play_columns::<L, PLANES, TO_THE_END>(columns, &column([]), &rules, poll)?
        };
        let [a, b] = &quick.sizes;
        let unfinished = a.iter().zip(b.iter()).filter(|&(&a, &b)| (a.into() > 0) & (b.into() > 0));
        if unfinished.count() <= columns.deals / 64 {
            return Ok(quick);
        }
    }
    let mut finished = play_columns::<L, PLANES, TO_A_REPEAT>(columns, &column([]), &rules, poll)?;
    let rows: Vec<_> =
        (0..columns.deals).filter(|&row| finished.period[0][row].into() > 0).collect();
    let deals: Vec<_> = rows.iter().map(|&row| finished.tickets[row].into() as usize - 1).collect();
    let leads = column(rows.iter().map(|&row| finished.period[1][row]));
    let again =
        play_columns::<L, PLANES, TO_THE_CYCLE>(&columns.chosen(&deals), &leads, &rules, poll)?;
    finished.amend(&rows, &again);
    Ok(finished)
}

#[inline(always)]
fn play_columns<L: Lanes, const PLANES: usize, const GOAL: u8>(
    columns: &Columns<L::Word, PLANES>,
    leads: &Column<L::Word>,
    rules: &Rules,
    poll: Poll,
) -> Result<Finished<L::Word>> {
    let cards = columns.shape.cards;
    let patience = match GOAL {
        TO_THE_END => (cards * cards + 64) as u64,
        TO_A_REPEAT => PATIENCE,
        _ => 2 * PATIENCE,
    };
    // Longer games make refills rarer, and so worth a few more idle steps.
    let steps_between_refills = (cards as u64 / 2).max(4);
    let deals = columns.deals;
    let tickets = column((1..deals as u64 + 1).map(L::Word::of));
    let mut finished = Finished::new(deals);
    let zero = L::splat(0);
    let empty = Table::<L, PLANES, GOAL> {
        games: Games::empty(),
        earlier: Games::empty(),
        ticket: zero,
        lead: zero,
        period: [zero; 2],
    };
    // Each step waits on the one before, so a second table keeps the vector units busy.
    let (mut one, mut other) = (empty, empty);
    let (mut started, mut reported, mut refills) = (0, 0, 0);
    while reported < deals {
        if refills % REFILLS_BETWEEN_POLLS == 0 {
            poll()?;
        }
        refills += 1;
        let free = [one.free(patience), other.free(patience)];
        reported += one.hand_in(free[0], &mut finished, reported);
        reported += other.hand_in(free[1], &mut finished, reported);
        one.take_deals(free[0], columns, [&tickets, leads], started);
        started = deals.min(started + free[0].count());
        other.take_deals(free[1], columns, [&tickets, leads], started);
        started = deals.min(started + free[1].count());
        // A marker moves only between rounds, so refills must not keep in step with a cycle.
        for _ in 0..steps_between_refills + refills % 2 {
            one.step(rules);
            other.step(rules);
        }
    }
    Ok(finished)
}

/// All that the lanes hold.
#[derive(Clone, Copy)]
struct Table<L, const PLANES: usize, const GOAL: u8> {
    games: Games<L, PLANES>,
    /// The marker, or the copy that is a period behind.
    earlier: Games<L, PLANES>,
    /// The deal's index plus one, or 0 in a lane with no deal.
    ticket: L,
    /// The steps for which that copy waits.
    lead: L,
    period: [L; 2],
}

#[inline(always)]
fn from<W>(column: &Column<W>, start: usize) -> &[W; MAX_LANES] {
    column[start.min(BATCH)..].first_chunk().expect("columns have spare words")
}

#[inline(always)]
fn to<W>(column: &mut Column<W>, start: usize) -> &mut [W; MAX_LANES] {
    column[start.min(BATCH)..].first_chunk_mut().expect("columns have spare words")
}

impl<L: Lanes, const PLANES: usize, const GOAL: u8> Table<L, PLANES, GOAL> {
    #[inline(always)]
    fn playing(&self) -> L {
        if GOAL == TO_THE_END {
            self.games.over().not()
        } else {
            self.games.over().not() & self.period[0].is_zero()
        }
    }

    #[inline(always)]
    fn free(&self, patience: u64) -> L {
        // Flips are near enough for giving up, which saves a counter.
        let steps = if GOAL == TO_THE_END { self.games.flips } else { self.games.steps };
        self.playing().not() | steps.exceeds(L::splat(patience))
    }

    #[inline(always)]
    fn step(&mut self, rules: &Rules) {
        let playing = self.playing();
        if GOAL == TO_THE_CYCLE {
            let waiting = self.earlier;
            self.earlier.step(playing, rules);
            self.earlier.copy(self.lead.exceeds(self.games.steps), &waiting);
        }
        self.games.step(playing, rules);
        if GOAL != TO_THE_END {
            let (games, earlier) = (&self.games, &self.earlier);
            let met = playing & games.repeats(earlier);
            self.period[0] = met.select(games.rounds - earlier.rounds, self.period[0]);
            self.period[1] = met.select(games.steps - earlier.steps, self.period[1]);
        }
    }

    /// Writes a row for each free lane that has a deal, and returns how many.
    #[inline(always)]
    fn hand_in(&self, free: L, finished: &mut Finished<L::Word>, row: usize) -> usize {
        let lanes = free & self.ticket.exceeds(L::splat(0));
        self.ticket.compress(lanes, to(&mut finished.tickets, row));
        self.games.laid.compress(lanes, to(&mut finished.laid, row));
        self.games.most_laid.compress(lanes, to(&mut finished.most_laid, row));
        self.games.rounds.compress(lanes, to(&mut finished.rounds, row));
        self.games.flips.compress(lanes, to(&mut finished.flips, row));
        for which in 0..2 {
            self.games.sizes[which].compress(lanes, to(&mut finished.sizes[which], row));
            if GOAL == TO_A_REPEAT {
                self.period[which].compress(lanes, to(&mut finished.period[which], row));
            }
        }
        lanes.count()
    }

    #[inline(always)]
    fn take_deals(
        &mut self,
        lanes: L,
        columns: &Columns<L::Word, PLANES>,
        [tickets, leads]: [&Column<L::Word>; 2],
        deal: usize,
    ) {
        self.ticket = self.ticket.expand(lanes, from(tickets, deal));
        let (games, mut fresh) = (&mut self.games, Games::empty());
        (fresh.hands, fresh.sizes) = (games.hands, games.sizes);
        games.copy(lanes, &fresh);
        for player in 0..2 {
            games.sizes[player] =
                games.sizes[player].expand(lanes, from(&columns.sizes[player], deal));
            for bit in 0..PLANES {
                games.hands[player][bit] =
                    games.hands[player][bit].expand(lanes, from(&columns.hands[player][bit], deal));
            }
        }
        self.period = [self.period[0] & lanes.not(), self.period[1] & lanes.not()];
        if GOAL == TO_A_REPEAT {
            let due = games.steps.exceeds(self.earlier.steps + self.earlier.steps + L::splat(32));
            self.earlier.copy(lanes | (due & games.laid.is_zero()), games);
        } else if GOAL == TO_THE_CYCLE {
            self.lead = self.lead.expand(lanes, from(leads, deal));
            self.earlier.copy(lanes, games);
        }
    }
}
