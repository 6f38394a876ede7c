//! Advice on boards, and reviews of games.

use std::{
    num::NonZeroUsize,
    path::PathBuf,
    sync::{Arc, LazyLock, OnceLock, atomic::AtomicBool},
};

use pilot2048_analysis::{
    Analyser, Level, Review, Trend, all_cores,
    games::{self, GameRecord},
    parallel,
};
use pilot2048_core::{Direction, Error, Limits, Position, Registry, Result, Size, trace_moves};
use pyo3::{prelude::*, pybacked::PyBackedBytes};
use serde_json::json;

use crate::{
    boards::{Rows, Shape, board_of, size_of},
    failure::{OrRaise, json},
    player::Player,
    waiting::interruptible,
};

/// For analysers that outlive a call.
pub static REGISTRY: LazyLock<Registry> = LazyLock::new(crate::registry);

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Coach {
    player: Player,
    gives_odds: bool,
    level: Option<Level>,
    target: Option<u32>,
    /// Later calls reuse what the first has loaded, such as a size's solution.
    analyser: Arc<OnceLock<Result<Analyser<'static>>>>,
}

#[derive(FromPyObject)]
enum Source {
    /// The size, the exponents of every board up to the last, and the moves.
    Trajectory(Shape, PyBackedBytes, PyBackedBytes),
    File(PathBuf),
}

/// Which games of a source are reviewed.
#[derive(Clone, Copy, FromPyObject)]
enum Choice {
    IsLastOnly(bool),
    Number(NonZeroUsize),
}

#[pymethods]
impl Coach {
    #[new]
    fn new(
        player: Player,
        gives_odds: bool,
        level: Option<&str>,
        target: Option<u32>,
    ) -> PyResult<Self> {
        Ok(Self {
            player,
            gives_odds,
            level: level.map(str::parse).transpose().or_raise()?,
            target,
            analyser: Arc::default(),
        })
    }

    /// The lines of `hint --json`, as one list.
    fn hint(&self, py: Python<'_>, boards: Vec<Rows>) -> PyResult<String> {
        let boards: Vec<_> = PyResult::from_iter(boards.into_iter().map(board_of))?;
        (boards.iter()).try_for_each(|board| self.player.check_size(board.size()))?;
        let coach = self.clone();
        let advise = move |stop| {
            coach.with_analyser(stop, |analyser, mut limits| {
                // The cores share one board's search, or else take a board each.
                let cores = limits.threads.take_if(|_| boards.len() > 1);
                let threads = cores.map_or(1, NonZeroUsize::get).min(boards.len());
                let mut answers = Vec::from_iter(boards.iter().map(|_| None));
                let places = boards.iter().zip(&mut answers);
                parallel::try_for_each(places, threads, |(), (board, answer)| {
                    *answer = Some(analyser.advise(board, coach.target, &limits)?);
                    Ok(())
                })?;
                Ok(answers)
            })
        };
        json(&interruptible(py, advise, || Ok(()))?)
    }

    /// The lines of `review --json`: each game's with those of its moves, and then the summary.
    fn review(&self, py: Python<'_>, sources: Vec<Source>, choice: Choice) -> PyResult<String> {
        let mut games = Vec::new();
        for source in sources {
            games.extend(match source {
                Source::File(path) => load(path, choice).or_raise()?,
                Source::Trajectory(shape, boards, moves) => {
                    vec![record(size_of(shape)?, &boards, &moves).or_raise()?]
                }
            });
        }
        let coach = self.clone();
        let review = move |stop| {
            coach.with_analyser(stop, |analyser, limits| {
                let (mut lines, mut trend) = (Vec::new(), Trend::default());
                for game in &games {
                    let review = Review::new(game, analyser, coach.target, &limits, || ())?;
                    let moves = Vec::from_iter(review.moves.iter().map(|one| one.json()));
                    lines.push(json!([review.json(), moves]));
                    trend.add("", &review);
                }
                Ok((lines, trend.json()))
            })
        };
        json(&interruptible(py, review, || Ok(()))?)
    }
}

impl Coach {
    fn with_analyser<T>(
        &self,
        stop: Arc<AtomicBool>,
        work: impl FnOnce(&Analyser, Limits) -> Result<T>,
    ) -> Result<T> {
        let mut limits = Limits::default();
        limits.stop = Some(Arc::clone(&stop));
        if self.player.calls_python() {
            return work(&self.build(&self.player.registry(&stop))?, limits);
        }
        limits.threads = Some(all_cores());
        let analyser = self.analyser.get_or_init(|| self.build(&REGISTRY));
        work(analyser.as_ref().map_err(Error::clone)?, limits)
    }

    fn build<'a>(&self, registry: &'a Registry) -> Result<Analyser<'a>> {
        let config = self.player.config.clone();
        match self.gives_odds {
            true => Ok(Analyser::with_odds(registry, config)?.at_level(self.level)),
            false => Analyser::new(registry, config),
        }
    }
}

fn load(path: PathBuf, choice: Choice) -> Result<Vec<GameRecord>> {
    let name = path.display();
    let loaded = games::load(&path).map_err(|error| Error::failed(format!("{name}: {error:#}")))?;
    for note in &loaded.notes {
        log::warn!("{name}: {note}");
    }
    if let Some(flaw) = loaded.flaw {
        log::warn!("{name}: {flaw:#}");
    }
    let (count, mut games) = (loaded.games.len(), loaded.games.into_iter());
    match choice {
        Choice::IsLastOnly(true) if count > 1 => {
            log::warn!("{name} has {count} games, and the last is reviewed; game= picks another");
            Ok(Vec::from_iter(games.last()))
        }
        Choice::IsLastOnly(_) => Ok(games.collect()),
        Choice::Number(number) => (games.nth(number.get() - 1).map(|game| vec![game]))
            .ok_or_else(|| Error::failed(format!("the last game of {name} is number {count}"))),
    }
}

fn record(size: Size, boards: &[u8], moves: &[u8]) -> Result<GameRecord> {
    let mut boards = (boards.chunks(size.cells())).map(|it| Position::from_exponents(size, it));
    let mut game = GameRecord::new(boards.next().unwrap_or(Ok(Position::empty(size)))?);
    for (next, &played) in boards.zip(moves) {
        let (next, board) = (next?, game.end);
        let leads_there =
            |&way: &Direction| !trace_moves(board, 1, &[way], &|it, _| *it == next).is_empty();
        let played = Direction::ALL.get(usize::from(played)).copied();
        let played = played.filter(leads_there).ok_or_else(|| {
            Error::failed(format!(
                "the trajectory's move does not lead from {board} to {next}"
            ))
        })?;
        game.push(played, next);
    }
    Ok(game)
}
