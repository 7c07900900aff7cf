//! Choosing cases by greedy cover. A feature is worth less each time that it is covered again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use super::answers::Variety;
use super::search::{DISTINCT, Input, Known, LENGTH, RICHNESS, STEPS, Search, TOTAL, WIDE};
use super::shapes::shapes;
use super::trace::{Kind, Label};

/// One case in so many is a plain call of `generate`, which some mistakes need.
const PLAIN_ONE_IN: usize = 5;
const FEW: usize = 8;
/// Among so many of the richest inputs, some differ enough from each other.
const RICHEST: usize = 6;
const CARDS: &str = "many values that the other cases lack";
const RESULT: &str = "an answer that the other cases lack";
const AT_LIMITS: &str = "at the limits";
const ONE_DEAL: &str = "one deal at the limits";
/// Without these there would be no size between the search's and the limits.
const MIDDLING: [f64; 3] = [0.1, 0.3, 0.03];
/// No solution is slow on fewer words than this, whatever their shape.
const LEAST_SHAPE: usize = 100;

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
            let is_rare = it.feature.kind == Kind::Branch && it.inputs < inputs / 16;
            let boost = if is_rare && it.label.is_some() { 8 } else { 1 };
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

type Wanted<'a> = &'a dyn Fn(&Input) -> bool;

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

/// The inputs to choose from, and what each would add to those that are chosen.
struct Choice<'a> {
    inputs: &'a [Input],
    cover: Cover,
    features: Vec<Vec<u32>>,
    /// For each usual result, how many of the chosen answers have little else.
    repeats: HashMap<u64, u64>,
    /// The usual results of many inputs, such as 0.
    common: HashSet<u64>,
    /// The short words of the chosen inputs, and how many there should be.
    words: HashSet<u64>,
    words_owed: usize,
}

impl<'a> Choice<'a> {
    fn new(search: &'a Search) -> Self {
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
    fn add_shapes(&mut self, of: impl Fn(&Input) -> bool, is_enlarged: bool) {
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
    fn gain(&self, index: usize) -> u64 {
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
    fn match_plain(&mut self, count: usize) {
        let all = HashSet::<_>::from_iter(self.inputs.iter().flat_map(|it| &it.words)).len() as f64;
        let plain = self.inputs.iter().filter(|input| input.is_chance && input.is_plain());
        let held = Vec::from_iter(plain.map(|input| input.words.len()));
        let share = held.iter().sum::<usize>() as f64 / held.len().max(1) as f64 / all.max(1.0);
        let missed = (0..count).fold(all, |left, _| left * (1.0 - share));
        self.words_owed = (all - missed).ceil() as usize;
    }

    /// Whether an input's one result is special or common, and no chosen input has it. Solutions
    /// often forget the case with no solution.
    fn owes_result(&self, input: &Input) -> bool {
        let Variety { results: 1, usual: Some(result), is_special, .. } = input.variety else {
            return false;
        };
        (is_special || self.common.contains(&result)) && !self.repeats.contains_key(&result)
    }

    fn owes_words(&self) -> bool {
        self.words.len() < self.words_owed
    }

    fn take(&mut self, index: usize) {
        self.cover.take(&self.features[index]);
        self.words.extend(&self.inputs[index].words);
        if let Some(usual) = self.inputs[index].variety.usual {
            *self.repeats.entry(usual).or_default() += 1;
        }
    }

    fn queue(&self, wanted: impl Fn(&Input) -> bool) -> Queue {
        Queue::new((0..self.inputs.len()).filter(|&index| wanted(&self.inputs[index])))
    }
}

impl Search {
    /// Up to `count` inputs that are `allowed`, each with why it was chosen. About `full` of them
    /// are at the limits, and `middling` of them between those and the search's scale.
    ///
    /// `places` says where each probe stands.
    pub fn choose(
        &self,
        (count, full, middling): (usize, usize, usize),
        needs_shortest: bool,
        places: &[String],
        mut allowed: impl FnMut(&str) -> bool,
    ) -> Vec<(&str, String)> {
        let mut choice = Choice::new(self);
        choice.match_plain(count);
        let is_full = |input: &Input| self.is_full(input);
        let is_enlarged = self.enlarges_slowest.is_some();
        choice.add_shapes(|input| is_full(input) && input.volume >= LEAST_SHAPE, is_enlarged);
        // With few cases, one that nearly holds a record and has much else is the better.
        // But only the very largest answer may overflow.
        let holds_record = |of| {
            let best = self.inputs.iter().map(|input| input.count(of)).max().unwrap_or(0);
            let slack = if count > FEW || of == TOTAL { 0 } else { best / 16 };
            move |input: &Input| input.count(of) >= best - slack
        };
        let shortest = self.inputs.iter().map(|input| input.text.len()).min().unwrap_or(0);
        let wide = self.inputs.iter().filter(|input| is_full(input)).map(|it| it.count(WIDE));
        let widest = wide.max().unwrap_or(0);
        let plain = "a plain call of generate";
        let chance = self.inputs.iter().filter(|input| input.is_chance);
        let most = chance.map(|it| it.volume).max().unwrap_or(0);
        let is_usual = |input: &Input| input.is_chance && 4 * input.volume >= most;
        let fullest = self.inputs.iter().filter(|it| it.is_plain()).map(|it| it.volume).max();
        let richest = self.richest();
        let is_slow = self.enlarges_slowest.unwrap_or_else(|| self.has_slow_inputs());
        // How many, why, and of which inputs. With no reason given, the rarest feature is named.
        let wishes: [(usize, &str, Wanted); 14] = [
            (usize::from(count > FEW || is_slow), "the most steps of answer", &holds_record(STEPS)),
            (1, ONE_DEAL, &|input| {
                input.is_wide() && is_full(input) && input.count(WIDE) == widest
            }),
            // Else a few cases would all be extremes, whose answers are often trivial.
            (usize::from(count > 2), plain, &|input| {
                input.is_plain() && Some(input.volume + input.volume / 64) >= fullest
            }),
            (
                usize::from(count > 3 && self.limits.volume >= LEAST_SHAPE),
                "the largest answer",
                &holds_record(TOTAL),
            ),
            (usize::from(count > FEW), "the longest input", &holds_record(LENGTH)),
            (full.saturating_sub(1) / 2, ONE_DEAL, &|input| input.is_wide() && is_full(input)),
            (full, AT_LIMITS, &is_full),
            (middling, "a middling size", &|input| MIDDLING.contains(&input.recipe.size)),
            (FEW.max(count / 2), CARDS, &|_| true),
            (usize::from(count > 4 && needs_shortest), "the shortest input", &|input| {
                input.text.len() == shortest
            }),
            (2 * usize::from(count > 4), RESULT, &|_| true),
            ((count / 2).min(3), "many things happen in it", &|input| {
                richest.contains(&input.text.as_str())
            }),
            // At the limits a generator may be far from its usual self: all graphs trees, say.
            ((count / PLAIN_ONE_IN).max(2.min(count / 3)), plain, &is_usual),
            (count, "", &|_| true),
        ];
        let mut chosen: Vec<(&str, String)> = Vec::new();
        for (most, why, wanted) in wishes {
            let mut queue = choice.queue(wanted);
            let is_total = [AT_LIMITS, CARDS].contains(&why);
            let end = count.min(if is_total { most } else { chosen.len() + most });
            while chosen.len() < end
                && (why != CARDS || choice.owes_words())
                && let Some(best) = queue.pop(|index| choice.gain(index))
            {
                let input = &self.inputs[best];
                let is_new = chosen.iter().all(|each| each.0 != input.text)
                    && (why != RESULT || choice.owes_result(input));
                if is_new && allowed(&input.text) {
                    let why = match why {
                        "" => self.reason(input, &choice.cover, places, &chosen),
                        _ => why.into(),
                    };
                    chosen.push((&input.text, why));
                    choice.take(best);
                }
            }
            if why == CARDS {
                choice.words_owed = 0;
            }
        }
        chosen
    }

    /// The richest inputs. Of those that differ only in a few draws, it takes one.
    fn richest(&self) -> Vec<&str> {
        let mut inputs = Vec::from_iter(&self.inputs);
        inputs.sort_by_key(|input| Reverse(input.count(RICHNESS)));
        let mut origins = HashSet::new();
        inputs.retain(|input| origins.insert(input.recipe.origin));
        inputs.iter().take(RICHEST).map(|input| input.text.as_str()).collect()
    }

    /// Whether the reference works far more on some input than on a usual one of its size.
    fn has_slow_inputs(&self) -> bool {
        let Some(slowest) = self.inputs.iter().max_by_key(|input| input.count(STEPS)) else {
            return false;
        };
        let like = self.inputs.iter().filter(|input| 4 * input.volume >= 3 * slowest.volume);
        let mut steps = Vec::from_iter(like.map(|input| input.count(STEPS)));
        steps.sort_unstable();
        slowest.count(STEPS) > 2 * steps[steps.len() / 2]
    }

    pub(super) fn is_full(&self, input: &Input) -> bool {
        self.limits.is_full(input.volume) || input.is_wide() && self.limits.is_wide(&input.rows)
    }

    /// Plans `middling` inputs, and then `count` of full size: a plain one, and enlargements of the
    /// best small ones.
    ///
    /// Returns how many there are, which may be fewer.
    pub fn plan(&mut self, count: usize, middling: usize) -> usize {
        let mut choice = Choice::new(self);
        let wanted = |input: &Input| self.is_full(input) && !input.recipe.is_edited;
        choice.add_shapes(wanted, true);
        let mut planned: Vec<usize> = Vec::new();
        let is_slow_wanted = count > FEW || self.has_slow_inputs();
        for of in is_slow_wanted.then_some(STEPS).into_iter().chain([TOTAL, WIDE, DISTINCT]) {
            let best = self.inputs.iter().filter(|it| wanted(it)).map(|it| it.count(of)).max();
            let is_near = |input: &Input| Some(input.count(of) + input.count(of) / 16) >= best;
            if !planned.iter().any(|&index| is_near(&self.inputs[index])) {
                let mut queue = choice.queue(|input| wanted(input) && is_near(input));
                planned.extend(queue.pop(|it| choice.gain(it)).inspect(|&it| choice.take(it)));
            }
        }
        // The plain input has many deals, and the others should spend the limit on one.
        let is_wide = |input: &Input| input.is_wide() || !self.limits.has_wide();
        let mut queue =
            choice.queue(|it| wanted(it) && is_wide(it) && !it.recipe.habits.is_empty());
        while planned.len() + 1 < count + middling
            && let Some(best) = queue.pop(|index| choice.gain(index))
        {
            if !planned.contains(&best) {
                planned.push(best);
                choice.take(best);
            }
        }
        let mut recipes = planned.into_iter().map(|index| &self.inputs[index].recipe);
        let mut full = vec![self.limits.plain(1.0)];
        full.extend(recipes.by_ref().take(count - 1).map(|recipe| recipe.resized(1.0)));
        let sizes = MIDDLING.into_iter().cycle().take(middling);
        self.plans = recipes.zip(sizes).map(|(it, size)| it.resized(size)).chain(full).collect();
        self.enlarges_slowest = Some(is_slow_wanted);
        self.plans.len()
    }

    /// How many inputs are enlarged to the limits. Answers with one usual result count as two.
    pub fn varied(&self) -> usize {
        let full = self.inputs.iter().filter(|it| it.recipe.size == 1.0 && self.is_full(it));
        let mut times = HashMap::<_, usize>::new();
        full.for_each(|input| *times.entry(input.variety.usual).or_default() += 1);
        times.into_iter().map(|(usual, times)| usual.map_or(times, |_| times.min(2))).sum()
    }

    /// Breeds from now on from the inputs that `count` cases would be, so that they gain features.
    pub fn favour(&mut self, count: usize) {
        let chosen = self.choose((count, 0, 0), false, &[], |_| true);
        let inputs = self.inputs.iter().filter(|input| chosen.iter().any(|it| it.0 == input.text));
        self.favourites = inputs.map(|input| input.recipe.clone()).collect();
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

    /// How many branches and situations few inputs reach.
    pub fn rarities(&self) -> usize {
        let is_rare = |known: &&Known| (8 * known.inputs as usize) < self.inputs.len();
        self.known.iter().filter(|known| known.feature.kind >= Kind::Branch).filter(is_rare).count()
    }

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
