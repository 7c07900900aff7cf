//! A War problem's test data: its generators, its situations, and shrinking.

use std::sync::OnceLock;

use pyo3::prelude::*;

use super::interrupt::{Raised, detached};
use super::war_problem::Deals;
use crate::error::{Poll, Result};
use crate::generator1::war::{Sampler, aims};
use crate::random::Random;
use crate::war::testdata::{self, Situation};
use crate::war::{Budget, DEFAULT_BUDGET, Deal, Spec};

/// Each search is made on first use, since `solve` has no need of any.
#[pyclass(frozen, module = "cardsim._core")]
pub struct WarTestData {
    spec: Spec,
    sampler: OnceLock<Sampler>,
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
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

    fn names(&self, situations: impl IntoIterator<Item = Situation>) -> Vec<String> {
        situations.into_iter().map(|situation| situation.name(&self.spec)).collect()
    }
}

#[pymethods]
impl WarTestData {
    #[new]
    fn new(spec: Spec) -> Self {
        Self { spec, sampler: OnceLock::new() }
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
        self.with_sampler(py, |sampler, _| Ok(self.names(aims(&self.spec, &sampler.records))))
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
}
