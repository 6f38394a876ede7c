//! Why a move is worse than the best one, in a sentence that is true of the board.
//!
//! Each finder compares the two moves by the rules alone, and speaks only of a difference between
//! them. No reason depends on an estimate.

mod afterstate;
mod avoid;
mod corner;
mod danger;
mod places;
mod tiles;
mod traps;

use std::{fmt, ops::Range};

use pilot2048_core::{Direction, Position};
use serde::{Serialize, Serializer};

pub use self::{
    afterstate::Afterstate,
    avoid::{MoveToAvoid, moves_to_avoid},
};
use crate::{Grade, GradedMove};

/// A risk of losing that is this much above the best move's explains a mistake by itself.
const GRAVE_RISK: f64 = 0.1;
/// A smaller difference than this is less than any mistake gives away.
const SLIGHT_RISK: f64 = 0.02;
/// The exponent of 32. A smaller tile is made again in a few moves, so its place matters less.
const LARGE: u8 = 5;
/// The exponent of 8, the smallest tile that cannot appear by itself.
const SMALL: u8 = 3;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ReasonKind {
    /// One of the next new tiles may end the game.
    Danger,
    /// The largest tile leaves its corner or the edge, may be forced out, or is not brought back.
    Corner,
    /// The row or column of the largest tile is broken up or left open.
    OpenRow,
    /// Two tiles that should merge in turn are apart.
    BrokenChain,
    /// A small tile is boxed in by larger ones, or wedged between two.
    TrappedTile,
    /// A merge is not made, or not prepared.
    MissedMerge,
    /// A merge is made too early, or toward the wrong side.
    HastyMerge,
    /// Too few cells stay empty.
    Crowding,
}

/// As a habit, such as "missing a merge".
impl fmt::Display for ReasonKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Danger => "risking the end of the game",
            Self::Corner => "giving up the corner",
            Self::OpenRow => "leaving the largest tile's row or column open",
            Self::BrokenChain => "leaving large tiles apart",
            Self::TrappedTile => "trapping a small tile",
            Self::MissedMerge => "missing a merge",
            Self::HastyMerge => "merging too early or the wrong way",
            Self::Crowding => "crowding the board",
        })
    }
}

/// Why a move is worse than the best one. It shows and serialises as its sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// What is wrong with the move.
    pub kind: ReasonKind,
    sentence: String,
}

/// A move beside the best one.
struct Comparison {
    board: Position,
    played: Afterstate,
    best: Afterstate,
    four_chance: f64,
}

impl Reason {
    /// The weightiest way in which `played` is worse than `best` on `board`. `None` if there is no
    /// clear one, or if a move is illegal.
    ///
    /// ```
    /// use pilot2048_analysis::Reason;
    /// use pilot2048_core::Direction::{Down, Left};
    ///
    /// let board = "4096 2048 1024 512/0 0 2 4/0 0 0 2/0 0 0 0".parse()?;
    /// assert_eq!(
    ///     Reason::find(&board, Down, Left, 0.1).unwrap().to_string(),
    ///     "Down moves the 4096 out of the top left corner; left does not."
    /// );
    /// # Ok::<(), pilot2048_core::Error>(())
    /// ```
    pub fn find(
        board: &Position,
        played: Direction,
        best: Direction,
        four_chance: f64,
    ) -> Option<Self> {
        let moves = &Comparison {
            board: *board,
            played: Afterstate::new(board, played)?,
            best: Afterstate::new(board, best)?,
            four_chance,
        };
        let largest = moves.largest();
        let danger = |least| danger::ends_game(moves, least);
        let largest_of = |tiles: Range<u8>, find: fn(&Comparison, u8) -> Option<Reason>| {
            tiles.rev().find_map(|tile| find(moves, tile))
        };
        // A move can make a tile that is larger than any before it.
        let large = LARGE..largest + 2;
        danger(GRAVE_RISK)
            .or_else(|| corner::leaves_corner(moves))
            .or_else(|| corner::may_be_forced_out(moves))
            .or_else(|| corner::misses_corner(moves))
            .or_else(|| corner::leaves_edge(moves))
            .or_else(|| largest_of(large.clone(), tiles::about))
            .or_else(|| traps::boxes_in(moves))
            .or_else(|| corner::opens_gap(moves))
            .or_else(|| corner::unlocks_row(moves))
            .or_else(|| danger(SLIGHT_RISK))
            .or_else(|| largest_of(SMALL..largest.saturating_sub(1), tiles::merges_astray))
            .or_else(|| largest_of(large.clone(), tiles::misses_plan))
            .or_else(|| traps::wedges(moves))
            .or_else(|| largest_of(SMALL..LARGE, tiles::about))
            .or_else(|| largest_of(SMALL..largest + 1, tiles::delays_merge))
            .or_else(|| largest_of(1..largest.min(LARGE + 1), tiles::spends_merge))
            .or_else(|| {
                largest_of(
                    1..SMALL.min(largest.saturating_sub(1)),
                    tiles::merges_astray,
                )
            })
            .or_else(|| tiles::leaves_no_merge(moves))
            .or_else(|| danger::crowds(moves))
    }

    /// The same for a graded move. Only a mistake or a blunder has a reason.
    pub fn of_mistake(board: &Position, graded: &GradedMove, four_chance: f64) -> Option<Self> {
        let is_mistake = graded.grade >= Grade::Mistake;
        is_mistake.then(|| Self::find(board, graded.played, graded.best, four_chance))?
    }

    /// `sentence` may begin in lower case.
    fn new(kind: ReasonKind, mut sentence: String) -> Self {
        sentence[..1].make_ascii_uppercase();
        Self { kind, sentence }
    }
}

impl Comparison {
    /// The exponent of the largest tile before the move.
    fn largest(&self) -> u8 {
        self.board.exponents().iter().copied().max().unwrap_or(0)
    }

    /// The cells that hold `tile` before the move.
    fn cells_of(&self, tile: u8) -> impl Iterator<Item = usize> {
        places::cells_of(&self.board, tile)
    }

    /// The reason that the played move does what the best one does not.
    fn harm(&self, kind: ReasonKind, does: fmt::Arguments) -> Reason {
        let (played, best) = (self.played.direction, self.best.direction);
        Reason::new(kind, format!("{played} {does}; {best} does not."))
    }

    /// The reason that the best move would do what the played one does not.
    fn omission(&self, kind: ReasonKind, would: fmt::Arguments) -> Reason {
        let (played, best) = (self.played.direction, self.best.direction);
        Reason::new(kind, format!("{best} would {would}; {played} does not."))
    }

    /// The reason that one thing holds after the played move, and another after the best one.
    fn contrast(&self, kind: ReasonKind, bad: fmt::Arguments, good: fmt::Arguments) -> Reason {
        let (played, best) = (self.played.direction, self.best.direction);
        Reason::new(
            kind,
            format!("After {played}, {bad}; after {best}, {good}."),
        )
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.sentence)
    }
}

fn value(exponent: u8) -> u32 {
    1 << exponent
}
