//! What a [survey](super::survey) found, and the figures that follow from it.

use std::collections::BTreeMap;

use pilot2048_core::Board;

use crate::{
    heuristics::learned::WINDOW_SUM,
    odds::baseline::{self, BySteps, KINDS, SMALL_TILES_SUM, STEP_SUM, STEPS},
    symmetry,
};

/// A *stage* of a game makes one 512, and lasts this much tile sum.
pub const STAGE_SUM: u32 = 512;
/// With fewer large tiles, losses are too rare to tell at which step they fall.
const FEWEST_TELLING: usize = 6;

/// How many games come to each tile sum.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Profile {
    /// By tile sum, the share of the games that is left, less their regrets.
    shares: BTreeMap<u32, f64>,
    /// By stage, how much play keeps its large tiles in each way.
    formations: BTreeMap<u32, BTreeMap<[u8; 16], f64>>,
}

impl Profile {
    pub(super) fn add_share(&mut self, sum: u32, share: f64) {
        *self.shares.entry(sum).or_default() += share;
    }

    pub(super) fn add_formation(&mut self, board: &Board, mass: f64) {
        let large = (board.exponents()).map(|tile| tile * u8::from(1 << tile >= WINDOW_SUM));
        let large = symmetry::canonical(&Board::from_exponents_unchecked(large)).0;
        let stage = self.formations.entry(board.tile_sum() / STAGE_SUM);
        *stage.or_default().entry(*large.exponents()).or_default() += mass;
    }

    /// The mean of several.
    pub fn mean(all: &[Self]) -> Self {
        let mut mean = Self::default();
        for one in all {
            for (&sum, share) in &one.shares {
                mean.add_share(sum, share / all.len() as f64);
            }
            for (&stage, formations) in &one.formations {
                for (&large, mass) in formations {
                    let stage = mean.formations.entry(stage).or_default();
                    *stage.entry(large).or_default() += mass;
                }
            }
        }
        mean
    }

    /// The share of the games that get past the merges at this tile sum, which is a multiple of
    /// [`STAGE_SUM`]. `None` if the survey began later or ended sooner.
    pub fn passing(&self, sum: u32) -> Option<f64> {
        self.shares.get(&(sum + SMALL_TILES_SUM)).copied()
    }

    /// Of the games that come to this stage, the share that is lost in it.
    pub fn loss(&self, stage: u32) -> Option<f64> {
        let [first, last] = [stage, stage + 1].map(|stage| self.passing(stage * STAGE_SUM));
        Some(1.0 - last? / first?)
    }

    /// The ways that the tiles of 256 and more stand in this stage, with their shares, commonest
    /// first.
    pub fn formations(&self, stage: u32) -> Vec<(Board, f64)> {
        let all = self.formations.get(&stage).into_iter().flatten();
        let total: f64 = all.clone().map(|(_, mass)| mass).sum();
        let shares =
            all.map(|(&large, mass)| (Board::from_exponents_unchecked(large), mass / total));
        let mut shares = Vec::from_iter(shares);
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares
    }

    /// The mean score of games from an empty board, where each has the score of its tile sum.
    pub fn mean_score(&self, four_chance: f64) -> f64 {
        let next_shares = self.shares.values().skip(1).chain([&0.0]);
        let ended = self.shares.iter().zip(next_shares);
        (ended.map(|((&sum, share), next)| (share - next) * score(sum, four_chance))).sum()
    }

    /// The table that the engine's odds are made from. A hazard is below zero where the regrets fall
    /// by more than the losses explain; that makes up for a rise before it.
    pub fn hazards(&self) -> BySteps<f32> {
        let mut totals = BySteps::<[f64; 2]>::default();
        for (&sum, share) in self.shares.range(SMALL_TILES_SUM..) {
            if let Some(next) = self.shares.get(&(sum + STEP_SUM)) {
                let step = baseline::step(sum);
                let [first, last] = &mut totals[baseline::kind(step)][step % STEPS];
                (*first, *last) = (*first + share, *last + next);
            }
        }
        let hazard = |[first, last]: [f64; 2]| match last > 0.0 {
            true => (first / last).ln() as f32,
            false => 0.0,
        };
        std::array::from_fn(|kind| {
            let hazards = totals[kind].map(hazard);
            match kind % (KINDS / 2) < FEWEST_TELLING {
                true => [hazards.iter().sum::<f32>() / STEPS as f32; STEPS],
                false => hazards,
            }
        })
    }
}

/// That of a board with no two tiles alike. A 4 that appears by itself earns nothing.
fn score(sum: u32, four_chance: f64) -> f64 {
    let tiles = (1..u32::BITS).filter(|tile| sum >> tile & 1 == 1);
    let from_twos: u64 = tiles.map(|tile| u64::from(tile - 1) << tile).sum();
    let new_tiles = f64::from(sum) / (2.0 + 2.0 * four_chance);
    from_twos as f64 - 4.0 * four_chance * new_tiles
}
