//! The best move on a board, the odds of each move, and what a played move cost.

mod advice;
mod grade;
mod move_odds;
mod odds;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pilot2048_core::{Config, Limits, Pipeline, Position, Registry, Result, Searcher};

use self::odds::OddsSource;
pub(crate) use self::odds::Scope;
pub use self::{
    advice::{Advice, ByDirection},
    grade::{Grade, GradedMove},
    move_odds::{MoveOdds, target},
};

/// Gives advice on boards. Several threads may ask at once.
pub struct Analyser<'a> {
    pipeline: Pipeline<'a>,
    gives_odds: bool,
    idle: Mutex<Vec<Worker>>,
}

/// What one thread needs to itself.
struct Worker {
    searcher: Box<dyn Searcher>,
    odds: Option<OddsSource>,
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
            idle: Mutex::default(),
        };
        // A config that cannot be built is refused before any board is read.
        let first = analyser.new_worker()?;
        analyser.idle().push(first);
        Ok(analyser)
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
        self.advise_within(board, target, Scope::EveryMove, limits)
    }

    pub(crate) fn advise_within(
        &self,
        board: &Position,
        target: Option<u32>,
        scope: Scope,
        limits: &Limits,
    ) -> Result<Advice> {
        let idle = self.idle().pop();
        let mut worker = idle.map_or_else(|| self.new_worker(), Ok)?;
        let mut in_full = limits.clone();
        in_full.in_full = true;
        let mut decision = worker.searcher.search(board, &in_full)?;
        let searched = decision.map(|decision| decision.best);
        let odds = (worker.odds.as_mut())
            .map(|source| source.move_odds(board, target, searched, scope, limits))
            .transpose()?;
        if let (Some(decision), Some(odds)) = (&mut decision, &odds) {
            decision.best = odds.best.unwrap_or(decision.best);
        }
        self.idle().push(worker);
        Ok(Advice {
            board: *board,
            decision,
            odds,
        })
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
        Ok(Worker { searcher, odds })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
