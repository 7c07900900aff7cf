//! Which input to try next, and what is kept of those that were tried.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use super::answers::{Variety, short_words, volume};
use super::draws::{Draw, Recipe, Steering, TOP};
use super::habits::Habit;
use super::text_key;
use super::trace::{FEATURES, Feature, Label, Trace};
use crate::random::Random;

/// The first inputs have no habits. They find the sites, and what an input costs.
const OPENING: usize = 12;
const SMALL: f64 = 0.125;
const LEAST_PATIENCE: u64 = 5000;
/// So many of the last inputs can still get credit.
const CREDITED: usize = 256;
pub(super) const LENGTH: u64 = 0;
pub(super) const STEPS: u64 = 1;
pub(super) const DISTINCT: u64 = 2;
pub(super) const TOTAL: u64 = 3;
/// The parameters of so many inputs at the limits are kept.
const FULL_KEPT: usize = 16;
/// Among fewer draws than this, it pays to guess which one would bring a comparison to a tie.
const FEW_DRAWS: usize = 32;
const MOST_LOWERED: usize = 8;
const TIE_TURNS: u32 = 100;

/// An input that may be chosen.
pub(super) struct Input {
    pub text: String,
    pub features: Vec<u32>,
    /// Its counts, by their keys.
    pub counts: Vec<(u64, i64)>,
    pub recipe: Arc<Recipe>,
    pub volume: usize,
    pub words: Vec<u64>,
    /// Whether no draw of it was set to an end.
    pub is_chance: bool,
    pub variety: Variety,
}

impl Input {
    pub fn is_plain(&self) -> bool {
        self.recipe.habits.is_empty() && self.recipe.size == 1.0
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
    parent: Option<Arc<Recipe>>,
}

/// The input with the highest count of something.
struct Champion {
    count: i64,
    recipe: Arc<Recipe>,
    /// How often it was a parent, since the count last rose much.
    turns: u32,
}

/// One search for the inputs of one problem.
pub struct Search {
    /// Whole inputs, and single deals that were cut from them. Only a search for a suite keeps any.
    pub(super) inputs: Vec<Input>,
    pub(super) deals: Vec<Input>,
    pub(super) known: Vec<Known>,
    champions: BTreeMap<u64, Champion>,
    /// The keys of the champions that came nearest to a tie.
    gaps: HashSet<u64>,
    /// The slowest input for each program, by whatever the caller measures.
    credited: BTreeMap<u64, (f64, Arc<Recipe>)>,
    latest: VecDeque<(u64, Arc<Recipe>)>,
    /// The inputs that would be chosen, if the search ended now.
    pub(super) favourites: Vec<Arc<Recipe>>,
    /// The inputs to make next.
    pub(super) plans: VecDeque<Recipe>,
    /// The input that holds the most, and its volume.
    pub(super) fullest: (usize, Arc<Recipe>),
    /// The parameters of the last inputs that hold nearly as much.
    full: VecDeque<Vec<Draw>>,
    /// The sites of the parameters that are no lengths: such an input has had them low.
    free: HashSet<u32>,
    pace: Vec<f64>,
    has_deals: bool,
    is_large: bool,
    /// Whether the next input is one of those from which some are enlarged.
    is_rehearsal: bool,
    is_chance: bool,
    /// By a feature's id, its place in `known` counted from 1, or 0 if it is not there.
    places: Vec<u32>,
    texts: HashSet<u64>,
    sites: Vec<u64>,
    patience: u64,
    tried: usize,
    most_draws: usize,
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
            fullest: Default::default(),
            full: VecDeque::new(),
            free: HashSet::new(),
            pace: Vec::new(),
            has_deals: false,
            is_large: false,
            is_rehearsal: false,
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
            self.plan_lowering(largest);
        }
        // The first draws are mostly counts, so they are often at their ends.
        let ends = |bits: usize| Vec::from_iter((0..3).map(|draw| Some(bits >> draw & 1 == 1)));
        let (recipe, forced) = match self.tried {
            _ if !self.plans.is_empty() => (self.plans.pop_front().unwrap_or_default(), Vec::new()),
            1 => (plain(0.0), ends(0)),
            2..=4 => (plain(largest), Vec::new()),
            ..OPENING => (plain(largest), ends(self.tried)),
            OPENING => {
                let tape = (0..self.sites.len()).map(Draw::top).collect();
                (Recipe { tape, ..plain(largest) }, vec![None])
            }
            _ if random.one_in(16) => (plain(largest), Vec::new()),
            _ if random.one_in(12) => (self.plain_at_limits(largest), vec![None]),
            _ => match self.bred(size, random).filter(|_| !random.one_in(3)) {
                Some(recipe) => (recipe, Vec::new()),
                None => {
                    let fresh = Recipe { habits: self.habits(random), ..plain(size) };
                    let forced = [vec![], vec![Some(true)], ends(random.below(8))];
                    match random.one_in(if is_large { 4 } else { 2 }) && !self.is_rehearsal {
                        true => (fresh, random.pick(&forced).clone()),
                        false => (Recipe { tape: self.limits(random), ..fresh }, Vec::new()),
                    }
                }
            },
        };
        let is_plain = recipe.habits.is_empty() && forced.is_empty();
        self.is_chance = is_plain && recipe.tape.is_empty();
        let mut steering = Steering::new(recipe, self.sites.clone(), self.patience, *random);
        (steering.is_plain, steering.forced) = (is_plain, forced);
        steering.pace.clone_from(&self.pace);
        steering
    }

    fn habit(&self, random: &mut Random) -> Habit {
        Habit::new(if self.is_rehearsal { 3 } else { usize::from(self.is_large) }, random)
    }

    /// New habits for some of the sites. Now and then they share one, so that their draws agree.
    fn habits(&self, random: &mut Random) -> Vec<Habit> {
        let (odds, shared) = (1 + random.below(4), self.habit(random));
        let is_shared = random.one_in(if self.is_rehearsal { 3 } else { 8 });
        let habit = |_| match random.below(4) < odds + usize::from(is_shared) {
            true if is_shared => shared,
            true => self.habit(random),
            false => Habit::PLAIN,
        };
        (0..self.sites.len()).map(habit).collect()
    }

    /// Some parameters of an input at the limits: mostly its lengths. The others are drawn anew.
    fn limits(&self, random: &mut Random) -> Vec<Draw> {
        let parameters = self.full.get(random.below(self.full.len())).into_iter().flatten();
        let odds = |draw: &Draw| if self.free.contains(&draw.site) { 2 } else { 7 };
        parameters.copied().filter(|draw| random.below(8) < odds(draw)).collect()
    }

    /// An input that is left to chance, but for the lengths of the one that holds the most.
    pub(super) fn plain_at_limits(&self, size: f64) -> Recipe {
        let mut tape = self.fullest.1.parameters();
        tape.retain(|draw| !self.free.contains(&draw.site));
        Recipe { size, tape, ..Recipe::default() }
    }

    /// Plans to lower each parameter of the fullest input in turn, to see which are lengths.
    fn plan_lowering(&mut self, size: f64) {
        let tape = self.fullest.1.parameters();
        for lowered in 0..tape.len().min(MOST_LOWERED) {
            let mut tape = tape.clone();
            tape[lowered].share /= 2;
            let habits = vec![Habit::PLAIN];
            self.plans.push_back(Recipe { size, tape, habits, ..Recipe::default() });
        }
    }

    /// A change to a good input: other habits, another size, another end, or a few other draws.
    fn bred(&mut self, size: f64, random: &mut Random) -> Option<Recipe> {
        if !self.is_rehearsal
            && random.one_in(3)
            && let Some(recipe) = self.nearer_tie(random)
        {
            return Some(recipe);
        }
        let parent = self.parent(random)?;
        let mut recipe = Recipe { is_edited: true, ..Recipe::clone(&parent) };
        let (draws, sites) = (recipe.tape.len().max(1), self.sites.len().max(1));
        recipe.habits.resize(sites, Habit::PLAIN);
        if recipe.is_deal {
            return Some(self.with_like_deals(recipe, size, random));
        }
        let other = self.parent(random)?;
        for _ in 0..random.below(3).max(self.is_rehearsal.into()) {
            let site = random.below(sites);
            let borrowed = other.habits.get(site).copied().unwrap_or_default();
            let [new, newer] = [(); 2].map(|()| self.habit(random));
            let shared = *random.pick(&recipe.habits);
            recipe.habits[site] = *random.pick(&[Habit::PLAIN, borrowed, shared, new, newer]);
        }
        // A few draws from the end, or from the start, as often as anywhere.
        let back = |random: &mut Random| {
            let near = draws.min(4 << random.below(5));
            match random.below(6) {
                0 => random.below(near.min(8)),
                1..4 => draws - 1 - random.below(near),
                _ => random.below(draws),
            }
        };
        let is_too_large = !self.is_large && recipe.size > SMALL && draws > self.most_draws / 6;
        match random.below(8) {
            // A parameter keeps its draw, unless its habit is the one to change.
            _ if self.is_rehearsal => {
                let is_kept = |draw: &Draw| {
                    let site = draw.site as usize;
                    recipe.habits[site] == parent.habits.get(site).copied().unwrap_or_default()
                };
                let has_room = parent.size == size;
                let mut tape = if has_room { parent.parameters() } else { self.limits(random) };
                tape.retain(is_kept);
                recipe = Recipe { tape, ..recipe.resized(size) };
            }
            way if way < 2 || is_too_large => {
                recipe = Recipe { tape: self.limits(random), ..recipe.resized(size) };
            }
            2..5 => recipe.tape.truncate(back(random)),
            5 => {
                for draw in recipe.tape.iter_mut().take(3) {
                    let part = random.below(draw.value as usize) as u64;
                    draw.value = *random.pick(&[TOP, TOP, draw.value, draw.value, part, 0]);
                }
                recipe.size = recipe.size.max(size);
            }
            _ => {
                (0..1 << random.below(3))
                    .for_each(|_| alter(recipe.tape.get_mut(back(random)), random));
            }
        }
        Some(recipe)
    }

    /// A small input in which a comparison came near a tie, with a draw or two moved by about the gap.
    fn nearer_tie(&mut self, random: &mut Random) -> Option<Recipe> {
        let is_open = |best: &Champion| {
            best.count < 0 && best.turns < TIE_TURNS && best.recipe.tape.len() < FEW_DRAWS
        };
        let open = self.champions.iter_mut().filter(|it| self.gaps.contains(it.0) && is_open(it.1));
        let (_, best) = open.min_by_key(|it| it.1.turns)?;
        best.turns += 1;
        let (gap, mut tape) = (best.count.unsigned_abs(), best.recipe.tape.clone());
        for _ in 0..=random.below(2) {
            let place = random.below(tape.len());
            let draw = tape.get_mut(place)?;
            let step = gap.div_ceil(*random.pick(&[1, 1, 2, 4, 8, 16, gap]));
            draw.value =
                *random.pick(&[draw.value.wrapping_add(step), draw.value.saturating_sub(step)]);
        }
        Some(Recipe { tape, is_edited: true, ..Recipe::clone(&best.recipe) })
    }

    /// A file of deals that are each like one rare deal, or half of it and half of another.
    fn with_like_deals(&mut self, deal: Recipe, size: f64, random: &mut Random) -> Recipe {
        let (mut tape, draws) = (vec![Draw { value: TOP, ..deal.tape[0] }], deal.tape.len() - 1);
        for _ in 0..1 + (size * (self.most_draws / draws) as f64) as usize {
            let mut twin = deal.tape[1..].to_vec();
            let other = self.rare(random).filter(|it| it.is_deal && it.tape.len() == draws + 1);
            let edits = match other.filter(|_| !random.one_in(3)) {
                Some(other) => {
                    let [to, from] = [(); 2].map(|()| random.below(2) * draws.div_ceil(2));
                    let halves = twin[to..].iter_mut().zip(&other.tape[1 + from..]).take(draws / 2);
                    halves.for_each(|(draw, theirs)| draw.value = theirs.value);
                    random.below(2)
                }
                None => 1 + random.below(3),
            };
            (0..edits).for_each(|_| alter(twin.get_mut(random.below(draws)), random));
            tape.extend(twin);
        }
        Recipe { size, tape, is_deal: false, ..deal }
    }

    /// An input that has a rare feature.
    fn rare(&self, random: &mut Random) -> Option<Arc<Recipe>> {
        let some = (0..16).filter_map(|_| self.known.get(random.below(self.known.len())));
        some.min_by_key(|known| (known.inputs << 12) / known.feature.kind as u32)?.parent.clone()
    }

    fn parent(&mut self, random: &mut Random) -> Option<Arc<Recipe>> {
        if !self.credited.is_empty() && random.one_in(2) {
            let slowest = self.credited.values().nth(random.below(self.credited.len()));
            return slowest.map(|best| best.1.clone());
        }
        // Where a right solution has most to do or to count, a wrong one is slow or overflows.
        if self.is_rehearsal && random.one_in(2) {
            let champion = self.champions.get(random.pick(&[STEPS, TOTAL, TOTAL]))?;
            return Some(champion.recipe.clone());
        }
        if !self.favourites.is_empty() && random.one_in(3) {
            return Some(random.pick(&self.favourites).clone());
        }
        if random.below(4) < if self.has_deals { 3 } else { 1 } {
            return self.rare(random);
        }
        // A champion gets fewer turns once its children stop beating it. A small count is soon full.
        let patience = |best: &Champion| (best.count.unsigned_abs() + 2).ilog2().min(6).pow(2);
        let turns = |best: &&mut Champion| {
            (best.turns + 1) * (64 + random.below(64) as u32) / patience(best)
        };
        let champion = self.champions.values_mut().min_by_key(turns)?;
        champion.turns += 1;
        Some(champion.recipe.clone())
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
        if let Some(steering) = steering {
            let is_longest =
                self.champions.get(&LENGTH).is_none_or(|it| it.count < text.len() as i64);
            if steering.is_plain || (is_longest && made_in < 2 * self.patience) {
                self.patience = self.patience.max(3 * made_in);
            }
            self.sites = steering.sites;
            self.gaps.extend(&trace.gaps);
            self.latest.truncate(CREDITED);
            self.latest.push_front((key, Arc::new(steering.recipe)));
            self.note_volume(volume, self.latest[0].1.clone());
            trace.counts.extend([(LENGTH, text.len() as i64), (STEPS, steps as i64)]);
            trace.counts.extend([(DISTINCT, variety.distinct as i64), (TOTAL, variety.total)]);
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
            (recipe, self.has_deals) =
                (Arc::new(Recipe { habits, tape, is_deal: true, ..Recipe::default() }), true);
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
                variety,
            };
            if is_whole { self.inputs.push(input) } else { self.deals.push(input) }
        }
        true
    }

    fn note_volume(&mut self, volume: usize, recipe: Arc<Recipe>) {
        let is_near = |less: usize, more: usize| 16 * less >= 15 * more;
        if is_near(volume, self.fullest.0) {
            if !is_near(self.fullest.0, volume) {
                self.full.clear();
                self.free.clear();
            }
            self.full.truncate(FULL_KEPT);
            self.full.push_front(recipe.parameters());
            let low = self.full[0].iter().filter(|draw| draw.share < u32::MAX / 4 * 3);
            self.free.extend(low.map(|draw| draw.site));
        }
        if volume >= self.fullest.0 && recipe.size > 0.0 {
            self.pace = recipe.by_site().iter().map(|it| it.len() as f64 / recipe.size).collect();
            self.fullest = (volume, recipe);
        }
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
    pub fn enlarge(&mut self, text: &str, size: f64) {
        let input = self.inputs.iter().find(|input| input.text == text);
        self.plans = input.map(|input| input.recipe.resized(size)).into_iter().collect();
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

fn alter(draw: Option<&mut Draw>, random: &mut Random) {
    if let Some(draw) = draw {
        let (step, any) = (*random.pick(&[1, 1, 2, 4]), random.word() >> 1);
        let near = [draw.value.wrapping_add(step), draw.value.saturating_sub(step)];
        draw.value = *random.pick(&[0, TOP, near[0], near[1], any, any]);
    }
}
