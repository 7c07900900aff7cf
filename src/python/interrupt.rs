//! Long work with the GIL released, which still answers Ctrl-C.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::error::{Error, Kind, Poll, Result};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Ends the work of threads other than the main one, which alone sees signals.
#[pyclass(frozen, module = "cardsim._core")]
#[derive(Default)]
pub struct Stop(AtomicBool);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The size of a new thread's stack. Python resets it when asked, so it must be set again, and
/// here Ctrl-C cannot come in between.
#[pyfunction]
pub fn stack_size(py: Python<'_>) -> PyResult<usize> {
    static SWAP: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let swap = SWAP.import(py, "_thread", "stack_size")?;
    let size = swap.call0()?;
    swap.call1((&size,))?;
    size.extract()
}

/// Holds a Python exception while an `Interrupted` error unwinds the Rust code in between.
#[derive(Default)]
pub struct Raised(RefCell<Option<PyErr>>);

impl Raised {
    pub fn hold(&self, exception: PyErr) -> Error {
        self.0.replace(Some(exception));
        Kind::Interrupted.because("interrupted")
    }

    pub fn release<T>(self, result: Result<T>) -> PyResult<T> {
        self.0.into_inner().map_or_else(|| Ok(result?), Err)
    }
}

/// Runs `work` without the GIL. Its poll fails on a signal's exception, or once `stop` is set.
pub fn detached<T: Send>(
    py: Python<'_>,
    stop: Option<&Stop>,
    work: impl FnOnce(Poll) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (raised, checked) = (Raised::default(), Cell::new(Instant::now()));
        let result = work(&|| {
            if stop.is_some_and(Stop::is_set) || raised.0.borrow().is_some() {
                return Err(Kind::Interrupted.because("stopped"));
            }
            if checked.get().elapsed() > SIGNAL_INTERVAL {
                Python::attach(|py| py.check_signals())
                    .map_err(|exception| raised.hold(exception))?;
                checked.set(Instant::now());
            }
            Ok(())
        });
        raised.release(result)
    })
}
