//! A Python function as a policy.

use std::sync::Arc;

use pilot2048_analysis::bench;
use pilot2048_core::{Direction, Position, Result};
use pyo3::{prelude::*, types::PyBytes};

use crate::{
    arrays::{self, array},
    failure::carried,
};

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Policy {
    pub name: String,
    /// From the exponents, the legal moves, and the first board's text for messages, to `bytes` of
    /// native `int64`.
    function: Arc<Py<PyAny>>,
}

#[pymethods]
impl Policy {
    #[new]
    fn new(name: String, call: Py<PyAny>) -> Self {
        let function = Arc::new(call);
        Self { name, function }
    }
}

impl bench::Policy for Policy {
    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, boards: &[Position]) -> Result<Vec<Direction>> {
        let text = |index: usize| boards.get(index).map_or(String::new(), Position::to_string);
        let call = |py: Python<'_>| {
            let exponents = arrays::exponents(py, boards.iter())?;
            let legal = array(py, boards.iter().map(arrays::legal_moves))?;
            let answer = self.function.bind(py).call1((exponents, legal, text(0)))?;
            Ok(answer.cast::<PyBytes>()?.as_bytes().to_vec())
        };
        let numbers = Python::attach(call).map_err(carried)?;
        arrays::directions(&numbers, |index| format!("on {}", text(index)))
    }
}
