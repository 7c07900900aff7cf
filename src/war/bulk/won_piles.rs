//! Many games with won piles at once, one card of each in a step.
//!
//! A shuffled hand needs no order, only a count of each rank to draw from: see `war::won_pile`. So
//! a whole game is a few columns of bytes, and a step treats all the games alike, with no branch.
#![allow(clippy::needless_range_loop)]

use super::batch::Shape;
use super::dealer::Dealer;
use super::lanes::{LANES, each_lane};
use super::path::{Shuffle, Work};
use super::{Failure, Fate, Simulator, Ties};
use crate::war::won_pile::Keys;
use crate::war::{End, Outcome, PickUp, Rules};

/// The most cards, and the most ranks, that a signed byte can count. It also stands for no card.
const MOST: i8 = i8::MAX;
/// The steps after which the counts of rounds move out of their bytes. No dealt hand is longer.
const LAP: usize = 128;
const STEPS_BETWEEN_POLLS: u64 = 16 * LAP as u64;

/// A byte of each game. A row of conditions has -1 for true.
type Row = [i8; LANES];

#[inline(always)]
fn when(condition: bool) -> i8 {
    -i8::from(condition)
}

/// For one rank, the cards in each place that are of that rank or lower.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Counts {
    hands: [Row; 2],
    piles: [Row; 2],
    table: Row,
}

/// One player of each game.
#[repr(align(64))]
struct Side {
    /// The dealt cards, each at the step that lays it. The counts of ranks leave them out.
    dealt: [Row; LAP],
    keys: [[u32; LANES]; 2],
    /// The cards in the hand and the pile, those of a shuffled hand, and those to lay face down.
    cards: Row,
    shuffled: Row,
    face_down: Row,
    /// Whether the last step won the table. The next moves its ranks to the pile.
    has_won: Row,
}

/// The game in a lane.
#[derive(Default)]
struct Game {
    index: usize,
    /// The step that started it, and the size of its longer hand then.
    began: u64,
    dealt: usize,
    /// Up to the last lap.
    rounds: u64,
    ties: u64,
    deep_ties: Ties,
}

#[repr(C, align(64))]
pub(super) struct WonPiles {
    sides: [Side; 2],
    on_table: Row,
    /// The ties of the round in play, or of the one just won, and the most of any round.
    depth: Row,
    deepest: Row,
    /// The rounds won, and the ties, in this lap.
    rounds: Row,
    ties: Row,
    /// Whether a game is over, or has a player who is short, or has had ties that must be noted.
    waits: Row,
    ranks: Vec<Counts>,
    games: [Game; LANES],
    busy: u64,
    steps: u64,
    pub shape: Shape,
    /// With the cards renumbered.
    rules: Rules,
    /// A round with more ties than this is noted.
    unnoted_ties: i8,
}

impl WonPiles {
    /// Lanes for deals of this shape, if a byte can count their cards.
    pub fn new(shape: Shape, simulator: &Simulator) -> Option<Self> {
        let ranks = usize::from(shape.highest - shape.lowest) + 1;
        let zeros = [0; LANES];
        let side = || Side {
            dealt: [[MOST; LANES]; LAP],
            keys: [[0; LANES]; 2],
            cards: zeros,
            shuffled: zeros,
            face_down: zeros,
            has_won: zeros,
        };
        (shape.cards.max(ranks + 1) <= MOST as usize).then(|| Self {
            sides: [side(), side()],
            on_table: zeros,
            depth: zeros,
            deepest: zeros,
            rounds: zeros,
            ties: zeros,
            waits: zeros,
            ranks: vec![Counts { hands: [zeros; 2], piles: [zeros; 2], table: zeros }; ranks],
            games: std::array::from_fn(|_| Game::default()),
            busy: 0,
            steps: 0,
            shape,
            rules: shape.renumbered(&simulator.rules),
            unnoted_ties: if simulator.ties.is_some() { 1 } else { MOST },
        })
    }

    /// Plays all of the dealer's deals.
    pub fn play(mut self, mut dealer: Dealer<impl FnMut(usize, Fate)>) -> Result<(), Failure> {
        (0..LANES).for_each(|lane| self.start(lane, &mut dealer));
        while self.busy != 0 {
            if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
                (dealer.simulator.budget.poll)().map_err(|error| (0, error))?;
            }
            let mut waiting = 0;
            dealer.simulator.path.run_wide(Step(&mut self, &mut waiting));
            each_lane(waiting & self.busy).for_each(|lane| self.attend(lane, &mut dealer));
            if self.steps.is_multiple_of(LAP as u64) {
                each_lane(self.busy).for_each(|lane| self.end_lap(lane, &mut dealer));
            }
        }
        dealer.failure.map_or(Ok(()), Err)
    }

    fn start(&mut self, lane: usize, dealer: &mut Dealer<impl FnMut(usize, Fate)>) {
        self.busy &= !(1 << lane);
        let batch = dealer.batch;
        let Some((deal, cards)) = dealer.deal() else { return };
        let PickUp::WonPile(stream) = batch.rules(self.rules, deal.index).pick_up else {
            unreachable!("this kernel is only for won piles")
        };
        let (game, [a, b]) = (&mut self.games[lane], deal.sizes());
        let unlaid = (game.began + game.dealt as u64).saturating_sub(self.steps) as usize;
        for (player, hand) in [&cards[..a], &cards[a..a + b]].into_iter().enumerate() {
            let side = &mut self.sides[player];
            for place in 0..hand.len().max(unlaid) {
                let card = hand.get(place).map_or(MOST, |&card| card as i8);
                side.dealt[(self.steps as usize + place) % LAP][lane] = card;
            }
            // A step adds the kernel's count of steps to the first key, and not the game's.
            let Keys([first, second]) = Keys::new(stream, player);
            side.keys[0][lane] = first.wrapping_sub(self.steps as u32);
            side.keys[1][lane] = second;
            (side.cards[lane], side.shuffled[lane]) = (hand.len() as i8, 0);
            (side.face_down[lane], side.has_won[lane]) = (0, 0);
        }
        for Counts { hands: [a, b], piles: [c, d], table } in &mut self.ranks {
            [a, b, c, d, table].into_iter().for_each(|row| row[lane] = 0);
        }
        let Self { on_table, depth, deepest, rounds, ties, .. } = self;
        [on_table, depth, deepest, rounds, ties].into_iter().for_each(|row| row[lane] = 0);
        (game.index, game.began, game.dealt) = (deal.index, self.steps, a.max(b));
        (game.rounds, game.ties) = (0, 0);
        game.deep_ties.clear();
        self.busy |= 1 << lane;
    }

    fn attend(&mut self, lane: usize, dealer: &mut Dealer<impl FnMut(usize, Fate)>) {
        let cards = self.sides.each_ref().map(|side| side.cards[lane] as usize);
        let (is_over, in_tie) = (cards.contains(&0), self.on_table[lane] > 0);
        if self.depth[lane] > self.unnoted_ties && (is_over || !in_tie) {
            self.games[lane].deep_ties.add(self.depth[lane] as u64, 1);
        }
        if is_over {
            self.settle(lane);
            let game = &self.games[lane];
            let outcome = Outcome {
                end: End::of(&self.rules, cards, in_tie),
                rounds: game.rounds + u64::from(in_tie),
                flips: game.rounds + game.ties,
                deepest_tie: self.deepest[lane] as u64,
            };
            dealer.ended(game.index, outcome, self.steps - game.began, &game.deep_ties);
            self.start(lane, dealer);
        } else if in_tie {
            let face_down = self.rules.face_down_with(cards).map(|cards| cards.min(MOST as usize));
            let game = &self.games[lane];
            // A player who waits for the other would miss the steps of their dealt cards.
            if face_down[0] != face_down[1] && self.steps < game.began + game.dealt as u64 {
                return self.give_up(lane, dealer);
            }
            for (side, cards) in self.sides.iter_mut().zip(face_down) {
                side.face_down[lane] = cards as i8;
            }
        }
    }

    fn end_lap(&mut self, lane: usize, dealer: &mut Dealer<impl FnMut(usize, Fate)>) {
        self.settle(lane);
        let game = &self.games[lane];
        if game.rounds >= dealer.simulator.max_rounds {
            (dealer.record)(game.index, Fate::Unfinished);
            self.start(lane, dealer);
        } else if dealer.is_tired_of(game.index, self.steps - game.began) {
            self.give_up(lane, dealer);
        }
    }

    fn give_up(&mut self, lane: usize, dealer: &mut Dealer<impl FnMut(usize, Fate)>) {
        dealer.play_plainly(self.games[lane].index);
        self.start(lane, dealer);
    }

    fn settle(&mut self, lane: usize) {
        self.games[lane].rounds += u64::from(std::mem::take(&mut self.rounds[lane]) as u8);
        self.games[lane].ties += u64::from(std::mem::take(&mut self.ties[lane]) as u8);
    }
}

/// The work of one step, and a bit for each lane that then waits. Idle lanes play nonsense, so all
/// sums wrap.
struct Step<'a>(&'a mut WonPiles, &'a mut u64);

/// What one player of each game lays in a step.
struct Draws {
    lays: Row,
    /// Whether the pile first becomes the hand.
    shuffles: Row,
    /// The dealt card, or else how many cards of the hand are below the one drawn.
    dealt: Row,
    lower: Row,
}

impl Work for Step<'_> {
    #[inline(always)]
    fn run<S: Shuffle>(self) {
        let Self(piles, waiting) = self;
        let [a, b] = &mut piles.sides;
        let mut flips = [0; LANES];
        for lane in 0..LANES {
            flips[lane] = when(a.face_down[lane] | b.face_down[lane] == 0);
        }
        let draws = [a.draws(piles.steps, &flips), b.draws(piles.steps, &flips)];
        let shown = piles.lay(&draws);
        piles.decide(&flips, &draws, &shown);
        piles.steps += 1;
        for lane in 0..LANES {
            *waiting |= u64::from(piles.waits[lane] < 0) << lane;
        }
    }
}

impl Side {
    #[inline(always)]
    fn draws(&mut self, steps: u64, flips: &Row) -> Draws {
        let dealt = std::mem::replace(&mut self.dealt[steps as usize % LAP], [MOST; LANES]);
        let [mut lays, mut draws, mut shuffles, mut lower] = [[0; LANES]; 4];
        for lane in 0..LANES {
            let hides = when(self.face_down[lane] > 0);
            self.face_down[lane] = self.face_down[lane].wrapping_add(hides);
            lays[lane] = flips[lane] | hides;
            draws[lane] = lays[lane] & when(dealt[lane] == MOST);
            shuffles[lane] = draws[lane] & when(self.shuffled[lane] == 0);
            self.shuffled[lane] |= self.cards[lane] & shuffles[lane];
        }
        for lane in 0..LANES {
            let keys = Keys([self.keys[0][lane], self.keys[1][lane]]);
            lower[lane] = keys.draw(steps as u32, u32::from(self.shuffled[lane] as u8)) as i8;
        }
        for lane in 0..LANES {
            lower[lane] |= MOST & !draws[lane];
            self.shuffled[lane] = self.shuffled[lane].wrapping_add(draws[lane]);
            self.cards[lane] = self.cards[lane].wrapping_add(lays[lane]);
        }
        Draws { lays, shuffles, dealt, lower }
    }
}

impl WonPiles {
    /// Moves the table that was won to its pile, and the cards drawn to the table. Returns those.
    #[inline(always)]
    fn lay(&mut self, draws: &[Draws; 2]) -> [Row; 2] {
        let has_won = [self.sides[0].has_won, self.sides[1].has_won];
        let mut shown = [[self.ranks.len() as i8 + 1; LANES]; 2];
        for (counts, rank) in self.ranks.iter_mut().zip(1..) {
            for lane in 0..LANES {
                let table = counts.table[lane];
                let mut stays = table & !(has_won[0][lane] | has_won[1][lane]);
                for player in 0..2 {
                    let Draws { shuffles, dealt, lower, .. } = &draws[player];
                    let pile =
                        counts.piles[player][lane].wrapping_add(table & has_won[player][lane]);
                    let hand = counts.hands[player][lane] | pile & shuffles[lane];
                    let drawn = when(hand > lower[lane]);
                    let laid = drawn | when(dealt[lane] <= rank);
                    counts.piles[player][lane] = pile & !shuffles[lane];
                    counts.hands[player][lane] = hand.wrapping_add(drawn);
                    shown[player][lane] = shown[player][lane].wrapping_add(laid);
                    stays = stays.wrapping_sub(laid);
                }
                counts.table[lane] = stays;
            }
        }
        shown
    }

    #[inline(always)]
    fn decide(&mut self, flips: &Row, draws: &[Draws; 2], shown: &[Row; 2]) {
        let (low, high) = self.rules.upset.map_or((0, 0), |(low, high)| (low as i8, high as i8));
        let face_down = self.rules.face_down.min(MOST as usize) as i8;
        let [a, b] = &mut self.sides;
        for lane in 0..LANES {
            let (x, y) = (shown[0][lane], shown[1][lane]);
            let tied = flips[lane] & when(x == y);
            let won = flips[lane] & !tied;
            let a_is_better = when(x > y) ^ (when(x.min(y) == low) & when(x.max(y) == high));
            let laid = draws[0].lays[lane].wrapping_add(draws[1].lays[lane]);
            let table = self.on_table[lane].wrapping_sub(laid);
            let depth = (self.depth[lane] & when(self.on_table[lane] != 0)).wrapping_sub(tied);
            for (side, is_better) in [(&mut *a, a_is_better), (&mut *b, !a_is_better)] {
                side.has_won[lane] = won & is_better;
                side.cards[lane] = side.cards[lane].wrapping_add(table & won & is_better);
                side.face_down[lane] |= tied & face_down;
            }
            (self.on_table[lane], self.depth[lane]) = (table & !won, depth);
            self.deepest[lane] = self.deepest[lane].max(depth);
            self.rounds[lane] = self.rounds[lane].wrapping_sub(won);
            self.ties[lane] = self.ties[lane].wrapping_sub(tied);
            let is_short = a.cards[lane].min(b.cards[lane]) <= tied & face_down;
            self.waits[lane] = when(is_short) | won & when(depth > self.unnoted_ties);
        }
    }
}
