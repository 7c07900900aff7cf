//! What the probes in a setter's code call. Each returns what the code would have had without it.
//!
//! Every thread has a trace of its own, so code that runs meanwhile on another leaves no mark.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyString, PyTuple, PyType};

use crate::steering::{Seen, Trace, text_key};

type Object<'py> = Bound<'py, PyAny>;
type Outcomes = ([u64; 2], Option<u64>);

/// A probe's number is a multiple of this. The numbers after it are for the items of a tuple.
const STRIDE: usize = 5;
const SHORT_TEXT: usize = 8;

thread_local! {
    pub static TRACE: RefCell<Trace> = RefCell::default();
}

/// Counts a step, and returns whether the trace wants to know more.
fn step() -> bool {
    TRACE.with_borrow_mut(|trace| {
        trace.work += 1;
        trace.is_on
    })
}

/// The length of a container whose `len` runs none of the setter's code.
fn length(value: &Object<'_>) -> Option<usize> {
    static DEQUE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let is_plain = value.is_exact_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyDict>()
        || value.is_exact_instance_of::<PySet>()
        || value.is_exact_instance_of::<PyRange>()
        || value.is_exact_instance_of::<PyString>()
        || DEQUE
            .import(value.py(), "collections", "deque")
            .is_ok_and(|it| value.is_exact_instance(it));
    is_plain.then(|| value.len().ok())?
}

fn seen(value: &Object<'_>) -> Option<Seen> {
    if value.is_instance_of::<PyInt>() {
        return value.extract().ok().map(Seen::Number);
    }
    match value.cast::<PyString>().map(|text| text.to_str()) {
        Ok(Ok(text)) if text.len() <= SHORT_TEXT => {
            Some(Seen::Word(text_key(text) << 8 | u64::from(text.bytes().last().unwrap_or(0))))
        }
        _ if value.is_none() => Some(Seen::Word(0)),
        _ => length(value).map(|length| Seen::Number(length as i64)),
    }
}

fn record(probe: usize, value: &Object<'_>) {
    if let Some(seen) = seen(value) {
        TRACE.with_borrow_mut(|trace| trace.value(probe, seen));
    }
}

/// Appends the numbers and words in nested lists and tuples.
fn flatten(value: &Object<'_>, depth: usize, into: &mut Vec<i64>) {
    if depth > 0 && (value.is_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>()) {
        for item in value.try_iter().into_iter().flatten().flatten().take(12) {
            flatten(&item, depth - 1, into);
        }
    } else {
        into.extend(seen(value).map(|seen| match seen {
            Seen::Number(number) => number,
            Seen::Word(word) => word as i64,
        }));
    }
}

fn record_pair(probe: usize, a: &Object<'_>, b: &Object<'_>) {
    if a.is_instance_of::<PyInt>() && b.is_instance_of::<PyInt>() {
        if let (Ok(a), Ok(b)) = (a.extract(), b.extract()) {
            TRACE.with_borrow_mut(|trace| trace.compare(probe, a, b));
        }
        return;
    }
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    flatten(a, 3, &mut ours);
    flatten(b, 3, &mut theirs);
    TRACE.with_borrow_mut(|trace| trace.compare_sequences(probe, &ours, &theirs));
}

/// A hash that is the same in every process.
fn stable_key(value: &Object<'_>, depth: usize) -> u64 {
    let keys = |items: &Object<'_>| {
        let items = items.try_iter().into_iter().flatten().flatten().filter(|_| depth > 0);
        Vec::from_iter(items.map(|item| stable_key(&item, depth - 1)))
    };
    let in_order = |keys: Vec<u64>| text_key(&format!("{keys:?}"));
    if value.is_instance_of::<PyTuple>() {
        in_order(keys(value))
    } else if value.is_instance_of::<PyFrozenSet>() {
        keys(value).into_iter().fold(0, u64::wrapping_add)
    } else if let Ok(name) = value.getattr("_name_") {
        text_key(&name.to_string())
    } else if let Ok(own) = value.getattr("__dict__").and_then(|it| it.call_method0("values")) {
        in_order(keys(&own))
    } else {
        // The usual repr of an object has its address.
        text_key(format!("{value:?}").split(" at 0x").next().unwrap_or_default())
    }
}

/// Passes on an update, and notes what it stores.
#[pyclass(frozen, module = "cardsim._core")]
struct Target {
    probe: usize,
    owner: Py<PyAny>,
}

#[pymethods]
impl Target {
    fn __getitem__<'py>(&self, key: &Object<'py>) -> PyResult<Object<'py>> {
        self.owner.bind(key.py()).get_item(key)
    }

    fn __setitem__(&self, key: &Object<'_>, value: Object<'_>) -> PyResult<()> {
        self.owner.bind(key.py()).set_item(key, Probes::value(self.probe, value))
    }

    fn __getattribute__<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Object<'py>> {
        self.owner.bind(name.py()).getattr(name)
    }

    fn __setattr__(&self, name: &Bound<'_, PyString>, value: Object<'_>) -> PyResult<()> {
        self.owner.bind(name.py()).setattr(name, Probes::value(self.probe, value))
    }
}

/// The calls of the probes, and the switch of this thread's trace.
#[pyclass(frozen, module = "cardsim._core")]
pub struct Probes;

#[pymethods]
impl Probes {
    #[classattr]
    const STRIDE: usize = STRIDE;

    #[staticmethod]
    fn branch(probe: usize, test: &Object<'_>) -> PyResult<bool> {
        let taken = test.is_truthy()?;
        if step() {
            TRACE.with_borrow_mut(|trace| trace.branch(probe, taken));
        }
        match TRACE.with_borrow(Trace::is_spent) {
            // The setter's `except Exception` must not catch this.
            true => Err(PySystemExit::new_err("this input takes too long")),
            false => Ok(taken),
        }
    }

    #[staticmethod]
    fn value<'py>(probe: usize, value: Object<'py>) -> Object<'py> {
        if step() {
            record(probe, &value);
            let is_short_list = value.cast_exact::<PyList>().is_ok_and(|list| list.len() < 3);
            if is_short_list || value.is_instance_of::<PyTuple>() {
                let items = value.try_iter().into_iter().flatten().flatten();
                (1..STRIDE).zip(items).for_each(|(place, item)| record(probe + place, &item));
            }
        }
        value
    }

    /// `operator` is one of `< <= == != > >=`, by its place.
    #[staticmethod]
    fn compare<'py>(
        probe: usize,
        operator: i32,
        a: Object<'py>,
        b: Object<'py>,
    ) -> PyResult<Object<'py>> {
        if step() {
            record_pair(probe, &a, &b);
        }
        a.rich_compare(b, CompareOp::from_raw(operator).unwrap_or(CompareOp::Eq))
    }

    /// What a `key` gave. Its ties are where solutions differ.
    #[staticmethod]
    fn key<'py>(probe: usize, value: Object<'py>) -> Object<'py> {
        if step() {
            let mut numbers = Vec::new();
            flatten(&value, 3, &mut numbers);
            TRACE.with_borrow_mut(|trace| trace.key(probe, numbers));
        }
        value
    }

    /// The two arguments of a `min` or a `max`.
    #[staticmethod]
    fn pair<'py>(probe: usize, a: Object<'py>, b: Object<'py>) -> (Object<'py>, Object<'py>) {
        if step() {
            record_pair(probe, &a, &b);
        }
        (a, b)
    }

    /// What a loop goes through. A set of anything but numbers would differ from run to run.
    #[staticmethod]
    fn items<'py>(items: Object<'py>) -> Object<'py> {
        let steps = length(&items).unwrap_or(1).min(1000) as u64;
        TRACE.with_borrow_mut(|trace| trace.work += 1 + steps / 2);
        if !(items.is_exact_instance_of::<PySet>() || items.is_exact_instance_of::<PyFrozenSet>()) {
            return items;
        }
        let mut sorted = Vec::from_iter(items.try_iter().into_iter().flatten().flatten());
        if sorted.iter().all(|item| item.is_exact_instance_of::<PyInt>()) {
            return items;
        }
        sorted.sort_by_cached_key(|item| stable_key(item, 4));
        PyList::new(items.py(), sorted).map_or(items, Bound::into_any)
    }

    /// The last argument of a draw that is not the first on its line.
    #[staticmethod]
    fn draw<'py>(call: u64, argument: Object<'py>) -> Object<'py> {
        TRACE.with_borrow_mut(|trace| trace.call = call);
        argument
    }

    /// Stands for `owner` in `owner[key] += value` or `owner.name += value`.
    #[staticmethod]
    fn target(probe: usize, owner: Py<PyAny>) -> Target {
        Target { probe, owner }
    }

    /// Starts a new trace, which records events if it `is_on`.
    #[staticmethod]
    fn start(is_on: bool) {
        let mut trace = Trace::default();
        trace.is_on = is_on;
        TRACE.set(trace);
    }

    /// Each probe's outcomes so far, and the ranges of the numbers that were read.
    #[staticmethod]
    fn seen() -> (Vec<Outcomes>, BTreeMap<String, [i64; 4]>) {
        TRACE.with_borrow(|trace| (trace.outcomes().collect(), trace.ranges.clone()))
    }
}
