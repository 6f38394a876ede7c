//! Where the [hazards](super::baseline) come from.

use pilot2048_core::{Board, Result, Searcher};

use super::{
    baseline::{Baseline, BySteps, KINDS, STEPS, kind, step},
    forecast::Forecast,
    playout,
};
use crate::{heuristics::learned, rng::Rng};

/// With fewer large tiles, losses are too rare to tell at which step they fall.
const FEWEST_TELLING: usize = 6;

/// Measures the hazards in played games.
#[derive(Default)]
pub struct Survey {
    /// The sums of one minus the regret, at the start of a step and, less the control variate, at its end. A
    /// lost game has none there.
    shares: BySteps<[f64; 2]>,
}

impl Survey {
    /// Plays the game of `seed` to its end.
    ///
    /// # Errors
    /// The player's.
    pub fn play(&mut self, seed: u64, four_chance: f64, player: &mut dyn Searcher) -> Result<()> {
        let mut forecast = Forecast::new(Baseline::new(&BySteps::default()), four_chance);
        let (mut rng, mut present) = (Rng::new(seed), None);
        let mut next = Some(Board::default().with_spawn(0, 1));
        while let Some(board) = next {
            let step = step(board.tile_sum());
            if present != Some(step) {
                let share = 1.0 - f64::from(learned::regret(&board));
                self.shares_of(step)[0] += share;
                if let Some(ended) = present.replace(step) {
                    self.shares_of(ended)[1] += share;
                }
            }
            let ply = playout::ply(&board, &mut forecast, player, &mut rng)?;
            self.shares_of(step)[1] -= ply.control_variate;
            next = ply.next;
        }
        Ok(())
    }

    fn shares_of(&mut self, step: usize) -> &mut [f64; 2] {
        &mut self.shares[kind(step)][step % STEPS]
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
