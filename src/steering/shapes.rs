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
    Highest,
    Constant,
    Rising,
    Falling,
    Turning,
}

impl Shape {
    fn of(draws: &[Draw], habit: Habit) -> Self {
        let count = draws.len() as u64;
        let share = draws.iter().map(|draw| u64::from(draw.share)).sum::<u64>() / count;
        let nearly_all =
            |test: fn(&&Draw) -> bool| 8 * draws.iter().filter(test).count() > 7 * draws.len();
        let steps = Vec::from_iter(draws.windows(2).map(|two| two[1].value.cmp(&two[0].value)));
        let moves = Vec::from_iter(steps.into_iter().filter(|step| step.is_ne()));
        let rises = moves.iter().filter(|&&step| step == Ordering::Greater).count();
        let turns = moves.windows(2).filter(|two| two[0] != two[1]).count();
        let end = u64::from(u32::MAX) / END;
        match () {
            () if nearly_all(|draw| draw.share == u32::MAX) => Self::Highest,
            () if nearly_all(|draw| draw.value == 0) => Self::Lowest,
            () if draws.len() >= ROW && moves.len() < draws.len() / 64 + 1 => Self::Constant,
            () if draws.len() >= ROW && turns < draws.len() / 16 => match 4 * rises / moves.len() {
                0 => Self::Falling,
                1 | 2 => Self::Turning,
                _ => Self::Rising,
            },
            () if share < end => Self::Low,
            () if share > end * (END - 1) => Self::High,
            () if draws.len() < ROW || habit == Habit::Plain => Self::Plain,
            () => Self::Mixed,
        }
    }

    /// The shape that stands for those on which the same solutions are slow.
    fn family(self) -> Self {
        match self {
            Self::Lowest | Self::Highest => Self::Constant,
            Self::Falling => Self::Rising,
            _ => self,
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
        if matches!(shape.family(), Shape::Constant | Shape::Rising) {
            found.push((key(&[site, shape.family() as u64, 0]), 200 * weight));
        }
        // An extreme shows best while the rest is usual, as in a path with questions about all of
        // it, or under the highest parameter, as with cheap cards and a large budget.
        for &(other, its_shape, its_weight) in shapes.iter().filter(|each| each.0 != site) {
            let pair = match (its_shape, its_weight) {
                (Shape::Plain, _) | (Shape::Highest, 1) => 200,
                _ => 15,
            };
            let worth = pair * weight * its_weight / shapes.len() as u64;
            found.push((key(&[site, shape as u64, other, its_shape as u64]), worth));
        }
    }
    found
}
