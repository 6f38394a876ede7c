use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Direction, Error, Result};

/// The exponent of 2^30. A larger tile would take a billion moves, and sums would leave a `u32`.
pub(crate) const MAX_EXPONENT: u8 = 30;
/// The exponent of 2048.
const WINNING_EXPONENT: usize = 11;

/// How many rows and columns a board has. As text it is rows by columns, such as `3x4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The original game's 4x4.
    pub const STANDARD: Self = Self {
        rows: 4,
        columns: 4,
    };
    /// How many rows, and how many columns, a board may have.
    pub const SIDES: RangeInclusive<usize> = 2..=8;
    /// The cells of the largest board.
    pub const MAX_CELLS: usize = *Self::SIDES.end() * *Self::SIDES.end();

    /// # Errors
    /// If a side is not in [`Size::SIDES`].
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        if !Self::SIDES.contains(&rows) || !Self::SIDES.contains(&columns) {
            return Err(Error::failed(format!(
                "a board has 2 to 8 rows and 2 to 8 columns, so it cannot be {rows}x{columns}"
            )));
        }
        Ok(Self {
            rows: rows as u8,
            columns: columns as u8,
        })
    }

    /// Every size, from 2x2 to 8x8.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::SIDES.flat_map(|rows| Self::SIDES.flat_map(move |columns| Self::new(rows, columns)))
    }

    /// How many rows it has.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many columns it has.
    #[inline]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// How many cells it has.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// The exponent of the largest tile that a game of this size can make: 17 for 4x4.
    pub fn max_exponent(self) -> u8 {
        MAX_EXPONENT.min(self.rows * self.columns + 1)
    }

    /// The tile that counts as a win. It is 2048, or on a board of ten cells or fewer the largest
    /// tile that perfect play usually makes, such as 512 on 3x3.
    pub fn winning_tile(self) -> u32 {
        1 << self.cells().min(WINNING_EXPONENT)
    }

    /// For each line that a move slides, its cells from the edge that the tiles slide toward.
    #[inline]
    pub fn lines(
        self,
        direction: Direction,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let (rows, columns) = (self.rows as isize, self.columns as isize);
        let (count, across, first, length, along) = match direction {
            Direction::Up => (columns, 1, 0, rows, columns),
            Direction::Down => (columns, 1, (rows - 1) * columns, rows, -columns),
            Direction::Left => (rows, columns, 0, columns, 1),
            Direction::Right => (rows, columns, columns - 1, columns, -1),
        };
        (0..count).map(move |line| {
            (0..length).map(move |step| (first + line * across + step * along) as usize)
        })
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side: &str| side.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(rows, columns)| (side(rows), side(columns))) {
            Some((Some(rows), Some(columns))) => Self::new(rows, columns),
            _ => Err(Error::failed(format!(
                "`{text}` is not a size: write the rows and then the columns, such as 3x4"
            ))),
        }
    }
}

impl TryFrom<String> for Size {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl fmt::Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Size({self})")
    }
}
