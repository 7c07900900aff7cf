//! What steering needs to know of Python: where a draw is made, and what items are made of.

use pyo3::exceptions::PySystemExit;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use super::probes::TRACE;
use crate::steering::{Draws, Replay, Steering, text_key};

type Object<'py> = Bound<'py, PyAny>;

const WORK_A_DRAW: u64 = 4;

/// What makes the draws of a `Random` in place of its stream.
pub enum Guide {
    Steering(Box<Steering>),
    Replay(Replay),
}

impl Guide {
    /// What answers a draw of some `kind`, which the line that called us makes.
    pub fn draws(&mut self, py: Python<'_>, kind: u64) -> PyResult<&mut dyn Draws> {
        match self {
            Self::Steering(steering) => Ok(at_callers_line(py, steering, kind)?),
            Self::Replay(replay) => Ok(replay),
        }
    }
}

/// Tells the steering that a draw of some `kind` is made on the line that called us.
///
/// A probe tells the calls on one line apart. A place in the bytecode differs between Pythons.
fn at_callers_line<'a>(
    py: Python<'_>,
    steering: &'a mut Steering,
    kind: u64,
) -> PyResult<&'a mut Steering> {
    static FRAME: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let frame = FRAME.import(py, "sys", "_getframe")?.call0()?;
    let line: Option<u64> = frame.getattr(intern!(py, "f_lineno"))?.extract()?;
    let call = TRACE.with_borrow_mut(|trace| std::mem::take(&mut trace.call));
    match steering.at(call << 32 | line.unwrap_or(0) << 4 | kind, work(WORK_A_DRAW)) {
        true => Ok(steering),
        // The `except Exception` of a loop that tries again must not catch this.
        false => Err(PySystemExit::new_err("these draws lead to no input")),
    }
}

/// The first `wanted` of some items, in a steered order.
pub fn in_order<'py>(
    draws: &mut dyn Draws,
    items: &Object<'py>,
    wanted: usize,
) -> PyResult<Vec<Object<'py>>> {
    let order = draws.order(items.len()?, wanted, &|item, which| part(items, item, which));
    work(items.len()? as u64 / 2);
    order.into_iter().map(|item| items.get_item(item)).collect()
}

/// A number for one part of an item, such as a card's suit, however the setter stores that.
pub fn part(items: &Object<'_>, item: usize, which: usize) -> u64 {
    work(1);
    items.get_item(item).ok().and_then(|it| part_of(&it, which)).unwrap_or(item as u64)
}

fn part_of(item: &Object<'_>, which: usize) -> Option<u64> {
    if item.is_instance_of::<PyInt>() {
        let card = item.extract::<i64>().ok()? as u64;
        return Some([card, card % 13, card / 13, card / 4][which]);
    }
    if let Ok(text) = item.cast::<PyString>() {
        let text = text.to_str().ok()?;
        let letter = [None, text.chars().next(), text.chars().last(), text.chars().nth(1)][which];
        return Some(letter.map_or_else(|| text_key(text), u64::from));
    }
    let py = item.py();
    let inner = if item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>() {
        item.get_item(which % item.len().ok()?.max(1))
    } else if let Ok(fields) = item.getattr(intern!(py, "__dataclass_fields__")) {
        let name = fields.try_iter().ok()?.nth(which % fields.len().ok()?.max(1))?.ok()?;
        item.getattr(name.cast::<PyString>().ok()?)
    } else {
        item.getattr(intern!(py, "_name_"))
    };
    let inner = inner.ok()?;
    let is_flat = inner.is_instance_of::<PyInt>() || inner.is_instance_of::<PyString>();
    part_of(&if is_flat { inner } else { inner.getattr(intern!(py, "_name_")).ok()? }, 0)
}

fn work(more: u64) -> u64 {
    TRACE.with_borrow_mut(|trace| {
        trace.work += more;
        trace.work
    })
}
