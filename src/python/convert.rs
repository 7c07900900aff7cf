//! Errors and values on their way between Rust and Python.
//!
//! Rules, decks and problems are checked by their Python classes, and only read here.

use pyo3::exceptions::{PyKeyboardInterrupt, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyString, PyTuple};
use pyo3::{PyTypeInfo, intern};

use crate::error::{Error, Kind};
use crate::{hearthstone, war};

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let class = match error.kind {
            Kind::Format => "FormatError",
            Kind::Rule => "RuleError",
            Kind::Limit => "LimitError",
            Kind::Undecided => "UndecidedError",
            Kind::NotFound => "NotFoundError",
            Kind::Interrupted => return PyKeyboardInterrupt::new_err(()),
        };
        Python::attach(|py| {
            let made = py.import("cardsim._errors").and_then(|module| match error.place {
                Some(place) => {
                    module.call_method1(class, (error.reason, place.line, place.column, place.text))
                }
                None => module.call_method1(class, (error.reason,)),
            });
            made.map_or_else(|failure| failure, PyErr::from_value)
        })
    }
}

/// Something that the Python package defines, looked up on first use.
pub struct Imported(&'static str, &'static str, PyOnceLock<Py<PyAny>>);

impl Imported {
    pub const fn new(module: &'static str, name: &'static str) -> Self {
        Self(module, name, PyOnceLock::new())
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        self.2.import(py, self.0, self.1)
    }

    /// An item of this tuple.
    pub fn item<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        self.get(py)?.cast::<PyTuple>()?.get_item(index)
    }

    /// An instance of this named tuple, without the cost of its Python constructor.
    pub fn build<'py>(
        &self,
        py: Python<'py>,
        fields: impl IntoPyObject<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let new = NEW.get_or_try_init(py, || {
            PyTuple::type_object(py).getattr("__new__").map(Bound::unbind)
        })?;
        new.bind(py).call1((self.get(py)?, fields))
    }
}

/// A whole number from a user. One beyond 64 bits is out of every range, and is told so.
#[derive(Clone, Copy)]
pub struct Whole(pub i64);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(Self).map_err(|error: PyErr| {
            match error.is_instance_of::<PyOverflowError>(object.py()) {
                true => Kind::Rule
                    .because("a number is far out of range: it does not fit in 64 bits")
                    .into(),
                false => error,
            }
        })
    }
}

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

/// The option that an enum's member stands for; the members count from 1.
pub fn member<T: Copy>(member: &Bound<'_, PyAny>, options: &[T]) -> PyResult<T> {
    member_from(1, member, options)
}

fn member_from<T: Copy>(first: usize, member: &Bound<'_, PyAny>, options: &[T]) -> PyResult<T> {
    let number: usize = member.getattr(intern!(member.py(), "_value_"))?.extract()?;
    options
        .get(number.wrapping_sub(first))
        .copied()
        .ok_or_else(|| PyValueError::new_err("unknown enum member"))
}

/// Implements `FromPyObject` by reading the attributes named, each through a conversion.
macro_rules! from_attributes {
    ($type:ty { $($field:ident $(: $convert:expr)?),* $(,)? }) => {
        impl FromPyObject<'_, '_> for $type {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
                Ok(Self {$($field: {
                    let value = object.getattr(intern!(object.py(), stringify!($field)))?;
                    from_attributes!(@convert value $($convert)?)
                }),*})
            }
        }
    };
    (@convert $value:ident) => { $value.extract()? };
    (@convert $value:ident $convert:expr) => { $convert(&$value)? };
}

fn range<T: for<'a, 'py> FromPyObject<'a, 'py>>(
    pair: &Bound<'_, PyAny>,
) -> PyResult<std::ops::RangeInclusive<T>> {
    pair.extract().map(|(least, most)| least..=most)
}

fn optional<'py, T>(
    convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> impl Fn(&Bound<'py, PyAny>) -> PyResult<Option<T>> {
    move |value| (!value.is_none()).then(|| convert(value)).transpose()
}

pub const VERDICTS: [war::Verdict; 4] =
    [war::Verdict::AWins, war::Verdict::BWins, war::Verdict::Draw, war::Verdict::Endless];

from_attributes!(war::Rules {
    face_down,
    pick_up: |value| member(
        value,
        &[war::PickUp::Natural, war::PickUp::LoserFirst, war::PickUp::AFirst, war::PickUp::Sorted]
    ),
    run_out: |value| member(value, &[war::RunOut::Loses, war::RunOut::Draw]),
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
from_attributes!(war::search::Wish {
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
from_attributes!(hearthstone::Rules { hero_health, row_size, shielded, lenient });
from_attributes!(hearthstone::Spec {
    rules,
    commands: range,
    attack: range,
    health: range,
    append_only,
    attacks,
    deaths
});
