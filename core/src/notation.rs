//! Boards as people type and save them.

use std::{fmt::Display, str::FromStr};

use crate::{Board, Error, Result, board::exponent_of};

const ROW_BREAKS: [char; 4] = ['/', '|', '\n', '\r'];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
const QUOTES: [char; 2] = ['"', '\''];

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let values = match split_rows(text).as_slice() {
            [] => return Err(Error::failed("the board is blank")),
            [only] => single_line(only)?,
            rows @ [_, _, _, _] => four_rows(rows)?,
            rows if rows.len() == 16 => single_line(&rows.join(","))?,
            rows => {
                let count = rows.len();
                return Err(Error::failed(format!("a board has 4 rows, not {count}")));
            }
        };
        let mut exponents = [0; 16];
        exponents.copy_from_slice(&values);
        Self::from_exponents(exponents)
    }
}

fn split_rows(text: &str) -> Vec<&str> {
    let rows: Vec<&str> = if text.contains(BRACKETS) {
        innermost_groups(text)
    } else {
        vec![text]
    };
    let rows = rows.into_iter().flat_map(|row| row.split(ROW_BREAKS));
    // Three tabs are a spreadsheet's empty row; other white space is a blank line.
    rows.filter(|row| !row.trim().is_empty() || row.matches('\t').count() == 3)
        .collect()
}

/// The text between brackets, without the separators that stand between the groups.
fn innermost_groups(text: &str) -> Vec<&str> {
    let is_filler = |c: char| c.is_whitespace() || ",;".contains(c) || QUOTES.contains(&c);
    let mut groups = Vec::new();
    let mut just_opened = false;
    for piece in text.split_inclusive(BRACKETS) {
        let content = piece.trim_end_matches(BRACKETS);
        let enclosed = just_opened && piece.ends_with([']', ')', '}']);
        if enclosed || !content.chars().all(is_filler) {
            groups.push(content);
        }
        just_opened = piece.ends_with(['[', '(', '{']);
    }
    groups
}

fn four_rows(rows: &[&str]) -> Result<Vec<u8>> {
    let mut values = Vec::new();
    for (number, row) in (1..).zip(rows) {
        values.extend(tiles(row, 4).map_err(|error| error.at(format_args!("row {number}")))?);
    }
    Ok(values)
}

fn single_line(line: &str) -> Result<Vec<u8>> {
    let rows: Vec<&str> = line.trim().trim_end_matches(';').split(';').collect();
    if rows.len() == 4 {
        four_rows(&rows)
    } else {
        tiles(line, 16)
    }
}

/// Exactly `count` tiles. Where separators can be padding or empty fields, the count decides.
fn tiles(text: &str, count: usize) -> Result<Vec<u8>> {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty())
        .collect();
    let has_commas = text.contains([',', ';']);
    let separators: &[char] = if has_commas { &[',', ';'] } else { &['\t'] };
    let mut fields: Vec<&str> = text.split(separators).map(str::trim).collect();
    // A last separator may close the row instead of opening a field.
    fields.pop_if(|last| last.is_empty() && text.matches(separators).count() == count);
    // Tabs may be mere padding, but two commas enclose an empty cell.
    let has_empty_field = has_commas && fields[..fields.len() - 1].contains(&"");
    let goes_by_fields = has_empty_field || (words.len() != count && fields.len() == count);
    let chosen = if goes_by_fields { fields } else { words };
    let values = chosen.into_iter().map(tile).collect::<Result<Vec<u8>>>()?;
    match values.len() {
        found if found == count => Ok(values),
        found => Err(Error::failed(format!(
            "expected {count} values, found {found}"
        ))),
    }
}

fn tile(word: &str) -> Result<u8> {
    match word.trim_matches(QUOTES).trim() {
        "" | "." | "-" | "_" => Ok(0),
        // Spreadsheets and data frames save whole numbers as 2.0.
        digits => (digits.strip_suffix(".0").unwrap_or(digits).parse().ok())
            .and_then(exponent_of)
            .ok_or_else(|| not_a_tile(digits.chars().take(24).collect::<String>().escape_debug())),
    }
}

pub(crate) fn not_a_tile(word: impl Display) -> Error {
    Error::failed(format!(
        "`{word}` is not a tile: use a power of two from 2 to 131072, or 0 for an empty cell"
    ))
}
