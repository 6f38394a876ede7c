//! Divides plain text into rows, and rows into cells.

use super::{QUOTES, decoration::BARS, tile};
use crate::Size;

pub const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
/// How a spreadsheet's `n/a`, `#N/A` and `#DIV/0!` begin. Their slash divides no rows.
const ERROR_VALUES: [&str; 4] = ["n", "N", "#N", "#DIV"];

/// Whether `c` divides rows within a line.
pub fn is_row_mark(c: char) -> bool {
    c == '/' || BARS.contains(&c)
}

pub fn rows(text: &str) -> Vec<&str> {
    let groups = match text.contains(BRACKETS) {
        true => innermost_groups(text),
        false => vec![text],
    };
    // Where brackets mark the rows, a printer may give each cell a line.
    let has_row_lines = groups.len() == 1;
    let mut rows = Vec::from_iter(
        groups
            .iter()
            .flat_map(|group| divided(group, has_row_lines)),
    );
    // A spreadsheet's empty row has as many tabs as the others; other white space is a blank line.
    let tabs = |row: &str| row.matches('\t').count();
    let row_tabs = (rows.iter().find(|row| !row.trim().is_empty()))
        .map(|row| tabs(row))
        .filter(|&count| count > 0 && !text.contains(BRACKETS));
    let is_empty_row =
        |row: &str| tabs(row) == Size::STANDARD.columns() - 1 || Some(tabs(row)) == row_tabs;
    rows.retain(|row| !row.trim().is_empty() || is_empty_row(row));
    rows
}

/// `text` divided at its row marks, and perhaps at its line breaks.
fn divided(text: &str, at_lines: bool) -> Vec<&str> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for (at, mark) in text.match_indices(|c| is_row_mark(c) || (at_lines && c == '\n')) {
        let word = text[start..at].rsplit(is_separator).next().unwrap_or("");
        if mark != "/" || !ERROR_VALUES.contains(&word) {
            rows.push(&text[start..at]);
            start = at + mark.len();
        }
    }
    rows.push(&text[start..]);
    rows
}

/// The text between brackets, without the separators that stand between the groups.
fn innermost_groups(text: &str) -> Vec<&str> {
    let is_filler = |c: char| is_separator(c) || QUOTES.contains(&c);
    let mut groups = Vec::new();
    let mut just_opened = false;
    for piece in text.split_inclusive(BRACKETS) {
        let content = piece.trim_end_matches(BRACKETS);
        let enclosed = just_opened && piece.ends_with([']', ')', '}']);
        if enclosed || !content.chars().all(is_filler) {
            // A comma before a line break closes a cell, and opens none.
            let closed = content.trim_end_matches([' ', '\t']).strip_suffix(",\n");
            groups.push(closed.unwrap_or(content));
        }
        just_opened = piece.ends_with(['[', '(', '{']);
    }
    groups
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

pub fn words(text: &str) -> Vec<&str> {
    let words = text.split(is_separator);
    words.filter(|word| !word.is_empty()).collect()
}

/// Whether `text` has a word for an empty cell, which makes it unlikely that a blank is one too.
pub fn spells_empty_cells(text: &str) -> bool {
    words(text).into_iter().any(tile::is_empty_cell)
}

/// The cells of a row whose length is not known.
pub fn cells(text: &str) -> Vec<&str> {
    let standard = fitted_cells(text, Size::STANDARD.columns());
    if standard.len() == Size::STANDARD.columns() || text.contains([',', ';']) {
        return standard;
    }
    let fields = Vec::from_iter(text.split('\t').map(str::trim));
    let are_cells = fields.iter().all(|field| words(field).len() <= 1);
    match are_cells && !spells_empty_cells(text) {
        true => fields,
        false => standard,
    }
}

/// The cells of a row. Where separators can be padding or empty fields, the wanted `count` decides.
pub fn fitted_cells(text: &str, count: usize) -> Vec<&str> {
    let words = words(text);
    let has_commas = text.contains([',', ';']);
    let separators: &[char] = if has_commas { &[',', ';'] } else { &['\t'] };
    let mut fields: Vec<&str> = text.split(separators).map(str::trim).collect();
    // A last separator may close the row instead of opening a field.
    fields.pop_if(|last| last.is_empty() && text.matches(separators).count() == count);
    // Tabs may be mere padding, but two commas enclose an empty cell.
    let has_empty_field = has_commas && fields[..fields.len() - 1].contains(&"");
    let goes_by_fields = has_empty_field || (words.len() != count && fields.len() == count);
    if goes_by_fields { fields } else { words }
}
