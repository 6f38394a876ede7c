//! The moves that can have led from one board to another.

use crate::{Direction, Position};

/// Three moves on 4x4, each with at most 120 results, stay below this.
const MOST_BOARDS: usize = 2_000_000;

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

/// The results of one move, the likelier first.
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
/// The work grows with each move, by eight times the number of empty cells. It finds no way if that
/// takes more boards than three moves on an open 4x4 board do. Two moves are traced on any size.
pub fn trace_moves(
    from: Position,
    count: usize,
    keys: &[Direction],
    is_possible: &impl Fn(&Position, usize) -> bool,
) -> Vec<Vec<Step>> {
    // Some of the ways would not do, since callers believe what all of them agree on.
    trace_within(&mut { MOST_BOARDS }, from, count, keys, is_possible).unwrap_or_default()
}

/// `None` once it has used up its `budget` of boards.
fn trace_within(
    budget: &mut usize,
    from: Position,
    count: usize,
    keys: &[Direction],
    is_possible: &impl Fn(&Position, usize) -> bool,
) -> Option<Vec<Vec<Step>>> {
    let Some(left) = count.checked_sub(1) else {
        return Some(vec![Vec::new()]);
    };
    let (first, later) = keys.split_at_checked(1).unwrap_or((&Direction::ALL, &[]));
    let mut ways = Vec::new();
    for step in first.iter().flat_map(|&direction| steps(from, direction)) {
        *budget = budget.checked_sub(1)?;
        if is_possible(&step.board, left) {
            let rests = trace_within(budget, step.board, left, later, is_possible)?;
            ways.extend(rests.iter().map(|rest| [&[step], &rest[..]].concat()));
        }
    }
    Some(ways)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::Size;

    /// The ways of `count` moves from a lone 8 to a first row of 8, 2 and 4, and the boards tried.
    fn trace(size: Size, count: usize) -> (usize, usize) {
        let mut cells = vec![0; size.cells()];
        cells[size.columns() + 1] = 3;
        let from = Position::from_exponents(size, &cells).unwrap();
        let tried = Cell::new(0);
        let is_possible = |board: &Position, left| {
            tried.set(tried.get() + 1);
            left > 0 || board.exponents().starts_with(&[3, 1, 2])
        };
        let ways = trace_moves(from, count, &[], &is_possible);
        (ways.len(), tried.get())
    }

    #[test]
    fn the_work_is_bounded_and_a_search_that_is_cut_short_gives_no_way() {
        let largest = Size::new(8, 8).unwrap();
        assert!(trace(Size::STANDARD, 3).0 > 0 && trace(largest, 2).0 > 0);
        assert_eq!(trace(largest, 3), (0, MOST_BOARDS));
    }
}
