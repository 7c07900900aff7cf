//! Making an input again from the record of its draws, with no search and in any process.

use std::collections::VecDeque;

use super::draws::{Draws, FRACTIONS, Recipe};
use super::habits::Part;
use crate::random::Random;

impl Recipe {
    /// The seed and then each draw, as little-endian words.
    pub(super) fn record(&self) -> Vec<u8> {
        let draws = self.tape.iter().map(|draw| draw.value);
        [self.seed].into_iter().chain(draws).flat_map(u64::to_le_bytes).collect()
    }
}

/// Gives recorded draws in their order, wherever they are asked for, and then plain ones.
pub struct Replay {
    seed: u64,
    recorded: VecDeque<u64>,
    random: Random,
}

impl Replay {
    /// The replay of a record from [`Search::recipe`](super::Search::recipe).
    pub fn new(record: &[u8]) -> Self {
        let (words, _) = record.as_chunks();
        let mut recorded: VecDeque<_> = words.iter().copied().map(u64::from_le_bytes).collect();
        let seed = recorded.pop_front().unwrap_or(0);
        Self { seed, recorded, random: Random::new(seed).branch(1) }
    }

    /// The next draw. It is below `bound` even if the record was made for other ranges.
    fn below(&mut self, bound: usize) -> usize {
        match self.recorded.pop_front() {
            Some(draw) => (draw % bound as u64) as usize,
            None => self.random.below(bound),
        }
    }
}

impl Draws for Replay {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn number(&mut self, _least: i64, bound: usize) -> usize {
        self.below(bound)
    }

    fn fraction(&mut self) -> f64 {
        self.below(FRACTIONS) as f64 / FRACTIONS as f64
    }

    fn item(&mut self, count: usize, _part: Part) -> usize {
        self.below(count)
    }

    fn order(&mut self, count: usize, wanted: usize, _part: Part) -> Vec<usize> {
        let mut is_taken = vec![false; count];
        let mut order = Vec::new();
        while order.len() < wanted {
            let item = self.below(count);
            if !is_taken[item] {
                is_taken[item] = true;
                order.push(item);
            }
        }
        order
    }
}
