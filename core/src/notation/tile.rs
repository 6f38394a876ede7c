//! One cell, as a word.

use super::{Notation, QUOTES};
use crate::{
    Error, Position, Result,
    board::{exponent_of, not_a_tile},
};

const EMPTY_WORDS: [&str; 7] = ["0", "null", "none", "nan", "na", "nil", "undefined"];
/// An empty cell is one of these, or several to fill a column.
const EMPTY_MARKS: [char; 6] = ['.', '-', '_', '·', '–', '—'];
/// What stands between the thousands and the rest, from one country to the next.
const GROUP_MARKS: [char; 7] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'];
const QUOTED_CHARACTERS: usize = 24;

/// The exponent that `word` stands for, or why it is no cell.
pub fn parse(word: &str, notation: Notation) -> Result<u8> {
    exponent(word, notation).ok_or_else(|| {
        let start = unquoted(word).chars().take(QUOTED_CHARACTERS);
        let quoted = String::from_iter(start.flat_map(char::escape_debug));
        match notation.exponents {
            true => Error::failed(format!(
                "`{quoted}` is not an exponent from 0 to {}",
                Position::MAX_EXPONENT
            )),
            false => not_a_tile(quoted),
        }
    })
}

pub fn exponent(word: &str, notation: Notation) -> Option<u8> {
    let word = unquoted(word);
    if is_empty_cell(word) {
        return Some(0);
    }
    if notation.exponents {
        let exponent = u8::try_from(whole_number(word)?).ok();
        return exponent.filter(|&exponent| exponent <= Position::MAX_EXPONENT);
    }
    match word.strip_suffix(['k', 'K']) {
        Some(thousands) => exponent_of_thousands(whole_number(thousands)?),
        None => exponent_of(whole_number(word)?),
    }
}

pub fn is_empty_cell(word: &str) -> bool {
    let word = unquoted(word);
    word.chars().all(|c| EMPTY_MARKS.contains(&c))
        || (EMPTY_WORDS.iter()).any(|empty| word.eq_ignore_ascii_case(empty))
}

/// Stars make a tile bold in Markdown, or mark the new one.
fn unquoted(word: &str) -> &str {
    let word = word.trim_matches(QUOTES).trim();
    let bare = word.trim_matches('*');
    if bare.is_empty() { word } else { bare }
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
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        joined.push_str(&rest[..start]);
        rest = &rest[start..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (number, after) = rest.split_at(grouped_tile(rest, digits).unwrap_or(digits));
        joined.extend(number.chars().filter(char::is_ascii_digit));
        rest = after;
    }
    joined + rest
}

/// The length of the tile that `text` begins with, if marks divide it after its first `digits`.
fn grouped_tile(text: &str, digits: usize) -> Option<usize> {
    let mut value: u32 = text[..digits].parse().ok().filter(|&value| value > 0)?;
    let mut rest = &text[digits..];
    loop {
        let group = rest.strip_prefix(GROUP_MARKS)?;
        rest = group.trim_start_matches(char::is_alphanumeric);
        let group = Some(&group[..group.len() - rest.len()]).filter(|group| group.len() == 3)?;
        value = value.checked_mul(1000)?.checked_add(group.parse().ok()?)?;
        if exponent_of(value).is_some() {
            return Some(text.len() - rest.len());
        }
    }
}
