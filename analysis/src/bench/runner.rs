//! Plays games on several threads.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

use cpu_time::ThreadTime;
use pilot2048_core::{Decision, Error, ErrorKind, Limits, Pipeline, Position, Result, Searcher};

use super::{GameResult, segment::Segment};
use crate::parallel;

/// One game to play.
#[derive(Clone, Copy)]
pub struct Job {
    /// The index of the player's pipeline.
    pub contestant: usize,
    /// Which game of the seed it is.
    pub number: u32,
}

/// What is kept of a game's moves.
pub trait Trace: Default {
    /// Hears each move, with the score that it made.
    fn add(&mut self, board: &Position, decision: &Decision, reward: u32);

    /// Hears the game's last board.
    fn end(&mut self, _: &Position) {}
}

impl Trace for () {
    fn add(&mut self, _: &Position, _: &Decision, _: u32) {}
}

/// Plays seeded games.
pub struct Runner<'a> {
    /// The contestants.
    pub pipelines: &'a [Pipeline<'a>],
    /// The part of a game to play.
    pub segment: &'a Segment,
    /// It picks the new tiles.
    pub seed: u64,
    /// How many games run at once.
    pub threads: usize,
    /// Ends the games under way, without a result. An error sets it too.
    pub stop: Arc<AtomicBool>,
}

impl Runner<'_> {
    /// Plays `jobs`. `finished` gets each game with its contestant's index, one game at a time.
    pub fn run<T: Trace>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        finished: impl FnMut(usize, GameResult, T) -> Result<()> + Send,
    ) -> Result<()> {
        let finished = Mutex::new(finished);
        let play = |searchers: &mut Vec<Box<dyn Searcher>>, job: Job| {
            if searchers.is_empty() {
                *searchers = Result::from_iter(self.pipelines.iter().map(Pipeline::searcher))?;
            }
            let mut trace = T::default();
            match self.play(job, searchers[job.contestant].as_mut(), &mut trace) {
                Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
                result => {
                    let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
                    finished(job.contestant, result?, trace)
                }
            }
        };
        let jobs = jobs.take_while(|_| !self.stop.load(Ordering::Relaxed));
        parallel::try_for_each(jobs, self.threads, |searchers, job| {
            play(searchers, job).inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
        })
    }

    fn play(
        &self,
        job: Job,
        searcher: &mut dyn Searcher,
        trace: &mut impl Trace,
    ) -> Result<GameResult> {
        let mut limits = Limits::default();
        limits.stop = Some(Arc::clone(&self.stop));
        let four_chance = self.pipelines[job.contestant].config().four_chance();
        let mut game = self.segment.game(self.seed, job.number, four_chance);
        let loaded = searcher.loaded();
        let start = ThreadTime::now();
        searcher.start_game(self.seed.rotate_left(32) ^ u64::from(job.number));
        while !self.segment.is_passed(game.board())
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
            passed: self.segment.is_passed(game.board()),
        })
    }
}
