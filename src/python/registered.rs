//! Classes that are written in Python and made in Rust. The module that defines one registers it
//! as it is imported, so that Rust knows no Python module by name.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{PyTypeInfo, intern};

/// A class, or a tuple of an enum's members, from the Python package.
pub struct Registered(PyOnceLock<Py<PyAny>>);

impl Registered {
    pub const fn new() -> Self {
        Self(PyOnceLock::new())
    }

    /// Keeps the first value given, so that reloading a module changes nothing.
    pub fn set(&self, value: Bound<'_, PyAny>) {
        self.0.get_or_init(value.py(), || value.clone().unbind());
    }

    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        let missing = || PyRuntimeError::new_err("cardsim._core is of no use without its wrapper");
        self.0.get(py).map(|value| value.bind(py)).ok_or_else(missing)
    }

    /// An item of this tuple.
    pub fn item<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        self.get(py)?.cast::<PyTuple>()?.get_item(index)
    }

    /// An instance of this dataclass, whose attributes `fill` sets without the constructor's checks.
    pub fn build_unchecked<'py>(
        &self,
        py: Python<'py>,
        fill: impl FnOnce(&Bound<'py, PyDict>) -> PyResult<()>,
    ) -> PyResult<Bound<'py, PyAny>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let new = NEW
            .get_or_try_init(py, || PyAny::type_object(py).getattr("__new__").map(Bound::unbind))?;
        let instance = new.bind(py).call1((self.get(py)?,))?;
        fill(instance.getattr(intern!(py, "__dict__"))?.cast()?)?;
        Ok(instance)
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
