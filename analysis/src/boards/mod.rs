//! The boards in a text, such as a list, a table, a log, a transcript or JSON.
//!
//! `gather` gives each line to the part that knows its shape: `lists` for brackets, `rows` for a
//! board with a line for each row, `header` and `columns` for tables, and `within` for boards among
//! other words. They all report to `found`.

mod columns;
mod found;
mod gather;
mod header;
mod lines;
mod lists;
mod rows;
mod within;

use std::io::{self, Read};

use pilot2048_core::{Error, Notation, Result, TypedBoard, decode_text};

use self::{gather::Gatherer, lines::Lines};
use crate::games;

/// A whole game in JSON may stand on one line.
const MAX_LINE_BYTES: usize = 64 << 20;
/// The text of one board is never longer.
const MAX_BOARD_BYTES: usize = 4096;
/// What people call a column or a field that holds a board.
const BOARD_NAMES: [&str; 5] = ["board", "position", "state", "grid", "hex"];
/// For someone whose file has no board.
pub(crate) const FORMS: &str = "a board is rows of tile values such as `2 0 0/0 4 0/0 0 2`, with \
                                lines, `/` or brackets for the rows, or 16 values or hex digits";

/// A board, or why there is none.
pub struct ListedBoard {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The board, or what is wrong with it.
    pub board: Result<TypedBoard>,
}

/// The boards in UTF-8 or UTF-16 text. Lines that hold none are counted in one warning at the end.
///
/// Before it waits for more input, it gives every board that is surely whole, so that another
/// program can converse through a pipe. Nothing useful follows an I/O error.
pub fn read(input: impl Read, notation: Notation) -> impl Iterator<Item = io::Result<ListedBoard>> {
    read_utf8(decode_text(input), notation)
}

/// As [`read`], for text that needs no decoding.
pub fn read_utf8(
    input: impl Read,
    notation: Notation,
) -> impl Iterator<Item = io::Result<ListedBoard>> {
    let mut reader = Reader::new(input, notation);
    reader.refuses_games = true;
    std::iter::from_fn(move || {
        let next = reader.next();
        if next.is_none() {
            return reader.gatherer.found.last_word().map(Ok);
        }
        next.map(|entry| entry.map(|entry| entry.listed))
    })
}

/// The one reader of `hint`'s lists and `review`'s games.
pub(crate) struct Reader<R> {
    lines: Lines<R>,
    gatherer: Gatherer,
    number: u64,
    has_ended: bool,
    refuses_games: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(utf8: R, notation: Notation) -> Self {
        Self {
            lines: Lines::new(utf8, MAX_LINE_BYTES),
            gatherer: Gatherer::new(notation),
            number: 0,
            has_ended: false,
            refuses_games: false,
        }
    }

    /// Takes the lines that the input has ready.
    fn advance(&mut self) -> io::Result<()> {
        self.has_ended = !self.lines.read_more()?;
        // Only a writer that has ended its line can be waiting for an answer.
        if self.lines.has_begun_one() {
            self.has_ended = !self.lines.read_more()?;
        }
        while let Some(line) = self.lines.pop() {
            self.number += 1;
            if self.number == 1 {
                self.check_start(&line)?;
            }
            if line.len() <= MAX_LINE_BYTES {
                self.gatherer.push(self.number, &lines::printed(&line));
            } else {
                let fault = format!("a line may have at most {} MiB", MAX_LINE_BYTES >> 20);
                self.gatherer.refuse(self.number, Error::failed(fault));
            }
        }
        if self.has_ended {
            self.gatherer.end();
        } else if !self.lines.has_begun_one() {
            self.gatherer.pause();
        }
        Ok(())
    }

    /// Fails if a file with this first line is no list of boards at all.
    fn check_start(&self, line: &[u8]) -> io::Result<()> {
        let fault = if line.contains(&0) || line.starts_with(b"%PDF") {
            "this is neither a picture nor text; save boards as UTF-8 text or CSV"
        } else if self.refuses_games && games::is_game(line) {
            games::USE_REVIEW
        } else {
            return Ok(());
        };
        Err(io::Error::other(fault))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<found::Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.gatherer.found.pop() {
                return Some(Ok(entry));
            }
            if self.has_ended {
                return None;
            }
            if let Err(error) = self.advance() {
                self.has_ended = true;
                return Some(Err(error));
            }
        }
    }
}

/// The one board in `text`. Where it is a board of exponents, the refusal says so.
pub fn parse(text: &str, notation: Notation) -> Result<TypedBoard> {
    (notation.parse(text)).map_err(|error| match as_exponents().parse(text) {
        Ok(_) => Error::failed(format!("{error}; if these are exponents, add --exponents")),
        Err(_) => error,
    })
}

pub(crate) fn as_exponents() -> Notation {
    let mut notation = Notation::default();
    notation.exponents = true;
    notation
}

/// Whether a text that is no board was surely meant as one, and so is an error and not prose.
fn resembles_board(text: &str, notation: Notation) -> bool {
    let cells = notation.cells(text);
    let good = cells.iter().filter(|cell| is_cell(cell, notation)).count();
    (4 * good >= 3 * cells.len() && has_tile(&cells, notation))
        || as_exponents().parse(text).is_ok()
}

fn is_cell(word: &str, notation: Notation) -> bool {
    notation.exponent(word).is_some()
}

/// Whether `word` is a cell or any other number.
fn is_numeric(word: &str) -> bool {
    is_cell(word, Notation::default()) || word.trim_matches(['"', '\'']).parse::<f64>().is_ok()
}

fn has_tile(cells: &[String], notation: Notation) -> bool {
    (cells.iter()).any(|cell| notation.exponent(cell).is_some_and(|exponent| exponent > 0))
}

fn names_board(name: &str) -> bool {
    let name = name.to_lowercase();
    BOARD_NAMES.iter().any(|word| name.contains(word))
}

/// Whether a list of this many cells tells a board's size.
fn is_flat_board(count: usize) -> bool {
    matches!(count, 9 | 16 | 25 | 36 | 49 | 64)
}

#[cfg(test)]
mod tests;
