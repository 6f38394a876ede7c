//! A Python function as a heuristic.

use std::sync::{Arc, atomic::AtomicBool};

use pilot2048_core::{
    Board, Error, Limits, Position, PositionHeuristic, Result, Semantics, Size, Stage, conformance,
};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};

use crate::{
    arrays::{self, Array, array},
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
}

#[derive(Clone)]
pub struct Caller {
    heuristic: Heuristic,
    limits: Limits,
}

impl Caller {
    /// The function's values as they come.
    fn call(
        &self,
        exponents: impl FnOnce(Python<'_>) -> PyResult<Array<'_>>,
        values: &mut [f32],
    ) -> Result<()> {
        // A searcher looks at its limits only after many calls, which may each be slow.
        self.limits.check()?;
        if values.is_empty() {
            return Ok(());
        }
        let call = |py: Python<'_>| {
            let answer = self.heuristic.function.bind(py).call1((exponents(py)?,))?;
            let numbers = answer.cast::<PyBytes>()?.as_bytes().as_chunks().0;
            (values.iter_mut().zip(numbers))
                .for_each(|(value, &bytes)| *value = f32::from_ne_bytes(bytes));
            Ok(())
        };
        Python::attach(call).map_err(carried)
    }

    fn named(&self, error: Error) -> Error {
        error.at(format_args!("heuristic {}", self.heuristic.name))
    }
}

/// The function's values on 4x4, as they come.
struct Unchecked<'a>(&'a Caller);

impl pilot2048_core::Heuristic for Unchecked<'_> {
    fn semantics(&self) -> Semantics {
        self.0.heuristic.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        pilot2048_core::Heuristic::evaluate(self.0, board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        // A function for another size is refused before a search on 4x4, but checks still ask.
        if self.0.heuristic.size != Size::STANDARD {
            values.fill(self.semantics().lost);
            return Ok(());
        }
        let exponents = boards.iter().map(|board| *board.exponents());
        self.0.call(|py| array(py, exponents), values)
    }
}

impl pilot2048_core::Heuristic for Caller {
    fn semantics(&self) -> Semantics {
        self.heuristic.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        pilot2048_core::Heuristic::evaluate_batch(self, &[*board], &mut value)
            .map_or(f32::NAN, |()| value[0])
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        (Unchecked(self).evaluate_batch(boards, values))
            .and_then(|()| conformance::check_values(&Unchecked(self), boards, values))
            .map_err(|error| self.named(error))
    }

    fn has_costly_calls(&self) -> bool {
        true
    }

    fn for_size(&self, size: Size) -> Option<Arc<dyn PositionHeuristic>> {
        (size == self.heuristic.size).then(|| Arc::new(self.clone()) as _)
    }
}

impl PositionHeuristic for Caller {
    fn semantics(&self) -> Semantics {
        self.heuristic.semantics
    }

    fn evaluate(&self, board: &Position) -> f32 {
        let mut value = [0.0];
        (self.evaluate_batch(&[*board], &mut value)).map_or(f32::NAN, |()| value[0])
    }

    fn evaluate_batch(&self, boards: &[Position], values: &mut [f32]) -> Result<()> {
        (self.call(|py| arrays::exponents(py, boards.iter()), values))
            .map_err(|error| self.named(error))?;
        let lost = self.heuristic.semantics.lost;
        let is_wrong = |&(board, &mut value): &(&Position, &mut f32)| {
            !value.is_finite() || (value < lost && !board.is_lost())
        };
        match boards.iter().zip(values).find(is_wrong) {
            None => Ok(()),
            Some((board, value)) => Err(self.named(Error::failed(format!(
                "it gave {value} for the board {board}, and a value must be finite and not below \
                 its `lost` of {lost}"
            )))),
        }
    }
}
