//! Trains the network by sampled policy iteration.
//!
//! A game is cut into *windows* of 256 tile sum. In each round a few windows are [swept](sweep) with
//! a frozen copy of the network, while the [`learner`] takes the samples of the rounds before.

mod backup;
mod gradient;
mod learner;
mod n_tuple;
mod population;
mod profile;
mod starts;
mod strata;
mod survey;
mod sweep;
mod teacher;

use std::{ops::Range, path::PathBuf, sync::Mutex};

use pilot2048_core::{Board, Error, Result};
use rayon::prelude::*;

use self::{
    learner::{Learner, Sample},
    sweep::{Sweep, Sweeper},
    teacher::{Evaluator, Teacher},
};
pub use self::{
    n_tuple::train_n_tuple,
    profile::{Profile, STAGE_SUM},
    survey::Survey,
};
pub use crate::heuristics::learned::Weights;
use crate::{
    heuristics::learned::{WINDOW_SUM, network::Network},
    rng::Rng,
};

/// A window starts this far past a multiple of its length, when the merges there are mostly done.
const WINDOW_OFFSET: u32 = 48;
const SWEEPS_A_ROUND: usize = 8;
/// Each large tile that stands through a window makes it this much likelier to be swept, from three
/// tiles to seven.
const CROWDING_EMPHASIS: f64 = 3.2;
/// How often a sweep also starts from boards in formation, which keeps their play in practice.
const FORMATION_CHANCE: f64 = 0.5;
const FORMATION_STARTS: usize = 12;
/// A sample costs more to make than to learn, so it is learned twice.
const REPEATS: usize = 2;
/// The share of the waiting samples that a round learns. The others mix with those of later sweeps.
const DRAWN_SHARE: f64 = 0.6;
/// A teacher is heard in this share of the rounds. The network then learns to move the walls too.
const TAUGHT_SHARE: f32 = 0.25;

/// What one run of the trainer does.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The same plan and first weights give the same result, with any number of cores.
    pub seed: u64,
    /// Each takes about a CPU second.
    pub rounds: u32,
    /// The size of the steps in the first round and in the last, from 0 to 1.
    pub learning_rates: [f32; 2],
    /// The tile sums to learn.
    pub sums: Range<u32>,
    /// A wide table that stands in for the network at first, where it applies.
    pub teacher: Option<PathBuf>,
}

/// Makes the weights of the heuristic `Learned`.
pub struct Trainer {
    plan: Plan,
    round: u32,
    rng: Rng,
    learner: Learner,
    frozen: Network,
    teacher: Option<Teacher>,
    /// For each window, boards that the last sweep of the one before it ended with.
    pools: Vec<Vec<Board>>,
    waiting: Vec<Sample>,
    /// Kept for their memory.
    sweepers: Mutex<Vec<Sweeper>>,
}

impl Trainer {
    /// Starts from nothing, or goes on from earlier [`Self::weights`].
    ///
    /// # Errors
    /// If they are not such, or the plan's teacher is no sound table.
    pub fn new(plan: Plan, weights: Option<&[u8]>) -> Result<Self> {
        let mut rng = Rng::new(plan.seed);
        let network = match weights {
            Some(weights) => Network::from_bytes(weights)
                .ok_or_else(|| Error::failed("those are not weights"))?,
            None => learner::untrained(&mut rng),
        };
        Ok(Self {
            teacher: plan.teacher.as_deref().map(Teacher::open).transpose()?,
            pools: vec![Vec::new(); plan.sums.end.div_ceil(WINDOW_SUM) as usize + 1],
            plan,
            round: 0,
            rng,
            learner: Learner::new(network),
            frozen: Network::zeroed(),
            waiting: Vec::new(),
            sweepers: Mutex::default(),
        })
    }

    /// The file of the network, with the `vectors` that were used most of late.
    pub fn weights(&self, vectors: usize) -> Vec<u8> {
        (self.learner.network).to_bytes(&self.learner.most_used(vectors))
    }

    /// Does the next round on all cores. Returns the mean relative error of the samples learned,
    /// which is zero in the first round, or `None` once the plan is done.
    pub fn train(&mut self) -> Option<f32> {
        if self.round == self.plan.rounds {
            return None;
        }
        let [first, last] = self.plan.learning_rates;
        let progress = self.round as f32 / self.plan.rounds as f32;
        let learning_rate = first + (last - first) * progress;
        self.round += 1;

        let samples = self.draw_samples();
        let windows = self.draw_windows();
        let jobs = Vec::from_iter(windows.iter().map(|&window| {
            let seed = self.rng.next_u32().into();
            (self.starts(window), Rng::new(seed))
        }));
        self.frozen.copy_from(&self.learner.network);
        let evaluator = Evaluator {
            network: &self.frozen,
            teacher: self.teacher.as_ref().filter(|_| progress < TAUGHT_SHARE),
        };
        let sweep = |(starts, mut rng): (Vec<Board>, Rng)| {
            let idle = || {
                self.sweepers
                    .lock()
                    .unwrap_or_else(|held| held.into_inner())
            };
            let mut sweeper = idle().pop().unwrap_or_default();
            let sweep = sweeper.sweep(evaluator, &starts, &mut rng);
            idle().push(sweeper);
            sweep
        };
        let (error, sweeps): (f32, Vec<Sweep>) = rayon::join(
            || self.learner.learn(&samples, learning_rate),
            || jobs.into_par_iter().map(sweep).collect(),
        );
        for (window, Sweep { samples, ends }) in windows.into_iter().zip(sweeps) {
            (0..REPEATS).for_each(|_| self.waiting.extend(&samples));
            self.pools[window + 1] = ends;
        }
        Some(error)
    }

    fn draw_samples(&mut self) -> Vec<Sample> {
        let count = (self.waiting.len() as f64 * DRAWN_SHARE) as usize;
        let draw = |_| self.waiting.swap_remove(self.rng.below(self.waiting.len()));
        (0..count).map(draw).collect()
    }

    /// One from each equal share of the windows' weight.
    fn draw_windows(&mut self) -> Vec<usize> {
        let windows = (self.plan.sums.start / WINDOW_SUM) as usize..self.pools.len() - 1;
        let share = windows.clone().map(weight).sum::<f64>() / SWEEPS_A_ROUND as f64;
        let draw = |sweep: usize| {
            let mut left = (sweep as f64 + self.rng.share()) * share;
            windows.clone().find(|&window| {
                left -= weight(window);
                left < 0.0
            })
        };
        (0..SWEEPS_A_ROUND).filter_map(draw).collect()
    }

    fn starts(&mut self, window: usize) -> Vec<Board> {
        let mut starts = self.pools[window].clone();
        if starts.is_empty() || self.rng.chance(FORMATION_CHANCE) {
            let sum = window as u32 * WINDOW_SUM + WINDOW_OFFSET;
            starts.extend((0..FORMATION_STARTS).map(|_| starts::in_formation(sum, &mut self.rng)));
        }
        starts
    }
}

fn weight(window: usize) -> f64 {
    // The window after a crowded one may still have that one's merges to do.
    let unmerged = window.saturating_sub(1).count_ones().saturating_sub(2);
    let large_tiles = window.count_ones().max(unmerged).clamp(3, 7);
    (0..large_tiles).fold(1.0, |weight, _| weight * CROWDING_EMPHASIS)
}
