//! A War problem's inputs and answers, in a built-in layout or one written in Python.

use std::sync::OnceLock;

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyString};

use super::bulk::with_simulator;
use super::interrupt::detached;
use super::scanner::Scanner;
use super::war_values::Hands;
use crate::error::{Kind, Poll, Result};
use crate::formats::war::{self as format, Format};
use crate::formats::{Reading, war_format};
use crate::war::misreadings::{Misreading, misreadings};
use crate::war::{Budget, DEFAULT_BUDGET, Deal, Outcome, Spec, Verdict, card_name};

/// The deals of one input. They become tuples only if Python asks for them.
#[pyclass(frozen, eq, hash, sequence, module = "cardsim._core")]
#[derive(PartialEq, Hash)]
pub struct Deals(pub Vec<Deal>);

#[pymethods]
impl Deals {
    #[new]
    fn new(deals: Vec<Hands>) -> Self {
        Self(deals.into_iter().map(|hands| hands.0).collect())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: usize) -> PyResult<Hands> {
        self.0.get(index).cloned().map(Hands).ok_or_else(|| PyIndexError::new_err("no such deal"))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.iter().cloned().map(Hands))?.try_iter()
    }
}

/// A setter's own `read` method, if the problem has one.
type OwnRead<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pyclass(frozen, module = "cardsim._core")]
pub struct WarProblem {
    spec: Spec,
    format: &'static dyn Format,
    misreadings: OnceLock<Vec<(Misreading, String)>>,
}

impl WarProblem {
    fn listed(&self) -> &[(Misreading, String)] {
        self.misreadings.get_or_init(|| misreadings(&self.spec))
    }

    /// Gives `visit` each deal as soon as it has been read, and blames its errors on that deal.
    fn for_each_deal(
        &self,
        py: Python<'_>,
        (data, reading): (&[u8], Reading),
        read: OwnRead,
        mut visit: impl FnMut(&Deal, Poll) -> Result<()> + Send,
    ) -> PyResult<()> {
        let Some(read) = read else {
            return detached(py, None, |poll| {
                format::read_each(self.format, &self.spec, data, reading, |deal| visit(deal, poll))
            });
        };
        let exact = reading == Reading::Exact;
        let (scanner, mut is_empty) = (Bound::new(py, Scanner::plain(data, exact)?)?, true);
        for hands in read.call1((&scanner,))?.try_iter()? {
            let deal = yielded_deal(&hands?, exact, &scanner)?;
            let visited = detached(py, None, |poll| Ok(visit(&deal, poll)))?;
            scanner.try_borrow_mut()?.check_item(visited)?;
            is_empty = false;
        }
        scanner.try_borrow_mut()?.scan(|scanner| scanner.end_input("the data"))?;
        if is_empty { Err(Kind::Format.because("the input has no deal").into()) } else { Ok(()) }
    }
}

/// What a setter's `read` has yielded. A fault in its cards is blamed on the last word read.
fn yielded_deal(hands: &Bound<'_, PyAny>, exact: bool, scanner: &Bound<Scanner>) -> PyResult<Deal> {
    let fail = |reason: &str| scanner.try_borrow_mut()?.fail(reason);
    let deal = hands.extract::<Hands>();
    // Only an `InputError` has a reason; any other error is the setter's, not the input's.
    if let Err(error) = &deal
        && let Ok(reason) = error.value(hands.py()).getattr("reason")
    {
        fail(&reason.to_string())?;
    }
    let Hands(deal) = deal?;
    for (word, hand) in hands.try_iter()?.zip(&deal).filter(|_| exact) {
        let (word, letters) = (word?, hand.iter().map(|&card| card_name(card)).collect::<String>());
        if word.is_instance_of::<PyString>() && word.ne(&letters)? {
            fail(&format!("expected '{letters}', found {word:?}"))?;
        }
    }
    Ok(deal)
}

#[pymethods]
impl WarProblem {
    /// Refuses a layout that cannot express the problem in the methods that are not overridden.
    #[new]
    fn new(spec: Spec, layout: &str, own_read: bool, own_answer: bool) -> PyResult<Self> {
        let format = war_format(layout).ok_or_else(|| {
            let known = "a layout is the name, not the alias, of a built-in War problem";
            PyValueError::new_err(format!("unknown layout {layout:?}; {known}"))
        })?;
        let unreadable = format::why_unreadable(format, &spec).filter(|_| !own_read);
        match unreadable.or(format::why_unanswerable(format, &spec).filter(|_| !own_answer)) {
            Some(fault) => Err(PyValueError::new_err(format!("the layout of {layout} {fault}"))),
            None => Ok(Self { spec, format, misreadings: OnceLock::new() }),
        }
    }

    #[getter]
    fn has_many_deals(&self) -> bool {
        self.format.has_many_deals()
    }

    fn parse(&self, py: Python<'_>, data: &[u8], read: OwnRead) -> PyResult<Deals> {
        let mut deals = Vec::new();
        self.for_each_deal(py, (data, Reading::Forgiving), read, |deal, _| {
            deals.push(deal.clone());
            Ok(())
        })?;
        Ok(Deals(deals))
    }

    fn validate(&self, py: Python<'_>, data: &[u8], read: OwnRead) -> PyResult<()> {
        let mut number = 0;
        self.for_each_deal(py, (data, Reading::Exact), read, |deal, poll| {
            number += 1;
            self.spec.check(deal, number, Budget { cards: DEFAULT_BUDGET, poll })
        })
    }

    /// The outcome of each deal, or None if it is not over by the cutoff.
    fn outcomes(
        &self,
        py: Python<'_>,
        data: &[u8],
        read: OwnRead,
        cutoff: Option<u64>,
        cards: u64,
    ) -> PyResult<Vec<Option<Outcome>>> {
        let (mut outcomes, cutoff) = (Vec::new(), cutoff.unwrap_or(u64::MAX));
        self.for_each_deal(py, (data, Reading::Forgiving), read, |[a, b], poll| {
            Spec::check_playable([a, b])?;
            let budget = Budget { cards, poll };
            outcomes.push(format::play_with_cutoff([a, b], &self.spec.rules, cutoff, budget)?);
            Ok(())
        })?;
        Ok(outcomes)
    }

    /// The short cut for a built-in layout, in which no deal or outcome reaches Python.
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

    fn read(&self, scanner: &mut Scanner) -> PyResult<Hands> {
        let mut deal = Deal::default();
        match scanner.scan(|scanner| self.format.read(scanner, &self.spec, &mut deal)) {
            Ok(()) => Ok(Hands(deal)),
            Err(error) => scanner.check_item(Err(error)),
        }
    }

    fn write(&self, py: Python<'_>, deals: &Deals) -> PyResult<String> {
        detached(py, None, |_| format::write(self.format, &self.spec, &deals.0))
    }

    fn misreadings(&self) -> Vec<&str> {
        self.listed().iter().map(|each| each.1.as_str()).collect()
    }

    /// The output under the misreading at an index, if the input is legal under that.
    fn misread(&self, py: Python<'_>, deals: &Deals, index: usize) -> Option<String> {
        let (how, mut out) = (self.listed().get(index)?.0, String::new());
        for (verdict, rounds) in py.detach(|| how.results(&self.spec.rules, &deals.0))? {
            self.format.answer(verdict, rounds, &mut out)?;
        }
        let backwards = |line: &str| Vec::from_iter(line.rsplit(' ')).join(" ") + "\n";
        Some(if how == Misreading::PrintsBackwards {
            out.lines().map(backwards).collect()
        } else {
            out
        })
    }

    fn answer(&self, verdict: Verdict, rounds: u64) -> PyResult<String> {
        let mut out = String::new();
        format::answer(self.format, verdict, rounds, &mut out)?;
        Ok(out)
    }
}
