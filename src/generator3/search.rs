//! Which input to try next, and what is kept of those that were tried.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::habits::Habit;
use super::steering::{Recipe, Steering};
use super::text_key;
use super::trace::{Feature, Label, Trace};
use crate::random::Random;

/// The first inputs are plain. They find the sites, and what an input costs.
const PLAIN_FIRST: usize = 6;
const LEAST_PATIENCE: u64 = 5000;
/// So many of the last inputs can still get credit.
const CREDITED: usize = 256;
const LENGTH: u64 = 0;
const STEPS: u64 = 1;

/// An input that may be chosen.
pub(super) struct Input {
    pub text: String,
    pub features: Vec<u32>,
    pub steps: u64,
    pub is_plain: bool,
}

/// What is known of a feature.
pub(super) struct Known {
    pub feature: Feature,
    pub inputs: u32,
    pub label: Option<Label>,
    /// The last input to reach it while it was rare.
    parent: Option<Arc<Recipe>>,
}

/// One search for the inputs of one problem.
pub struct Search {
    /// Whole inputs, and single deals that were cut from them. Only a search for a suite keeps any.
    pub(super) inputs: Vec<Input>,
    pub(super) deals: Vec<Input>,
    pub(super) known: Vec<Known>,
    pub(super) champions: BTreeMap<u64, (i64, Arc<Recipe>, usize)>,
    /// The slowest input for each program, by whatever the caller measures.
    credited: BTreeMap<u64, (f64, Arc<Recipe>)>,
    latest: VecDeque<(u64, Arc<Recipe>)>,
    numbers: HashMap<u32, u32>,
    texts: HashSet<u64>,
    sites: Vec<u64>,
    patience: u64,
    tried: usize,
    keeps: bool,
    random: Random,
}

impl Search {
    /// A search that `keeps` its inputs, to choose from them, or one that has no end.
    pub fn new(seed: u64, keeps: bool) -> Self {
        Self {
            inputs: Vec::new(),
            deals: Vec::new(),
            known: Vec::new(),
            champions: BTreeMap::new(),
            credited: BTreeMap::new(),
            latest: VecDeque::new(),
            numbers: HashMap::new(),
            texts: HashSet::new(),
            sites: Vec::new(),
            patience: LEAST_PATIENCE,
            tried: 0,
            keeps,
            random: Random::new(seed).branch(3),
        }
    }

    /// The draws for the next input, whose size is at most `largest`.
    pub fn steering(&mut self, largest: f64) -> Steering {
        self.tried += 1;
        let random = &mut self.random.branch(self.tried as u64);
        let share = random.below(1001) as f64 / 1000.0;
        let size = largest * *random.pick(&[1.0, 1.0, share, share * share * share, share / 20.0]);
        let is_early = self.tried <= PLAIN_FIRST;
        let is_plain = is_early || random.one_in(8);
        let bred = if is_plain || random.one_in(3) { None } else { self.bred(random) };
        let forced = if bred.is_some() { 0 } else { *random.pick(&[0, 0, 0, 1, 1, 1, 2, -1]) };
        let mut recipe = bred.unwrap_or_else(|| {
            let odds = if is_plain { 0 } else { 1 + random.below(4) };
            let habit = |_| Habit(if random.below(4) < odds { random.word() } else { 0 });
            let habits = (0..self.sites.len()).map(habit).collect();
            Recipe { size: if is_plain { largest } else { size }, habits, tape: Vec::new() }
        });
        if self.tried == 1 {
            recipe.size = 0.0;
        }
        let mut steering = Steering::new(recipe, self.sites.clone(), self.patience, *random);
        steering.forced = if self.tried == 1 {
            -3
        } else if is_plain {
            forced.clamp(0, 1)
        } else {
            forced
        };
        steering.is_plain = is_plain && steering.forced == 0;
        steering
    }

    /// A change to a good input: other habits, another end, or a few other draws.
    fn bred(&self, random: &mut Random) -> Option<Recipe> {
        let mut recipe = Recipe::clone(self.parent(random)?);
        let (draws, sites) = (recipe.tape.len().max(1), self.sites.len().max(1));
        recipe.habits.resize(sites, Habit::PLAIN);
        for _ in 0..random.below(3) {
            recipe.habits[random.below(sites)] =
                Habit(if random.one_in(4) { 0 } else { random.word() });
        }
        // As often a few draws from the end as anywhere.
        let back = |random: &mut Random| {
            let reach = if random.one_in(2) { draws } else { draws.min(4 << random.below(5)) };
            draws - 1 - random.below(reach)
        };
        match random.below(8) {
            0..2 => recipe.tape.truncate(random.below(2)),
            2..5 => recipe.tape.truncate(back(random)),
            5 => {
                // The first draws are mostly counts.
                if let Some(draw) = recipe.tape.get_mut(random.below(3).saturating_sub(1)) {
                    let part = random.below(draw.value as usize) as u64;
                    draw.value = *random.pick(&[u64::MAX, u64::MAX, part, 0]);
                }
                recipe.size = *random.pick(&[1.0, recipe.size]);
            }
            _ => {
                for _ in 0..1 << random.below(3) {
                    if let Some(draw) = recipe.tape.get_mut(back(random)) {
                        let (value, any) = (draw.value, random.word() >> 1);
                        let near = [value.wrapping_add(1), value.saturating_sub(1)];
                        draw.value = *random.pick(&[0, u64::MAX, near[0], near[1], any, any]);
                    }
                }
            }
        }
        Some(recipe)
    }

    fn parent(&self, random: &mut Random) -> Option<&Arc<Recipe>> {
        if !self.credited.is_empty() && random.one_in(2) {
            return self
                .credited
                .values()
                .nth(random.below(self.credited.len()))
                .map(|best| &best.1);
        }
        let champion = match random.below(8) {
            0 => self.champions.get(random.pick(&[LENGTH, STEPS])),
            1..4 => self.champions.values().nth(random.below(self.champions.len())),
            _ => {
                let some = (0..16).filter_map(|_| self.known.get(random.below(self.known.len())));
                let rarity = |known: &&Known| (known.inputs << 12) / known.feature.kind as u32;
                return some.min_by_key(rarity)?.parent.as_ref();
            }
        };
        champion.map(|best| &best.1)
    }

    /// Learns from an input, which took `made_in` work to make. False if it is not new.
    ///
    /// With no `steering`, it is a single deal of the last input.
    pub fn add(
        &mut self,
        steering: Option<Steering>,
        made_in: u64,
        mut trace: Trace,
        (text, answer, situations): (String, &str, &[String]),
    ) -> bool {
        let (is_whole, key) = (steering.is_some(), text_key(&text));
        if !self.texts.insert(key ^ u64::from(is_whole)) {
            return false;
        }
        let (steps, mut is_plain) = (trace.work - made_in, false);
        trace.finish(&text, answer, situations);
        if let Some(steering) = steering {
            let is_longest = self.champions.get(&LENGTH).is_none_or(|it| it.0 < text.len() as i64);
            if steering.is_plain || (is_longest && made_in < 2 * self.patience) {
                self.patience = self.patience.max(3 * made_in);
            }
            is_plain = steering.recipe.size == 1.0
                && steering.recipe.tape.iter().all(|it| it.habit == Habit::PLAIN);
            self.sites = steering.sites;
            self.latest.truncate(CREDITED);
            self.latest.push_front((key, Arc::new(steering.recipe)));
            trace.counts.extend([(LENGTH, text.len() as i64), (STEPS, steps as i64)]);
            for (of, count) in trace.counts {
                if self.champions.get(&of).is_none_or(|best| best.0 < count) {
                    self.champions.insert(of, (count, self.latest[0].1.clone(), self.inputs.len()));
                }
            }
        }
        let features = trace.features.into_iter().map(|feature| self.count(feature)).collect();
        for (id, label) in trace.labels {
            self.known[self.numbers[&id] as usize].label.get_or_insert(label);
        }
        if self.keeps {
            let input = Input { text, features, steps, is_plain };
            if is_whole { self.inputs.push(input) } else { self.deals.push(input) }
        }
        true
    }

    fn count(&mut self, feature: Feature) -> u32 {
        let number = *self.numbers.entry(feature.id).or_insert_with(|| {
            self.known.push(Known { feature, inputs: 0, label: None, parent: None });
            self.known.len() as u32 - 1
        });
        let known = &mut self.known[number as usize];
        known.inputs = (known.inputs + 1).min(1 << 19);
        if known.inputs <= 4 {
            known.parent = self.latest.front().map(|latest| latest.1.clone());
        }
        number
    }

    /// Says how long a program took on a recent input. The search then climbs on that.
    pub fn credit(&mut self, text: &str, program: u64, seconds: f64) {
        let key = text_key(text);
        if let Some((_, recipe)) = self.latest.iter().find(|latest| latest.0 == key)
            && self.credited.get(&program).is_none_or(|best| best.0 < seconds)
        {
            self.credited.insert(program, (seconds, recipe.clone()));
        }
    }
}
