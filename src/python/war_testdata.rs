//! A War problem's test data: its generators, its situations, and shrinking.

use std::sync::{Arc, Mutex, OnceLock};

use pyo3::prelude::*;

use super::interrupt::{Raised, detached};
use super::war_problem::Deals;
use crate::error::{Poll, Result};
use crate::generator1::war::{self as version1, Sampler};
use crate::generator2::war::{self as version2, Effort, Generator, LongGames};
use crate::random::Random;
use crate::war::bulk::{Path, Simulator};
use crate::war::testdata::{self, Records, Situation};
use crate::war::{Budget, DEFAULT_BUDGET, Deal, Spec};

/// Each search is made on first use, since `solve` has no need of any.
#[pyclass(frozen, module = "cardsim._core")]
pub struct WarTestData {
    spec: Spec,
    sampler: OnceLock<Sampler>,
    quick_records: OnceLock<Records>,
    generator: OnceLock<Generator>,
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

/// The subtasks of a problem mostly have the same long games, and a full search takes seconds.
fn long_games(spec: &Spec, poll: Poll) -> Result<Arc<LongGames>> {
    const MOST_KEPT: usize = 16;
    static KEPT: Mutex<Vec<(Spec, Arc<LongGames>)>> = Mutex::new(Vec::new());
    let (ranges, kept) = (LongGames::ranges_of(spec), || KEPT.lock().expect("no holder panics"));
    if let Some((_, games)) = kept().iter().find(|(known, _)| *known == ranges) {
        return Ok(games.clone());
    }
    let games = Arc::new(LongGames::search(spec, Effort::for_suite(spec), poll)?);
    let mut kept = kept();
    kept.insert(0, (ranges, games.clone()));
    kept.truncate(MOST_KEPT);
    Ok(games)
}

impl WarTestData {
    fn with_sampler<'a, T: Send>(
        &'a self,
        py: Python<'_>,
        work: impl FnOnce(&'a Sampler, Poll) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, None, |poll| {
            work(cached(&self.sampler, || Sampler::new(self.spec, poll))?, poll)
        })
    }

    fn with_generator<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Generator, Poll) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.with_sampler(py, |sampler, poll| {
            let make = || Ok(Generator::new(sampler.clone(), &*long_games(&self.spec, poll)?));
            work(cached(&self.generator, make)?, poll)
        })
    }

    /// The records that decide which lengths of game are situations. Coverage must not wait for
    /// a full search.
    fn quick_records(&self, sampler: &Sampler, poll: Poll) -> Result<&Records> {
        cached(&self.quick_records, || {
            let games = LongGames::search(&self.spec, Effort::QUICK, poll)?;
            Ok(Generator::new(sampler.clone(), &games).records)
        })
    }

    fn names(&self, situations: impl IntoIterator<Item = Situation>) -> Vec<String> {
        situations.into_iter().map(|situation| situation.name(&self.spec)).collect()
    }
}

#[pymethods]
impl WarTestData {
    #[new]
    fn new(spec: Spec) -> Self {
        let (sampler, quick_records, generator) = Default::default();
        Self { spec, sampler, quick_records, generator }
    }

    /// The verdicts that no known deal gives, and then what version 2 aims at.
    fn situations(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with_sampler(py, |sampler, poll| {
            let records = self.quick_records(sampler, poll)?;
            let budget = Budget { cards: DEFAULT_BUDGET, poll };
            let simulator = Simulator { rules: self.spec.rules, path: Path::fastest(), budget };
            let unseen = testdata::unseen_verdicts(&self.spec, records, &simulator)?;
            Ok(self.names(unseen.into_iter().chain(version2::aims(&self.spec, records, records))))
        })
    }

    fn reached(&self, py: Python<'_>, deals: &Deals) -> PyResult<Vec<String>> {
        self.with_sampler(py, |sampler, poll| {
            let budget = Budget { cards: DEFAULT_BUDGET, poll };
            Ok(self.names(testdata::survey(&self.spec, &sampler.records, &deals.0, budget)?))
        })
    }

    fn shrink(&self, deals: &Deals, fails: &Bound<'_, PyAny>) -> PyResult<Deals> {
        let sampler = self.with_sampler(fails.py(), |sampler, _| Ok(sampler))?;
        let (fresh, raised) = (|random: &mut Random| sampler.aimed(random), Raised::default());
        let ask = |deals: &[Deal]| fails.call1((Deals(deals.to_vec()),))?.is_truthy();
        let shrunk = testdata::shrink(&self.spec, &fresh, deals.0.clone(), |deals| {
            ask(deals).map_err(|exception| raised.hold(exception))
        });
        raised.release(shrunk).map(Deals)
    }

    fn aims_1(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with_sampler(py, |sampler, _| {
            Ok(self.names(version1::aims(&self.spec, &sampler.records)))
        })
    }

    fn candidate_1(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        attempt: u64,
    ) -> PyResult<Deals> {
        self.with_sampler(py, |sampler, poll| sampler.case(seed, slot, slots, attempt, poll))
            .map(Deals)
    }

    fn stress_input_1(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Deals> {
        self.with_sampler(py, |sampler, poll| sampler.stress_input(seed, index, poll)).map(Deals)
    }

    fn aims_2(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with_generator(py, |generator, poll| {
            let quick = self.quick_records(&generator.sampler, poll)?;
            Ok(self.names(version2::aims(&self.spec, quick, &generator.records)))
        })
    }

    fn candidate_2(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        attempt: u64,
    ) -> PyResult<Deals> {
        self.with_generator(py, |generator, poll| {
            generator.case(seed, (slot, slots), attempt, poll)
        })
        .map(Deals)
    }

    fn stress_input_2(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Deals> {
        self.with_generator(py, |generator, poll| generator.stress_input(seed, index, poll))
            .map(Deals)
    }

    fn sample_2(&self, py: Python<'_>) -> PyResult<Deals> {
        self.with_sampler(py, version2::sample).map(Deals)
    }

    fn slowest_2(&self, py: Python<'_>, seed: u64) -> PyResult<Deals> {
        self.with_generator(py, |generator, poll| generator.slowest(seed, poll)).map(Deals)
    }
}
