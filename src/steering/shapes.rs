//! The shape of each site's draws in a large input. Slow solutions fail on shapes: a sorted row,
//! a tree that is a path, many equal cards.

use std::cmp::Ordering;

use super::draws::{Draw, Recipe};
use super::habits::Habit;
use super::key;

/// Fewer draws than this have no order to speak of.
const ROW: usize = 8;
/// A draw is near an end of its range if it lies within this part of it.
const END: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Plain,
    Mixed,
    Lowest,
    Low,
    High,
    Constant,
    Rising,
    Falling,
    Turning,
}

impl Shape {
    fn of(draws: &[Draw], habit: Habit) -> Self {
        let count = draws.len() as u64;
        let share = draws.iter().map(|draw| u64::from(draw.share)).sum::<u64>() / count;
        let lowest = draws.iter().filter(|draw| draw.value < 3).count();
        let steps = Vec::from_iter(draws.windows(2).map(|two| two[1].value.cmp(&two[0].value)));
        let moves = Vec::from_iter(steps.into_iter().filter(|step| step.is_ne()));
        let rises = moves.iter().filter(|&&step| step == Ordering::Greater).count();
        let turns = moves.windows(2).filter(|two| two[0] != two[1]).count();
        let end = u64::from(u32::MAX) / END;
        match () {
            () if share > end * (END - 1) => Self::High,
            () if share < end && lowest > draws.len() / 2 => Self::Lowest,
            () if draws.len() >= ROW && moves.len() < draws.len() / 64 + 1 => Self::Constant,
            () if draws.len() >= ROW && turns < draws.len() / 16 => match 4 * rises / moves.len() {
                0 => Self::Falling,
                1 | 2 => Self::Turning,
                _ => Self::Rising,
            },
            () if share < end => Self::Low,
            () if draws.len() < ROW || habit == Habit::PLAIN => Self::Plain,
            () => Self::Mixed,
        }
    }

    fn is_extreme(self) -> bool {
        !matches!(self, Self::Plain | Self::Mixed)
    }
}

/// A key for each shape in an input and for each pair of them, with its weight.
pub(super) fn shapes(recipe: &Recipe) -> Vec<(u64, u64)> {
    let sites = recipe.by_site().into_iter().enumerate().filter(|site| !site.1.is_empty());
    let habit = |site: usize| recipe.habits.get(site).copied().unwrap_or_default();
    let shapes = Vec::from_iter(sites.map(|(site, draws)| {
        (site as u64, Shape::of(&draws, habit(site)), 1 + 2 * u64::from(draws.len() >= ROW))
    }));
    let mut found = Vec::new();
    for &(site, shape, weight) in shapes.iter().filter(|each| each.1.is_extreme()) {
        found.push((key(&[site, shape as u64]), 100 * weight));
        // An extreme shows best while the rest is usual: a path with questions about all of it.
        for &(other, its_shape, its_weight) in shapes.iter().filter(|each| each.0 != site) {
            let pair = if its_shape == Shape::Plain { 200 } else { 15 };
            let worth = pair * weight * its_weight / shapes.len() as u64;
            found.push((key(&[site, shape as u64, other, its_shape as u64]), worth));
        }
    }
    found
}
