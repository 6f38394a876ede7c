//! The odds of each move on a board, and the tile that they are for.

use pilot2048_core::{Direction, Position};
use pilot2048_strategies::odds::Odds;

use super::{GradedMove, Level, grade::LOWEST_BASE};

/// Each move's chance of making a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOdds {
    /// The tile; `None` if the board has the largest one already.
    pub target: Option<u32>,
    /// The best move at the level; `None` if no move is left.
    pub best: Option<Direction>,
    /// If the engine plays on. They are in the order of [`Direction::ALL`], and `None` for a move that
    /// is illegal or whose odds are unknown.
    pub odds: Odds,
    /// If the engine has no odds on this board, a sentence that says why.
    pub no_odds_reason: Option<String>,
    /// Whose game the best move and the grades are for.
    pub level: Level,
    /// If a player of that level plays on.
    pub level_odds: Odds,
    pub(super) graded: [Option<GradedMove>; 4],
}

impl MoveOdds {
    /// The level's odds of one move, if it is legal and they are known.
    pub fn of(&self, direction: Direction) -> Option<f64> {
        let odds = if self.level == Level::Engine {
            &self.odds
        } else {
            &self.level_odds
        };
        odds[direction as usize]
    }

    /// Sets the level's odds and the grades, where the level is the engine.
    pub(super) fn judge_by_engine(&mut self) {
        self.level_odds = self.odds;
        self.graded = Direction::ALL.map(|played| {
            let best = self.best?;
            let both = [self.of(played)?, self.of(best)?];
            Some(GradedMove::from_odds(
                [played, best],
                self.target?,
                both,
                LOWEST_BASE,
                self.level,
            ))
        });
    }
}

/// The tile that a game's odds are for: `wanted` until it is made, and otherwise the winning tile
/// or twice the largest one. `None` if there can be no larger tile.
pub fn target(board: &Position, wanted: Option<u32>) -> Option<u32> {
    let lowest = board.size().winning_tile();
    let next = (board.max_tile().checked_mul(2))
        .map(|twice| twice.max(lowest))
        .filter(|&tile| tile <= 1 << board.size().max_exponent());
    wanted.filter(|&tile| tile > board.max_tile()).or(next)
}
