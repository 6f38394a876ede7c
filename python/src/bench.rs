//! Seeded games: their figures, or their moves as the bytes of arrays.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use pilot2048_analysis::bench::{Job, Results, Runner, Segment, Trace, summarise};
use pilot2048_core::{Decision, Limits, Position, Result};
use pyo3::{prelude::*, types::PyByteArray};

use crate::{
    arrays::Array,
    boards::{Rows, Shape, segment_of},
    failure::json,
    player::Player,
    waiting::interruptible,
};

/// Which games are played, by whom, and on how many threads.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Bench {
    players: Vec<Player>,
    segment: Arc<Segment>,
    seed: u64,
    threads: usize,
}

/// Boards, afterstates, moves, values, whether those are exact, goals, rewards, and the last board.
#[derive(Default)]
struct Columns([Vec<u8>; 8]);

impl Trace for Columns {
    fn add(&mut self, board: &Position, decision: &Decision, reward: u32) {
        let [boards, afterstates, moves, values, exact, goals, rewards, _] = &mut self.0;
        let mut afterstate = *board;
        afterstate.slide_in_place(decision.best);
        boards.extend(board.exponents());
        afterstates.extend(afterstate.exponents());
        moves.push(decision.best as u8);
        let bytes = |value: Option<f32>| value.unwrap_or(f32::NAN).to_ne_bytes();
        values.extend(decision.values.map(bytes).as_flattened());
        exact.extend(decision.exact().map(|exact| u8::from(exact == Some(true))));
        goals.extend(decision.goal.unwrap_or(0).to_ne_bytes());
        rewards.extend(reward.to_ne_bytes());
    }

    fn end(&mut self, board: &Position) {
        let [.., last] = &mut self.0;
        last.extend(board.exponents());
    }
}

#[pymethods]
impl Bench {
    #[new]
    fn new(
        players: Vec<Player>,
        shape: Shape,
        starts: Vec<Rows>,
        target: Option<u32>,
        seed: u64,
        threads: usize,
    ) -> PyResult<Self> {
        let segment = segment_of(shape, starts, target)?;
        (players.iter()).try_for_each(|player| player.check_size(segment.size()))?;
        Ok(Self {
            players,
            segment: Arc::new(segment),
            seed,
            threads,
        })
    }

    /// Each player's summary, as JSON and as text. `progress` hears how many games are finished.
    fn summaries(&self, py: Python<'_>, games: u32, progress: Py<PyAny>) -> PyResult<String> {
        let (bench, shown) = (self.clone(), Arc::new(AtomicU64::new(0)));
        let finished = Arc::clone(&shown);
        let play = move |stop| {
            bench.with_runner(stop, |runner| {
                let mut results: Vec<Results> = Vec::new();
                for (own, player) in bench.players.iter().zip(runner.players) {
                    results.push(Results::of(&own.name, player, runner.segment, &results)?);
                }
                runner.run(bench.jobs(0, games), |contestant, game, ()| {
                    results[contestant].games.push(game);
                    finished.fetch_add(1, Ordering::Relaxed);
                    Ok(())
                })?;
                results.iter_mut().for_each(|it| _ = it.tidy());
                Ok(summarise(&results))
            })
        };
        let tick = || (progress.call1(py, (shown.load(Ordering::Relaxed),))).map(drop);
        let summaries = interruptible(py, play, tick)?;
        json(&Vec::from_iter(
            (summaries.iter()).map(|summary| (summary, summary.to_string())),
        ))
    }

    /// The games with the numbers from `first` to before `end`, in order.
    fn trajectories<'py>(
        &self,
        py: Python<'py>,
        first: u32,
        end: u32,
        tick: Py<PyAny>,
    ) -> PyResult<Vec<[Array<'py>; 8]>> {
        let bench = self.clone();
        let play = move |stop| {
            let mut games = Vec::new();
            bench.with_runner(stop, |runner| {
                runner.run(bench.jobs(first, end), |_, game, Columns(columns)| {
                    games.push((game.number, columns));
                    Ok(())
                })
            })?;
            games.sort_unstable_by_key(|&(number, _)| number);
            Ok(games)
        };
        let games = interruptible(py, play, || tick.call0(py).map(drop))?;
        let arrays = |(_, columns): (_, [Vec<u8>; 8])| columns.map(|it| PyByteArray::new(py, &it));
        Ok(games.into_iter().map(arrays).collect())
    }
}

impl Bench {
    fn with_runner<T>(
        &self,
        stop: Arc<AtomicBool>,
        work: impl FnOnce(&Runner) -> Result<T>,
    ) -> Result<T> {
        let registries = Vec::from_iter(self.players.iter().map(|player| player.registry(&stop)));
        let players = (self.players.iter().zip(&registries))
            .map(|(player, registry)| player.for_bench(registry, self.segment.size()));
        let (players, mut limits) = (Vec::from_iter(players), Limits::default());
        limits.stop = Some(Arc::clone(&stop));
        (players.iter()).try_for_each(|player| player.prepare(self.segment.size(), &limits))?;
        work(&Runner {
            players: &players,
            segment: &self.segment,
            seed: self.seed,
            threads: self.threads,
            stop,
        })
    }

    fn jobs(&self, first: u32, end: u32) -> impl Iterator<Item = Job> + Clone + Send {
        let contestants = 0..self.players.len();
        (first..end).flat_map(move |number| {
            (contestants.clone()).map(move |contestant| Job { contestant, number })
        })
    }
}
