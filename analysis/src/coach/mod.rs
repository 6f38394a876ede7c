//! The best move on a board, the odds of each move, and what a played move cost.

mod advice;
mod grade;
mod level;
mod level_odds;
mod move_odds;
mod odds;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pilot2048_core::{Config, Game, Limits, Pipeline, Position, Registry, Result, Searcher, Size};
pub(crate) use pilot2048_strategies::odds::Scope;
use pilot2048_strategies::{levels::LevelEstimator, odds::Purpose};

use self::odds::OddsSource;
pub use self::{
    advice::{Advice, ByDirection},
    grade::{Grade, GradedMove},
    level::Level,
    move_odds::{MoveOdds, target},
};
use crate::moves_to_avoid;

/// Gives advice on boards. Several threads may ask at once.
pub struct Analyser<'a> {
    pipeline: Pipeline<'a>,
    gives_odds: bool,
    named_level: Option<Level>,
    idle: Mutex<Vec<Worker>>,
}

/// What one thread needs to itself.
struct Worker {
    searcher: Box<dyn Searcher>,
    odds: Option<OddsSource>,
    levels: LevelEstimator,
}

impl Worker {
    /// Makes the best move and the grades of `odds` follow its level.
    fn judge(&mut self, board: &Position, odds: &mut MoveOdds) -> Result<()> {
        match odds.level.skill() {
            Some(skill) => odds.judge_by(&self.levels.prospects(&(*board).try_into()?, skill)),
            None => odds.judge_by_engine(),
        }
        Ok(())
    }
}

impl<'a> Analyser<'a> {
    /// An analyser that gives the best move and the values of `config`'s searcher.
    pub fn new(registry: &'a Registry, config: Config) -> Result<Self> {
        Self::build(registry, config, false)
    }

    /// An analyser that also gives each move's odds.
    pub fn with_odds(registry: &'a Registry, config: Config) -> Result<Self> {
        Self::build(registry, config, true)
    }

    fn build(registry: &'a Registry, config: Config, gives_odds: bool) -> Result<Self> {
        let analyser = Self {
            pipeline: Pipeline::new(registry, config),
            gives_odds,
            named_level: None,
            idle: Mutex::default(),
        };
        // A config that cannot be built is refused before any board is read.
        let first = analyser.new_worker()?;
        analyser.idle().push(first);
        Ok(analyser)
    }

    /// This analyser with advice for `level`. With `None`, as at first, each board shows the level.
    #[must_use]
    pub fn at_level(mut self, level: Option<Level>) -> Self {
        self.named_level = level;
        self
    }

    /// The level of its advice on `board`, or on a whole game that ends with it. People are modelled
    /// only for the original game's size and new tiles, so elsewhere it is the engine.
    pub fn level_for(&self, board: &Position) -> Level {
        let four_chance = self.pipeline.config().four_chance();
        match board.size() == Size::STANDARD && four_chance == Game::FOUR_CHANCE {
            true => self.named_level.unwrap_or_else(|| Level::shown_by(board)),
            false => Level::Engine,
        }
    }

    /// The pipeline of its config.
    pub fn pipeline(&self) -> &Pipeline<'a> {
        &self.pipeline
    }

    /// Whether its advice has odds.
    pub fn gives_odds(&self) -> bool {
        self.gives_odds
    }

    /// Advice on `board`. The odds are for the tile `target`, or else for the next big tile.
    pub fn advise(&self, board: &Position, target: Option<u32>, limits: &Limits) -> Result<Advice> {
        let level = self.level_for(board);
        let mut advice = self.advise_within(board, target, level, Scope::EveryMove, limits)?;
        if let Some(odds) = &advice.odds {
            advice.avoid = moves_to_avoid(board, odds, self.pipeline.config().four_chance());
        }
        Ok(advice)
    }

    /// The best move, the level's odds and the grades that [`Self::advise`] gives, without the
    /// engine's search and odds, which take far longer. `None` if the level is the engine.
    pub fn level_odds(&self, board: &Position, target: Option<u32>) -> Result<Option<MoveOdds>> {
        let mut odds = MoveOdds {
            target: target.or_else(|| self::target(board, None)),
            level: self.level_for(board),
            ..MoveOdds::default()
        };
        self.with_worker(|worker| worker.judge(board, &mut odds))?;
        Ok(Some(odds).filter(|odds| odds.level != Level::Engine))
    }

    pub(crate) fn advise_within(
        &self,
        board: &Position,
        target: Option<u32>,
        level: Level,
        scope: Scope,
        limits: &Limits,
    ) -> Result<Advice> {
        self.with_worker(|worker| {
            let mut in_full = limits.clone();
            in_full.in_full = true;
            let mut decision = worker.searcher.search(board, &in_full)?;
            let searched = decision.map(|decision| decision.best);
            let purpose = match level {
                Level::Engine => Purpose::Grading,
                _ => Purpose::Comparison,
            };
            let mut odds = (worker.odds.as_mut())
                .map(|source| source.move_odds(board, target, searched, scope, purpose, limits))
                .transpose()?;
            if let Some(odds) = &mut odds {
                odds.level = level;
                worker.judge(board, odds)?;
            }
            if let (Some(decision), Some(odds)) = (&mut decision, &odds) {
                decision.best = odds.best.unwrap_or(decision.best);
            }
            Ok(Advice {
                board: *board,
                decision,
                odds,
                avoid: Vec::new(),
            })
        })
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        let idle = self.idle().pop();
        let mut worker = idle.map_or_else(|| self.new_worker(), Ok)?;
        let done = work(&mut worker)?;
        self.idle().push(worker);
        Ok(done)
    }

    fn new_worker(&self) -> Result<Worker> {
        let odds = self
            .gives_odds
            .then(|| OddsSource::new(&self.pipeline))
            .transpose()?;
        let mut searcher = self.pipeline.searcher()?;
        if let Some(odds) = &odds {
            searcher = odds.adapt(searcher);
        }
        Ok(Worker {
            searcher,
            odds,
            levels: LevelEstimator::default(),
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
