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
    [-1.12e-7, -1.12e-7, -1.12e-7, -1.12e-7, -1.12e-7, -1.12e-7, -1.12e-7, -1.12e-7],
    [-9.26e-7, -9.26e-7, -9.26e-7, -9.26e-7, -9.26e-7, -9.26e-7, -9.26e-7, -9.26e-7],
    [9.25e-7, 9.25e-7, 9.25e-7, 9.25e-7, 9.25e-7, 9.25e-7, 9.25e-7, 9.25e-7],
    [1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6],
    [4.16e-6, 4.16e-6, 4.16e-6, 4.16e-6, 4.16e-6, 4.16e-6, 4.16e-6, 4.16e-6],
    [6.33e-5, 6.33e-5, 6.33e-5, 6.33e-5, 6.33e-5, 6.33e-5, 6.33e-5, 6.33e-5],
    [4.76e-4, 1.21e-3, 1.38e-3, 1.37e-3, 2.91e-3, 3.41e-3, 4.56e-4, 8.21e-5],
    [5.81e-3, 1.11e-2, 2.97e-3, 6.66e-3, 1.38e-2, 9.10e-2, -4.06e-4, -2.77e-5],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [-4.42e-5, -4.42e-5, -4.42e-5, -4.42e-5, -4.42e-5, -4.42e-5, -4.42e-5, -4.42e-5],
    [-4.93e-6, -4.93e-6, -4.93e-6, -4.93e-6, -4.93e-6, -4.93e-6, -4.93e-6, -4.93e-6],
    [-1.07e-6, -1.07e-6, -1.07e-6, -1.07e-6, -1.07e-6, -1.07e-6, -1.07e-6, -1.07e-6],
    [2.82e-6, 2.82e-6, 2.82e-6, 2.82e-6, 2.82e-6, 2.82e-6, 2.82e-6, 2.82e-6],
    [3.84e-4, 3.84e-4, 3.84e-4, 3.84e-4, 3.84e-4, 3.84e-4, 3.84e-4, 3.84e-4],
    [2.59e-3, 3.19e-3, 1.19e-3, 2.99e-3, 2.88e-3, 4.49e-3, -2.21e-3, 2.85e-4],
    [5.37e-3, 1.66e-2, 2.85e-3, 1.33e-2, 2.20e-2, 9.83e-2, -1.43e-2, 2.11e-3],
    [1.43e-1, 1.27e-1, 1.96e-1, 2.03e-1, 2.24e-1, 6.26e-1, -1.22e-4, -5.09e-5],
];

/// The same in games whose new tiles are all 2s.
#[rustfmt::skip]
const HAZARDS_WITHOUT_FOURS: BySteps<f32> = [
    [1.84e-8, 1.84e-8, 1.84e-8, 1.84e-8, 1.84e-8, 1.84e-8, 1.84e-8, 1.84e-8],
    [7.95e-6, 7.95e-6, 7.95e-6, 7.95e-6, 7.95e-6, 7.95e-6, 7.95e-6, 7.95e-6],
    [6.52e-6, 6.52e-6, 6.52e-6, 6.52e-6, 6.52e-6, 6.52e-6, 6.52e-6, 6.52e-6],
    [-1.24e-5, -1.24e-5, -1.24e-5, -1.24e-5, -1.24e-5, -1.24e-5, -1.24e-5, -1.24e-5],
    [1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6, 1.00e-6],
    [1.90e-5, 1.90e-5, 1.90e-5, 1.90e-5, 1.90e-5, 1.90e-5, 1.90e-5, 1.90e-5],
    [2.92e-4, 5.49e-3, -4.59e-3, 3.66e-3, -4.01e-3, 2.91e-6, -7.58e-4, 1.16e-3],
    [-7.47e-3, 2.92e-3, -4.22e-3, 1.40e-3, 7.69e-3, 1.91e-2, -2.74e-2, -1.89e-5],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0, 0.00e0],
    [-3.97e-5, -3.97e-5, -3.97e-5, -3.97e-5, -3.97e-5, -3.97e-5, -3.97e-5, -3.97e-5],
    [-1.99e-5, -1.99e-5, -1.99e-5, -1.99e-5, -1.99e-5, -1.99e-5, -1.99e-5, -1.99e-5],
    [-2.50e-5, -2.50e-5, -2.50e-5, -2.50e-5, -2.50e-5, -2.50e-5, -2.50e-5, -2.50e-5],
    [6.10e-6, 6.10e-6, 6.10e-6, 6.10e-6, 6.10e-6, 6.10e-6, 6.10e-6, 6.10e-6],
    [4.17e-4, 4.17e-4, 4.17e-4, 4.17e-4, 4.17e-4, 4.17e-4, 4.17e-4, 4.17e-4],
    [3.13e-3, 6.21e-3, -1.80e-3, 1.11e-2, -5.83e-3, 2.50e-4, -9.66e-3, 8.08e-3],
    [-6.43e-3, 1.39e-2, -9.39e-3, 6.17e-3, 4.42e-3, 4.38e-2, -7.74e-2, 6.66e-3],
    [-1.99e-3, 1.52e-2, 1.81e-2, 1.00e-2, 6.48e-2, 4.90e-1, -1.58e-2, -1.67e-4],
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
