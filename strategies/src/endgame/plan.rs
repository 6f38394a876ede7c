//! Which tables suit the tiles in a board's top left corner.

use pilot2048_core::Board;

use crate::tables::WALL_CELLS;

/// The exponent of the smallest goal that any table has.
const SMALLEST_GOAL: u8 = 5;
/// A 16 is worth keeping as the fifth wall; with less, the search does better.
const SMALLEST_WALL: u8 = 4;
/// Walls from this exponent up are too far from merging for their order to matter yet.
const DISTANT: u8 = 10;
/// Beyond this exponent, the next table is riskier than the search is beside a stranded tile.
const LARGEST_STRANDED: u8 = 8;

/// Asks for the table with this many walls and the largest goal up to `goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub walls: usize,
    pub goal: u8,
}

/// The plans for `board`, best first. With none, the search should merge or sort the walls.
#[inline]
pub fn plans(board: &Board) -> [Option<Plan>; 2] {
    let cells = board.exponents();
    let [corner, top, top_end, left, middle, sixth] = WALL_CELLS.map(|cell| cells[cell]);
    let kinds =
        ([corner, top, top_end, left, middle].iter()).fold(0u32, |kinds, tile| kinds | 1 << tile);
    let fifth = kinds.trailing_zeros() as u8;
    if fifth < SMALLEST_WALL || kinds.count_ones() != 5 {
        return [None; 2];
    }
    let plan = |walls, goal| Some(Plan { walls, goal });
    let is_in_order = corner > top.max(left) && top > top_end && top.min(left) > middle;
    if (is_in_order || fifth >= DISTANT) && sixth < fifth {
        return [plan(5, fifth.max(SMALLEST_GOAL)), plan(6, sixth)];
    }

    // The smallest wall is stranded where the goal cell cannot feed it. A table for six walls can
    // still make its twin, and the search takes over once that is on the board.
    let has_twin = (0..16).any(|cell| !WALL_CELLS.contains(&cell) && cells[cell] >= fifth);
    let can_make_twin = (is_in_order || left == fifth || fifth >= DISTANT)
        && ![top_end, middle].contains(&sixth)
        && sixth >= SMALLEST_GOAL
        && fifth > SMALLEST_GOAL
        && (sixth >= fifth || fifth <= LARGEST_STRANDED);
    // On the way to its goal, a table makes the tile of half its size just below the left wall.
    let goal = fifth + u8::from(left == fifth);
    [plan(6, goal).filter(|_| can_make_twin && !has_twin), None]
}
