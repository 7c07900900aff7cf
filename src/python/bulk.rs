//! Many games of War: one range of work a call. Python splits the work and adds the results.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::convert::from_attributes;
use super::interrupt::{Stop, detached};
use super::war_values::Hands;
use crate::error::Result;
use crate::war::bulk::{
    self, BATCH, Batch, DealList, Path, Seeded, Shuffled, Simulator, Summary, naming_deal,
};
use crate::war::{Budget, Deck, Ending, Outcome, Rules, Verdict};

/// How each game is played.
pub struct Setting {
    rules: Rules,
    budget: u64,
    max_rounds: u64,
    counts_ties: bool,
}

impl Setting {
    /// Runs `work` without the GIL.
    fn run<T: Send>(
        self,
        py: Python<'_>,
        stop: Option<&Stop>,
        work: impl FnOnce(&Simulator) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self { rules, budget, max_rounds, counts_ties } = self;
        with_simulator(py, (rules, budget), stop, |plain| {
            let ties = counts_ties.then(RefCell::default);
            work(&Simulator { max_rounds, ties: ties.as_ref(), ..*plain })
        })
    }
}

/// The share of `count` deals from `start`, in a census of the deals numbered `whole`.
pub struct Census {
    deck: Deck,
    whole: [u64; 2],
    start: u64,
    count: u64,
}

/// Deals that lie end to end in `cards`, as the games of a seed from index `start`.
pub struct Given {
    cards: PyBackedBytes,
    sizes: [usize; 2],
    seed: u64,
    start: u64,
}

from_attributes!(Setting { rules, budget, max_rounds, counts_ties });
from_attributes!(Census { deck, whole, start, count });
from_attributes!(Given { cards, sizes, seed, start });
from_attributes!(Shuffled { deck, seed, start, count });

/// A summary, as a dict. `longest` is the index of the longest game that ends.
#[derive(IntoPyObject)]
pub struct Counted {
    counts: HashMap<Verdict, u64>,
    lengths: BTreeMap<u64, u64>,
    periods: BTreeMap<u64, u64>,
    ties: BTreeMap<u64, u64>,
    unfinished: u64,
    longest: Option<u64>,
}

impl From<Summary> for Counted {
    fn from(summary: Summary) -> Self {
        Self {
            counts: VERDICTS.map(|verdict| (verdict, summary.counts[verdict as usize])).into(),
            lengths: summary.lengths.iter().collect(),
            periods: summary.periods.iter().collect(),
            ties: summary.ties.iter().collect(),
            unfinished: summary.unfinished,
            longest: summary.longest.map(|(index, _)| index),
        }
    }
}

const VERDICTS: [Verdict; 4] = [Verdict::AWins, Verdict::BWins, Verdict::Draw, Verdict::Endless];
const ENDINGS: [Ending; 3] = [Ending::AllCards, Ending::RanOut, Ending::Cycle];

/// Outcomes, as a dict of the bytes of little-endian arrays. `_arrays.py` has their types.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    verdict: Vec<u8>,
    ending: Vec<u8>,
    rounds: Vec<u8>,
    flips: Vec<u8>,
    deepest_tie: Vec<u8>,
    cycle_start: Vec<u8>,
    cycle_period: Vec<u8>,
}

impl Columns {
    /// Plays batches, each given with the index of its first deal.
    fn of<B: Batch>(
        py: Python<'_>,
        setting: Setting,
        stop: Option<&Stop>,
        batches: impl Iterator<Item = (u64, B)> + Send,
    ) -> PyResult<Self> {
        // The arrays hold the values of Python's enums.
        let verdicts: [u8; 4] = VERDICTS.into_pyobject(py)?.extract()?;
        let endings: [u8; 3] = ENDINGS.into_pyobject(py)?.extract()?;
        setting.run(py, stop, |simulator| {
            let mut columns = Self::default();
            for (start, batch) in batches {
                let games =
                    simulator.outcomes(&batch).map_err(|failure| naming_deal(failure, start))?;
                let verdict = |game: &Outcome| [verdicts[game.verdict() as usize]];
                let ending = |game: &Outcome| [endings[game.ending() as usize]];
                let deepest_tie = |game: &Outcome| (game.deepest_tie as u32).to_le_bytes();
                let cycle = |game: &Outcome| {
                    game.cycle().map_or([-1; 2], |(start, period)| [start as i64, period as i64])
                };
                append(&mut columns.verdict, &games, verdict);
                append(&mut columns.ending, &games, ending);
                append(&mut columns.rounds, &games, |game| game.rounds.to_le_bytes());
                append(&mut columns.flips, &games, |game| game.flips.to_le_bytes());
                append(&mut columns.deepest_tie, &games, deepest_tie);
                append(&mut columns.cycle_start, &games, |game| cycle(game)[0].to_le_bytes());
                append(&mut columns.cycle_period, &games, |game| cycle(game)[1].to_le_bytes());
            }
            Ok(columns)
        })
    }
}

/// An unfinished game is -1 in every column.
fn append<const N: usize>(
    column: &mut Vec<u8>,
    games: &[Option<Outcome>],
    bytes: impl Fn(&Outcome) -> [u8; N],
) {
    column.extend(games.iter().flat_map(|game| game.as_ref().map_or([0xff; N], &bytes)));
}

/// The fastest path, or the one that `CARDSIM_KERNEL` names.
fn chosen_path() -> PyResult<Path> {
    let wanted = std::env::var("CARDSIM_KERNEL").unwrap_or_default();
    let path = if wanted.is_empty() { Some(Path::fastest()) } else { Path::named(&wanted) };
    path.ok_or_else(|| {
        let known = kernels().join(", ");
        PyValueError::new_err(format!("CARDSIM_KERNEL is {wanted:?}, but this CPU has: {known}"))
    })
}

/// Runs `work` without the GIL, with these rules and this budget.
pub fn with_simulator<T: Send>(
    py: Python<'_>,
    (rules, cards): (Rules, u64),
    stop: Option<&Stop>,
    work: impl FnOnce(&Simulator) -> Result<T> + Send,
) -> PyResult<T> {
    let path = chosen_path()?;
    detached(py, stop, |poll| work(&Simulator::new(rules, path, Budget { cards, poll })))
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

/// The cards of the deals, end to end.
#[pyfunction]
pub fn shuffled_cards(py: Python<'_>, deals: Shuffled) -> PyResult<Vec<u8>> {
    let path = chosen_path()?;
    Ok(py.detach(|| deals.cards(path)))
}

#[pyfunction]
pub fn simulate(
    py: Python<'_>,
    deals: Shuffled,
    setting: Setting,
    stop: Option<&Stop>,
) -> PyResult<Counted> {
    let work = |simulator: &Simulator| bulk::simulate(simulator, deals);
    setting.run(py, stop, work).map(Counted::from)
}

#[pyfunction]
pub fn census(
    py: Python<'_>,
    deals: Census,
    setting: Setting,
    stop: Option<&Stop>,
) -> PyResult<Counted> {
    let Census { deck, whole, start, count } = deals;
    let work = |simulator: &Simulator| {
        bulk::census(simulator, deck, whole[0]..whole[1], start..start + count)
    };
    setting.run(py, stop, work).map(Counted::from)
}

#[pyfunction]
pub fn simulate_each(
    py: Python<'_>,
    deals: Shuffled,
    setting: Setting,
    stop: Option<&Stop>,
) -> PyResult<Columns> {
    Columns::of(py, setting, stop, deals.batches().map(|batch| (batch.start, batch)))
}

#[pyfunction]
pub fn play_each(
    py: Python<'_>,
    deals: Given,
    setting: Setting,
    stop: Option<&Stop>,
) -> PyResult<Columns> {
    let Given { cards, sizes, seed, start } = deals;
    let batches = cards.chunks(BATCH * (sizes[0] + sizes[1])).enumerate().map(|(number, cards)| {
        let start = start + (number * BATCH) as u64;
        (start, Seeded { deals: DealList::of_equal_deals(cards.to_vec(), sizes), seed, start })
    });
    Columns::of(py, setting, stop, batches)
}
