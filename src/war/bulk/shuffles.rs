//! Random pick-up in a step.
//!
//! A round's shuffle depends only on the game and the round's number, so the next eight are known
//! before any is played. The table picks up A's cards first, and stops after a round with ties.
//! The pairs before that round are swapped on the way in, and its own cards are shuffled where they
//! land.
#![allow(clippy::needless_range_loop)]

use super::lanes::{LANES, Lanes, each_lane};
use super::path::{Shuffle, Work};
use super::table::{Bytes, EACH_BYTE, WINDOW};
use crate::random::Random;

/// The rounds that a game draws for at once. Fewer would leave the CPU's multipliers idle.
const DRAWS: usize = 32;

/// Each game's shuffles. Drawing is the largest cost, so what a step leaves unused is kept.
pub(super) struct Shuffles {
    pub streams: [Random; LANES],
    /// How many of the game's rounds have been drawn for.
    drawn: [u64; LANES],
    /// A byte for each of the last of those, which is set if that round swaps its pair.
    swaps: [[u8; WINDOW + DRAWS]; LANES],
    /// Room for streams between two loops.
    branches: [Random; LANES],
}

impl Shuffles {
    pub fn new() -> Self {
        Self {
            streams: [Random::UNSEEDED; LANES],
            drawn: [0; LANES],
            branches: [Random::UNSEEDED; LANES],
            swaps: [[0; WINDOW + DRAWS]; LANES],
        }
    }

    pub fn start(&mut self, lane: usize, stream: Random) {
        (self.streams[lane], self.drawn[lane]) = (stream, 0);
    }

    /// Draws for more rounds in some lanes.
    #[inline(always)]
    fn draw(&mut self, lanes: u64) {
        for lane in each_lane(lanes) {
            let (stream, first) = (self.streams[lane], self.drawn[lane]);
            let swaps = &mut self.swaps[lane];
            swaps.copy_within(DRAWS.., 0);
            for (round, swap) in (first..).zip(&mut swaps[WINDOW..]) {
                *swap = u8::from(stream.branch(round).swaps_a_pair()).wrapping_neg();
            }
            self.drawn[lane] += DRAWS as u64;
        }
    }
}

/// The work of [`Shuffles::draw`].
struct Draw<'a>(&'a mut Shuffles, u64);

impl Work for Draw<'_> {
    #[inline(always)]
    fn run<S: Shuffle>(self) {
        self.0.draw(self.1);
    }
}

impl Lanes {
    /// Swaps A's card and B's wherever a round before the first tie would.
    #[inline(always)]
    pub fn swap_pairs<const N: usize>(
        &mut self,
        first: usize,
        winners: &Bytes<N>,
        [a, b]: [&mut Bytes<N>; 2],
    ) {
        let (mut ahead, mut short, mut swaps) = ([0; N], 0, [[0; WINDOW]; N]);
        for lane in 0..N {
            ahead[lane] = self.shuffles.drawn[first + lane].wrapping_sub(self.rounds(first + lane));
            short |= u64::from(ahead[lane] < WINDOW as u64) << (first + lane);
        }
        self.path.run_wide(Draw(&mut self.shuffles, short & self.busy));
        for lane in 0..N {
            // The remainder counts a draw that was just made, and keeps idle lanes in range.
            let played = DRAWS - (ahead[lane] as usize).wrapping_sub(WINDOW) % DRAWS;
            swaps[lane].copy_from_slice(&self.shuffles.swaps[first + lane][played..][..WINDOW]);
        }
        for lane in 0..N {
            let [winners, swaps, one, other] =
                [winners[lane], swaps[lane], a[lane], b[lane]].map(u64::from_le_bytes);
            let tied = !(winners | winners >> 1) & EACH_BYTE;
            let change = (one ^ other) & swaps & tied.wrapping_sub(1) & !tied;
            (a[lane], b[lane]) = ((one ^ change).to_le_bytes(), (other ^ change).to_le_bytes());
        }
    }

    /// Shuffles the cards of each round with ties that the step has just played.
    #[inline(always)]
    pub fn shuffle_ties<const N: usize>(&mut self, first: usize, winners: &Bytes<N>) {
        let mut tied = 0;
        for lane in 0..N {
            tied |= u64::from(self.moved[first + lane].tie_depths() > 1) << (first + lane);
        }
        // The streams come first, so that no shuffle waits for its own.
        for lane in each_lane(tied) {
            self.shuffles.branches[lane] =
                self.shuffles.streams[lane].branch(self.rounds(lane) - 1);
        }
        for lane in each_lane(tied) {
            let moved = self.moved[lane].cursor();
            let (laid, pairs) = (moved.top(), moved.rounds() as usize - 1);
            let winner = usize::from(winners[lane % N][(laid - 1) % WINDOW] == 2);
            let mut random = self.shuffles.branches[lane];
            let table = self.hands.bottom(self.cursors[lane], winner, 2 * (laid - pairs));
            // The commonest size gets a loop that the compiler can unroll.
            match table.len() {
                4 => random.shuffle(&mut table[..4]),
                _ => random.shuffle(table),
            }
        }
    }
}
