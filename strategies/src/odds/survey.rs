//! Where the [hazards](super::ceiling) come from.

use pilot2048_core::{Game, Limits, Result, Searcher};

use super::ceiling::{BySteps, KINDS, STEPS, kind, step};
use crate::learned;

/// With fewer large tiles, losses are too rare to tell at which step they fall.
const FEWEST_TELLING: usize = 6;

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
                self.shares[kind(step)][step % STEPS][0] += share;
                if let Some(ended) = present {
                    self.shares[kind(ended)][ended % STEPS][1] += share;
                }
                present = Some(step);
            }
            game.play(decision.best);
        }
        Ok(())
    }

    /// What the games so far say. A hazard is below zero where the regrets fall by more than the
    /// losses explain; that makes up for a rise before it.
    pub fn hazards(&self) -> BySteps<f32> {
        std::array::from_fn(|kind| {
            let hazard = |[start, end]: [f64; 2]| ((start + 1.0) / (end + 1.0)).ln() as f32;
            let hazards = self.shares[kind].map(hazard);
            match kind % (KINDS / 2) < FEWEST_TELLING {
                true => [hazards.iter().sum::<f32>() / STEPS as f32; STEPS],
                false => hazards,
            }
        })
    }
}
