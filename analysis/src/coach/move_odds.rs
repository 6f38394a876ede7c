//! The odds of each move on a board, and the tile that they are for.

use pilot2048_core::{Direction, Position};
use pilot2048_strategies::odds::Odds;

/// The exponent of 2048.
const WINNING_EXPONENT: usize = 11;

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
}

/// The tile that a game's odds are for: `wanted` until it is made, and otherwise 2048 or twice the
/// largest tile. A board of under 11 cells starts with the largest tile that perfect play usually
/// makes on it. `None` if there can be no larger tile.
pub fn target(board: &Position, wanted: Option<u32>) -> Option<u32> {
    let lowest = 1 << board.size().cells().min(WINNING_EXPONENT);
    let next = (board.max_tile().checked_mul(2))
        .map(|twice| twice.max(lowest))
        .filter(|&tile| tile <= 1 << board.size().max_exponent());
    wanted.filter(|&tile| tile > board.max_tile()).or(next)
}
