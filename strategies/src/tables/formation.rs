//! What each table solves.
//!
//! The largest tiles stand still in the top left corner, as walls. A table gives the chance of
//! making one more tile beside them without moving any:
//!
//! ```text
//! five walls    six walls
//!  # # # .       # # # .
//!  # # G .       # # # G
//!  . . . .       . . G .
//!  . . . .       . . . .
//! ```

use std::path::{Path, PathBuf};

use pilot2048_core::Board;

use super::index::Packed;

/// The walls' cells; the sixth is the goal of the tables with five.
pub const WALL_CELLS: [usize; 6] = [0, 1, 2, 4, 5, 6];
/// Stand-ins for the walls: above every other tile, and unlike their neighbours.
const WALL_TILES: [u8; 6] = [15, 14, 15, 14, 15, 14];

/// The tables, in the order of the time that they take to build.
pub const FORMATIONS: &[Formation] = &[
    Formation::new(6, 5, 6),
    Formation::new(6, 6, 7),
    Formation::new(6, 7, 7),
    Formation::new(5, 5, 6),
    Formation::new(5, 6, 6),
    Formation::new(6, 10, 6),
    Formation::new(6, 8, 6).trimmed_to(50_000_000),
    Formation::new(6, 9, 6).trimmed_to(70_000_000),
];

/// One table's problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formation {
    pub walls: usize,
    /// The exponent of the tile to make.
    pub goal: u8,
    /// How untidy a position may be and still be in the table.
    pub untidiness: u32,
    /// Set for a table that is solved loosely, and then trimmed to at most this many entries.
    pub kept_entries: Option<usize>,
}

impl Formation {
    pub const fn new(walls: usize, goal: u8, untidiness: u32) -> Self {
        Self {
            walls,
            goal,
            untidiness,
            kept_entries: None,
        }
    }

    pub const fn trimmed_to(self, entries: usize) -> Self {
        Self {
            kept_entries: Some(entries),
            ..self
        }
    }

    pub fn name(self) -> String {
        format!("walls{}-{}", self.walls, 1u32 << self.goal)
    }

    pub fn wall_cells(self) -> &'static [usize] {
        &WALL_CELLS[..self.walls]
    }

    pub fn goal_cells(self) -> &'static [usize] {
        if self.walls == 5 { &[6] } else { &[7, 10] }
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        folder.join(self.name() + ".table")
    }

    /// `board` with stand-ins for its walls, if no other tile is above the goal.
    pub fn masked(self, board: &Board) -> Option<Board> {
        let mut cells = *board.exponents();
        self.wall_cells().iter().for_each(|&cell| cells[cell] = 0);
        let fits = cells.iter().all(|&tile| tile <= self.goal);
        for (&cell, tile) in self.wall_cells().iter().zip(WALL_TILES) {
            cells[cell] = tile;
        }
        fits.then_some(Board::from_exponents_unchecked(cells))
    }

    /// The masked board that has no other tile.
    pub fn bare_walls(self) -> Board {
        self.masked(&Board::default()).unwrap_or_default()
    }

    /// Whether the walls of a masked board are all in place.
    #[inline]
    pub fn stands(self, board: Packed) -> bool {
        let walls = (WALL_CELLS.iter().zip(WALL_TILES))
            .fold(0, |all, (cell, tile)| all | u64::from(tile) << (4 * cell));
        let mask = if self.walls == 5 {
            0x00ff_0fff
        } else {
            0x0fff_0fff
        };
        (board.0 ^ walls) & mask == 0
    }

    #[inline]
    pub fn is_reached(self, board: Packed) -> bool {
        (self.goal_cells().iter()).any(|&cell| board.tile(cell) == self.goal)
    }
}
