//! Boards that are lost whatever happens.

use std::collections::HashSet;

use pilot2048_core::Board;

use crate::search::moves;

/// A move is lost for certain only if no line after it lasts this long. Doomed lines are short.
const LONGEST_DOOMED_LINE: u32 = 24;

/// Whether, with the best of luck, a board after a move leads to `target` or lets the game go on.
pub fn may_last(board: &Board, target: u32, four_chance: f64) -> bool {
    let mut search = Search {
        target,
        largest_new_tile: 1 + u8::from(four_chance > 0.0),
        doomed: HashSet::new(),
    };
    search.may_last(board, LONGEST_DOOMED_LINE)
}

struct Search {
    target: u32,
    largest_new_tile: u8,
    doomed: HashSet<Board>,
}

impl Search {
    fn may_last(&mut self, board: &Board, moves: u32) -> bool {
        if moves == 0 || board.max_tile() >= self.target {
            return true;
        }
        let mut spawned = (1..=self.largest_new_tile).flat_map(|tile| {
            board
                .empty_cells()
                .map(move |cell| board.with_spawn(cell, tile))
        });
        let lasts = !self.doomed.contains(board)
            && spawned.any(|next| {
                moves::legal(&next).any(|(_, slide)| self.may_last(&slide.board, moves - 1))
            });
        if !lasts {
            self.doomed.insert(*board);
        }
        lasts
    }
}
