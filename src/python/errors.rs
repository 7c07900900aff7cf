//! The one place where an error becomes an exception.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use super::registered::Registered;
use crate::error::{Error, Kind};

static FORMAT: Registered = Registered::new();
static RULE: Registered = Registered::new();
static LIMIT: Registered = Registered::new();
static UNDECIDED: Registered = Registered::new();
static NOT_FOUND: Registered = Registered::new();

#[pyfunction]
pub fn register_errors(
    format: Bound<'_, PyAny>,
    rule: Bound<'_, PyAny>,
    limit: Bound<'_, PyAny>,
    undecided: Bound<'_, PyAny>,
    not_found: Bound<'_, PyAny>,
) {
    FORMAT.set(format);
    RULE.set(rule);
    LIMIT.set(limit);
    UNDECIDED.set(undecided);
    NOT_FOUND.set(not_found);
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let class = match error.kind {
            Kind::Format => &FORMAT,
            Kind::Rule => &RULE,
            Kind::Limit => &LIMIT,
            Kind::Undecided => &UNDECIDED,
            Kind::NotFound => &NOT_FOUND,
            Kind::Interrupted => return PyKeyboardInterrupt::new_err(()),
        };
        Python::attach(|py| {
            let made = class.get(py).and_then(|class| match error.place {
                Some(place) => class.call1((error.reason, place.line, place.column, place.text)),
                None => class.call1((error.reason,)),
            });
            made.map_or_else(|failure| failure, PyErr::from_value)
        })
    }
}
