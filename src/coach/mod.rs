//! The odds of each move, and what a played move cost.

mod grade;
pub mod wording;

use std::sync::OnceLock;

use pilot2048_core::{Board, Config, Direction, Limits, Pipeline, Registry, Result};
use pilot2048_strategies::odds::{self, Oracle};

pub use self::grade::{Grade, Verdict};
use crate::advice::{Advice, Adviser};

/// The positions that the playouts of a board search while someone waits: about a tenth of a second.
const HINT_NODES: u64 = 320_000;
/// The same for each doubtful move of a review's many.
const REVIEW_NODES: u64 = 50_000;

/// For each direction; `None` where it is illegal.
type Odds = [Option<f64>; 4];

/// A board's odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    pub target: u32,
    /// `None` if no move is left.
    pub best: Option<Direction>,
    pub odds: Odds,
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
        let highest = highest(self.odds);
        let [most, its] =
            [highest, searched].map(|direction| self.odds[direction as usize].unwrap_or(0.0));
        if Grade::of_fall(most, its) >= Grade::Mistake {
            self.best = Some(highest);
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
    /// Only what this move's grade, and the last one's luck, may depend on.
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
    ) -> Result<Odds> {
        let results = Direction::ALL.map(|direction| Some(board.slide(direction)?.board));
        let estimates = results.map(|result| Some(self.oracle.estimate(&result?, target)));
        let (doubtful, nodes) = match focus {
            Focus::EveryMove => (Direction::ALL.to_vec(), HINT_NODES),
            Focus::Played(played) => {
                let ceiling = odds::ceiling(board.tile_sum(), target);
                let doubtful = doubtful_moves(estimates, ceiling, [Some(best), played]);
                let nodes = REVIEW_NODES * doubtful.len() as u64;
                (doubtful, nodes)
            }
        };
        let mut odds = estimates;
        let moves = Direction::ALL.into_iter().zip(results).zip(&mut odds);
        let to_play = moves
            .filter(|((direction, _), _)| doubtful.contains(direction))
            .filter_map(|((_, result), odds)| result.zip(odds.as_mut()));
        (self.oracle).play_out(to_play.collect(), target, nodes, limits)?;

        // The other moves keep their share of the highest odds.
        let top = highest(estimates) as usize;
        if let (Some(before), Some(after)) = (estimates[top].filter(|&odds| odds > 0.0), odds[top])
        {
            let others = Direction::ALL.iter().filter(|way| !doubtful.contains(way));
            for at in others.map(|&way| way as usize) {
                odds[at] = estimates[at].map(|odds| odds * (after / before));
            }
        }
        Ok(odds)
    }
}

fn highest(odds: Odds) -> Direction {
    let of = |direction: Direction| odds[direction as usize].unwrap_or(-1.0);
    let higher = |one, other| if of(other) < of(one) { one } else { other };
    Direction::ALL.into_iter().fold(Direction::ALL[0], higher)
}

/// The moves that a review plays out: those of `graded` that look worse than good, and with them
/// the highest. That one alone if it is well under `ceiling`, as its error would pass for bad luck.
fn doubtful_moves(estimates: Odds, ceiling: f64, graded: [Option<Direction>; 2]) -> Vec<Direction> {
    let of = |direction: Direction| estimates[direction as usize].unwrap_or(0.0);
    let falls = |from, to| Grade::of_fall(from, of(to)) > Grade::Good;
    let top = highest(estimates);
    let mut doubtful = Vec::from_iter(graded.into_iter().flatten());
    doubtful.dedup();
    doubtful.retain(|&direction| falls(of(top), direction));
    if !doubtful.is_empty() || falls(ceiling, top) {
        doubtful.push(top);
    }
    doubtful
}
