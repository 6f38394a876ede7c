//! The eight ways to turn or mirror a board, none of which changes the game.

use std::array;

use pilot2048_core::Board;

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
}
