//! Boards as people type and save them.

mod decoration;
mod hex;
mod layout;
mod split;
mod tile;

use std::str::FromStr;

use crate::{Board, Error, Position, Result};

const QUOTES: [char; 2] = ['"', '\''];

/// How to read typed boards. The default is what [`Position`]'s `FromStr` does.
///
/// ```
/// let mut notation = pilot2048_core::Notation::default();
/// notation.exponents = true;
/// let typed = notation.parse("[[11, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]")?;
/// assert_eq!(typed.board, "2k 2 _ _/_ _ _ _/_ _ _ _/_ _ _ 4".parse()?);
/// # Ok::<(), pilot2048_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Notation {
    /// Whether the numbers are exponents rather than tile values.
    pub exponents: bool,
}

/// A board that was read from text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TypedBoard {
    /// The likeliest reading.
    pub board: Position,
    /// What else the text may have meant, as a sentence for its author.
    pub doubt: Option<String>,
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Notation::default().parse(text).map(|typed| typed.board)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Position>()?.try_into()
    }
}

impl Notation {
    /// The one board in `text`, whose rows tell its size.
    ///
    /// # Errors
    /// With the cause, if it is not one whole board.
    pub fn parse(self, text: &str) -> Result<TypedBoard> {
        let is_padding = |c: char| c.is_whitespace() || c == ',' || QUOTES.contains(&c);
        hex::parse(text.trim_matches(is_padding), self)
            .unwrap_or_else(|| layout::parse(&decoration::plain(text), self))
    }

    /// The words of `text` that stand where a board has its cells, whether they are tiles or not.
    /// The edge of a box has none.
    pub fn cells(self, text: &str) -> Vec<String> {
        let plain = decoration::plain(text);
        let cells = split::rows(&plain).into_iter().flat_map(split::cells);
        cells.map(str::to_owned).collect()
    }

    /// The exponent that one cell stands for; `None` if it is neither a tile nor an empty cell.
    pub fn exponent(self, cell: &str) -> Option<u8> {
        tile::exponent(cell, self)
    }
}
