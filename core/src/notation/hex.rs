//! Boards as one character for each cell's exponent.

use super::{Exponents, Notation};
use crate::{Error, Result};

/// 2048verse goes on after `f`, with `g` and `h`.
const RADIX: u32 = 18;
/// Fewer characters than this are more likely a tile or a word than a board that lost some.
const FEWEST_CHARACTERS: usize = 8;
/// `f`, which 2048EndgameTablebase also writes for a wall.
const WALL: u8 = 15;

/// The board and any doubt about it; `None` if `text` is in some other notation.
pub fn parse(text: &str, notation: Notation) -> Option<Result<(Exponents, Option<String>)>> {
    if let Some(inner) = text.strip_prefix('[').and_then(|t| t.strip_suffix(']')) {
        return reversed(inner).map(|cells| Ok((cells, None)));
    }
    let number = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let digits = digits(number.unwrap_or(text), RADIX)?;
    let count = digits.len();
    let mut cells = [0; 16];
    match (number, count) {
        (_, 16) | (Some(_), 1..16) => cells[16 - count..].copy_from_slice(&digits),
        (None, ..FEWEST_CHARACTERS) => return None,
        _ => {
            return Some(Err(Error::failed(format!(
                "a board in hex has 16 digits, not {count}; with 0x in front, leading zeros may \
                 be left out"
            ))));
        }
    }
    let may_be_values = digits.iter().all(|digit| [0, 2, 4, 8].contains(digit));
    let doubt = if may_be_values && number.is_none() && !notation.exponents {
        Some("each digit is read as an exponent, so 2 is the tile 4; tile values need separators")
    } else if digits.iter().filter(|&&digit| digit == WALL).count() > 1 {
        Some("each f is read as a 32768 that can merge, not as a wall")
    } else {
        None
    };
    Some(Ok((cells, doubt.map(str::to_owned))))
}

/// As TDL2048 prints it: the top left cell last, and after a `|` each cell's fifth bit.
fn reversed(text: &str) -> Option<Exponents> {
    let (low, high) = text.split_once('|').unwrap_or((text, "0000"));
    let low = Exponents::try_from(digits(low, 16)?).ok()?;
    let high = <[u8; 4]>::try_from(digits(high, 16)?).ok()?;
    let fifth_bit = |cell: usize| high[3 - cell / 4] >> (cell % 4) & 1;
    Some(std::array::from_fn(|cell| {
        low[15 - cell] | fifth_bit(cell) << 4
    }))
}

fn digits(text: &str, radix: u32) -> Option<Vec<u8>> {
    (text.chars().map(|c| Some(c.to_digit(radix)? as u8))).collect()
}
