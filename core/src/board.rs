use std::{array, fmt};

use serde::{Deserialize, Serialize};

use crate::{Error, Position, Result, Size};

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Toward the top row.
    Up,
    /// Toward the bottom row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// Every direction, in the order that `direction as usize` gives.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The cells of line `line`, from the edge that tiles slide toward.
    #[inline]
    fn line(self, line: usize) -> [usize; 4] {
        array::from_fn(|step| match self {
            Self::Up => 4 * step + line,
            Self::Down => 4 * (3 - step) + line,
            Self::Left => 4 * line + step,
            Self::Right => 4 * line + 3 - step,
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][*self as usize])
    }
}

/// A 4x4 board: sixteen cells, row by row from the top left, each an exponent of two; 0 is an empty cell.
///
/// It parses from text as people type it, and serialises as four rows of tile values.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[[u32; 4]; 4]", try_from = "[[u32; 4]; 4]")]
#[repr(transparent)]
pub struct Board([u8; 16]);

/// A move's result, before the new tile appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide<B = Board> {
    /// The board after sliding and merging.
    pub board: B,
    /// The sum of the tiles that merging made.
    pub score: u32,
}

impl Board {
    /// The exponent of the largest possible tile, 131072.
    pub const MAX_EXPONENT: u8 = 17;

    /// A board from its exponents.
    ///
    /// # Errors
    /// If a tile is above 131072, or the tiles add up to more than any game reaches.
    pub fn from_exponents(exponents: [u8; 16]) -> Result<Self> {
        Position::from_exponents(Size::STANDARD, &exponents)?.try_into()
    }

    /// A board that the caller derived by the rules from a valid one. Other exponents may give
    /// wrong results or panics, but never undefined behaviour.
    #[inline]
    pub const fn from_exponents_unchecked(exponents: [u8; 16]) -> Self {
        Self(exponents)
    }

    /// The exponents, row by row from the top left.
    #[inline]
    pub const fn exponents(&self) -> &[u8; 16] {
        &self.0
    }

    /// The tile values, 0 for an empty cell.
    pub fn rows(&self) -> [[u32; 4]; 4] {
        array::from_fn(|row| array::from_fn(|column| tile_value(self.0[4 * row + column])))
    }

    /// The largest tile's value.
    pub fn max_tile(&self) -> u32 {
        tile_value(self.0.into_iter().max().unwrap_or(0))
    }

    /// The sum of all tile values.
    pub fn tile_sum(&self) -> u32 {
        self.0.into_iter().map(tile_value).sum()
    }

    /// The score of making these tiles from 2s alone. A move's score is the rise in it.
    #[inline]
    pub fn score_from_twos(&self) -> u32 {
        let score = |&tile: &u8| u32::from(tile.saturating_sub(1)) << tile;
        self.0.iter().map(score).sum()
    }

    /// The indices of the empty cells.
    #[inline]
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let cells = self.0;
        (0..16).filter(move |&cell| cells[cell] == 0)
    }

    /// This board with a new 2 (exponent 1) or 4 (exponent 2) in the empty cell `cell`.
    ///
    /// # Panics
    /// If `cell` is 16 or more.
    #[inline]
    #[must_use]
    pub fn with_spawn(mut self, cell: usize, exponent: u8) -> Self {
        debug_assert!(self.0[cell] == 0 && matches!(exponent, 1 | 2));
        self.0[cell] = exponent;
        self
    }

    /// Slides and merges the tiles; `None` if that changes nothing, so the move is illegal.
    pub fn slide(&self, direction: Direction) -> Option<Slide> {
        let mut after = [0; 16];
        let mut score = 0;
        for line in 0..4 {
            let cells = direction.line(line);
            let mut placed = 0;
            let mut mergeable = 0;
            for tile in cells.map(|cell| self.0[cell]) {
                if tile == 0 {
                    continue;
                }
                if tile == mergeable {
                    after[cells[placed - 1]] = tile + 1;
                    score += tile_value(tile + 1);
                    mergeable = 0;
                } else {
                    after[cells[placed]] = tile;
                    placed += 1;
                    mergeable = tile;
                }
            }
        }
        (after != self.0).then_some(Slide {
            board: Self(after),
            score,
        })
    }

    /// Whether no move is legal.
    #[inline]
    pub fn is_lost(&self) -> bool {
        let cells = &self.0;
        if cells.contains(&0) {
            return *cells == [0; 16];
        }
        let merges_down = (0..12).any(|cell| cells[cell] == cells[cell + 4]);
        let merges_across = (0..15).any(|cell| cell % 4 != 3 && cells[cell] == cells[cell + 1]);
        !merges_down && !merges_across
    }
}

pub(crate) fn tile_value(exponent: u8) -> u32 {
    if exponent == 0 { 0 } else { 1 << exponent }
}

pub(crate) fn exponent_of(value: u32) -> Option<u8> {
    (0..=Position::MAX_EXPONENT).find(|&exponent| tile_value(exponent) == value)
}

pub(crate) fn not_a_tile(word: impl fmt::Display) -> Error {
    Error::failed(format!(
        "`{word}` is not a tile: use a power of two such as 2, 4 or 2048, or 0 for an empty cell"
    ))
}

impl From<Board> for [[u32; 4]; 4] {
    fn from(board: Board) -> Self {
        board.rows()
    }
}

impl TryFrom<[[u32; 4]; 4]> for Board {
    type Error = Error;

    fn try_from(rows: [[u32; 4]; 4]) -> Result<Self> {
        let mut exponents = [0; 16];
        for (exponent, &value) in exponents.iter_mut().zip(rows.as_flattened()) {
            *exponent = exponent_of(value).ok_or_else(|| not_a_tile(value))?;
        }
        Self::from_exponents(exponents)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Position::from(*self).fmt(f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
