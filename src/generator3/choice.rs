//! Choosing cases by greedy cover. A feature is worth less each time that it is covered again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::search::{Input, Search};
use super::trace::{Kind, Label};

/// One case in so many is a plain call of `generate`, which some mistakes need.
const PLAIN_ONE_IN: usize = 6;

/// What each feature is still worth.
struct Cover(Vec<u64>);

impl Cover {
    /// A group with many features must not outweigh the others by their number alone.
    fn new(search: &Search) -> Self {
        let mut sizes = HashMap::<u32, u64>::new();
        for known in &search.known {
            *sizes.entry(known.feature.group).or_default() += 1;
        }
        let worth = |kind: Kind, group| ((kind as u64) << 24) / (sizes[&group] << 8).isqrt();
        Self(search.known.iter().map(|it| worth(it.feature.kind, it.feature.group)).collect())
    }

    fn gain(&self, input: &Input) -> u64 {
        input.features.iter().map(|&feature| self.0[feature as usize]).sum()
    }

    fn take(&mut self, input: &Input) {
        input.features.iter().for_each(|&feature| self.0[feature as usize] /= 3);
    }
}

/// Inputs, the one with the best score first. Scores only fall, so few need a second look.
struct Queue(BinaryHeap<(u64, Reverse<usize>)>);

impl Queue {
    fn new(indices: impl Iterator<Item = usize>) -> Self {
        Self(indices.map(|index| (u64::MAX, Reverse(index))).collect())
    }

    fn pop(&mut self, score: impl Fn(usize) -> u64) -> Option<usize> {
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
    /// Up to `count` inputs that are `allowed`, each with why it was chosen.
    ///
    /// `places` says where each probe stands.
    pub fn choose(
        &self,
        count: usize,
        places: &[String],
        mut allowed: impl FnMut(&str) -> bool,
    ) -> Vec<(&str, String)> {
        let (inputs, mut cover) = (&self.inputs, Cover::new(self));
        type Score<'a> = &'a dyn Fn(&Input, &Cover) -> u64;
        let gain: Score = &|input, cover| cover.gain(input);
        let plain = "a plain call of generate";
        let wishes: [(usize, &str, Score); 6] = [
            (1, "the most steps of answer", &|input, _| input.steps),
            (usize::from(count > 3), "the longest input", &|input, _| input.text.len() as u64),
            (usize::from(count > 4), "the shortest input", &|input, _| !(input.text.len() as u64)),
            (count / 2, "", gain),
            (count / PLAIN_ONE_IN, plain, gain),
            (count, "", gain),
        ];
        let mut chosen: Vec<(&str, String)> = Vec::new();
        for (most, why, score) in wishes {
            let mut queue =
                Queue::new((0..inputs.len()).filter(|&i| why != plain || inputs[i].is_plain));
            let end = count.min(chosen.len() + most);
            while chosen.len() < end
                && let Some(best) = queue.pop(|index| score(&inputs[index], &cover))
            {
                let input = &inputs[best];
                if chosen.iter().all(|each| each.0 != input.text) && allowed(&input.text) {
                    let why = if why.is_empty() {
                        self.reason(input, &cover, places)
                    } else {
                        why.into()
                    };
                    chosen.push((&input.text, why));
                    cover.take(input);
                }
            }
        }
        chosen
    }

    /// The rarest thing with a name that an input adds.
    fn reason(&self, input: &Input, cover: &Cover, places: &[String]) -> String {
        let labelled = input.features.iter().filter_map(|&feature| {
            let known = &self.known[feature as usize];
            let rarity = cover.0[feature as usize] / u64::from(known.inputs);
            Some((
                rarity,
                known.label.as_ref().filter(|_| 2 * known.inputs < self.inputs.len() as u32)?,
            ))
        });
        match labelled.max_by_key(|each| each.0).map(|each| each.1) {
            Some(Label::Named(name)) => name.clone(),
            Some(&Label::Branch(probe, side)) => {
                format!("the test on {} {}", places[probe], if side { "holds" } else { "fails" })
            }
            None => "numbers and branches that the other cases lack".into(),
        }
    }

    /// How many cases it takes to reach every branch, situation and kind of answer that was seen.
    pub fn cases_needed(&self) -> usize {
        let wanted = |known: &super::search::Known| u64::from(known.feature.kind >= Kind::Answer);
        let mut cover = Cover(self.known.iter().map(wanted).collect());
        let (mut queue, mut needed) = (Queue::new(0..self.inputs.len()), 0);
        while let Some(best) = queue.pop(|index| cover.gain(&self.inputs[index]))
            && cover.gain(&self.inputs[best]) > 0
        {
            cover.take(&self.inputs[best]);
            needed += 1;
        }
        needed
    }

    /// The rarest single deals, for some files of at most `most` deals.
    pub fn pack(&self, files: usize, most: usize) -> Vec<Vec<&str>> {
        let room = self.inputs.iter().map(|input| input.text.len()).max().unwrap_or(0);
        let cost = |deal: &Input| deal.text.len().max(room / most).max(1);
        let (mut cover, mut queue) = (Cover::new(self), Queue::new(0..self.deals.len()));
        let mut packed = vec![(0, Vec::new()); files];
        while let Some(best) =
            queue.pop(|i| cover.gain(&self.deals[i]) / cost(&self.deals[i]) as u64)
        {
            let deal = &self.deals[best];
            let open = packed.iter_mut().filter(|file| file.1.len() < most);
            let Some((used, file)) = open.min_by_key(|file| file.0) else { break };
            if *used + deal.text.len() <= room {
                *used += deal.text.len();
                file.push(deal.text.as_str());
                cover.take(deal);
            }
        }
        packed.into_iter().map(|file| file.1).collect()
    }
}
