//! A Python function as a heuristic.

use std::sync::Arc;

use pilot2048_core::{Board, Error, Result, Semantics, Stage};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyBytes},
};

use crate::waiting::interruptible;

#[pyclass(frozen)]
pub struct Heuristic(pub Arc<Function>);

pub struct Function {
    pub name: String,
    /// From a `bytearray` of exponents to `bytes` of native `float32`.
    call: Py<PyAny>,
    semantics: Semantics,
}

#[pymethods]
impl Heuristic {
    #[new]
    fn new(name: String, call: Py<PyAny>, after_move: bool, lost: f32, adds_rewards: bool) -> Self {
        let stage = if after_move {
            Stage::AfterMove
        } else {
            Stage::BeforeMove
        };
        let mut semantics = Semantics::new(stage, lost);
        semantics.adds_rewards = adds_rewards;
        // As for a plugin, this losing value declares that the values are risks.
        semantics.values_are_risks = lost == -1.0 && !adds_rewards;
        Self(Arc::new(Function {
            name,
            call,
            semantics,
        }))
    }

    fn check(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let (checks, _) =
            interruptible(py, |_| Ok(pilot2048_plugins::check(&*self.0)), |_| Ok(()))?;
        Ok(checks
            .into_iter()
            .find_map(|check| Some(format!("it must be {}: {}", check.name, check.failure?))))
    }
}

impl Function {
    fn call(&self, py: Python<'_>, boards: &[Board], values: &mut [f32]) -> PyResult<()> {
        let exponents = PyByteArray::new_with(py, size_of_val(boards), |bytes| {
            let places = bytes.as_chunks_mut().0.iter_mut();
            places
                .zip(boards)
                .for_each(|(place, board)| *place = *board.exponents());
            Ok(())
        })?;
        let answer = self.call.bind(py).call1((exponents,))?;
        let numbers = answer.cast::<PyBytes>()?.as_bytes().as_chunks().0;
        (values.iter_mut().zip(numbers))
            .for_each(|(value, &bytes)| *value = f32::from_ne_bytes(bytes));
        Ok(())
    }
}

impl pilot2048_core::Heuristic for Function {
    fn semantics(&self) -> Semantics {
        self.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        (self.evaluate_batch(&[*board], &mut value)).map_or(f32::NAN, |()| value[0])
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        if boards.is_empty() {
            return Ok(());
        }
        let fault =
            |cause: String| Error::failed(cause).at(format_args!("heuristic {}", self.name));
        Python::attach(|py| self.call(py, boards, values))
            .map_err(|exception| fault(exception.to_string()).with_source(exception))?;
        pilot2048_plugins::check_values(self.semantics.lost, boards, values).map_err(fault)
    }

    fn has_costly_calls(&self) -> bool {
        true
    }
}
