//! A Python function as a heuristic.

use std::sync::{Arc, atomic::AtomicBool};

use pilot2048_core::{Board, Limits, Result, Semantics, Size, Stage, conformance};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};

use crate::{
    arrays::array,
    boards::{Shape, size_of},
    failure::carried,
    waiting::interruptible,
};

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Heuristic {
    pub name: String,
    /// From a `bytearray` of exponents to `bytes` of native `float32`.
    function: Arc<Py<PyAny>>,
    semantics: Semantics,
    size: Size,
}

#[pymethods]
impl Heuristic {
    #[new]
    fn new(
        name: String,
        call: Py<PyAny>,
        after_move: bool,
        lost: f32,
        adds_rewards: bool,
        shape: Shape,
    ) -> PyResult<Self> {
        let stage = if after_move {
            Stage::AfterMove
        } else {
            Stage::BeforeMove
        };
        let mut semantics = Semantics::new(stage, lost);
        semantics.adds_rewards = adds_rewards;
        // As for a plugin, this losing value declares that the values are risks.
        semantics.values_are_risks = lost == -1.0 && !adds_rewards;
        Ok(Self {
            name,
            function: Arc::new(call),
            semantics,
            size: size_of(shape)?,
        })
    }

    fn check(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let heuristic = self.clone();
        let check = move |stop| Ok(conformance::check_heuristic(&heuristic.until(&stop)));
        let report = interruptible(py, check, || Ok(()))?;
        Ok(report.err().map(|failure| failure.to_string()))
    }
}

impl Heuristic {
    pub fn check_size(&self, size: Size) -> PyResult<()> {
        match size == self.size {
            true => Ok(()),
            false => Err(PyValueError::new_err(format!(
                "heuristic {} knows only {} boards; if its function also values {size} ones, make \
                 it with Heuristic(..., size=\"{size}\")",
                self.name, self.size
            ))),
        }
    }

    /// For one call of the engine, which ends once `stop` is set.
    pub fn until(&self, stop: &Arc<AtomicBool>) -> Caller {
        let mut limits = Limits::default();
        limits.stop = Some(Arc::clone(stop));
        Caller {
            heuristic: self.clone(),
            limits,
        }
    }

    fn call(&self, py: Python<'_>, boards: &[Board], values: &mut [f32]) -> PyResult<()> {
        let exponents = array(py, boards.iter().map(|board| *board.exponents()))?;
        let answer = self.function.bind(py).call1((exponents,))?;
        let numbers = answer.cast::<PyBytes>()?.as_bytes().as_chunks().0;
        (values.iter_mut().zip(numbers))
            .for_each(|(value, &bytes)| *value = f32::from_ne_bytes(bytes));
        Ok(())
    }
}

pub struct Caller {
    heuristic: Heuristic,
    limits: Limits,
}

/// The function's values as they come.
struct Unchecked<'a>(&'a Caller);

impl pilot2048_core::Heuristic for Unchecked<'_> {
    fn semantics(&self) -> Semantics {
        self.0.semantics()
    }

    fn evaluate(&self, board: &Board) -> f32 {
        self.0.evaluate(board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        // A searcher looks at its limits only after many calls, which may each be slow.
        self.0.limits.check()?;
        Python::attach(|py| self.0.heuristic.call(py, boards, values)).map_err(carried)
    }
}

impl pilot2048_core::Heuristic for Caller {
    fn semantics(&self) -> Semantics {
        self.heuristic.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        (self.evaluate_batch(&[*board], &mut value)).map_or(f32::NAN, |()| value[0])
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        if boards.is_empty() {
            return Ok(());
        }
        (Unchecked(self).evaluate_batch(boards, values))
            .and_then(|()| conformance::check_values(&Unchecked(self), boards, values))
            .map_err(|error| error.at(format_args!("heuristic {}", self.heuristic.name)))
    }

    fn has_costly_calls(&self) -> bool {
        true
    }
}
