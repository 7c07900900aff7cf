//! Making a new input out of good ones.

use std::sync::Arc;

use super::draws::{Draw, Recipe, TOP};
use super::habits::{Crowd, Habit};
use super::search::{Champion, SMALL, STEPS, Search, TOTAL, WIDE};
use crate::random::Random;

/// Among fewer draws than this, it pays to guess which one would bring a comparison to a tie.
const FEW_DRAWS: usize = 32;
const TIE_TURNS: u32 = 100;

impl Search {
    fn habit(&self, random: &mut Random) -> Habit {
        Habit::new(if self.is_rehearsal { 3 } else { usize::from(self.is_large) }, random)
    }

    /// New habits for some of the sites. Now and then they share one, so that their draws agree.
    pub(super) fn habits(&self, random: &mut Random) -> Vec<Habit> {
        if random.one_in(6) {
            return vec![Habit::Crowded(Crowd::new(random)); self.sites.len()];
        }
        let (odds, shared) = (1 + random.below(4), self.habit(random));
        let is_shared = random.one_in(if self.is_rehearsal { 3 } else { 8 });
        let habit = |_| match random.below(4) < odds + usize::from(is_shared) {
            true if is_shared => shared,
            true => self.habit(random),
            false => Habit::Plain,
        };
        (0..self.sites.len()).map(habit).collect()
    }

    /// A change to a good input: other habits, another size, another end, or a few other draws.
    pub(super) fn bred(&mut self, size: f64, random: &mut Random) -> Option<Recipe> {
        if !self.is_rehearsal && !self.credited.is_empty() && random.one_in(3) {
            return self.slowest(random).map(|recipe| spread(&recipe, random));
        }
        if !self.is_rehearsal
            && random.one_in(3)
            && let Some(recipe) = self.nearer_tie(random)
        {
            return Some(recipe);
        }
        let parent = self.parent(random)?;
        let mut recipe = Recipe { is_edited: true, ..Recipe::clone(&parent) };
        let (draws, sites) = (recipe.tape.len().max(1), self.sites.len().max(1));
        recipe.habits.resize(sites, Habit::Plain);
        if recipe.is_deal {
            return Some(self.with_like_deals(recipe, size, random));
        }
        let other = self.parent(random)?;
        for _ in 0..random.below(3).max(self.is_rehearsal.into()) {
            let site = random.below(sites);
            let borrowed = other.habits.get(site).copied().unwrap_or_default();
            let [new, newer] = [(); 2].map(|()| self.habit(random));
            let shared = *random.pick(&recipe.habits);
            recipe.habits[site] = *random.pick(&[Habit::Plain, borrowed, shared, new, newer]);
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
                let mut tape =
                    if has_room { parent.parameters() } else { self.limits.parameters(random) };
                tape.retain(is_kept);
                recipe = Recipe { tape, ..recipe.resized(size) };
            }
            way if way < 2 || is_too_large => {
                recipe = Recipe { tape: self.limits.parameters(random), ..recipe.resized(size) };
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

    /// The input on which some program was slowest.
    fn slowest(&self, random: &mut Random) -> Option<Arc<Recipe>> {
        self.credited.values().nth(random.below(self.credited.len())).map(|best| best.1.clone())
    }

    fn parent(&mut self, random: &mut Random) -> Option<Arc<Recipe>> {
        if !self.credited.is_empty() && random.one_in(2) {
            return self.slowest(random);
        }
        // Where a right solution has most to do or to count, a wrong one is slow or overflows.
        if self.is_rehearsal && random.one_in(2) {
            let counts = [STEPS, TOTAL, TOTAL, WIDE, WIDE];
            let counts = &counts[..if self.limits.has_wide() { 5 } else { 3 }];
            let champion = self.champions.get(random.pick(counts))?;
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
}

/// An input with one of its draws repeated over a stretch. What is costly once is so every time.
fn spread(parent: &Recipe, random: &mut Random) -> Recipe {
    let mut tape = parent.tape.clone();
    if let Some(&model) = tape.get(random.below(tape.len())) {
        let (start, length) = (random.below(tape.len()), 1 + (tape.len() >> random.below(4)));
        let stretch = tape[start..].iter_mut().take(length);
        stretch.filter(|draw| draw.site == model.site).for_each(|draw| *draw = model);
    }
    Recipe { tape, is_edited: true, ..parent.clone() }
}

fn alter(draw: Option<&mut Draw>, random: &mut Random) {
    if let Some(draw) = draw {
        let (step, any) = (*random.pick(&[1, 1, 2, 4]), random.word() >> 1);
        let near = [draw.value.wrapping_add(step), draw.value.saturating_sub(step)];
        draw.value = *random.pick(&[0, TOP, near[0], near[1], any, any]);
    }
}
