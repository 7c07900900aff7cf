//! War's values on their way between Rust and Python.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyString, PyTuple};

use super::convert::{Whole, from_attributes, if_right_type, optional, range};
use super::registered::Registered;
use crate::error::{Error, Kind};
use crate::random::Random;
use crate::war;
use crate::war::generate::Wish;

static PLAYERS: Registered = Registered::new();
static ROUND: Registered = Registered::new();
static VERDICT: Registered = Registered::new();
static ENDING: Registered = Registered::new();
static CYCLE: Registered = Registered::new();
static OUTCOME: Registered = Registered::new();

#[pyfunction]
pub fn register_war(
    players: Bound<'_, PyAny>,
    round: Bound<'_, PyAny>,
    verdict: Bound<'_, PyAny>,
    ending: Bound<'_, PyAny>,
    cycle: Bound<'_, PyAny>,
    outcome: Bound<'_, PyAny>,
) {
    PLAYERS.set(players);
    ROUND.set(round);
    VERDICT.set(verdict);
    ENDING.set(ending);
    CYCLE.set(cycle);
    OUTCOME.set(outcome);
}

/// A hand from a user: letters, or whole numbers. Errors about a card start with `whose`.
pub fn cards(hand: &Bound<'_, PyAny>, whose: &str) -> PyResult<Vec<war::Card>> {
    if let Ok(letters) = hand.cast::<PyString>() {
        let named = |error: Error| error.kind.because(format!("{whose}{}", error.reason)).into();
        return war::parse_hand(&letters.to_string_lossy()).map_err(named);
    }
    let items =
        if_right_type(hand.py(), hand.try_iter())?.filter(|_| !hand.is_instance_of::<PyBytes>());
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
        let items = if_right_type(object.py(), object.try_iter())?
            .filter(|_| !object.is_instance_of::<PyString>());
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

fn pair_of_tuples<'py>(
    py: Python<'py>,
    [a, b]: [&[war::Card]; 2],
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, [tuple_of(py, a)?, tuple_of(py, b)?])
}

/// In most rounds each player lays one card, so the tuples of one card are made only once.
fn tuple_of<'py>(py: Python<'py>, cards: &[war::Card]) -> PyResult<Bound<'py, PyTuple>> {
    static SINGLES: [PyOnceLock<Py<PyTuple>>; 256] = [const { PyOnceLock::new() }; 256];
    let &[card] = cards else { return PyTuple::new(py, cards) };
    let make = || PyTuple::new(py, cards).map(Bound::unbind);
    Ok(SINGLES[usize::from(card)].get_or_try_init(py, make)?.bind(py).clone())
}

/// A round, as the named tuple that Python sees.
pub fn round_object<'py>(
    py: Python<'py>,
    number: u64,
    war::Round { stacks, ties, winner, taken }: &war::Round,
) -> PyResult<Bound<'py, PyAny>> {
    let winner = winner.map(|winner| PLAYERS.item(py, winner as usize)).transpose()?;
    let laid = pair_of_tuples(py, [&stacks[0], &stacks[1]])?;
    ROUND.build(py, (number, laid, ties, winner, PyTuple::new(py, taken)?))
}

impl<'py> IntoPyObject<'py> for war::Outcome {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (verdict, ending) = (self.verdict(), self.ending());
        let cycle = self.cycle().map(|cycle| CYCLE.get(py)?.call1(cycle)).transpose()?;
        OUTCOME.get(py)?.call1((verdict, ending, self.rounds, self.flips, self.deepest_tie, cycle))
    }
}

impl<'py> IntoPyObject<'py> for war::Verdict {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        VERDICT.get(py)?.getattr(self.python_name())
    }
}

impl<'py> IntoPyObject<'py> for war::Ending {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        ENDING.get(py)?.getattr(self.python_name())
    }
}

/// An enum that Python has too. Its members cross by their names.
trait Named: Copy + PartialEq + 'static {
    const MEMBERS: &[(&str, Self)];

    fn python_name(self) -> &'static str {
        Self::MEMBERS.iter().find(|(_, member)| *member == self).expect("all are listed").0
    }
}

macro_rules! named {
    ($type:ty { $($name:ident: $member:expr),* $(,)? }) => {
        impl Named for $type {
            const MEMBERS: &[(&str, Self)] = &[$((stringify!($name), $member)),*];
        }

        impl FromPyObject<'_, '_> for $type {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                let name = object.getattr(intern!(object.py(), "_name_"))?;
                let name = name.cast::<PyString>()?.to_str()?;
                let found = Self::MEMBERS.iter().find(|(known, _)| *known == name);
                Ok(found.ok_or_else(|| PyValueError::new_err("unknown enum member"))?.1)
            }
        }
    };
}

named!(war::Verdict {
    A_WINS: Self::AWins,
    B_WINS: Self::BWins,
    DRAW: Self::Draw,
    ENDLESS: Self::Endless
});
named!(war::Ending { ALL_CARDS: Self::AllCards, RAN_OUT: Self::RanOut, CYCLE: Self::Cycle });
named!(war::PickUp {
    NATURAL: Self::Natural,
    LOSER_FIRST: Self::LoserFirst,
    A_FIRST: Self::AFirst,
    SORTED: Self::Sorted,
    AS_PLAYED: Self::AsPlayed,
    RANDOM: Self::Random(Random::UNSEEDED),
    WON_PILE: Self::WonPile(Random::UNSEEDED),
});
named!(war::RunOut {
    LOSES: Self::Loses,
    DRAW: Self::Draw,
    SHORTENS: Self::Shortens,
    LAST_CARD: Self::LastCard,
});
named!(war::Dealing { HALVES: Self::Halves, ANY_SPLIT: Self::AnySplit, ANY_CARDS: Self::AnyCards });

from_attributes!(war::Rules { face_down, pick_up, run_out, upset });
from_attributes!(war::Deck { ranks, suits, lowest });
from_attributes!(war::Spec {
    rules,
    deck,
    dealing,
    max_hand,
    max_deals,
    max_rounds: |value: &Bound<'_, PyAny>| value
        .extract::<Option<u64>>()
        .map(|most| most.unwrap_or(u64::MAX)),
    endless,
});
from_attributes!(Wish {
    verdict,
    ending,
    rounds: range,
    tie_depth: range,
    cycle_start: optional(range),
});
