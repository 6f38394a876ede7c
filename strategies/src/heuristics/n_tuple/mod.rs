//! The n-tuple network that estimates the points still to come on a 3x4 board.

pub mod features;

use pilot2048_core::{Position, PositionHeuristic, Semantics, Size, Stage};

use self::features::{BIASES, CELLS, Features, STEP, WEIGHTS};
use crate::symmetry;

/// The weights as `i8`, and then the biases as little-endian `i16`.
static NETWORK: &[u8; WEIGHTS + 2 * BIASES] = include_bytes!("../../../assets/3x4.weights");

pub struct NTuple;

impl NTuple {
    pub fn knows(size: Size) -> bool {
        matches!((size.rows(), size.columns()), (3, 4) | (4, 3))
    }
}

impl PositionHeuristic for NTuple {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, 0.0).with_rewards()
    }

    fn evaluate(&self, board: &Position) -> f32 {
        let cells = symmetry::wide(board)
            .exponents()
            .first_chunk::<CELLS>()
            .copied();
        let features = Features::new(cells.unwrap_or_default());
        let (weights, biases) = NETWORK.split_at(WEIGHTS);
        let weight = |&at: &u32| i32::from(weights[at as usize].cast_signed());
        let bias = i16::from_le_bytes(biases.as_chunks().0[features.bias]);
        let steps = features.weights.iter().map(weight).sum::<i32>() + i32::from(bias);
        // A live board is worth more than a lost one, whatever the weights say.
        STEP * steps.max(1) as f32
    }
}
