//! What the Python module shares with the commands. It is not part of the stable API.

use std::sync::{Arc, atomic::AtomicBool};

use pilot2048_analysis::{Advice, PictureSummary, bench};
pub use pilot2048_analysis::{
    all_cores,
    bench::{Job, Results as Record, Segment as Stage, Trace, name_of, rival},
    default_config as defaults,
};
use pilot2048_core::{Board, Config, Error, Limits, Pipeline, Reading, Result, Searcher, Slot};

pub use crate::failure::message;

pub struct Adviser(Box<dyn Searcher>);

impl Adviser {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        pipeline.searcher().map(Self)
    }

    pub fn advise(&mut self, &board: &Board, limits: &Limits) -> Result<Advice> {
        let mut limits = limits.clone();
        limits.in_full = true;
        let decision = self.0.search(&board, &limits)?;
        Ok(Advice {
            board,
            decision,
            odds: None,
        })
    }
}

pub struct Runner<'a> {
    pub pipelines: &'a [Pipeline<'a>],
    pub stage: &'a Stage,
    pub seed: u64,
    pub threads: usize,
    pub stop: Arc<AtomicBool>,
}

impl Runner<'_> {
    pub fn run(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        mut finished: impl FnMut(usize, bench::GameResult) -> Result<()> + Send,
    ) -> Result<()> {
        self.run_traced(jobs, |contestant, game, ()| finished(contestant, game))
    }

    pub fn run_traced<T: Trace>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        finished: impl FnMut(usize, bench::GameResult, T) -> Result<()> + Send,
    ) -> Result<()> {
        let Self {
            pipelines,
            stage: segment,
            seed,
            threads,
            stop,
        } = self;
        bench::Runner {
            pipelines,
            segment,
            seed,
            threads,
            stop,
        }
        .run(jobs, finished)
    }
}

#[derive(serde::Serialize)]
pub struct Summary(bench::Summary);

impl Summary {
    pub fn plain_text(&self) -> String {
        self.0.to_string()
    }
}

pub fn summarise(records: &[Record]) -> Vec<Summary> {
    bench::summarise(records).into_iter().map(Summary).collect()
}

pub fn finding(reading: &Reading) -> PictureSummary {
    PictureSummary::of(Ok(reading))
}

/// A PNG of `board` in the classic look.
pub fn painted(board: &Board) -> Result<Vec<u8>> {
    let (registry, mut config) = (crate::registry(), Config::default());
    config.set(
        &registry,
        Slot::Source,
        &format!("Simulator(board: \"{board}\")"),
    )?;
    let frame = Pipeline::new(&registry, config).source()?.capture(None)?;
    pilot2048_vision::encode_png(&frame.ok_or_else(|| Error::failed("there is no picture"))?)
}
