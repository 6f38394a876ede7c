//! The moves that can have led from one board to another.

use crate::{Direction, Position};

/// A move with its new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The board before the move.
    pub from: Position,
    /// The move.
    pub direction: Direction,
    /// The board after the move and its new tile.
    pub board: Position,
    /// The score of its merges.
    pub score: u32,
}

/// The at most 30 results of one move, the likelier first.
pub(crate) fn steps(from: Position, direction: Direction) -> impl Iterator<Item = Step> {
    from.slide(direction).into_iter().flat_map(move |slide| {
        [1, 2].into_iter().flat_map(move |exponent| {
            slide.board.empty_cells().map(move |cell| Step {
                from,
                direction,
                board: slide.board.with_spawn(cell, exponent),
                score: slide.score,
            })
        })
    })
}

/// Every way to make `count` moves from `from` that begins with `keys`, and on which `is_possible`
/// accepts each board, given the number of moves that are still to come.
///
/// The work grows about a hundredfold with each move.
pub fn trace_moves(
    from: Position,
    count: usize,
    keys: &[Direction],
    is_possible: &impl Fn(&Position, usize) -> bool,
) -> Vec<Vec<Step>> {
    let Some(left) = count.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let (first, later) = keys.split_at_checked(1).unwrap_or((&Direction::ALL, &[]));
    let mut ways = Vec::new();
    for step in first.iter().flat_map(|&direction| steps(from, direction)) {
        if is_possible(&step.board, left) {
            let rests = trace_moves(step.board, left, later, is_possible);
            ways.extend(rests.iter().map(|rest| [&[step], &rest[..]].concat()));
        }
    }
    ways
}
