//! Plays games: a searcher's on several threads, and a policy's in step.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use cpu_time::ThreadTime;
use pilot2048_core::{Decision, Error, ErrorKind, Game, Limits, Position, Result, Searcher};

use super::{GameResult, Player, Policy, Segment};
use crate::parallel;

/// The most boards that a policy gets in one call: enough to keep a GPU busy.
const GAMES_IN_STEP: usize = 4096;

/// One game to play.
#[derive(Clone, Copy)]
pub struct Job {
    /// The index of its player.
    pub contestant: usize,
    /// Which game of the seed it is.
    pub number: u32,
}

/// What is kept of a game's moves.
pub trait Trace: Default {
    /// Hears each move, with the score that it made. A policy's decision has no values.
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
    pub players: &'a [Player<'a>],
    /// The part of a game to play.
    pub segment: &'a Segment,
    /// It picks the new tiles.
    pub seed: u64,
    /// How many games the searchers play at once.
    pub threads: usize,
    /// Ends the games under way, without a result. An error sets it too.
    pub stop: Arc<AtomicBool>,
}

/// A game that is being played.
struct Running<T> {
    job: Job,
    game: Game,
    trace: T,
    cpu_time: Duration,
}

impl<T: Trace> Running<T> {
    fn play(&mut self, decision: &Decision) -> Result<()> {
        let (best, board, score) = (decision.best, *self.game.board(), self.game.score());
        if !self.game.play(best) {
            return Err(Error::failed(format!(
                "it chose {best}, which is illegal on {board}, in game {}",
                self.job.number
            )));
        }
        let reward = self.game.score() - score;
        self.trace.add(&board, decision, reward as u32);
        Ok(())
    }
}

impl Runner<'_> {
    /// Plays `jobs`. `finished` gets each game with its contestant's index, one game at a time.
    pub fn run<T: Trace>(
        &self,
        jobs: impl Iterator<Item = Job> + Clone + Send,
        finished: impl FnMut(usize, GameResult, T) -> Result<()> + Send,
    ) -> Result<()> {
        let finished = Mutex::new(finished);
        let finish = |mut running: Running<T>| {
            running.trace.end(running.game.board());
            let (contestant, result) = (running.job.contestant, self.result(&running));
            let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
            finished(contestant, result, running.trace)
        };
        let jobs = jobs.take_while(|_| !self.stop.load(Ordering::Relaxed));
        // Policies go first, so that a slip in one shows at once.
        for (contestant, player) in self.players.iter().enumerate() {
            if let Player::Policy { policy, .. } = player {
                let own = jobs.clone().filter(|job| job.contestant == contestant);
                self.settle(self.play_in_step(policy.as_ref(), own, finish))?;
            }
        }
        parallel::try_for_each(jobs, self.threads, |searchers: &mut HashMap<_, _>, job| {
            let Player::Searcher(pipeline) = &self.players[job.contestant] else {
                return Ok(());
            };
            let searcher = match searchers.entry(job.contestant) {
                Entry::Occupied(entry) => Ok(entry.into_mut()),
                Entry::Vacant(entry) => pipeline.searcher().map(|built| entry.insert(built)),
            };
            let played = searcher.and_then(|searcher| self.play_alone(searcher.as_mut(), job));
            self.settle(played.and_then(finish))
        })
    }

    /// Being stopped is no error, and any error stops the other games.
    fn settle(&self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            outcome => outcome.inspect_err(|_| self.stop.store(true, Ordering::Relaxed)),
        }
    }

    fn play_alone<T: Trace>(&self, searcher: &mut dyn Searcher, job: Job) -> Result<Running<T>> {
        let (limits, mut running) = (self.limits(), self.start(job));
        let loaded = searcher.loaded();
        let start = ThreadTime::now();
        searcher.start_game(self.seed.rotate_left(32) ^ u64::from(job.number));
        while !self.segment.is_passed(running.game.board())
            && let Some(decision) = searcher.search(running.game.board(), &limits)?
        {
            limits.check()?;
            (running.play(&decision)).map_err(|error| error.at("the searcher"))?;
        }
        running.cpu_time = start.elapsed();
        if searcher.loaded() != loaded {
            return Err(Error::failed(
                "the searcher lost a table in mid-run, so its games no longer compare",
            ));
        }
        Ok(running)
    }

    /// A new game takes the place of each one that ends, so the batches stay full.
    fn play_in_step<T: Trace>(
        &self,
        policy: &dyn Policy,
        jobs: impl Iterator<Item = Job>,
        finish: impl Fn(Running<T>) -> Result<()>,
    ) -> Result<()> {
        let mut waiting = jobs.map(|job| self.start(job)).peekable();
        let (limits, mut batch) = (self.limits(), Vec::new());
        let has_ended = |running: &mut Running<T>| {
            let board = running.game.board();
            board.is_lost() || self.segment.is_passed(board)
        };
        while !batch.is_empty() || waiting.peek().is_some() {
            limits.check()?;
            let room = GAMES_IN_STEP - batch.len();
            batch.extend(waiting.by_ref().take(room));
            batch.extract_if(.., has_ended).try_for_each(&finish)?;
            if !batch.is_empty() {
                (step(policy, &mut batch))
                    .map_err(|error| error.at(format_args!("policy {}", policy.name())))?;
            }
        }
        Ok(())
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.stop = Some(Arc::clone(&self.stop));
        limits
    }

    fn start<T: Trace>(&self, job: Job) -> Running<T> {
        let four_chance = self.players[job.contestant].four_chance();
        Running {
            job,
            game: self.segment.game(self.seed, job.number.into(), four_chance),
            trace: T::default(),
            cpu_time: Duration::ZERO,
        }
    }

    fn result<T>(&self, running: &Running<T>) -> GameResult {
        let (game, board) = (&running.game, running.game.board());
        GameResult {
            seed: self.seed,
            number: running.job.number,
            score: game.score(),
            max_tile: board.max_tile(),
            // Each move adds to the tile sum, which is a `u32`.
            moves: game.moves() as u32,
            cpu_seconds: running.cpu_time.as_secs_f64(),
            tile_sum: Some(board.tile_sum()),
            passed: self.segment.is_passed(board),
        }
    }
}

/// Makes a move in each game, and shares the call's time among them.
fn step<T: Trace>(policy: &dyn Policy, batch: &mut [Running<T>]) -> Result<()> {
    let boards = Vec::from_iter(batch.iter().map(|running| *running.game.board()));
    let start = ThreadTime::now();
    let moves = policy.moves(&boards)?;
    let share = start.elapsed() / batch.len() as u32;
    if moves.len() != boards.len() {
        return Err(Error::failed(format!(
            "it gave {} moves for {} boards, of which the first is {}",
            moves.len(),
            boards.len(),
            boards[0]
        )));
    }
    (batch.iter_mut().zip(moves)).try_for_each(|(running, best)| {
        running.cpu_time += share;
        running.play(&Decision::new(best, [None; 4]))
    })
}
