//! Random draws that never change: stored seeds must give the same bytes in every release.
//!
//! The words are SplitMix64 (Steele, Lea and Flood). It is a few lines, and word `k` of a stream
//! needs no earlier word, so bulk play can compute many streams side by side.

use std::ops::RangeInclusive;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A stream of draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u64);

impl Random {
    /// Stands in for a stream until its seed is known.
    pub const UNSEEDED: Self = Self(0);

    /// The stream of one seed. Nearby seeds give unrelated streams.
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self(mix(seed.wrapping_add(GOLDEN)))
    }

    /// A stream that goes on from a [`Self::state`].
    pub fn resumed(state: u64) -> Self {
        Self(state)
    }

    /// All that decides the words to come.
    pub fn state(self) -> u64 {
        self.0
    }

    /// An unrelated stream for each `index`.
    #[inline(always)]
    pub fn branch(self, index: u64) -> Self {
        Self(mix(self.0 ^ index.wrapping_mul(GOLDEN)))
    }

    /// The next 64 bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// A number in `0..bound`, or 0 if that is empty. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number in a range that is not empty.
    #[inline]
    pub fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i64
    }

    /// True once in `times`.
    #[inline]
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of the items, of which there must be some.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// One of the choices, each as often as its weight says. The weights must not all be 0.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, usize)]) -> T {
        let mut drawn = self.below(choices.iter().map(|(_, weight)| weight).sum());
        for &(choice, weight) in choices {
            if drawn < weight {
                return choice;
            }
            drawn -= weight;
        }
        unreachable!("the draw is below the sum of the weights")
    }

    /// Whether [`Self::shuffle`] would swap two items.
    #[inline(always)]
    pub fn swaps_a_pair(mut self) -> bool {
        self.below(2) == 0
    }

    /// A Fisher-Yates shuffle.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn words_are_splitmix64() {
        let mut random = Random(0);
        assert_eq!([random.word(), random.word()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }
}
