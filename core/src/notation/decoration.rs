//! What programs print around a board's numbers.

use super::{split, tile};
use crate::Size;

pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// `text` as nothing but cells, separators and brackets.
pub fn plain(text: &str) -> String {
    let text = without_cell_brackets(&without_calls(&tile::ungrouped(text)));
    let lines = Vec::from_iter(text.split(['\n', '\r']).filter(|line| !is_rule(line)));
    let written = || lines.iter().filter(|line| !line.trim().is_empty());
    let sides = [0, 1].map(|side| written().all(|line| sides(line)[side]));
    let unboxed = |&line: &&str| unboxed(line, sides).unwrap_or_else(|| line.to_owned());
    Vec::from_iter(lines.iter().map(unboxed)).join("\n")
}

/// Whether `line` is the top, the bottom or a divider of a box.
fn is_rule(line: &str) -> bool {
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let has_stroke = ["---", "===", "+-", "─", "━", "═"]
        .iter()
        .any(|stroke| line.contains(stroke));
    has_stroke
        && line
            .chars()
            .all(|c| "-=+|: \t".contains(c) || is_drawing(c))
}

/// What stands before, between and after the bars of `line`.
fn pieces(line: &str) -> Vec<&str> {
    let mut pieces = Vec::from_iter(line.split(BARS));
    // Each cell may have bars of its own, as in `| 2|| 4|`.
    let is_doubled =
        (pieces.iter().enumerate()).all(|(at, piece)| piece.is_empty() == (at % 2 == 0));
    if is_doubled && pieces.len() > 5 && line.contains(' ') {
        pieces.retain(|piece| !piece.is_empty());
        pieces = [&[""], &pieces[..], &[""]].concat();
    }
    pieces
}

/// Whether the first bar of `line`, and the last, may be a box's side and not next to a blank cell.
fn sides(line: &str) -> [bool; 2] {
    let is_blank = |piece: &str| piece.trim().is_empty();
    match pieces(line)[..] {
        [first, _, _, last] => [first.is_empty() && is_blank(last); 2],
        [first, second, .., last] => {
            let is_indent = first.is_empty() || first.len() != second.len();
            [is_blank(first) && is_indent, is_blank(last)]
        }
        _ => [false; 2],
    }
}

/// The cells of a line that has bars between them, with spaces instead.
fn unboxed(line: &str, [has_left, has_right]: [bool; 2]) -> Option<String> {
    // macroxue's program marks the new tile as `> 2 <`.
    let is_padding = |c: char| c.is_whitespace() || c == '>' || c == '<';
    let pieces = Vec::from_iter(
        pieces(line)
            .into_iter()
            .map(|cell| cell.trim_matches(is_padding)),
    );
    let cells = match &pieces[..] {
        ["", cells @ .., ""] if cells.len() == Size::STANDARD.columns() => cells,
        cells => cells.get(has_left.into()..cells.len() - usize::from(has_right))?,
    };
    // Otherwise the bars divide the rows of a whole board.
    let are_cells = Size::SIDES.contains(&cells.len())
        && !cells.iter().any(|cell| cell.contains(split::is_separator));
    are_cells.then(|| Vec::from_iter(cells.iter().map(|cell| or_zero(cell))).join(" "))
}

/// `text` without brackets that hold a single cell, as in `[ 2][  ]` or `(2)`.
fn without_cell_brackets(text: &str) -> String {
    let mut bare = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(['[', '(']) {
        let end = after.find(split::BRACKETS).unwrap_or(after.len());
        let cell = after[..end].trim_matches(' ');
        let is_closed = after[end..].starts_with([']', ')']);
        if is_closed && !cell.contains(|c| split::is_separator(c) || split::is_row_mark(c)) {
            bare.extend([before, " ", or_zero(cell), " "]);
            rest = &after[end + 1..];
        } else {
            bare.push_str(&rest[..=before.len()]);
            rest = after;
        }
    }
    bare + rest
}

fn or_zero(cell: &str) -> &str {
    if cell.is_empty() { "0" } else { cell }
}

/// `text` without the names that Python prints, as in `array(…, dtype=int32)` or `np.int64(2)`.
fn without_calls(text: &str) -> String {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let mut bare = String::with_capacity(text.len());
    let mut pieces = text.split_inclusive(['(', ')', '=']);
    while let Some(piece) = pieces.next() {
        let start = piece.strip_suffix(['(', '=']).unwrap_or(piece);
        let before_name = start.trim_end_matches(is_in_name);
        let has_name = start[before_name.len()..].starts_with(|c: char| c.is_ascii_alphabetic());
        if has_name && piece.ends_with('(') {
            bare.extend([before_name, "("]);
        } else if has_name && piece.ends_with('=') && before_name.trim_end().ends_with(',') {
            // Keyword arguments run to the end of the call.
            bare.extend([before_name, ")"]);
            pieces.find(|piece| piece.ends_with(')'));
        } else {
            bare.push_str(piece);
        }
    }
    bare
}
