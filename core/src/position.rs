use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Board, Direction, Error, Result, Size, Slide,
    board::{exponent_of, not_a_tile, tile_value},
    lanes,
    size::MAX_EXPONENT,
};

/// Calls one of the rules. It is compiled a second time for 4x4, where its loops then unroll.
macro_rules! with_constant_4x4 {
    ($rule:ident($cells:expr, $size:expr $(, $argument:expr)*)) => {
        match $size {
            Size::STANDARD => lanes::$rule($cells, Size::STANDARD $(, $argument)*),
            size => lanes::$rule($cells, size $(, $argument)*),
        }
    };
}

/// A board of any [`Size`]: its cells, row by row from the top left, each an exponent of two; 0 is
/// an empty cell. A [`Board`] is the 4x4 form that searchers and heuristics use for speed.
///
/// It parses from text as people type it, and serialises as rows of tile values. The default is the
/// empty 4x4 board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Vec<u32>>", try_from = "Vec<Vec<u32>>")]
pub struct Position {
    /// Those beyond the size are 0.
    cells: lanes::Cells,
    size: Size,
}

impl Position {
    /// The exponent of the largest tile on any size. Two such tiles do not merge.
    pub const MAX_EXPONENT: u8 = MAX_EXPONENT;

    /// A board with no tiles.
    pub const fn empty(size: Size) -> Self {
        Self {
            cells: [0; Size::MAX_CELLS],
            size,
        }
    }

    /// A board from its exponents.
    ///
    /// # Errors
    /// If their number does not suit `size`, or no game of that size reaches such tiles.
    pub fn from_exponents(size: Size, exponents: &[u8]) -> Result<Self> {
        if exponents.len() != size.cells() {
            return Err(Error::failed(format!(
                "a {size} board has {} cells, not {}",
                size.cells(),
                exponents.len()
            )));
        }
        let largest = tile_value(size.max_exponent());
        if exponents.iter().any(|&cell| cell > size.max_exponent()) {
            return Err(Error::failed(format!(
                "a tile is above {largest}, the largest on a {size} board"
            )));
        }
        let position = Self::from_exponents_unchecked(size, exponents);
        let (sum, limit) = (position.tile_sum(), 2 * largest);
        if sum >= limit {
            return Err(Error::failed(format!(
                "the tiles add up to {sum}; no game reaches {limit} on a {size} board"
            )));
        }
        Ok(position)
    }

    /// A board that the caller derived by the rules from a valid one. Other exponents may give
    /// wrong results or panics, but never undefined behaviour.
    #[inline]
    pub fn from_exponents_unchecked(size: Size, exponents: &[u8]) -> Self {
        let mut position = Self::empty(size);
        position.cells[..size.cells()].copy_from_slice(exponents);
        position
    }

    /// Its rows and columns.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Its 4x4 form; `None` for any other size.
    #[inline]
    pub fn board(&self) -> Option<Board> {
        let cells = self.cells.first_chunk();
        (cells.filter(|_| self.size == Size::STANDARD))
            .map(|&cells| Board::from_exponents_unchecked(cells))
    }

    /// The exponents, row by row from the top left.
    #[inline]
    pub fn exponents(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The tile values, 0 for an empty cell.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        let values = |row: &[u8]| row.iter().copied().map(tile_value).collect();
        let rows = self.exponents().chunks(self.size.columns());
        rows.map(values).collect()
    }

    /// The largest tile's value.
    pub fn max_tile(&self) -> u32 {
        tile_value(self.cells.into_iter().max().unwrap_or(0))
    }

    /// The sum of all tile values.
    pub fn tile_sum(&self) -> u32 {
        let values = self.exponents().iter().copied().map(tile_value);
        values.fold(0, u32::saturating_add)
    }

    /// The score of making these tiles from 2s alone. A move's score is the rise in it.
    pub fn score_from_twos(&self) -> u64 {
        let score = |&tile: &u8| u64::from(tile.saturating_sub(1)) << tile;
        self.exponents().iter().map(score).sum()
    }

    /// The indices of the empty cells.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let cells = self.cells;
        (0..self.size.cells()).filter(move |&cell| cells[cell] == 0)
    }

    /// This board with a new 2 (exponent 1) or 4 (exponent 2) in the empty cell `cell`.
    #[inline]
    #[must_use]
    pub fn with_spawn(mut self, cell: usize, exponent: u8) -> Self {
        debug_assert!(self.exponents()[cell] == 0 && matches!(exponent, 1 | 2));
        self.cells[cell] = exponent;
        self
    }

    /// Adds a tile in the empty cell that `choose` picks, by its index among so many.
    #[inline]
    pub(crate) fn spawn(&mut self, choose: impl FnOnce(u8) -> u8, exponent: u8) {
        with_constant_4x4!(spawn(&mut self.cells, self.size, choose, exponent));
    }

    /// Slides and merges the tiles; `None` if that changes nothing, so the move is illegal.
    #[inline]
    pub fn slide(&self, direction: Direction) -> Option<Slide<Self>> {
        let mut board = *self;
        let score = board.slide_in_place(direction)?;
        Some(Slide { board, score })
    }

    /// As [`slide`](Self::slide), but it changes this board and gives only the score.
    pub fn slide_in_place(&mut self, direction: Direction) -> Option<u32> {
        with_constant_4x4!(slide(&mut self.cells, self.size, direction))
    }

    /// Whether each of [`Direction::ALL`] is legal.
    #[inline]
    pub fn legal_moves(&self) -> [bool; 4] {
        with_constant_4x4!(legal_moves(&self.cells, self.size))
    }

    /// Whether no move is legal.
    pub fn is_lost(&self) -> bool {
        self.legal_moves() == [false; 4]
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::empty(Size::STANDARD)
    }
}

impl From<Board> for Position {
    #[inline]
    fn from(board: Board) -> Self {
        Self::from_exponents_unchecked(Size::STANDARD, board.exponents())
    }
}

impl TryFrom<Position> for Board {
    type Error = Error;

    #[inline]
    fn try_from(position: Position) -> Result<Self> {
        (position.board())
            .ok_or_else(|| Error::failed(format!("the board is {}, not 4x4", position.size)))
    }
}

impl From<Position> for Vec<Vec<u32>> {
    fn from(position: Position) -> Self {
        position.rows()
    }
}

impl TryFrom<Vec<Vec<u32>>> for Position {
    type Error = Error;

    fn try_from(rows: Vec<Vec<u32>>) -> Result<Self> {
        let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len))?;
        if rows.iter().any(|row| row.len() != size.columns()) {
            return Err(Error::failed("the rows of a board differ in length"));
        }
        let exponent = |&value: &u32| exponent_of(value).ok_or_else(|| not_a_tile(value));
        let exponents: Result<Vec<u8>> = rows.iter().flatten().map(exponent).collect();
        Self::from_exponents(size, &exponents?)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |row: &Vec<u32>| Vec::from_iter(row.iter().map(u32::to_string)).join(" ");
        f.write_str(&Vec::from_iter(self.rows().iter().map(text)).join("/"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
