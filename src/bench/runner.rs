//! Plays games on several threads.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use anyhow::Result;
use cpu_time::ThreadTime;
use pilot2048_core::{Board, Decision, Error, ErrorKind, Limits, Pipeline, Searcher};

use super::{GameResult, stage::Stage};
use crate::threads;

/// Game `number`, for the pipeline at `contestant`.
#[derive(Clone, Copy)]
pub struct Job {
    pub contestant: usize,
    pub number: u32,
}

/// What is kept of a game's moves.
pub trait Trace: Default {
    fn add(&mut self, board: &Board, decision: &Decision, reward: u32);

    /// Hears the game's last board.
    fn end(&mut self, _: &Board) {}
}

impl Trace for () {
    fn add(&mut self, _: &Board, _: &Decision, _: u32) {}
}

pub struct Runner<'a> {
    pub pipelines: &'a [Pipeline<'a>],
    pub stage: &'a Stage,
    pub seed: u64,
    pub threads: usize,
    /// Ends the games under way, without a result. An error sets it too.
    pub stop: Arc<AtomicBool>,
}

impl Runner<'_> {
    pub fn run(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        mut finished: impl FnMut(usize, GameResult) -> Result<()> + Send,
    ) -> Result<()> {
        self.run_traced(jobs, |contestant, game, ()| finished(contestant, game))
    }

    pub fn run_traced<T: Trace>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        finished: impl FnMut(usize, GameResult, T) -> Result<()> + Send,
    ) -> Result<()> {
        let shared = Mutex::new((jobs, finished));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || -> Result<()> {
            let searchers = self.pipelines.iter().map(Pipeline::searcher);
            let mut searchers = searchers.collect::<Result<Vec<_>, _>>()?;
            let mut next = lock().0.next();
            while let Some(job) = next.filter(|_| !self.stop.load(Ordering::Relaxed)) {
                let mut trace = T::default();
                let result = match self.play(job, searchers[job.contestant].as_mut(), &mut trace) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => break,
                    other => other?,
                };
                let (jobs, finished) = &mut *lock();
                finished(job.contestant, result, trace)?;
                next = jobs.next();
            }
            Ok(())
        };
        let work = || work().inspect_err(|_| self.stop.store(true, Ordering::Relaxed));
        threads::run_on_each(self.threads, work)
    }

    fn play(
        &self,
        job: Job,
        searcher: &mut dyn Searcher,
        trace: &mut impl Trace,
    ) -> Result<GameResult, Error> {
        let mut limits = Limits::default();
        limits.stop = Some(Arc::clone(&self.stop));
        let four_chance = self.pipelines[job.contestant].config().four_chance();
        let mut game = self.stage.game(self.seed, job.number, four_chance);
        let loaded = searcher.loaded();
        let start = ThreadTime::now();
        searcher.start_game(self.seed.rotate_left(32) ^ u64::from(job.number));
        while !self.stage.is_passed(game.board())
            && let Some(decision) = searcher.search(game.board(), &limits)?
        {
            limits.check()?;
            let (best, board, score) = (decision.best, *game.board(), game.score());
            if !game.play(best) {
                return Err(Error::failed(format!(
                    "the searcher chose {best}, illegal on {board}"
                )));
            }
            trace.add(&board, &decision, (game.score() - score) as u32);
        }
        trace.end(game.board());
        if searcher.loaded() != loaded {
            return Err(Error::failed(
                "the searcher lost a table in mid-run, so its games no longer compare",
            ));
        }
        // No game scores 4 million, or lasts 140,000 moves.
        Ok(GameResult {
            seed: self.seed,
            number: job.number,
            score: game.score() as u32,
            max_tile: game.board().max_tile(),
            moves: game.moves() as u32,
            cpu_seconds: start.elapsed().as_secs_f64(),
            tile_sum: Some(game.board().tile_sum()),
            passed: self.stage.is_passed(game.board()),
        })
    }
}
