//! Greedy cover. A feature is worth less each time that it is covered again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::search::{Known, Search};
use super::trace::Kind;

/// What each feature is still worth.
pub struct Cover(pub Vec<u64>);

impl Cover {
    /// A group with many features must not outweigh the others by their number alone.
    pub fn new(search: &Search) -> Self {
        let mut sizes = HashMap::<u32, u64>::new();
        for known in &search.known {
            *sizes.entry(known.feature.group).or_default() += 1;
        }
        // What is rare may show only now and then, so it is worth having several times.
        let worth = |it: &Known| {
            let inputs = (search.inputs.len() + search.deals.len()) as u32;
            let is_rare = it.feature.kind == Kind::Branch && it.inputs < inputs / 16;
            let boost = if is_rare && it.label.is_some() { 8 } else { 1 };
            ((boost * it.feature.kind as u64) << 24) / (sizes[&it.feature.group] << 8).isqrt()
        };
        Self(search.known.iter().map(worth).collect())
    }

    pub fn gain(&self, features: &[u32]) -> u64 {
        features.iter().map(|&feature| self.0[feature as usize]).sum()
    }

    pub fn take(&mut self, features: &[u32]) {
        features.iter().for_each(|&feature| self.0[feature as usize] /= 3);
    }
}

/// Inputs, the one with the best score first. Scores only fall, so few need a second look.
pub struct Queue(BinaryHeap<(u64, Reverse<usize>)>);

impl Queue {
    pub fn new(indices: impl Iterator<Item = usize>) -> Self {
        Self(indices.map(|index| (u64::MAX, Reverse(index))).collect())
    }

    pub fn pop(&mut self, score: impl Fn(usize) -> u64) -> Option<usize> {
        loop {
            let (before, Reverse(index)) = self.0.pop()?;
            match score(index) {
                now if now == before => return Some(index),
                now => self.0.push((now, Reverse(index))),
            }
        }
    }
}

impl Search {
    /// How many cases it takes to reach every branch, situation and kind of answer that was seen.
    pub fn cases_needed(&self) -> usize {
        let wanted = |known: &Known| u64::from(known.feature.kind >= Kind::Answer);
        let mut cover = Cover(self.known.iter().map(wanted).collect());
        let (mut queue, mut needed) = (Queue::new(0..self.inputs.len()), 0);
        while let Some(best) = queue.pop(|index| cover.gain(&self.inputs[index].features))
            && cover.gain(&self.inputs[best].features) > 0
        {
            cover.take(&self.inputs[best].features);
            needed += 1;
        }
        needed
    }

    /// How many branches and situations few inputs reach.
    pub fn rarities(&self) -> usize {
        let is_rare = |known: &&Known| (8 * known.inputs as usize) < self.inputs.len();
        self.known.iter().filter(|known| known.feature.kind >= Kind::Branch).filter(is_rare).count()
    }
}
