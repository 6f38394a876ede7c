//! `Learned` as a config names it: on each size, the best values that there are.

use std::sync::Arc;

use pilot2048_core::{
    Board, Heuristic, Limits, Position, PositionHeuristic, Result, Semantics, Size,
};

use super::Learned;
use crate::{
    heuristics::{n_tuple::NTuple, snake::Snake},
    solver::Solver,
};

pub struct EverySize(pub Solver);

impl Heuristic for EverySize {
    fn semantics(&self) -> Semantics {
        Learned.semantics()
    }

    fn evaluate(&self, board: &Board) -> f32 {
        Learned.evaluate(board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        Learned.evaluate_batch(boards, values)
    }

    fn for_size(&self, size: Size) -> Option<Arc<dyn PositionHeuristic>> {
        Some(match size.cells() {
            ..=Solver::MAX_CELLS => Arc::new(Solved {
                solver: self.0.clone(),
                stand_in: Snake::new(size),
            }),
            _ if NTuple::knows(size) => Arc::new(NTuple),
            _ => Arc::new(Snake::new(size)),
        })
    }
}

struct Solved {
    solver: Solver,
    /// For a build that cannot solve the size.
    stand_in: Snake,
}

impl PositionHeuristic for Solved {
    fn semantics(&self) -> Semantics {
        self.stand_in.semantics()
    }

    fn evaluate(&self, board: &Position) -> f32 {
        self.stand_in.evaluate(board)
    }

    fn exact_values(&self, board: &Position, limits: &Limits) -> Result<Option<[Option<f32>; 4]>> {
        self.solver.scores(board, limits)
    }
}
