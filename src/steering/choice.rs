//! Choosing cases by greedy cover. A feature is worth less each time that it is covered again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use super::draws::Recipe;
use super::search::{Input, Known, LENGTH, STEPS, Search};
use super::trace::{Kind, Label};

/// One case in so many is a plain call of `generate`, which some mistakes need.
const PLAIN_ONE_IN: usize = 6;

/// A record counts for as much as a branch, and coming near it for a part of that.
const RECORD: u64 = (Kind::Branch as u64) << 18;

/// What each feature is still worth.
struct Cover(Vec<u64>);

impl Cover {
    /// A group with many features must not outweigh the others by their number alone.
    fn new(search: &Search) -> Self {
        let mut sizes = HashMap::<u32, u64>::new();
        for known in &search.known {
            *sizes.entry(known.feature.group).or_default() += 1;
        }
        // What is rare may show only now and then, so it is worth having several times.
        let worth = |it: &Known| {
            let inputs = (search.inputs.len() + search.deals.len()) as u32;
            let boost = if it.label.is_some() && it.inputs < inputs / 16 { 8 } else { 1 };
            ((boost * it.feature.kind as u64) << 24) / (sizes[&it.feature.group] << 8).isqrt()
        };
        Self(search.known.iter().map(worth).collect())
    }

    fn gain(&self, features: &[u32]) -> u64 {
        features.iter().map(|&feature| self.0[feature as usize]).sum()
    }

    fn take(&mut self, features: &[u32]) {
        features.iter().for_each(|&feature| self.0[feature as usize] /= 3);
    }
}

type Score<'a> = &'a dyn Fn(usize, &Cover) -> u64;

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
        let features = self.with_records(&mut cover);
        let count_of = |input: &Input, of| {
            input.counts.iter().rfind(|it| it.0 == of).map_or(0, |it| it.1 as u64)
        };
        let gain: Score = &|index, cover| cover.gain(&features[index]);
        let plain = "a plain call of generate";
        let wishes: [(usize, &str, Score); 7] = [
            (1, "the most steps of answer", &|index, _| count_of(&inputs[index], STEPS)),
            // Else a few cases would all be extremes, whose answers are often trivial.
            (usize::from((3..=PLAIN_ONE_IN).contains(&count)), plain, &|index, _| {
                inputs[index].features.len() as u64
            }),
            (usize::from(count > 3), "the longest input", &|index, _| {
                count_of(&inputs[index], LENGTH)
            }),
            (usize::from(count > 4), "the shortest input", &|index, _| {
                !count_of(&inputs[index], LENGTH)
            }),
            (count / 2, "", gain),
            (count / PLAIN_ONE_IN, plain, gain),
            (count, "", gain),
        ];
        let mut chosen: Vec<(&str, String)> = Vec::new();
        for (most, why, score) in wishes {
            let mut queue = Queue::new(
                (0..inputs.len()).filter(|&i| why != plain || is_plain(&inputs[i].recipe)),
            );
            let end = count.min(chosen.len() + most);
            while chosen.len() < end
                && let Some(best) = queue.pop(|index| score(index, &cover))
            {
                let input = &inputs[best];
                if chosen.iter().all(|each| each.0 != input.text) && allowed(&input.text) {
                    let why = if why.is_empty() {
                        self.reason(input, &cover, places, &chosen)
                    } else {
                        why.into()
                    };
                    chosen.push((&input.text, why));
                    cover.take(&features[best]);
                }
            }
        }
        chosen
    }

    /// Breeds from now on from the inputs that `count` cases would be, so that they gain features.
    pub fn favour(&mut self, count: usize) {
        let chosen = self.choose(count, &[], |_| true);
        let inputs = self.inputs.iter().filter(|input| chosen.iter().any(|it| it.0 == input.text));
        self.favourites = inputs.map(|input| input.recipe.clone()).collect();
    }

    /// Each input's features, with new ones for how near it comes to the record of each count.
    fn with_records(&self, cover: &mut Cover) -> Vec<Vec<u32>> {
        let mut features = Vec::from_iter(self.inputs.iter().map(|input| input.features.clone()));
        let mut holders = BTreeMap::<u64, Vec<(i64, usize)>>::new();
        for (index, input) in self.inputs.iter().enumerate() {
            input
                .counts
                .iter()
                .for_each(|&(of, count)| holders.entry(of).or_default().push((count, index)));
        }
        for mut counts in holders.into_values() {
            counts.sort_unstable();
            let (usual, best) = (counts[counts.len() / 2].0, counts[counts.len() - 1].0);
            for (part, worth) in [(u64::MAX, RECORD / 4), (8, RECORD / 2), (3, RECORD / 2)] {
                let near =
                    counts.iter().filter(|it| best.abs_diff(it.0) <= best.abs_diff(usual) / part);
                near.for_each(|it| features[it.1].push(cover.0.len() as u32));
                cover.0.push(worth);
            }
        }
        features
    }

    /// The rarest thing with a name that an input adds, and that no case is `chosen` for already.
    fn reason(
        &self,
        input: &Input,
        cover: &Cover,
        places: &[String],
        chosen: &[(&str, String)],
    ) -> String {
        let labelled = input.features.iter().filter_map(|&feature| {
            let known = &self.known[feature as usize];
            let label = match known
                .label
                .as_ref()
                .filter(|_| 2 * known.inputs < self.inputs.len() as u32)?
            {
                Label::Named(name) => name.clone(),
                &Label::Branch(probe, side) => {
                    format!(
                        "the test on {} {}",
                        places.get(probe)?,
                        if side { "holds" } else { "fails" }
                    )
                }
            };
            let rarity = cover.0[feature as usize] / u64::from(known.inputs);
            chosen.iter().all(|case| case.1 != label).then_some((rarity, label))
        });
        let rarest = labelled.max_by_key(|each| each.0);
        rarest.map_or("a mix of values that the other cases lack".into(), |each| each.1)
    }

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

    /// The rarest single deals, for some files of at most `most` deals.
    pub fn pack(&self, files: usize, most: usize) -> Vec<Vec<&str>> {
        let room = self.inputs.iter().map(|input| input.text.len()).max().unwrap_or(0);
        let cost = |deal: &Input| deal.text.len().max(room / most).max(1);
        let (mut cover, mut queue) = (Cover::new(self), Queue::new(0..self.deals.len()));
        let (mut packed, mut times) = (vec![(0, Vec::new()); files], vec![0; self.known.len()]);
        while let Some(best) =
            queue.pop(|i| cover.gain(&self.deals[i].features) / cost(&self.deals[i]) as u64)
        {
            let deal = &self.deals[best];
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

fn is_plain(recipe: &Recipe) -> bool {
    recipe.habits.is_empty() && recipe.size == 1.0
}
