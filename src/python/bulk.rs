//! Many games of War: one range of work a call. Python splits the work and adds the results.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::interrupt::{Stop, detached};
use super::war_values::{Hands, outcome_row};
use crate::error::Result;
use crate::war::bulk::{self, Batch, DealList, Path, Shuffled, Simulator, Summary, naming_deal};
use crate::war::{Budget, Deck, Rules};

/// Verdict counts, lengths, periods, and the index of the longest game.
type Counted = ([u64; 4], BTreeMap<u64, u64>, BTreeMap<u64, u64>, Option<u64>);

fn counted(summary: Summary) -> Counted {
    (summary.counts, summary.lengths(), summary.periods, summary.longest.map(|(index, _)| index))
}

/// Runs `work` without the GIL, on the fastest path or the one that `CARDSIM_KERNEL` names.
pub fn with_simulator<T: Send>(
    py: Python<'_>,
    (rules, cards): (Rules, u64),
    stop: Option<&Stop>,
    work: impl FnOnce(&Simulator) -> Result<T> + Send,
) -> PyResult<T> {
    let wanted = std::env::var("CARDSIM_KERNEL").unwrap_or_default();
    let path = if wanted.is_empty() { Some(Path::fastest()) } else { Path::named(&wanted) };
    let Some(path) = path else {
        let known = kernels().join(", ");
        return Err(PyValueError::new_err(format!(
            "CARDSIM_KERNEL is {wanted:?}, but this CPU has: {known}"
        )));
    };
    detached(py, stop, |poll| work(&Simulator { rules, path, budget: Budget { cards, poll } }))
}

fn append_rows(
    simulator: &Simulator,
    batch: &impl Batch,
    start: u64,
    rows: &mut Vec<u8>,
) -> Result<()> {
    for outcome in simulator.outcomes(batch).map_err(|failure| naming_deal(failure, start))? {
        rows.extend_from_slice(outcome_row(outcome).map(i64::to_le_bytes).as_flattened());
    }
    Ok(())
}

#[pyfunction]
pub fn kernels() -> Vec<String> {
    Path::available().into_iter().map(Path::name).collect()
}

/// Deal `index` of a seed, or of the census if there is no seed.
#[pyfunction]
pub fn deck_deal(deck: Deck, seed: Option<u64>, index: u64) -> Option<Hands> {
    let arranged = || deck.arrangement(index).map(|cards| deck.split(&cards));
    seed.map(|seed| deck.shuffled(seed, index)).or_else(arranged).map(Hands)
}

#[pyfunction]
pub fn simulate(
    py: Python<'_>,
    deck: Deck,
    seed: u64,
    play: (Rules, u64),
    start: u64,
    count: usize,
    stop: Option<&Stop>,
) -> PyResult<Counted> {
    with_simulator(py, play, stop, |simulator| {
        bulk::simulate(simulator, Shuffled { deck, seed, start, count })
    })
    .map(counted)
}

#[pyfunction]
pub fn census(
    py: Python<'_>,
    deck: Deck,
    play: (Rules, u64),
    start: u64,
    count: u64,
    stop: Option<&Stop>,
) -> PyResult<Counted> {
    with_simulator(py, play, stop, |simulator| bulk::census(simulator, deck, start, count))
        .map(counted)
}

#[pyfunction]
pub fn simulate_rows(
    py: Python<'_>,
    deck: Deck,
    seed: u64,
    play: (Rules, u64),
    start: u64,
    count: usize,
    stop: Option<&Stop>,
) -> PyResult<Vec<u8>> {
    with_simulator(py, play, stop, |simulator| {
        let mut rows = Vec::with_capacity(count * size_of::<[i64; 7]>());
        let mut batches = Shuffled { deck, seed, start, count }.batches();
        batches.try_for_each(|batch| append_rows(simulator, &batch, batch.start, &mut rows))?;
        Ok(rows)
    })
}

/// Plays the deals that lie end to end in `cards`, with hands of these `sizes`.
#[pyfunction]
pub fn play_rows(
    py: Python<'_>,
    cards: &[u8],
    sizes: (usize, usize),
    play: (Rules, u64),
    start: u64,
    stop: Option<&Stop>,
) -> PyResult<Vec<u8>> {
    with_simulator(py, play, stop, |simulator| {
        let (mut rows, mut batch, mut first) = (Vec::new(), DealList::default(), start);
        let mut deals = cards.chunks_exact(sizes.0 + sizes.1);
        while let Some(deal) = deals.next() {
            batch.push_split(deal, sizes.0);
            if batch.is_full() || deals.len() == 0 {
                append_rows(simulator, &batch, first, &mut rows)?;
                first += batch.count() as u64;
                batch.clear();
            }
        }
        Ok(rows)
    })
}
