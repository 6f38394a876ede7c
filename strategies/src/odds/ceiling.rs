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
    [-1.11e-7, -1.11e-7, -1.11e-7, -1.11e-7, -1.11e-7, -1.11e-7, -1.11e-7, -1.11e-7],
    [-1.61e-6, -1.61e-6, -1.61e-6, -1.61e-6, -1.61e-6, -1.61e-6, -1.61e-6, -1.61e-6],
    [-1.87e-7, -1.87e-7, -1.87e-7, -1.87e-7, -1.87e-7, -1.87e-7, -1.87e-7, -1.87e-7],
    [-4.73e-10, -4.73e-10, -4.73e-10, -4.73e-10, -4.73e-10, -4.73e-10, -4.73e-10, -4.73e-10],
    [1.72e-7, 1.72e-7, 1.72e-7, 1.72e-7, 1.72e-7, 1.72e-7, 1.72e-7, 1.72e-7],
    [1.00e-4, 1.00e-4, 1.00e-4, 1.00e-4, 1.00e-4, 1.00e-4, 1.00e-4, 1.00e-4],
    [1.29e-3, 8.97e-4, 1.91e-3, 1.58e-3, 3.28e-3, 3.76e-3, -1.33e-3, -5.90e-4],
    [6.19e-3, 1.45e-2, 4.35e-3, 6.85e-3, 2.37e-2, 9.09e-2, 1.27e-2, -2.40e-4],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [1.88e-4, 1.88e-4, 1.88e-4, 1.88e-4, 1.88e-4, 1.88e-4, 1.88e-4, 1.88e-4],
    [-3.88e-5, -3.88e-5, -3.88e-5, -3.88e-5, -3.88e-5, -3.88e-5, -3.88e-5, -3.88e-5],
    [-1.64e-6, -1.64e-6, -1.64e-6, -1.64e-6, -1.64e-6, -1.64e-6, -1.64e-6, -1.64e-6],
    [1.77e-6, 1.77e-6, 1.77e-6, 1.77e-6, 1.77e-6, 1.77e-6, 1.77e-6, 1.77e-6],
    [3.19e-4, 3.19e-4, 3.19e-4, 3.19e-4, 3.19e-4, 3.19e-4, 3.19e-4, 3.19e-4],
    [3.04e-3, 3.20e-3, 1.38e-3, 3.51e-3, 1.99e-3, 6.00e-3, -1.51e-3, 9.19e-4],
    [2.80e-3, 1.37e-2, 5.31e-3, 1.09e-2, 2.30e-2, 8.43e-2, -6.27e-3, 9.86e-4],
    [1.14e-1, 2.58e-1, 3.82e-1, 1.83e-1, 1.36e-1, 4.13e-1, 3.21e-4, 1.06e-6],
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
