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

const MAX_LINE_BYTES: usize = 4096;

/// A board, or why there is none.
pub struct ListedBoard {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The board, or what is wrong with it.
    pub board: Result<TypedBoard>,
}

/// Each board as soon as its last line ends, so that another program can converse through a pipe.
pub fn read(input: impl Read, notation: Notation) -> impl Iterator<Item = io::Result<ListedBoard>> {
    let mut lines = (1..).zip(lines::lines(input, MAX_LINE_BYTES)).fuse();
    let mut gatherer = Gatherer::new(notation);
    iter::from_fn(move || {
        loop {
            if let Some(entry) = gatherer.pop() {
                return Some(Ok(entry));
            }
            match lines.next() {
                Some((number, Ok(Some(line)))) => gatherer.push(number, &line),
                Some((number, Ok(None))) => {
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
