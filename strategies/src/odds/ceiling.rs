//! The odds of a board without regret: the risks ahead that `strong` cannot avoid.
//!
//! They go by the tile sum alone. Each *window* of 256 is as hard as the number of large tiles that
//! stand through it, and that is the number of ones in its index.

use std::sync::LazyLock;

use pilot2048_core::Board;

use crate::learned::WINDOW_SUM;

const STEP_SUM: u32 = 32;
pub const STEPS: usize = (WINDOW_SUM / STEP_SUM) as usize;
/// A window's last merge comes when the small tiles beside it add up to about this.
const SMALL_TILES_SUM: u32 = 64;
/// Windows with more large tiles count as if they had this many.
const MOST_LARGE_TILES: usize = 8;
/// Later windows are lost more often, as their tiles are in a worse order.
const LATE_SUM: u32 = 32768;
pub const KINDS: usize = 2 * (MOST_LARGE_TILES + 1);
const ALL_STEPS: usize = (2 << Board::MAX_EXPONENT) / STEP_SUM as usize;

/// For each kind of window and each of its steps. The kinds are the numbers of large tiles, and
/// then the same again from [`LATE_SUM`] on.
pub type BySteps<T> = [[T; STEPS]; KINDS];

/// Minus the logarithm of the share of the odds that lasts through a step, from a [survey](super::Survey).
#[rustfmt::skip]
const HAZARDS: BySteps<f32> = [
    [-1.29e-7, -1.29e-7, -1.29e-7, -1.29e-7, -1.29e-7, -1.29e-7, -1.29e-7, -1.29e-7],
    [-6.30e-7, -6.30e-7, -6.30e-7, -6.30e-7, -6.30e-7, -6.30e-7, -6.30e-7, -6.30e-7],
    [-2.38e-7, -2.38e-7, -2.38e-7, -2.38e-7, -2.38e-7, -2.38e-7, -2.38e-7, -2.38e-7],
    [1.11e-8, 1.11e-8, 1.11e-8, 1.11e-8, 1.11e-8, 1.11e-8, 1.11e-8, 1.11e-8],
    [6.17e-6, 6.17e-6, 6.17e-6, 6.17e-6, 6.17e-6, 6.17e-6, 6.17e-6, 6.17e-6],
    [1.81e-4, 1.81e-4, 1.81e-4, 1.81e-4, 1.81e-4, 1.81e-4, 1.81e-4, 1.81e-4],
    [1.83e-3, 1.46e-3, 2.01e-3, -6.05e-4, 3.69e-3, 6.07e-3, -2.71e-3, -3.74e-5],
    [6.02e-3, 1.25e-2, 7.80e-3, 1.94e-3, 1.04e-2, 8.03e-2, -1.26e-2, -5.20e-6],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [-4.64e-5, -4.64e-5, -4.64e-5, -4.64e-5, -4.64e-5, -4.64e-5, -4.64e-5, -4.64e-5],
    [-5.02e-6, -5.02e-6, -5.02e-6, -5.02e-6, -5.02e-6, -5.02e-6, -5.02e-6, -5.02e-6],
    [-1.02e-6, -1.02e-6, -1.02e-6, -1.02e-6, -1.02e-6, -1.02e-6, -1.02e-6, -1.02e-6],
    [3.48e-5, 3.48e-5, 3.48e-5, 3.48e-5, 3.48e-5, 3.48e-5, 3.48e-5, 3.48e-5],
    [4.87e-4, 4.87e-4, 4.87e-4, 4.87e-4, 4.87e-4, 4.87e-4, 4.87e-4, 4.87e-4],
    [2.27e-3, 2.23e-3, 4.80e-3, 1.96e-3, 5.91e-3, 1.24e-2, -5.30e-3, -1.82e-3],
    [5.00e-3, 1.28e-2, 9.71e-4, 1.84e-2, 3.17e-2, 9.33e-2, -8.31e-3, -1.38e-3],
    [2.69e-2, 1.97e-1, 3.17e-2, 2.34e-1, 8.02e-1, 8.30e-1, 2.00e-5, -2.04e-5],
];

pub fn step(tile_sum: u32) -> usize {
    (tile_sum.saturating_sub(SMALL_TILES_SUM) / STEP_SUM) as usize
}

pub fn kind(step: usize) -> usize {
    let large_tiles = MOST_LARGE_TILES.min((step / STEPS).count_ones() as usize);
    large_tiles + KINDS / 2 * usize::from(step as u32 * STEP_SUM >= LATE_SUM)
}

/// The odds of `target` from the best board with this tile sum.
pub fn ceiling(tile_sum: u32, target: u32) -> f64 {
    static TOTALS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let mut totals = vec![0.0];
        for step in 0..ALL_STEPS {
            totals.push(totals[step] + f64::from(HAZARDS[kind(step)][step % STEPS]));
        }
        totals
    });
    let total = |tile_sum: u32| {
        let step = step(tile_sum).min(ALL_STEPS - 1);
        let part = f64::from(tile_sum % STEP_SUM) / f64::from(STEP_SUM);
        TOTALS[step] + part * (TOTALS[step + 1] - TOTALS[step])
    };
    let end = target.saturating_add(SMALL_TILES_SUM).max(tile_sum);
    (total(tile_sum) - total(end)).exp().min(1.0)
}
