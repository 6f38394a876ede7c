//! The odds of a board without regret: the risks ahead that `strong` cannot avoid.
//!
//! They go by the tile sum alone. Each *window* of 256 is as hard as the number of large tiles that
//! stand through it, and that is the number of ones in its index.

use pilot2048_core::{Board, Game};

use crate::heuristics::learned::WINDOW_SUM;

pub const STEP_SUM: u32 = 32;
pub const STEPS: usize = (WINDOW_SUM / STEP_SUM) as usize;
/// A window's last merge comes when the small tiles beside it add up to about this.
pub const SMALL_TILES_SUM: u32 = 64;
/// Windows with more large tiles count as if they had this many.
const MOST_LARGE_TILES: usize = 8;
/// Later windows are lost more often, as their tiles are in a worse order.
const LATE_SUM: u32 = 32768;
pub const KINDS: usize = 2 * (MOST_LARGE_TILES + 1);
const ALL_STEPS: usize = (2 << Board::MAX_EXPONENT) / STEP_SUM as usize;

/// For each kind of window and each of its steps. The kinds are the numbers of large tiles, and
/// then the same again from [`LATE_SUM`] on.
pub type BySteps<T> = [[T; STEPS]; KINDS];

/// Minus the logarithm of the share of the odds that lasts through a step, from a survey.
#[rustfmt::skip]
const HAZARDS: BySteps<f32> = [
    [6.11e-8, 6.11e-8, 6.11e-8, 6.11e-8, 6.11e-8, 6.11e-8, 6.11e-8, 6.11e-8],
    [-5.01e-7, -5.01e-7, -5.01e-7, -5.01e-7, -5.01e-7, -5.01e-7, -5.01e-7, -5.01e-7],
    [-2.03e-7, -2.03e-7, -2.03e-7, -2.03e-7, -2.03e-7, -2.03e-7, -2.03e-7, -2.03e-7],
    [7.39e-7, 7.39e-7, 7.39e-7, 7.39e-7, 7.39e-7, 7.39e-7, 7.39e-7, 7.39e-7],
    [2.05e-6, 2.05e-6, 2.05e-6, 2.05e-6, 2.05e-6, 2.05e-6, 2.05e-6, 2.05e-6],
    [3.78e-5, 3.78e-5, 3.78e-5, 3.78e-5, 3.78e-5, 3.78e-5, 3.78e-5, 3.78e-5],
    [4.99e-4, 3.81e-4, 7.79e-4, 1.81e-3, 3.51e-3, 3.16e-3, 5.23e-4, 5.29e-4],
    [4.88e-3, 1.07e-2, 1.83e-3, 7.31e-3, 1.39e-2, 8.39e-2, 1.57e-3, -1.95e-4],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [-4.49e-5, -4.49e-5, -4.49e-5, -4.49e-5, -4.49e-5, -4.49e-5, -4.49e-5, -4.49e-5],
    [-5.08e-6, -5.08e-6, -5.08e-6, -5.08e-6, -5.08e-6, -5.08e-6, -5.08e-6, -5.08e-6],
    [-5.29e-6, -5.29e-6, -5.29e-6, -5.29e-6, -5.29e-6, -5.29e-6, -5.29e-6, -5.29e-6],
    [1.83e-6, 1.83e-6, 1.83e-6, 1.83e-6, 1.83e-6, 1.83e-6, 1.83e-6, 1.83e-6],
    [1.15e-4, 1.15e-4, 1.15e-4, 1.15e-4, 1.15e-4, 1.15e-4, 1.15e-4, 1.15e-4],
    [8.02e-4, 9.62e-4, 1.27e-3, 2.01e-3, 4.15e-3, 5.18e-3, 3.86e-4, 1.18e-3],
    [5.49e-3, 1.13e-2, 4.32e-3, 9.72e-3, 2.09e-2, 9.35e-2, 4.21e-3, 2.47e-3],
    [1.20e-1, 1.51e-1, 2.18e-1, 2.45e-1, 2.43e-1, 7.23e-1, 1.73e-3, -2.15e-5],
];

/// The same in games whose new tiles are all 2s.
#[rustfmt::skip]
const HAZARDS_WITHOUT_FOURS: BySteps<f32> = [
    [4.55e-8, 4.55e-8, 4.55e-8, 4.55e-8, 4.55e-8, 4.55e-8, 4.55e-8, 4.55e-8],
    [-5.46e-7, -5.46e-7, -5.46e-7, -5.46e-7, -5.46e-7, -5.46e-7, -5.46e-7, -5.46e-7],
    [-2.33e-7, -2.33e-7, -2.33e-7, -2.33e-7, -2.33e-7, -2.33e-7, -2.33e-7, -2.33e-7],
    [-9.28e-8, -9.28e-8, -9.28e-8, -9.28e-8, -9.28e-8, -9.28e-8, -9.28e-8, -9.28e-8],
    [-9.25e-8, -9.25e-8, -9.25e-8, -9.25e-8, -9.25e-8, -9.25e-8, -9.25e-8, -9.25e-8],
    [3.77e-6, 3.77e-6, 3.77e-6, 3.77e-6, 3.77e-6, 3.77e-6, 3.77e-6, 3.77e-6],
    [1.58e-4, -1.24e-4, 2.26e-4, 5.84e-4, 4.92e-4, -1.03e-3, 6.54e-5, -6.41e-5],
    [1.83e-3, -2.22e-3, 1.12e-3, -8.16e-4, 8.31e-3, 2.03e-2, -2.97e-2, -5.59e-5],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [-3.66e-5, -3.66e-5, -3.66e-5, -3.66e-5, -3.66e-5, -3.66e-5, -3.66e-5, -3.66e-5],
    [-5.59e-6, -5.59e-6, -5.59e-6, -5.59e-6, -5.59e-6, -5.59e-6, -5.59e-6, -5.59e-6],
    [-2.52e-6, -2.52e-6, -2.52e-6, -2.52e-6, -2.52e-6, -2.52e-6, -2.52e-6, -2.52e-6],
    [-1.26e-6, -1.26e-6, -1.26e-6, -1.26e-6, -1.26e-6, -1.26e-6, -1.26e-6, -1.26e-6],
    [8.84e-6, 8.84e-6, 8.84e-6, 8.84e-6, 8.84e-6, 8.84e-6, 8.84e-6, 8.84e-6],
    [3.11e-4, 2.55e-4, 3.31e-4, 6.49e-4, 1.08e-3, -1.25e-3, -2.73e-4, 8.17e-4],
    [1.93e-3, -1.84e-3, 3.46e-3, -6.93e-4, 7.69e-3, 2.97e-2, -4.14e-2, -3.86e-4],
    [8.07e-3, 2.67e-2, -4.14e-3, 1.16e-2, 4.00e-2, 4.42e-1, -1.52e-3, 2.21e-4],
];

pub fn step(tile_sum: u32) -> usize {
    (tile_sum.saturating_sub(SMALL_TILES_SUM) / STEP_SUM) as usize
}

pub fn kind(step: usize) -> usize {
    let large_tiles = MOST_LARGE_TILES.min((step / STEPS).count_ones() as usize);
    large_tiles + KINDS / 2 * usize::from(step as u32 * STEP_SUM >= LATE_SUM)
}

/// Whether the survey's games came to windows as hard as the one of this tile sum.
pub fn is_measured(tile_sum: u32) -> bool {
    (step(tile_sum) / STEPS).count_ones() as usize <= MOST_LARGE_TILES
}

/// The sum of the hazards before each step.
pub struct Baseline(Vec<f64>);

impl Baseline {
    pub fn measured(four_chance: f64) -> Option<Self> {
        match four_chance {
            Game::FOUR_CHANCE => Some(Self::new(&HAZARDS)),
            0.0 => Some(Self::new(&HAZARDS_WITHOUT_FOURS)),
            _ => None,
        }
    }

    pub fn new(hazards: &BySteps<f32>) -> Self {
        let mut totals = vec![0.0];
        for step in 0..ALL_STEPS {
            totals.push(totals[step] + f64::from(hazards[kind(step)][step % STEPS]));
        }
        Self(totals)
    }

    /// The odds of `target` from the best board with this tile sum.
    pub fn odds(&self, tile_sum: u32, target: u32) -> f64 {
        let total = |tile_sum: u32| {
            let step = step(tile_sum).min(ALL_STEPS - 1);
            let part = f64::from(tile_sum % STEP_SUM) / f64::from(STEP_SUM);
            self.0[step] + part * (self.0[step + 1] - self.0[step])
        };
        let end = target.saturating_add(SMALL_TILES_SUM).max(tile_sum);
        (total(tile_sum) - total(end)).exp().min(1.0)
    }
}
