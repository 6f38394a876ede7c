//! Boards as one character for each cell's exponent.

use super::{Notation, TypedBoard};
use crate::{Error, Position, Result, Size};

/// 2048verse goes on after `f`, with `g` and `h`.
const RADIX: u32 = 18;
/// Fewer characters than this are more likely a tile or a word than a board that lost some.
const FEWEST_CHARACTERS: usize = 8;
/// `f`, which 2048EndgameTablebase also writes for a wall.
const WALL: u8 = 15;
/// The rows and columns of 2048verse's smaller boards.
const SMALL_SIZES: [(usize, usize); 3] = [(2, 4), (3, 3), (3, 4)];

/// `None` if `text` is in some other notation.
pub fn parse(text: &str, notation: Notation) -> Option<Result<TypedBoard>> {
    let typed = |size, cells: &[u8], doubt: Option<&str>| {
        let doubt = doubt.map(str::to_owned);
        Position::from_exponents(size, cells).map(|board| TypedBoard { board, doubt })
    };
    if let Some(inner) = text.strip_prefix('[').and_then(|t| t.strip_suffix(']')) {
        return reversed(inner).map(|cells| typed(Size::STANDARD, &cells, None));
    }
    let text = end_of_link(text).unwrap_or(text);
    let number = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let digits = digits(number.unwrap_or(text), RADIX)?;
    let count = digits.len();
    let mut cells = [0; 16];
    match (number, count) {
        (_, 16) | (Some(_), 1..16) => cells[16 - count..].copy_from_slice(&digits),
        (None, ..FEWEST_CHARACTERS) => return None,
        _ => {
            const ADVICE: &str = "with 0x in front, leading zeros may be left out";
            let small = SMALL_SIZES.into_iter().find_map(|(rows, columns)| {
                let size = Size::new(rows, columns).ok()?;
                let doubt = format!(
                    "its {count} hex digits are read as a {size} board; a 4x4 board has 16, or \
                     {ADVICE}"
                );
                typed(size, &digits, Some(&doubt)).ok()
            });
            let refusal = format!("a board in hex has 16 digits, not {count}; {ADVICE}");
            return Some(small.ok_or_else(|| Error::failed(refusal)));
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
    Some(typed(Size::STANDARD, &cells, doubt))
}

/// What a link such as `example.com/p/HEX` or `https://example.com/?board=HEX` ends in.
fn end_of_link(text: &str) -> Option<&str> {
    let (host, path) = text.rsplit("://").next()?.split_once('/')?;
    let is_host = host.starts_with(char::is_alphabetic) && host.contains('.');
    let is_link = (is_host || text.contains("://")) && !text.contains(char::is_whitespace);
    (path.trim_end_matches('/').rsplit(['/', '=', '#']).next()).filter(|_| is_link)
}

/// As TDL2048 prints it: the top left cell last, and after a `|` each cell's fifth bit.
fn reversed(text: &str) -> Option<[u8; 16]> {
    let (low, high) = text.split_once('|').unwrap_or((text, "0000"));
    let low = <[u8; 16]>::try_from(digits(low, 16)?).ok()?;
    let high = <[u8; 4]>::try_from(digits(high, 16)?).ok()?;
    let fifth_bit = |cell: usize| high[3 - cell / 4] >> (cell % 4) & 1;
    Some(std::array::from_fn(|cell| {
        low[15 - cell] | fifth_bit(cell) << 4
    }))
}

fn digits(text: &str, radix: u32) -> Option<Vec<u8>> {
    (text.chars().map(|c| Some(c.to_digit(radix)? as u8))).collect()
}
