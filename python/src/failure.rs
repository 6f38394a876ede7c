//! From the engine's errors to exceptions.

use std::{error::Error, iter};

use pyo3::{exceptions::PyValueError, prelude::*};
use serde::Serialize;

pub trait OrRaise<T> {
    /// A heuristic's own exception if one is behind the error, else a `ValueError`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Error + 'static> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let mut causes = iter::successors(error.source(), |&cause| cause.source());
            match causes.find_map(|cause| cause.downcast_ref::<PyErr>()) {
                Some(exception) => Python::attach(|py| exception.clone_ref(py)),
                None => PyValueError::new_err(error.to_string()),
            }
        })
    }
}

/// An error of the engine that [`OrRaise`] turns back into `exception`.
pub fn carried(exception: PyErr) -> pilot2048_core::Error {
    pilot2048_core::Error::failed(exception.to_string()).with_source(exception)
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).or_raise()
}
