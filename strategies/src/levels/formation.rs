//! The two orders in which people keep their tiles, as heuristics.
//!
//! They are as rigid as people's rules of thumb. A cleverer heuristic would repair disorder that a
//! person cannot, and its odds would make light of the moves that cause it.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u8x16, u32x16};
use pilot2048_core::{Board, Heuristic, Result, Semantics, Stage};

use crate::cells;

/// Below any board that can be played on.
const LOST: f32 = -1000.0;
/// For each cell, its neighbour to the right and the one below; itself where it has none.
const NEIGHBOURS: [[u8; 16]; 2] = [
    [1, 2, 3, 3, 5, 6, 7, 7, 9, 10, 11, 11, 13, 14, 15, 15],
    [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 12, 13, 14, 15],
];

/// An order of the tiles on an *upright* board, whose largest tile belongs in the top left and
/// whose next one belongs beside it. It values such a board after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    /// Each row runs back from the end of the one above.
    Snake,
    /// The tiles fall away from the corner, along the rows and down the columns.
    Corner,
}

/// What a player likes about a board.
struct Weights {
    /// For each cell, times the value of its tile.
    cells: [f32; 16],
    /// Taken off for each tile.
    tile: f32,
    /// Taken off for each doubling between two neighbouring tiles.
    gap: f32,
}

#[rustfmt::skip]
const SNAKE: Weights = Weights {
    cells: [
        40.0,  16.0,  6.4,   2.5,
        0.125, 0.25,  0.5,   1.0,
        0.06,  0.03,  0.016, 0.008,
        0.0,   0.001, 0.002, 0.004,
    ],
    tile: 0.5,
    gap: 0.2,
};

#[rustfmt::skip]
const CORNER: Weights = Weights {
    cells: [
        10.0, 6.0, 3.6, 2.2,
        4.0,  2.4, 1.4, 0.9,
        1.6,  1.0, 0.6, 0.3,
        0.6,  0.4, 0.2, 0.0,
    ],
    tile: 20.0,
    gap: 5.0,
};

impl Formation {
    pub const ALL: [Self; 2] = [Self::Snake, Self::Corner];

    #[inline(always)]
    fn value<S: Simd>(self, simd: S, board: &Board) -> f32 {
        let weights = [&SNAKE, &CORNER][self as usize];
        let tiles = cells::load(simd, board);
        let mut gaps = u8x16::splat(simd, 0);
        for neighbours in NEIGHBOURS {
            let others = tiles.swizzle_dyn(neighbours);
            let smaller = tiles.min(others);
            gaps += (smaller.simd_eq(0)).select(smaller, tiles.max(others) - smaller);
        }
        let values = (u32x16::splat(simd, 1) << widen(tiles)) & !1;
        let terms = to_float(values) * f32x16::load_array_ref(simd, &weights.cells)
            - to_float(values.min(1)) * weights.tile
            - to_float(widen(gaps)) * weights.gap;
        terms.reduce_sum()
    }
}

#[inline(always)]
fn widen<S: Simd>(bytes: u8x16<S>) -> u32x16<S> {
    let (top, bottom) = bytes.widen();
    let (top, bottom) = (top.widen(), bottom.widen());
    top.0.combine(top.1).combine(bottom.0.combine(bottom.1))
}

#[inline(always)]
fn to_float<S: Simd>(numbers: u32x16<S>) -> f32x16<S> {
    numbers.cast_signed().to_float()
}

impl Heuristic for Formation {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, LOST)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        dispatch!(Level::baseline(), simd => self.value(simd, board))
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        dispatch!(Level::new(), simd => {
            for (value, board) in values.iter_mut().zip(boards) {
                *value = self.value(simd, board);
            }
        });
        Ok(())
    }
}
