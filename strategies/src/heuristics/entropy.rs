//! The heuristic that prefers few tiles of few kinds.

use std::{array, sync::Arc};

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use pilot2048_core::{
    Board, Heuristic, NoOptions, Position, PositionHeuristic, Registry, Semantics, Size, Stage,
};

use crate::cells;

const LOST: f32 = -1000.0;

/// Logarithms are summed as whole multiples of 1 / `SCALE`, so that the order of the terms cannot
/// break a tie between two boards.
const SCALE: f64 = (1u64 << 40) as f64;

pub fn register(registry: &mut Registry) {
    registry.heuristics.add(
        "Entropy",
        "Prefers few tiles of few kinds: -(occupied cells + entropy of their values / ln 16).",
        |_: NoOptions, _| Ok(Arc::new(Entropy::new())),
    );
}

struct Entropy {
    /// For each tile, a histogram with it alone. The first bin counts all tiles: that leaves none
    /// for 65536 and 131072, which are counted apart.
    histograms: [[u8; 16]; 32],
    n_log_n: [i64; 32],
    /// `1 / n`, unscaled.
    reciprocals: [f64; 32],
}

impl Entropy {
    fn new() -> Self {
        let histogram =
            |tile| array::from_fn(|bin| u8::from(tile > 0 && (bin == 0 || bin == tile)));
        Self {
            histograms: array::from_fn(histogram),
            n_log_n: array::from_fn(n_log_n),
            reciprocals: array::from_fn(|n| 1.0 / SCALE / n.max(1) as f64),
        }
    }
}

/// `n ln n / ln 16`, scaled.
fn n_log_n(n: usize) -> i64 {
    let n = n.max(1) as f64;
    (n * n.log2() / 4.0 * SCALE).round() as i64
}

impl Heuristic for Entropy {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::BeforeMove, LOST)
    }

    fn ignores_places(&self) -> bool {
        true
    }

    #[inline]
    fn evaluate(&self, board: &Board) -> f32 {
        let [occupied, counts @ ..] = dispatch!(Level::baseline(), simd => {
            let mut sum = u8x16::splat(simd, 0);
            for &tile in board.exponents() {
                sum += u8x16::load_array_ref(simd, &self.histograms[usize::from(tile % 32)]);
            }
            sum.to_array()
        });
        if occupied % 16 == 0 && board.is_lost() {
            return LOST;
        }
        // There is at most one 131072, and a lone tile adds nothing to the sum.
        let is_65536 = cells::mask_of(board, 16);
        let n_log_n = |n: u8| self.n_log_n[usize::from(n % 32)];
        let mut alike: i64 = counts.into_iter().map(n_log_n).sum();
        if is_65536 != 0 {
            alike += n_log_n(is_65536.count_ones() as u8);
        }
        let entropy =
            (n_log_n(occupied) - alike) as f64 * self.reciprocals[usize::from(occupied % 32)];
        -(f64::from(occupied) + entropy) as f32
    }

    fn for_size(&self, _: Size) -> Option<Arc<dyn PositionHeuristic>> {
        Some(Arc::new(PlainEntropy {
            n_log_n: array::from_fn(n_log_n),
        }))
    }
}

/// The same values, on any size.
struct PlainEntropy {
    n_log_n: [i64; Size::MAX_CELLS + 1],
}

impl PositionHeuristic for PlainEntropy {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::BeforeMove, LOST)
    }

    fn ignores_places(&self) -> bool {
        true
    }

    fn evaluate(&self, board: &Position) -> f32 {
        if board.is_lost() {
            return LOST;
        }
        let mut counts = [0u8; 32];
        for &tile in board.exponents() {
            counts[usize::from(tile % 32)] += 1;
        }
        let occupied = board.size().cells() - usize::from(counts[0]);
        let alike: i64 = counts[1..]
            .iter()
            .map(|&n| self.n_log_n[usize::from(n)])
            .sum();
        let entropy = (self.n_log_n[occupied] - alike) as f64 / SCALE / occupied as f64;
        -(occupied as f64 + entropy) as f32
    }
}
