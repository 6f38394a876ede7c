//! The eight ways to turn or mirror a board, none of which changes the game.

use std::array;

use pilot2048_core::{Board, Direction};

/// Mirror left to right (bit 0), then top to bottom (bit 1), then swap rows and columns (bit 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The identity comes first.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    #[inline]
    pub fn board(self, board: &Board) -> Board {
        let mut rows: [u32; 4] = bytemuck::cast(*board.exponents());
        if self.0 & 1 != 0 {
            rows = rows.map(u32::swap_bytes);
        }
        if self.0 & 2 != 0 {
            rows.reverse();
        }
        let mut cells: [u8; 16] = bytemuck::cast(rows);
        if self.0 & 4 != 0 {
            cells = array::from_fn(|cell| cells[cell % 4 * 4 + cell / 4]);
        }
        Board::from_exponents_unchecked(cells)
    }

    /// Given something for each move on the turned board, the same for the original's moves.
    pub fn undo<T: Copy>(self, turned: [T; 4]) -> [T; 4] {
        Direction::ALL.map(|direction| {
            let is_horizontal = matches!(direction, Direction::Left | Direction::Right);
            let is_mirrored = self.0 & if is_horizontal { 1 } else { 2 } != 0;
            turned[direction as usize ^ usize::from(is_mirrored) ^ usize::from(self.0 >> 2 << 1)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_turn_with_the_board() {
        let board: Board = "2 2 0 8/0 4 16 8/32 4 0 0/0 64 0 2".parse().unwrap();
        let after = |board: Board| Direction::ALL.map(|way| board.slide(way).unwrap().board);
        for symmetry in Symmetry::ALL {
            let expected = after(board).map(|after| symmetry.board(&after));
            assert_eq!(symmetry.undo(after(symmetry.board(&board))), expected);
        }
        let images = Symmetry::ALL.map(|symmetry| symmetry.board(&board));
        assert_eq!(std::collections::HashSet::from(images).len(), 8);
    }
}
