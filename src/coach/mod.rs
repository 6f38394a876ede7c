//! The odds of each move, and what a played move cost.

mod grade;
pub mod wording;

use std::sync::OnceLock;

use pilot2048_core::{Board, Config, Direction, Limits, Pipeline, Registry, Result};
use pilot2048_strategies::odds::{self, Oracle};

pub use self::grade::{Grade, Verdict};
use crate::advice::{Advice, Adviser};

/// The positions that the playouts of one board search: if someone waits for it, and if it is one of
/// a review's many.
const HINT_NODES: u64 = 320_000;
const REVIEW_NODES: u64 = 120_000;

/// A board's odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub target: u32,
    /// `None` if no move is left.
    pub best: Option<Direction>,
    /// For each direction; `None` where it is illegal.
    pub odds: [Option<f64>; 4],
}

impl Outlook {
    pub fn hopeless(target: u32) -> Self {
        Self {
            target,
            best: None,
            odds: [None; 4],
        }
    }

    pub fn best_odds(&self) -> Option<f64> {
        self.odds[self.best? as usize]
    }

    /// Lets the searcher's move be the best, unless the odds say otherwise beyond their own error.
    fn defer_to(&mut self, searched: Direction) {
        let by_odds = |&one: &Direction, &other: &Direction| {
            let [one, other] = [one, other].map(|way| self.odds[way as usize].unwrap_or(-1.0));
            one.total_cmp(&other)
        };
        let highest = Direction::ALL.into_iter().max_by(by_odds);
        let [most, its] = [highest.unwrap_or(searched), searched]
            .map(|direction| self.odds[direction as usize].unwrap_or(0.0));
        if Grade::of_fall(most, its) >= Grade::Mistake {
            self.best = highest;
            return;
        }
        self.best = Some(searched);
        // A move that makes the target is no estimate.
        for odds in self.odds.iter_mut().flatten().filter(|odds| **odds < 1.0) {
            *odds = odds.min(its);
        }
    }
}

/// The tile that the odds are for: the one that was asked for, until it is made.
pub fn target(board: &Board, wanted: Option<u32>) -> u32 {
    (wanted.filter(|&tile| tile > board.max_tile())).unwrap_or_else(|| odds::default_target(board))
}

/// Which moves are worth playing out.
#[derive(Clone, Copy)]
pub enum Focus {
    EveryMove,
    /// The best one and this one, if it looks worse than good.
    Played(Option<Direction>),
}

/// What the coaches of all threads share.
pub struct Coaching<'a> {
    pub pipeline: Pipeline<'a>,
    registry: &'a Registry,
    /// Built for the first coach, since plain advice needs none.
    playouts: OnceLock<Result<Pipeline<'a>>>,
}

impl<'a> Coaching<'a> {
    pub fn new(registry: &'a Registry, config: Config) -> Self {
        Self {
            pipeline: Pipeline::new(registry, config),
            registry,
            playouts: OnceLock::new(),
        }
    }

    pub fn coach(&self) -> Result<Coach> {
        let playouts = self.playouts.get_or_init(|| {
            let mut config = self.pipeline.config().clone();
            config.apply_text(self.registry, "the player of playouts", odds::PLAYER)?;
            Ok(Pipeline::new(self.registry, config))
        });
        let player = playouts.as_ref().map_err(Clone::clone)?.searcher()?;
        let four_chance = self.pipeline.config().four_chance();
        Ok(Coach {
            adviser: Adviser::new(&self.pipeline)?,
            oracle: Oracle::new(player, four_chance),
        })
    }
}

pub struct Coach {
    adviser: Adviser,
    oracle: Oracle,
}

impl Coach {
    /// The searcher's advice, with the odds of `target`.
    pub fn advise(
        &mut self,
        board: &Board,
        target: u32,
        focus: Focus,
        limits: &Limits,
    ) -> Result<Advice> {
        let mut advice = self.adviser.advise(board, limits)?;
        let mut outlook = Outlook::hopeless(target);
        if let Some(decision) = &mut advice.decision {
            outlook.odds = self.odds(board, target, decision.best, focus, limits)?;
            outlook.defer_to(decision.best);
            decision.best = outlook.best.unwrap_or(decision.best);
        }
        advice.outlook = Some(outlook);
        Ok(advice)
    }

    fn odds(
        &mut self,
        board: &Board,
        target: u32,
        best: Direction,
        focus: Focus,
        limits: &Limits,
    ) -> Result<[Option<f64>; 4]> {
        let results = Direction::ALL.map(|direction| Some(board.slide(direction)?.board));
        let mut odds = results.map(|result| Some(self.oracle.estimate(&result?, target)));
        let (doubtful, nodes) = match focus {
            Focus::EveryMove => (Direction::ALL.to_vec(), HINT_NODES),
            Focus::Played(played) => {
                let looks_bad = |&played: &Direction| {
                    let fall = odds[best as usize].zip(odds[played as usize]);
                    fall.is_some_and(|(best, its)| Grade::of_fall(best, its) > Grade::Good)
                };
                let pair = played.filter(looks_bad).map(|played| vec![best, played]);
                (pair.unwrap_or_default(), REVIEW_NODES)
            }
        };
        let moves = Direction::ALL.into_iter().zip(results).zip(&mut odds);
        let doubtful = moves
            .filter(|((direction, _), _)| doubtful.contains(direction))
            .filter_map(|((_, result), odds)| result.zip(odds.as_mut()));
        (self.oracle).play_out(doubtful.collect(), target, nodes, limits)?;
        Ok(odds)
    }
}
