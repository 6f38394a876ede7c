//! The odds of a board without regret: the risks ahead that `strong` cannot avoid.
//!
//! They go by the tile sum alone. Each *window* of 256 is as hard as the number of large tiles that
//! stand through it, and that is the number of ones in its index.

use std::sync::LazyLock;

use pilot2048_core::{Board, Game, Limits, Result, Searcher};

use crate::learned;

const WINDOW_SUM: u32 = 256;
const STEP_SUM: u32 = 32;
const STEPS: usize = (WINDOW_SUM / STEP_SUM) as usize;
/// A window's last merge comes when the small tiles beside it add up to about this.
const SMALL_TILES_SUM: u32 = 64;
/// Windows with more large tiles count as if they had this many.
const MOST_LARGE_TILES: usize = 8;
/// With fewer, losses are too rare to tell at which step they fall.
const FEWEST_TELLING: usize = 6;
const ALL_STEPS: usize = (2 << Board::MAX_EXPONENT) / STEP_SUM as usize;

/// For each number of large tiles and each step of a window.
type BySteps<T> = [[T; STEPS]; MOST_LARGE_TILES + 1];

/// Minus the logarithm of the share of the odds that lasts through a step, from [`Survey::hazards`].
#[rustfmt::skip]
const HAZARDS: BySteps<f32> = [[0.0; STEPS]; MOST_LARGE_TILES + 1];

fn step(tile_sum: u32) -> usize {
    (tile_sum.saturating_sub(SMALL_TILES_SUM) / STEP_SUM) as usize
}

fn large_tiles(step: usize) -> usize {
    MOST_LARGE_TILES.min((step / STEPS).count_ones() as usize)
}

/// The odds of `target` from the best board with this tile sum.
pub fn ceiling(tile_sum: u32, target: u32) -> f64 {
    static TOTALS: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let mut totals = vec![0.0];
        for step in 0..ALL_STEPS {
            totals.push(totals[step] + f64::from(HAZARDS[large_tiles(step)][step % STEPS]));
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

/// Measures the hazards in played games.
#[derive(Default)]
pub struct Survey {
    /// The sums of one minus the regret, at the start of a step and at its end. A lost game has none.
    shares: BySteps<[f64; 2]>,
}

impl Survey {
    /// Plays `game` to its end.
    ///
    /// # Errors
    /// The player's.
    pub fn play(&mut self, mut game: Game, player: &mut dyn Searcher) -> Result<()> {
        let mut present = None;
        while let Some(decision) = player.search(game.board(), &Limits::default())?
            && let Some(slide) = game.board().slide(decision.best)
        {
            let step = step(slide.board.tile_sum());
            if present != Some(step) {
                let share = 1.0 - f64::from(learned::regret(&slide.board));
                let started = Some(step).into_iter().map(|step| (step, 0));
                for (step, end) in started.chain(present.map(|step| (step, 1))) {
                    self.shares[large_tiles(step)][step % STEPS][end] += share;
                }
                present = Some(step);
            }
            game.play(decision.best);
        }
        Ok(())
    }

    /// What the games so far say. Noise can put a hazard below zero, and is left, since it cancels.
    pub fn hazards(&self) -> BySteps<f32> {
        std::array::from_fn(|large_tiles| {
            let hazard = |[start, end]: [f64; 2]| ((start + 1.0) / (end + 1.0)).ln() as f32;
            let hazards = self.shares[large_tiles].map(hazard);
            match large_tiles < FEWEST_TELLING {
                true => [(hazards.iter().sum::<f32>() / STEPS as f32).max(0.0); STEPS],
                false => hazards,
            }
        })
    }
}
