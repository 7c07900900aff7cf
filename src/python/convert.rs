//! Conversions that both games use.
//!
//! Rules, decks and problems are checked by their Python classes, and only read here.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::error::Kind;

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

/// None if a value has the wrong type. Any other exception, such as Ctrl-C's, passes on.
pub fn if_right_type<T>(py: Python<'_>, result: PyResult<T>) -> PyResult<Option<T>> {
    match result {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        other => other.map(Some),
    }
}

/// The option that an enum's member stands for; the members count from 1.
pub fn member<T: Copy>(member: &Bound<'_, PyAny>, options: &[T]) -> PyResult<T> {
    let number: usize = member.getattr(intern!(member.py(), "_value_"))?.extract()?;
    options
        .get(number.wrapping_sub(1))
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
                    let value = object.getattr(pyo3::intern!(object.py(), stringify!($field)))?;
                    from_attributes!(@convert value $($convert)?)
                }),*})
            }
        }
    };
    (@convert $value:ident) => { $value.extract()? };
    (@convert $value:ident $convert:expr) => { $convert(&$value)? };
}
pub(super) use from_attributes;

pub fn range<T: for<'a, 'py> FromPyObject<'a, 'py>>(
    pair: &Bound<'_, PyAny>,
) -> PyResult<std::ops::RangeInclusive<T>> {
    pair.extract().map(|(least, most)| least..=most)
}

pub fn optional<'py, T>(
    convert: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
) -> impl Fn(&Bound<'py, PyAny>) -> PyResult<Option<T>> {
    move |value| (!value.is_none()).then(|| convert(value)).transpose()
}
