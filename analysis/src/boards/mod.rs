//! The boards in a text: one a line, four lines each, or the rows of a table.

mod gather;
mod header;
mod lines;

use std::{
    io::{self, Read},
    iter,
};

use pilot2048_core::{Error, Notation, Result, TypedBoard};

use self::gather::Gatherer;
use crate::games;

const MAX_LINE_BYTES: usize = 4096;

/// A board, or why there is none.
pub struct ListedBoard {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The board, or what is wrong with it.
    pub board: Result<TypedBoard>,
}

/// Each board as soon as its last line ends, so that another program can converse through a pipe.
/// Nothing useful follows an I/O error.
pub fn read(input: impl Read, notation: Notation) -> impl Iterator<Item = io::Result<ListedBoard>> {
    let mut lines = (1..).zip(lines::lines(input, MAX_LINE_BYTES)).fuse();
    let mut gatherer = Gatherer::new(notation);
    iter::from_fn(move || {
        loop {
            if let Some(entry) = gatherer.pop() {
                return Some(Ok(entry));
            }
            match lines.next() {
                Some((1, Ok(line))) if let Some(fault) = not_boards(&line) => {
                    return Some(Err(io::Error::other(fault)));
                }
                Some((number, Ok(line))) if line.len() <= MAX_LINE_BYTES => {
                    gatherer.push(number, &String::from_utf8_lossy(&line));
                }
                Some((number, Ok(_))) => {
                    let fault = format!("a line may have at most {MAX_LINE_BYTES} bytes");
                    gatherer.refuse(number, Error::failed(fault));
                }
                Some((_, Err(error))) => return Some(Err(error)),
                None => {
                    gatherer.close();
                    return gatherer.pop().map(Ok);
                }
            }
        }
    })
}

/// Why a file with this first line is no list of boards at all.
fn not_boards(line: &[u8]) -> Option<&'static str> {
    if line.contains(&0) || line.starts_with(b"%PDF") {
        return Some("this is neither a picture nor text; save boards as UTF-8 text or CSV");
    }
    games::is_game(String::from_utf8_lossy(line).as_bytes()).then_some(games::USE_REVIEW)
}

/// The one board in `text`. Where it is a board of exponents, the refusal says so.
pub fn parse(text: &str, notation: Notation) -> Result<TypedBoard> {
    notation.parse(text).map_err(|error| {
        let mut as_exponents = notation;
        as_exponents.exponents = true;
        match as_exponents.parse(text) {
            Ok(_) => Error::failed(format!("{error}; if these are exponents, add --exponents")),
            Err(_) => error,
        }
    })
}

#[cfg(test)]
mod tests;
