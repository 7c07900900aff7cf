//! What an input would add to those that are chosen: features, records, shapes, words, a result.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::answers::Variety;
use super::cover::{Cover, Queue};
use super::search::{Input, Search};
use super::shapes::shapes;
use super::trace::Kind;

/// A record counts for as much as a branch, and coming near it for a part of that.
const RECORD: u64 = (Kind::Branch as u64) << 18;

/// The inputs to choose from, and what each would add to those that are chosen.
pub struct Choice<'a> {
    inputs: &'a [Input],
    pub cover: Cover,
    features: Vec<Vec<u32>>,
    /// For each usual result, how many of the chosen answers have little else.
    repeats: HashMap<u64, u64>,
    /// The usual results of many inputs, such as 0.
    common: HashSet<u64>,
    /// The short words of the chosen inputs, and how many there should be.
    words: HashSet<u64>,
    pub words_owed: usize,
}

impl<'a> Choice<'a> {
    pub fn new(search: &'a Search) -> Self {
        let features = search.inputs.iter().map(|input| input.features.clone()).collect();
        let (inputs, cover) = (&search.inputs[..], Cover::new(search));
        let mut times = HashMap::<u64, usize>::new();
        for usual in inputs.iter().filter_map(|input| input.variety.usual) {
            *times.entry(usual).or_default() += 1;
        }
        times.retain(|_, times| *times > inputs.len() / 8);
        let common = times.into_keys().collect();
        let (repeats, words) = Default::default();
        let mut choice = Self { inputs, cover, features, repeats, common, words, words_owed: 0 };
        choice.add_records();
        choice
    }

    /// Adds features for how near an input comes to the record of each count.
    fn add_records(&mut self) {
        let mut holders = BTreeMap::<u64, Vec<(i64, usize)>>::new();
        for (index, input) in self.inputs.iter().enumerate() {
            for &(of, count) in &input.counts {
                holders.entry(of).or_default().push((count, index));
            }
        }
        for mut counts in holders.into_values() {
            counts.sort_unstable();
            let (usual, best) = (counts[counts.len() / 2].0, counts[counts.len() - 1].0);
            for (part, worth) in [(u64::MAX, RECORD / 4), (8, RECORD / 2), (3, RECORD / 2)] {
                let near =
                    counts.iter().filter(|it| best.abs_diff(it.0) <= best.abs_diff(usual) / part);
                near.for_each(|it| self.features[it.1].push(self.cover.0.len() as u32));
                self.cover.0.push(worth);
            }
        }
    }

    /// Adds features for the shapes of some inputs.
    pub fn add_shapes(&mut self, of: impl Fn(&Input) -> bool, is_enlarged: bool) {
        // Large cases are few and are there for their shapes. Small ones can have the branches.
        let shift = if is_enlarged { 24 } else { 20 };
        let mut places = HashMap::new();
        for (index, input) in self.inputs.iter().enumerate().filter(|each| of(each.1)) {
            for (shape, weight) in shapes(&input.recipe) {
                self.features[index].push(*places.entry(shape).or_insert_with(|| {
                    self.cover.0.push(weight << shift);
                    self.cover.0.len() as u32 - 1
                }));
            }
        }
    }

    /// A wrong solution is too easily right where the answer is one result over and over.
    pub fn gain(&self, index: usize) -> u64 {
        let Variety { results, distinct, usual, .. } = self.inputs[index].variety;
        let repeats = usual.map_or(1 + u64::from(2 * distinct <= results.min(8)), |usual| {
            // A common result counts as if two cases had it already.
            let before = self.repeats.get(&usual).copied().unwrap_or(0)
                + 2 * u64::from(self.common.contains(&usual));
            (1 + before) * if results > 1 { 4 } else { 1 }
        });
        let gain = self.cover.gain(&self.features[index]) / repeats;
        let new_words = self.inputs[index].words.iter().filter(|word| !self.words.contains(word));
        if self.owes_words() { ((new_words.count() as u64) << 48) + gain } else { gain }
    }

    /// Asks for as many different short words as `count` plain inputs hold. A mistake may be tied
    /// to one card, and aimed inputs often hold few.
    pub fn match_plain(&mut self, count: usize) {
        let all = HashSet::<_>::from_iter(self.inputs.iter().flat_map(|it| &it.words)).len() as f64;
        let plain = self.inputs.iter().filter(|input| input.is_chance && input.is_plain());
        let held = Vec::from_iter(plain.map(|input| input.words.len()));
        let share = held.iter().sum::<usize>() as f64 / held.len().max(1) as f64 / all.max(1.0);
        let missed = (0..count).fold(all, |left, _| left * (1.0 - share));
        self.words_owed = (all - missed).ceil() as usize;
    }

    /// Whether an input's one result is special or common, and no chosen input has it. Solutions
    /// often forget the case with no solution.
    pub fn owes_result(&self, input: &Input) -> bool {
        let Variety { results: 1, usual: Some(result), is_special, .. } = input.variety else {
            return false;
        };
        (is_special || self.common.contains(&result)) && !self.repeats.contains_key(&result)
    }

    pub fn owes_words(&self) -> bool {
        self.words.len() < self.words_owed
    }

    pub fn take(&mut self, index: usize) {
        self.cover.take(&self.features[index]);
        self.words.extend(&self.inputs[index].words);
        if let Some(usual) = self.inputs[index].variety.usual {
            *self.repeats.entry(usual).or_default() += 1;
        }
    }

    pub fn queue(&self, wanted: impl Fn(&Input) -> bool) -> Queue {
        Queue::new((0..self.inputs.len()).filter(|&index| wanted(&self.inputs[index])))
    }
}
