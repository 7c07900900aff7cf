//! Filling files of many deals with the rarest single ones.

use std::collections::HashMap;

use super::cover::{Cover, Queue};
use super::search::{Input, Search};

impl Search {
    /// The rarest single deals, for some files of at most `most` deals.
    pub fn pack(&self, files: usize, most: usize) -> Vec<Vec<&str>> {
        // Many tiny deals must leave room for the cases with one large deal.
        let files = if self.limits.has_wide() { files.div_ceil(2) } else { files };
        let room = self.inputs.iter().map(|input| input.text.len()).max().unwrap_or(0);
        let cost = |deal: &Input| deal.text.len().max(room / most).max(1);
        let (mut cover, mut queue) = (Cover::new(self), Queue::new(0..self.deals.len()));
        let (mut packed, mut times) = (vec![(0, Vec::new()); files], vec![0; self.known.len()]);
        let mut repeats = HashMap::<_, u64>::new();
        while let Some(best) = queue.pop(|index| {
            let deal = &self.deals[index];
            let repeated = 1 + repeats.get(&deal.variety.usual).copied().unwrap_or(0);
            cover.gain(&deal.features) / cost(deal) as u64 / repeated.isqrt()
        }) {
            let deal = &self.deals[best];
            *repeats.entry(deal.variety.usual).or_default() += 1;
            let open = packed.iter_mut().filter(|file| file.1.len() < most);
            let Some((used, file)) = open.min_by_key(|file| file.0) else { break };
            if *used + deal.text.len() <= room {
                *used += deal.text.len();
                file.push(deal.text.as_str());
                // There is room for many, so the worth of a rare outcome falls slowly.
                for &feature in &deal.features {
                    let (worth, times) =
                        (&mut cover.0[feature as usize], &mut times[feature as usize]);
                    *times += 1;
                    *worth = *worth / (*times + 1) * *times;
                }
            }
        }
        packed.into_iter().map(|file| file.1).collect()
    }
}
