//! Searching for deals of War.

use pyo3::prelude::*;

use super::bulk::with_simulator;
use super::interrupt::{Stop, detached};
use super::war_values::Hands;
use crate::random::Random;
use crate::war::generate::{self, Wish};
use crate::war::{Budget, DEFAULT_BUDGET, Deck, PlayedDeal, Rules, undo};

#[pyfunction]
pub fn find(
    py: Python<'_>,
    wish: Wish,
    count: usize,
    deck: Deck,
    rules: Rules,
    seed: u64,
    patience: u64,
) -> PyResult<Vec<Hands>> {
    let found = with_simulator(py, (rules, DEFAULT_BUDGET), None, |simulator| {
        generate::find(&wish, count, deck, simulator, seed, patience)
    })?;
    Ok(found.into_iter().map(Hands).collect())
}

#[pyfunction]
pub fn predecessors(py: Python<'_>, deal: Hands, rules: Rules) -> PyResult<Vec<Hands>> {
    let found = detached(py, None, |_| undo::predecessors([&deal.0[0], &deal.0[1]], &rules))?;
    Ok(found.into_iter().map(Hands).collect())
}

/// The longest game found that leads into `deal`'s, within a number of positions and of seconds.
#[pyfunction]
pub fn longest_ancestor(
    py: Python<'_>,
    deal: Hands,
    rules: Rules,
    seed: u64,
    effort: (u64, f64),
    stop: Option<&Stop>,
) -> PyResult<Hands> {
    let began = std::time::Instant::now();
    detached(py, stop, |poll| {
        let game = PlayedDeal::new(deal.0, &rules, Budget { cards: DEFAULT_BUDGET, poll })?;
        let go_on = || poll().is_ok() && began.elapsed().as_secs_f64() < effort.1;
        Ok(Hands(generate::longest_ancestor(
            &game,
            &rules,
            effort.0,
            &mut Random::new(seed),
            go_on,
        )))
    })
}
