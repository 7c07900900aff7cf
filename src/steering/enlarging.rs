//! Which of the search's small inputs are made again, at the limits or at a middling size.

use std::collections::HashMap;

use super::choice::Choice;
use super::search::{DISTINCT, Input, STEPS, Search, TOTAL, WIDE};

/// With no more cases than this, a record does not get one to itself.
pub const FEW: usize = 8;
/// Without these there would be no size between the search's and the limits.
pub const MIDDLING: [f64; 3] = [0.1, 0.3, 0.03];

impl Search {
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

    /// Whether the reference works far more on some input than on a usual one of its size.
    pub(super) fn has_slow_inputs(&self) -> bool {
        let Some(slowest) = self.inputs.iter().max_by_key(|input| input.count(STEPS)) else {
            return false;
        };
        let like = self.inputs.iter().filter(|input| 4 * input.volume >= 3 * slowest.volume);
        let mut steps = Vec::from_iter(like.map(|input| input.count(STEPS)));
        steps.sort_unstable();
        slowest.count(STEPS) > 2 * steps[steps.len() / 2]
    }
}
