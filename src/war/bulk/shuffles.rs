//! Random pick-up in a step.
//!
//! A round's shuffle depends only on the game and the round's number, so the next eight are known
//! before any is played. The table picks up A's cards first, and stops after a round with ties.
//! The pairs before that round are swapped on the way in, and its own cards are shuffled where they
//! land.
#![allow(clippy::needless_range_loop)]

use super::lanes::Lanes;
use super::table::{Bytes, EACH_BYTE, WINDOW};

impl Lanes {
    /// Swaps A's card and B's wherever a round before the first tie would.
    #[inline(always)]
    pub fn swap_pairs<const N: usize>(
        &self,
        first: usize,
        winners: &Bytes<N>,
        [a, b]: [&mut Bytes<N>; 2],
    ) {
        let (mut rounds, mut swaps) = ([0; N], [0; N]);
        for lane in 0..N {
            rounds[lane] = self.rounds(first + lane);
        }
        for place in 0..WINDOW as u64 {
            for lane in 0..N {
                let swap = self.streams[first + lane].branch(rounds[lane] + place).swaps_a_pair();
                swaps[lane] |= u64::from(swap).wrapping_neg() & 0xff << (8 * place);
            }
        }
        for lane in 0..N {
            let [winners, one, other] = [winners[lane], a[lane], b[lane]].map(u64::from_le_bytes);
            let tied = !(winners | winners >> 1) & EACH_BYTE;
            let change = (one ^ other) & swaps[lane] & tied.wrapping_sub(1) & !tied;
            (a[lane], b[lane]) = ((one ^ change).to_le_bytes(), (other ^ change).to_le_bytes());
        }
    }

    /// Shuffles the cards of each round with ties that the step has just played.
    #[inline(always)]
    pub fn shuffle_ties<const N: usize>(&mut self, first: usize, winners: &Bytes<N>) {
        let mut tied = 0_u64;
        for lane in 0..N {
            tied |= u64::from(self.moved[first + lane].tie_depths() > 1) << lane;
        }
        while tied != 0 {
            let lane = tied.trailing_zeros() as usize % N;
            tied &= tied - 1;
            let moved = self.moved[first + lane].cursor();
            let (laid, pairs) = (moved.top(), moved.rounds() as usize - 1);
            let winner = usize::from(winners[lane][(laid - 1) % WINDOW] == 2);
            let mut random = self.streams[first + lane].branch(self.rounds(first + lane) - 1);
            random.shuffle(self.hands.bottom(
                self.cursors[first + lane],
                winner,
                2 * (laid - pairs),
            ));
        }
    }
}
