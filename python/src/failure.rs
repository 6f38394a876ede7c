//! From the engine's errors to exceptions.

use pyo3::{exceptions::PyValueError, prelude::*};
use serde::Serialize;

pub trait OrRaise<T> {
    /// A heuristic's own exception if one is behind the error, else a `ValueError`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<anyhow::Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let error = error.into();
            match error
                .chain()
                .find_map(|cause| cause.downcast_ref::<PyErr>())
            {
                Some(exception) => Python::attach(|py| exception.clone_ref(py)),
                None => PyValueError::new_err(pilot2048::bindings::message(&error)),
            }
        })
    }
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).or_raise()
}
