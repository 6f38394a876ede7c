//! Shares a search's last layer, which is most of its work, among threads.

use std::num::NonZeroUsize;

use pilot2048_core::{Board, Error, Limits, Result};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::search::{Model, Step};

/// With fewer parents than this for it, a thread takes longer to wake than to work.
const MIN_SHARE: usize = 512;

/// A way to value a batch of parents without another layer.
pub type Finish = fn(&mut Step, &Model, &[Board], &mut [f32]) -> Result<()>;

#[derive(Default)]
pub struct Workers {
    steps: Vec<Step>,
    pool: Option<ThreadPool>,
}

impl Workers {
    /// Values each of `parents` on its own, so the number of threads changes nothing. Returns the
    /// number of nodes.
    pub fn run(
        &mut self,
        finish: Finish,
        model: &Model,
        parents: &[Board],
        values: &mut [f32],
        limits: &Limits,
    ) -> Result<u64> {
        let work = |step: &mut Step, parents: &[Board], values: &mut [f32]| {
            step.nodes_tried = 0;
            for (parents, values) in parents
                .chunks(model.batch)
                .zip(values.chunks_mut(model.batch))
            {
                limits.check()?;
                finish(step, model, parents, values)?;
            }
            Ok(step.nodes_tried)
        };
        let threads = limits.threads.map_or(1, NonZeroUsize::get);
        let shares = (parents.len() / MIN_SHARE).clamp(1, threads);
        if self.steps.len() < shares {
            self.steps.resize_with(shares, Step::default);
        }
        if shares == 1 {
            return work(&mut self.steps[0], parents, values);
        }

        let pool = match self.pool.take() {
            Some(pool) if pool.current_num_threads() == threads => pool,
            _ => (ThreadPoolBuilder::new().num_threads(threads).build())
                .map_err(|error| Error::failed(format!("cannot start search threads: {error}")))?,
        };
        let share = parents.len().div_ceil(shares);
        let shares = parents.par_chunks(share).zip(values.par_chunks_mut(share));
        let jobs = shares.zip(&mut self.steps);
        (self.pool.insert(pool)).install(|| {
            jobs.map(|((parents, values), step)| work(step, parents, values))
                .sum()
        })
    }
}
