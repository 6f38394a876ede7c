//! The odds of each move on a board.

use pilot2048_core::{Board, Config, Direction, Limits, Pipeline, Registry, Result};
use pilot2048_strategies::odds::{self, Oracle};

use super::grade::Grade;

/// The positions that the playouts of a board search while someone waits: about a tenth of a second.
const HINT_NODES: u64 = 320_000;
/// The same for each doubtful move of a review's many.
const REVIEW_NODES: u64 = 50_000;

/// For each direction; `None` where it is illegal.
type Odds = [Option<f64>; 4];

/// Each move's chance of making a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOdds {
    /// The tile; `None` if the board has the largest one already.
    pub target: Option<u32>,
    /// The best move; `None` if no move is left.
    pub best: Option<Direction>,
    /// In the order of [`Direction::ALL`]; `None` for a move that is illegal or whose odds are unknown.
    pub odds: Odds,
    /// If no odds can be given for this board, a sentence that says why.
    pub no_odds_reason: Option<String>,
}

impl MoveOdds {
    /// The odds of one move, if it is legal and they are known.
    pub fn of(&self, direction: Direction) -> Option<f64> {
        self.odds[direction as usize]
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

/// The tile that a game's odds are for: `wanted` until it is made, and otherwise 2048 or twice the
/// largest tile. `None` if there can be no larger tile.
pub fn target(board: &Board, wanted: Option<u32>) -> Option<u32> {
    let next = Some(odds::default_target(board)).filter(|&tile| tile <= 1 << Board::MAX_EXPONENT);
    wanted.filter(|&tile| tile > board.max_tile()).or(next)
}

/// Which moves are worth playing out.
#[derive(Clone, Copy)]
pub enum Scope {
    EveryMove,
    /// Only what this move's grade, and the last one's luck, may depend on.
    Played(Option<Direction>),
}

/// Works out odds on one thread.
pub struct OddsSource {
    oracle: Oracle,
}

impl OddsSource {
    pub fn new(registry: &Registry, config: &Config) -> Result<Self> {
        let mut playouts = config.clone();
        playouts.apply_text(registry, "the player of playouts", odds::PLAYER)?;
        let player = Pipeline::new(registry, playouts).searcher()?;
        Ok(Self {
            oracle: Oracle::new(player, config.four_chance()),
        })
    }

    /// `searched` is the searcher's move, and `None` if no move is left.
    pub fn move_odds(
        &mut self,
        board: &Board,
        wanted: Option<u32>,
        searched: Option<Direction>,
        scope: Scope,
        limits: &Limits,
    ) -> Result<MoveOdds> {
        let mut answer = MoveOdds {
            target: wanted.or_else(|| target(board, None)),
            best: searched,
            ..MoveOdds::default()
        };
        match (searched, answer.target) {
            (None, _) => {}
            (_, None) => {
                let reason = "There are no odds, because no tile above 131072 can be made.";
                answer.no_odds_reason = Some(reason.to_owned());
            }
            (Some(searched), Some(target)) => {
                answer.odds = self.odds(board, target, searched, scope, limits)?;
                answer.defer_to(searched);
            }
        }
        Ok(answer)
    }

    fn odds(
        &mut self,
        board: &Board,
        target: u32,
        best: Direction,
        scope: Scope,
        limits: &Limits,
    ) -> Result<Odds> {
        let results = Direction::ALL.map(|direction| Some(board.slide(direction)?.board));
        let estimates = results.map(|result| Some(self.oracle.estimate(&result?, target)));
        let (doubtful, nodes) = match scope {
            Scope::EveryMove => (Direction::ALL.to_vec(), HINT_NODES),
            Scope::Played(played) => {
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
