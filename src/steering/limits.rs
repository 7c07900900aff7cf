//! Which parameters put an input at its limits.
//!
//! Where the deals of a file share a limit, there are two ways to reach it. The *fullest* input has
//! the most deals. A *wide* one spends it all on one deal, and only there is a solution slow.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use super::draws::{Draw, Recipe, Steering};
use super::habits::Habit;
use crate::random::Random;

/// The parameters of so many inputs at the limits are kept.
const KEPT: usize = 16;
const MOST_LOWERED: usize = 8;
/// A shorter row is no deal's length, but one of its parts.
const LEAST_ROW: usize = 12;

/// The most words in a line of an input, and then the longest row of each site's draws.
pub(super) fn rows(text: &str, recipe: &Recipe) -> Vec<usize> {
    let words = text.lines().map(|line| line.split_ascii_whitespace().count()).max();
    [words.unwrap_or(0)].into_iter().chain(recipe.rows()).collect()
}

/// The top of a parameter's range, at the largest size so far.
struct Top {
    size: f64,
    number: i64,
    /// Whether it was another at another size.
    follows_size: bool,
    /// Whether it was another at the same size, as that of `k` is in `k <= n`.
    follows_draws: bool,
}

#[derive(Default)]
pub(super) struct Limits {
    /// The most that an input has held.
    pub volume: usize,
    /// For each site, about how many draws it makes at size 1.
    pub pace: Vec<f64>,
    fullest: Arc<Recipe>,
    rows: Vec<usize>,
    /// The parameters of the last inputs that hold nearly as much, and of the last wide ones.
    full: VecDeque<Vec<Draw>>,
    wide: VecDeque<Vec<Draw>>,
    /// The sites of the parameters that are no lengths: a full input has had them low.
    free: HashSet<u32>,
    tops: BTreeMap<u32, Top>,
}

impl Limits {
    pub fn is_full(&self, volume: usize) -> bool {
        4 * volume >= 3 * self.volume
    }

    pub fn has_wide(&self) -> bool {
        !self.wide.is_empty()
    }

    /// Whether an input has in one of its `rows` nearly all that the fullest has in many.
    pub fn is_wide(&self, rows: &[usize]) -> bool {
        let draws = self.pace.iter().map(|pace| (pace * self.fullest.size) as usize);
        let most = draws.clone().max().unwrap_or(0);
        let all = [most].into_iter().chain(draws).zip(rows).zip(&self.rows);
        // A site that the fullest input hardly uses says nothing of its deals.
        all.filter(|((all, _), _)| 8 * all >= most)
            .any(|((all, &row), usual)| row >= LEAST_ROW && 4 * row >= 3 * all && 2 * usual < row)
    }

    /// Learns which parameters have a range that `size` alone sets.
    pub fn note_tops(&mut self, steering: &Steering) {
        let size = steering.size();
        for (site, number) in steering.tops() {
            let new = Top { size, number, follows_size: false, follows_draws: false };
            let top = self.tops.entry(site).or_insert(new);
            top.follows_draws |= size == top.size && number != top.number;
            top.follows_size |= size != top.size && number != top.number;
            if size > top.size {
                (top.size, top.number) = (size, number);
            }
        }
    }

    /// Whether a parameter grows with `size` though the input does not, as the number of players
    /// may. It belongs at its limit all the same.
    fn is_hidden_length(&self, site: u32) -> bool {
        let top = self.tops.get(&site).filter(|_| self.free.contains(&site));
        top.is_some_and(|top| top.follows_size && !top.follows_draws)
    }

    fn is_length(&self, site: u32) -> bool {
        !self.free.contains(&site) || self.is_hidden_length(site)
    }

    /// The draw, or the top of its range if it is a hidden length.
    fn raised(&self, draw: Draw) -> Draw {
        if self.is_hidden_length(draw.site) { Draw::top(draw.site as usize) } else { draw }
    }

    /// Learns from an input, and returns whether it is wide.
    pub fn note(&mut self, volume: usize, rows: &[usize], recipe: &Arc<Recipe>) -> bool {
        let is_near = |less: usize, more: usize| 16 * less >= 15 * more;
        let is_wide = volume < self.volume && self.is_wide(rows);
        if is_wide {
            self.wide.truncate(KEPT);
            self.wide.push_front(recipe.parameters());
        }
        if is_near(volume, self.volume) {
            if !is_near(self.volume, volume) {
                self.full.clear();
                self.wide.clear();
                self.free.clear();
            }
            self.full.truncate(KEPT);
            self.full.push_front(recipe.parameters());
            let low = self.full[0].iter().filter(|draw| draw.share < u32::MAX / 4 * 3);
            self.free.extend(low.map(|draw| draw.site));
        }
        // Of two that hold as much, the one with shorter lines has the more usual deals.
        let is_no_wider = self.rows.first().is_none_or(|usual| rows.first() <= Some(usual));
        if (volume > self.volume || volume == self.volume && is_no_wider) && recipe.size > 0.0 {
            self.pace = recipe.by_site().iter().map(|it| it.len() as f64 / recipe.size).collect();
            self.volume = volume;
            self.rows = rows.to_vec();
            self.fullest = recipe.clone();
        }
        is_wide
    }

    /// Some parameters of an input at the limits: mostly its lengths. The others are drawn anew.
    pub fn parameters(&self, random: &mut Random) -> Vec<Draw> {
        let is_wide = self.has_wide() && random.one_in(2);
        let kept = if is_wide { &self.wide } else { &self.full };
        let parameters = kept.get(random.below(kept.len())).into_iter().flatten();
        // What a wide input draws once for its one deal, the fullest draws many times.
        let is_length = |site: u32| {
            let draws = self.pace.get(site as usize).map_or(0.0, |pace| pace * self.fullest.size);
            self.is_length(site) && draws < 1.5
        };
        // A solution has most to do where a bound in the input, such as a budget, allows most.
        if random.one_in(4) {
            let generous = |draw: &Draw| match is_length(draw.site) {
                true => self.raised(*draw),
                false => Draw::top(draw.site as usize),
            };
            return parameters.map(generous).collect();
        }
        let odds = |draw: &Draw| if is_length(draw.site) { 7 } else { 2 };
        parameters.filter(|draw| random.below(8) < odds(draw)).map(|&it| self.raised(it)).collect()
    }

    /// An input that is left to chance, but for the lengths of the fullest.
    pub fn plain(&self, size: f64) -> Recipe {
        let lengths = self.fullest.parameters().into_iter().filter(|it| self.is_length(it.site));
        let tape = lengths.map(|draw| self.raised(draw)).collect();
        Recipe { size, tape, ..Recipe::default() }
    }

    /// The fullest input with each parameter halved in turn, to see which are lengths, and at its
    /// lowest, to see which is the number of deals.
    pub fn lowered(&self, size: f64) -> Vec<Recipe> {
        let parameters = self.fullest.parameters();
        let mut plans = Vec::new();
        for (place, draw) in parameters.iter().enumerate().take(MOST_LOWERED) {
            let halved = Draw { share: draw.share / 2, ..*draw };
            for lowered in [halved, Draw { value: 0, share: 0, ..*draw }] {
                let mut tape = parameters.clone();
                tape[place] = lowered;
                plans.push(Recipe { size, tape, habits: vec![Habit::Plain], ..Recipe::default() });
            }
        }
        plans
    }
}
