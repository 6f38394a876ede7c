//! One cell, as a word.

use super::{Notation, QUOTES};
use crate::{
    Error, Position, Result,
    board::{exponent_of, not_a_tile},
};

const EMPTY_CELLS: [&str; 11] = [
    "", ".", "-", "_", "·", "–", "—", "null", "none", "nan", "na",
];
/// What stands between the thousands and the rest, from one country to the next.
const GROUP_MARKS: [char; 7] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
const QUOTED_CHARACTERS: usize = 24;

/// The exponent that `word` stands for.
pub fn parse(word: &str, notation: Notation) -> Result<u8> {
    let word = word.trim_matches(QUOTES).trim();
    if EMPTY_CELLS
        .iter()
        .any(|empty| word.eq_ignore_ascii_case(empty))
    {
        return Ok(0);
    }
    let quoted = || {
        String::from_iter(
            word.chars()
                .take(QUOTED_CHARACTERS)
                .flat_map(char::escape_debug),
        )
    };
    if notation.exponents {
        let exponent = whole_number(word).filter(|&number| number <= Position::MAX_EXPONENT.into());
        let refusal = || Error::failed(format!("`{}` is not an exponent from 0 to 17", quoted()));
        return exponent.map(|exponent| exponent as u8).ok_or_else(refusal);
    }
    let exponent = match word.strip_suffix(['k', 'K']) {
        Some(thousands) => whole_number(thousands).and_then(exponent_of_thousands),
        None => whole_number(word).and_then(exponent_of),
    };
    exponent.ok_or_else(|| not_a_tile(quoted()))
}

/// Spreadsheets and NumPy save whole numbers as `2.0`, `2.` or `2.000e+00`.
fn whole_number(word: &str) -> Option<u32> {
    let number: f64 = word.parse().ok()?;
    let is_whole = number.is_sign_positive() && f64::from(number as u32) == number;
    is_whole.then_some(number as u32)
}

/// 65536 is 64k to some players, and 65k or 66k to others.
fn exponent_of_thousands(thousands: u32) -> Option<u8> {
    (10..=Position::MAX_EXPONENT).find(|exponent| {
        let tile = 1u32 << exponent;
        [tile / 1024, tile / 1000, (tile + 500) / 1000].contains(&thousands)
    })
}

/// `text` with `1,024` and the like as one word. No tile's last three digits are a tile by
/// themselves, so this is never two cells.
pub fn ungrouped(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for (at, mark) in text.char_indices() {
        let is_in_tile = || {
            let thousands = text[..at].rsplit(|c: char| !c.is_ascii_digit()).next()?;
            let rest =
                (text[at + mark.len_utf8()..].split(|c: char| !c.is_alphanumeric())).next()?;
            let (thousands, rest): (u8, u16) = (
                thousands.parse().ok().filter(|&thousands| thousands > 0)?,
                rest.parse().ok().filter(|_| rest.len() == 3)?,
            );
            exponent_of(1000 * u32::from(thousands) + u32::from(rest))
        };
        if !GROUP_MARKS.contains(&mark) || is_in_tile().is_none() {
            joined.push(mark);
        }
    }
    joined
}
