//! War's values on their way between Rust and Python.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use super::convert::{Whole, from_attributes, member, member_from, optional, range};
use crate::error::{Error, Kind};
use crate::war;

/// A hand from a user: letters, or whole numbers. Errors about a card start with `whose`.
pub fn cards(hand: &Bound<'_, PyAny>, whose: &str) -> PyResult<Vec<war::Card>> {
    if let Ok(letters) = hand.cast::<PyString>() {
        let named = |error: Error| error.kind.because(format!("{whose}{}", error.reason)).into();
        return war::parse_hand(&letters.to_string_lossy()).map_err(named);
    }
    let items = hand.try_iter().ok().filter(|_| !hand.is_instance_of::<PyBytes>());
    let Some(items) = items else {
        let found = hand.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a hand must be a str or a list of ints, not {found}"
        )));
    };
    let mut cards = Vec::new();
    for (item, number) in items.zip(1..) {
        let item = item?;
        let Whole(card) = item.extract().map_err(|error: PyErr| {
            match error.is_instance_of::<PyTypeError>(hand.py()) {
                true => PyTypeError::new_err(format!(
                    "{whose}card {number} must be a whole number, not {item:?}"
                )),
                false => error,
            }
        })?;
        let out_of_range = |_| {
            Kind::Rule.because(format!("{whose}card {number} is {card}, but must be in 0..255"))
        };
        cards.push(card.try_into().map_err(out_of_range)?);
        if number > war::MAX_HAND {
            return Err(Kind::Limit
                .because(format!("a hand has over the limit of {} cards", war::MAX_HAND))
                .into());
        }
    }
    Ok(cards)
}

/// A deal, which Python sees as two tuples.
pub struct Hands(pub war::Deal);

impl FromPyObject<'_, '_> for Hands {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let items = object.try_iter().ok().filter(|_| !object.is_instance_of::<PyString>());
        let hands = items.into_iter().flatten().take(3).collect::<PyResult<Vec<_>>>()?;
        let [a, b] = &hands[..] else {
            return Err(PyTypeError::new_err("a deal must be a pair of hands"));
        };
        Ok(Self([cards(a, "A's ")?, cards(b, "B's ")?]))
    }
}

impl<'py> IntoPyObject<'py> for Hands {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        pair_of_tuples(py, [&self.0[0], &self.0[1]])
    }
}

pub fn pair_of_tuples<'py>(
    py: Python<'py>,
    [a, b]: [&[war::Card]; 2],
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, [PyTuple::new(py, a)?, PyTuple::new(py, b)?])
}

/// An outcome as the numbers that `cardsim.war` and its arrays use: verdicts count from 1, endings from 5, and
/// a game that ends has -1 for its cycle's start and period.
pub fn outcome_row(outcome: war::Outcome) -> [i64; 7] {
    let (start, period) =
        outcome.cycle().map_or((-1, -1), |(start, period)| (start as i64, period as i64));
    let [rounds, flips, deepest] =
        [outcome.rounds, outcome.flips, outcome.deepest_tie].map(|count| count as i64);
    [
        outcome.verdict() as i64 + 1,
        outcome.ending() as i64 + 5,
        rounds,
        flips,
        deepest,
        start,
        period,
    ]
}

pub const VERDICTS: [war::Verdict; 4] =
    [war::Verdict::AWins, war::Verdict::BWins, war::Verdict::Draw, war::Verdict::Endless];

from_attributes!(war::Rules {
    face_down,
    pick_up: |value| member(
        value,
        &[
            war::PickUp::Natural,
            war::PickUp::LoserFirst,
            war::PickUp::AFirst,
            war::PickUp::Sorted,
            war::PickUp::AsPlayed,
            war::PickUp::Random(crate::random::Random::new(0))
        ]
    ),
    run_out: |value| member(value, &[war::RunOut::Loses, war::RunOut::Draw, war::RunOut::Shortens]),
    upset,
});
from_attributes!(war::Deck { ranks, suits, lowest });
from_attributes!(war::Spec {
    rules,
    deck,
    dealing: |value| member(
        value,
        &[war::Dealing::Halves, war::Dealing::AnySplit, war::Dealing::AnyCards]
    ),
    max_hand,
    max_deals,
    max_rounds: |value: &Bound<'_, PyAny>| value
        .extract::<Option<u64>>()
        .map(|most| most.unwrap_or(u64::MAX)),
    endless,
});
from_attributes!(crate::generator1::war::Wish {
    verdict: optional(|value| member(value, &VERDICTS)),
    ending: optional(|value| member_from(
        5,
        value,
        &[war::Ending::AllCards, war::Ending::RanOut, war::Ending::Cycle]
    )),
    rounds: range,
    tie_depth: range,
    cycle_start: optional(range),
});
