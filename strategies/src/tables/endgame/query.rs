//! Which of the basic tables suit the tiles in a board's top left corner.

use pilot2048_core::Board;

use crate::{
    cells,
    tables::{FIVE, Layout, SIX},
};

/// The exponent of the smallest goal that any table has.
const SMALLEST_GOAL: u8 = 5;
/// A 32 is worth keeping as the fifth wall; with less, the search does better.
const SMALLEST_WALL: u8 = 5;
/// Walls from this exponent up are too far from merging for their order to matter yet.
const DISTANT: u8 = 10;
/// On the way to this goal, its table makes each smaller tile just below the left wall.
const GOAL_BY_THE_LEFT: u8 = 10;

/// Asks for the table with these walls and the largest goal up to `goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub layout: Layout,
    pub goal: u8,
}

/// The queries for `board`, best first. With none, the search should merge or sort the walls.
#[inline]
pub fn queries(board: &Board) -> [Option<Query>; 2] {
    let [corner, top, top_end, _, left, middle, sixth, ..] = *board.exponents();
    let kinds =
        ([corner, top, top_end, left, middle].iter()).fold(0u32, |kinds, tile| kinds | 1 << tile);
    let fifth = kinds.trailing_zeros() as u8;
    // Equal walls are the search's to merge, unless a full second row keeps them apart.
    let are_kept_apart = top_end == left && sixth >= SMALLEST_GOAL;
    if fifth < SMALLEST_WALL || kinds.count_ones() + u32::from(are_kept_apart) != 5 {
        return [None; 2];
    }
    let query = |layout, goal| Some(Query { layout, goal });
    let is_in_order = corner > top.max(left) && top > top_end && top.min(left) > middle;
    if (is_in_order || fifth >= DISTANT) && sixth < fifth {
        return [query(FIVE, fifth), query(SIX, sixth)];
    }

    // The smallest wall is stranded where the goal cell cannot feed it. A table for six walls can
    // still make its twin, and the search takes over once that is on the board.
    let has_twin = cells::mask_from(board, fifth) & !SIX.walls != 0;
    let can_make_twin = (is_in_order || left == fifth || fifth >= DISTANT)
        && ![top_end, middle].contains(&sixth)
        && sixth >= SMALLEST_GOAL;
    let goal = match fifth {
        _ if left != fifth => fifth,
        ..=6 => fifth + 1,
        _ => GOAL_BY_THE_LEFT,
    };
    [
        query(SIX, goal).filter(|_| can_make_twin && !has_twin),
        None,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_corner_gets_its_tables() {
        let query = |layout, goal| Some(Query { layout, goal });
        for (rows, expected) in [
            (
                "8192 4096 2048 2/1024 512 128 2",
                [query(FIVE, 9), query(SIX, 7)],
            ),
            ("8192 4096 2048 2/1024 16 4 2", [None; 2]),
            ("8192 4096 512 2/4096 256 64 2", [None; 2]),
            ("8192 4096 1024 2/1024 256 2 0", [None; 2]),
            (
                "8192 4096 1024 2/1024 256 64 2",
                [query(FIVE, 8), query(SIX, 6)],
            ),
            ("8192 4096 2048 2/256 1024 64 2", [query(SIX, 10), None]),
            ("8192 4096 2048 256/256 1024 64 2", [None; 2]),
        ] {
            let board = format!("{rows}/2 0 0 0/0 0 0 0").parse().unwrap();
            assert_eq!(queries(&board), expected, "{rows}");
        }
    }
}
