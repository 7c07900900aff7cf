//! Which input to try next, and what is kept of those that were tried.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use super::answers::{Variety, relations, short_words, volume};
use super::draws::{Draw, Recipe, Steering};
use super::habits::{Extreme, Habit};
use super::limits::{Limits, rows};
use super::text_key;
use super::trace::{FEATURES, Feature, Kind, Label, Trace};
use crate::random::Random;

/// The first inputs have no habits. They find the sites, and what an input costs.
const OPENING: usize = 12;
pub(super) const SMALL: f64 = 0.125;
const LEAST_PATIENCE: u64 = 5000;
/// So many of the last inputs can still get credit.
const CREDITED: usize = 256;
pub(super) const LENGTH: u64 = 0;
pub(super) const STEPS: u64 = 1;
pub(super) const DISTINCT: u64 = 2;
pub(super) const TOTAL: u64 = 3;
/// The total of the answer, of a wide input alone.
pub(super) const WIDE: u64 = 4;
/// How many different things happen in an input. A mistake that the reference has no branch for
/// shows most often where this is highest.
pub(super) const RICHNESS: u64 = 5;

/// An input that may be chosen.
pub(super) struct Input {
    pub text: String,
    pub features: Vec<u32>,
    /// Its counts, by their keys.
    pub counts: Vec<(u64, i64)>,
    pub recipe: Arc<Recipe>,
    pub volume: usize,
    pub rows: Vec<usize>,
    pub words: Vec<u64>,
    /// Whether no draw of it was set to an end.
    pub is_chance: bool,
    pub variety: Variety,
}

impl Input {
    pub fn is_plain(&self) -> bool {
        self.recipe.habits.is_empty() && self.recipe.size == 1.0
    }

    pub fn is_wide(&self) -> bool {
        self.count(WIDE) > 0
    }

    pub fn count(&self, of: u64) -> u64 {
        self.counts.iter().rfind(|it| it.0 == of).map_or(0, |it| it.1 as u64)
    }
}

/// What is known of a feature.
pub(super) struct Known {
    pub feature: Feature,
    pub inputs: u32,
    pub label: Option<Label>,
    /// The last input to reach it while it was rare.
    pub parent: Option<Arc<Recipe>>,
}

/// The input with the highest count of something.
pub(super) struct Champion {
    pub count: i64,
    pub recipe: Arc<Recipe>,
    /// How often it was a parent, since the count last rose much.
    pub turns: u32,
}

/// One search for the inputs of one problem.
pub struct Search {
    /// Whole inputs, and single deals that were cut from them. Only a search for a suite keeps any.
    pub(super) inputs: Vec<Input>,
    pub(super) deals: Vec<Input>,
    pub(super) known: Vec<Known>,
    pub(super) champions: BTreeMap<u64, Champion>,
    /// The keys of the champions that came nearest to a tie.
    pub(super) gaps: HashSet<u64>,
    /// The slowest input for each program, by whatever the caller measures.
    pub(super) credited: BTreeMap<u64, (f64, Arc<Recipe>)>,
    latest: VecDeque<(u64, Arc<Recipe>)>,
    /// The inputs that would be chosen, if the search ended now.
    pub(super) favourites: Vec<Arc<Recipe>>,
    /// The inputs to make next.
    pub(super) plans: VecDeque<Recipe>,
    pub(super) limits: Limits,
    pub(super) has_deals: bool,
    pub(super) is_large: bool,
    /// Whether the next input is one of those from which some are enlarged.
    pub(super) is_rehearsal: bool,
    /// Once inputs beyond the search's scale are planned, whether the slowest is among them.
    pub(super) enlarges_slowest: Option<bool>,
    is_chance: bool,
    /// By a feature's id, its place in `known` counted from 1, or 0 if it is not there.
    places: Vec<u32>,
    texts: HashSet<u64>,
    pub(super) sites: Vec<u64>,
    patience: u64,
    tried: usize,
    pub(super) most_draws: usize,
    /// Spent on small inputs, and on large ones.
    work: [u64; 2],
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
            gaps: HashSet::new(),
            credited: BTreeMap::new(),
            latest: VecDeque::new(),
            favourites: Vec::new(),
            plans: VecDeque::new(),
            limits: Limits::default(),
            has_deals: false,
            is_large: false,
            is_rehearsal: false,
            enlarges_slowest: None,
            is_chance: false,
            places: vec![0; FEATURES],
            texts: HashSet::new(),
            sites: Vec::new(),
            patience: LEAST_PATIENCE,
            tried: 0,
            most_draws: 0,
            work: [0; 2],
            keeps,
            random: Random::new(seed).branch(3),
        }
    }

    /// The draws for the next input, whose size is at most `largest`.
    pub fn steering(&mut self, largest: f64) -> Steering {
        self.tried += 1;
        let random = &mut self.random.branch(self.tried as u64);
        // Small inputs get a third of the work, which mostly makes them many more.
        let is_large = self.work[1] <= 2 * self.work[0]
            || self.tried <= OPENING
            || (!self.credited.is_empty() && !random.one_in(4));
        self.is_large = is_large;
        self.is_rehearsal = is_large && self.keeps && largest < 1.0;
        let share = random.below(1001) as f64 / 1000.0;
        let size = largest
            * match is_large {
                true if self.is_rehearsal => 1.0,
                true => *random.pick(&[1.0, 1.0, share]),
                false => share * share * SMALL,
            };
        let plain = |size| Recipe { size, ..Recipe::default() };
        if self.tried == OPENING + 1 && self.keeps {
            self.plans.extend(self.limits.lowered(largest));
            // With every draw at its top, sums overflow first. That must not be left to luck.
            let habits = vec![Habit::Extreme(Extreme::Highest); self.sites.len()];
            self.plans.push_back(Recipe { habits, ..plain(largest) });
        }
        // The first draws are mostly counts, so they are often at their ends.
        let ends = |bits: usize| Vec::from_iter((0..3).map(|draw| Some(bits >> draw & 1 == 1)));
        let (mut recipe, forced) = match self.tried {
            _ if !self.plans.is_empty() => (self.plans.pop_front().unwrap_or_default(), Vec::new()),
            1 => (plain(0.0), ends(0)),
            2..=4 => (plain(largest), Vec::new()),
            ..OPENING => (plain(largest), ends(self.tried)),
            OPENING => {
                let tape = (0..self.sites.len()).map(Draw::top).collect();
                (Recipe { tape, ..plain(largest) }, vec![None])
            }
            _ if random.one_in(16) => (plain(largest), Vec::new()),
            _ if random.one_in(12) => (self.limits.plain(largest), vec![None]),
            _ => match self.bred(size, random).filter(|_| !random.one_in(3)) {
                Some(recipe) => (recipe, Vec::new()),
                None => {
                    let fresh = Recipe { habits: self.habits(random), ..plain(size) };
                    let forced = [vec![], vec![Some(true)], ends(random.below(8))];
                    match random.one_in(if is_large { 4 } else { 2 }) && !self.is_rehearsal {
                        true => (fresh, random.pick(&forced).clone()),
                        false => {
                            (Recipe { tape: self.limits.parameters(random), ..fresh }, Vec::new())
                        }
                    }
                }
            },
        };
        if !recipe.is_edited {
            recipe.origin = self.tried;
        }
        let is_plain = recipe.habits.is_empty() && forced.is_empty();
        self.is_chance = is_plain && recipe.tape.is_empty();
        let mut steering = Steering::new(recipe, self.sites.clone(), self.patience, *random);
        (steering.is_plain, steering.forced) = (is_plain, forced);
        steering.pace.clone_from(&self.limits.pace);
        steering
    }

    /// Learns from an input, which took `made_in` work to make. False if it is not new.
    ///
    /// With no `steering`, it is a single `deal` of the last input: which, and of how many.
    pub fn add(
        &mut self,
        steering: Option<Steering>,
        deal: (usize, usize),
        made_in: u64,
        mut trace: Trace,
        (text, answer, situations): (String, &str, &[String]),
    ) -> bool {
        let is_chance = steering.is_some() && self.is_chance;
        let (is_whole, key) = (steering.is_some(), text_key(&text));
        if let Some(draws) = steering.as_ref().map(|it| it.recipe.tape.len()) {
            self.most_draws = self.most_draws.max(draws);
            self.work[usize::from(self.is_large)] += trace.work + text.len() as u64 + 500;
        }
        if !self.texts.insert(key ^ u64::from(is_whole)) {
            return false;
        }
        let steps = trace.work - made_in;
        let (volume, variety) = (volume(&text), Variety::of(answer));
        trace.finish(&text, answer, situations, !is_whole);
        let rows = steering.as_ref().map(|it| rows(&text, &it.recipe)).unwrap_or_default();
        if let Some(steering) = steering {
            let is_longest =
                self.champions.get(&LENGTH).is_none_or(|it| it.count < text.len() as i64);
            if steering.is_plain || (is_longest && made_in < 2 * self.patience) {
                self.patience = self.patience.max(3 * made_in);
            }
            self.limits.note_tops(&steering);
            self.sites = steering.sites;
            self.gaps.extend(&trace.gaps);
            self.latest.truncate(CREDITED);
            self.latest.push_front((key, Arc::new(steering.recipe)));
            if self.limits.note(volume, &rows, &self.latest[0].1) {
                trace.counts.push((WIDE, variety.total.saturating_add(1)));
            }
            trace.counts.extend([(LENGTH, text.len() as i64), (STEPS, steps as i64)]);
            trace.counts.extend([(DISTINCT, variety.distinct as i64), (TOTAL, variety.total)]);
            if self.keeps {
                // Every input has one ending, and a tiny one has the most different things near it.
                let happened = trace.features.iter().filter(|it| it.kind != Kind::Ending).count();
                let richness = happened + 2 * relations(&text);
                trace.counts.push((RICHNESS, richness as i64));
            }
            // What is frequent in a short input may break a record at full size.
            let longest = self.champions.get(&LENGTH).map_or(0, |it| it.count);
            let length = (text.len() as i64).max(longest / 12).max(1);
            let rates =
                trace.counts[..trace.tallies].iter().map(|&(of, n)| (!of, n * 4096 / length));
            for (of, count) in rates.chain(trace.counts.iter().copied()) {
                let recipe = self.latest[0].1.clone();
                match self.champions.get(&of) {
                    Some(best) if best.count >= count => {}
                    before => {
                        let is_close = |best: &&Champion| {
                            count.abs_diff(best.count) <= count.unsigned_abs() / 16
                        };
                        let turns = before.filter(is_close).map_or(0, |best| best.turns);
                        self.champions.insert(of, Champion { count, recipe, turns });
                    }
                }
            }
        }
        let Some(mut recipe) = self.latest.front().map(|latest| latest.1.clone()) else {
            return true;
        };
        // Deals that take equally many draws can be told apart on the tape.
        if let Some((count, draws)) = recipe.tape.split_first()
            && !is_whole
            && !draws.is_empty()
            && draws.len() % deal.1 == 0
        {
            let own = draws.chunks(draws.len() / deal.1).nth(deal.0).unwrap_or(draws);
            let (tape, habits) = ([&[*count], own].concat(), recipe.habits.clone());
            let origin = recipe.origin;
            recipe = Arc::new(Recipe { habits, tape, origin, is_deal: true, ..Recipe::default() });
            self.has_deals = true;
        }
        let features = trace.features.into_iter().map(|it| self.count(it, &recipe)).collect();
        for (id, label) in trace.labels {
            self.known[self.places[id as usize] as usize - 1].label.get_or_insert(label);
        }
        if self.keeps {
            let words = short_words(&text);
            let input = Input {
                text,
                words,
                is_chance,
                features,
                counts: trace.counts,
                recipe,
                volume,
                rows,
                variety,
            };
            if is_whole { self.inputs.push(input) } else { self.deals.push(input) }
        }
        true
    }

    fn count(&mut self, feature: Feature, recipe: &Arc<Recipe>) -> u32 {
        let place = &mut self.places[feature.id as usize];
        if *place == 0 {
            self.known.push(Known { feature, inputs: 0, label: None, parent: None });
            *place = self.known.len() as u32;
        }
        let number = *place - 1;
        let known = &mut self.known[number as usize];
        known.inputs = (known.inputs + 1).min(1 << 19);
        if known.inputs <= 4 {
            known.parent = Some(recipe.clone());
        }
        number
    }

    /// The size of a whole input that was kept, and the record of its draws for a `Replay`.
    pub fn recipe(&self, text: &str) -> Option<(f64, Vec<u8>)> {
        let input = self.inputs.iter().find(|input| input.text == text)?;
        Some((input.recipe.size, input.recipe.record()))
    }

    /// Whether the last input is at the limits and, `to_enlarge` it, made by its habits alone.
    pub fn was_full(&self, to_enlarge: bool) -> bool {
        let last = self.inputs.last();
        last.is_some_and(|last| self.is_full(last) && !(to_enlarge && last.recipe.is_edited))
    }

    /// Makes the next input the enlargement of one that was kept.
    pub fn enlarge(&mut self, text: &str) {
        let input = self.inputs.iter().find(|input| input.text == text);
        self.plans = input.map(|input| input.recipe.resized(1.0)).into_iter().collect();
    }

    /// Says how much a program worked on a recent input. The search then climbs on that.
    pub fn credit(&mut self, text: &str, program: u64, cost: f64) {
        let key = text_key(text);
        if let Some((_, recipe)) = self.latest.iter().find(|latest| latest.0 == key)
            && self.credited.get(&program).is_none_or(|best| best.0 < cost)
        {
            self.credited.insert(program, (cost, recipe.clone()));
        }
    }
}
