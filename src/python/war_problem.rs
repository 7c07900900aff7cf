//! A War problem: its format, its ranges, and its test data.

use std::collections::HashMap;
use std::sync::OnceLock;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::bulk::with_simulator;
use super::convert::member;
use super::interrupt::{Raised, detached};
use super::scanner::Scanner;
use super::war_values::{Hands, VERDICTS, outcome_row};
use crate::error::{Poll, Result};
use crate::formats::war::{self as format, Format};
use crate::formats::war_format;
use crate::generator1::war::{Sampler, aims};
use crate::random::Random;
use crate::war::testdata::{self, Situation};
use crate::war::{self, Budget, DEFAULT_BUDGET, Deal, Spec};

#[pyclass(frozen, module = "cardsim._core")]
pub struct WarProblem {
    spec: Spec,
    format: &'static dyn Format,
    /// Made on first use, since `solve` has no need of it.
    sampler: OnceLock<(Sampler, HashMap<Situation, usize>)>,
}

fn unwrapped(deals: Vec<Hands>) -> Vec<Deal> {
    deals.into_iter().map(|hands| hands.0).collect()
}

fn wrapped(deals: Vec<Deal>) -> Vec<Hands> {
    deals.into_iter().map(Hands).collect()
}

impl WarProblem {
    fn sampler(&self, poll: Poll) -> Result<&(Sampler, HashMap<Situation, usize>)> {
        if let Some(made) = self.sampler.get() {
            return Ok(made);
        }
        let sampler = Sampler::new(self.spec, poll)?;
        let indices = aims(&self.spec, &sampler.records).into_iter().zip(0..).collect();
        Ok(self.sampler.get_or_init(|| (sampler, indices)))
    }
}

#[pymethods]
impl WarProblem {
    #[new]
    fn new(spec: Spec, layout: &str) -> PyResult<Self> {
        let format = war_format(layout)
            .ok_or_else(|| PyValueError::new_err(format!("unknown layout {layout:?}; a layout is the name, not the alias, of a built-in War problem")))?;
        Ok(Self { spec, format, sampler: OnceLock::new() })
    }

    #[getter]
    fn has_many_deals(&self) -> bool {
        self.format.has_many_deals()
    }

    fn solve(
        &self,
        py: Python<'_>,
        data: &[u8],
        cutoff: Option<u64>,
        budget: u64,
    ) -> PyResult<String> {
        with_simulator(py, (self.spec.rules, budget), None, |simulator| {
            format::solve(self.format, &self.spec, data, simulator, cutoff)
        })
    }

    fn validate(&self, py: Python<'_>, data: &[u8]) -> PyResult<()> {
        detached(py, None, |poll| {
            format::validate(self.format, &self.spec, data, Budget { cards: DEFAULT_BUDGET, poll })
        })
    }

    fn parse(&self, py: Python<'_>, data: &[u8]) -> PyResult<Vec<Hands>> {
        detached(py, None, |_| format::parse(self.format, &self.spec, data)).map(wrapped)
    }

    fn read(&self, scanner: &mut Scanner) -> PyResult<Hands> {
        let mut deal = Deal::default();
        match scanner.scan(|scanner| self.format.read(scanner, &self.spec, &mut deal)) {
            Ok(()) => Ok(Hands(deal)),
            Err(error) => scanner.check_item(Err(error)),
        }
    }

    fn write(&self, py: Python<'_>, deals: Vec<Hands>) -> PyResult<String> {
        detached(py, None, |_| format::write(self.format, &self.spec, &unwrapped(deals)))
    }

    fn answer(&self, verdict: &Bound<'_, PyAny>, rounds: u64) -> PyResult<String> {
        let mut out = String::new();
        format::answer(self.format, member(verdict, &VERDICTS)?, rounds, &mut out)?;
        Ok(out)
    }

    /// The outcome of the deal that a Python layout has just read; None past the cutoff.
    fn play_read(
        &self,
        py: Python<'_>,
        scanner: &mut Scanner,
        deal: Hands,
        cutoff: Option<u64>,
        cards: u64,
    ) -> PyResult<Option<[i64; 7]>> {
        let (hands, rules) = ([&deal.0[0][..], &deal.0[1]], &self.spec.rules);
        let played = detached(py, None, |poll| {
            Ok(Spec::check_playable(hands).and_then(|()| match cutoff {
                Some(cutoff) => {
                    format::play_with_cutoff(hands, rules, cutoff, Budget { cards, poll })
                }
                None => war::play(hands, rules, Budget { cards, poll }).map(Some),
            }))
        })?;
        Ok(scanner.check_item(played)?.map(outcome_row))
    }

    /// Validates deal `number`, which a Python layout has just read.
    fn check_read(
        &self,
        py: Python<'_>,
        scanner: &mut Scanner,
        deal: Hands,
        number: usize,
    ) -> PyResult<()> {
        let checked = detached(py, None, |poll| {
            Ok(format::check(&self.spec, &deal.0, number, Budget { cards: DEFAULT_BUDGET, poll }))
        })?;
        scanner.check_item(checked).map(drop)
    }

    fn situations(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        detached(py, None, |poll| {
            Ok(aims(&self.spec, &self.sampler(poll)?.0.records)
                .iter()
                .map(|each| each.name(&self.spec))
                .collect())
        })
    }

    fn reached(&self, py: Python<'_>, deals: Vec<Hands>) -> PyResult<Vec<usize>> {
        detached(py, None, |poll| {
            let (sampler, indices) = self.sampler(poll)?;
            let found = testdata::survey(
                &self.spec,
                &sampler.records,
                &unwrapped(deals),
                Budget { cards: DEFAULT_BUDGET, poll },
            )?;
            Ok(found.iter().filter_map(|situation| indices.get(situation).copied()).collect())
        })
    }

    fn candidate(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        attempt: u64,
    ) -> PyResult<Vec<Hands>> {
        let mut random = Random::new(seed).branch(slot as u64).branch(attempt);
        detached(py, None, |poll| self.sampler(poll)?.0.case(slot, slots, &mut random, poll))
            .map(wrapped)
    }

    fn draw(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Vec<Hands>> {
        detached(py, None, |poll| self.sampler(poll)?.0.stress_input(seed, index, poll))
            .map(wrapped)
    }

    fn shrink(
        &self,
        py: Python<'_>,
        deals: Vec<Hands>,
        fails: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<Hands>> {
        let (sampler, raised) =
            (&detached(py, None, |poll| self.sampler(poll))?.0, Raised::default());
        let ask = |deals: &[Deal]| fails.call1((wrapped(deals.to_vec()),))?.is_truthy();
        let shrunk = testdata::shrink(
            &self.spec,
            &|random| sampler.aimed(random),
            unwrapped(deals),
            |deals| ask(deals).map_err(|exception| raised.hold(exception)),
        );
        raised.release(shrunk).map(wrapped)
    }
}
