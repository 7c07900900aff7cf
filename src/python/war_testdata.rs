//! A War problem's test data: its generator, its situations, and shrinking.

use std::sync::{Arc, Mutex, OnceLock};

use pyo3::prelude::*;

use super::interrupt::{Raised, detached};
use super::war_problem::Deals;
use crate::error::{Poll, Result};
use crate::random::Random;
use crate::war::bulk::{Path, Simulator};
use crate::war::generate::{self, Effort, Generator, LongGames, Sampler};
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

    /// The verdicts that no known deal gives, and then what a suite aims at.
    fn situations(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with_sampler(py, |sampler, poll| {
            let records = self.quick_records(sampler, poll)?;
            let budget = Budget { cards: DEFAULT_BUDGET, poll };
            let simulator = Simulator::new(self.spec.rules, Path::fastest(), budget);
            let unseen = testdata::unseen_verdicts(&self.spec, records, &simulator)?;
            Ok(self.names(unseen.into_iter().chain(generate::aims(&self.spec, records, records))))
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
}

/// The generator of one War problem.
#[pyclass(frozen, module = "cardsim._core")]
pub struct WarGenerator {
    data: Py<WarTestData>,
}

#[pymethods]
impl WarGenerator {
    #[new]
    fn new(data: Py<WarTestData>) -> Self {
        Self { data }
    }

    fn aims(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let data = self.data.get();
        let aims = data.with_generator(py, |it, poll| {
            let quick = data.quick_records(&it.sampler, poll)?;
            Ok(generate::aims(&data.spec, quick, &it.records))
        });
        Ok(data.names(aims?))
    }

    #[pyo3(signature = (seed, slot, slots, batch, most = None))]
    fn candidates(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        batch: u64,
        most: Option<usize>,
    ) -> PyResult<Vec<Deals>> {
        let data = self.data.get();
        let inputs = data
            .with_generator(py, |it, poll| it.candidates(seed, (slot, slots), batch, most, poll))?;
        Ok(inputs.into_iter().map(Deals).collect())
    }

    fn stress_input(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Deals> {
        self.data.get().with_generator(py, |it, poll| it.stress_input(seed, index, poll)).map(Deals)
    }

    fn sample(&self, py: Python<'_>) -> PyResult<Deals> {
        self.data.get().with_sampler(py, generate::sample).map(Deals)
    }

    fn slowest(&self, py: Python<'_>, seed: u64) -> PyResult<Deals> {
        self.data.get().with_generator(py, |it, poll| it.slowest(seed, poll)).map(Deals)
    }
}
