//! Boards and rows that stand among other words in a line.

use pilot2048_core::{Notation, Result, Size, TypedBoard};

use super::{
    MAX_BOARD_BYTES, is_cell, is_flat_board, is_numeric, names_board, parse, resembles_board,
};

/// What stands between a board and its label, and never inside a board.
const LABEL_MARKS: [char; 9] = [':', '=', '#', '"', '`', '*', '<', '>', '→'];
const FIELD_MARKS: [char; 4] = [',', ';', '\t', '|'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// Fewer numbers than this stand together in any prose.
const SHORTEST_ROW: usize = 3;
/// As in `2 0/0 0`.
const SHORTEST_BOARD: usize = 7;

/// The boards in `line`, with those that are damaged.
pub fn boards(line: &str, notation: Notation) -> Vec<Result<TypedBoard>> {
    let line = without_arrows(line);
    let has_labels = line.contains([':', '=']);
    let (mut boards, mut label) = (Vec::new(), "");
    for piece in line.split(LABEL_MARKS) {
        if (SHORTEST_BOARD..=MAX_BOARD_BYTES).contains(&piece.len()) {
            let mut found = of_values(piece, notation);
            if found.is_empty() {
                let is_named = names_board(label) || names_board(piece);
                let words = piece.split(|c: char| c.is_whitespace() || ",;|()'".contains(c));
                let may_be_board =
                    |word: &&str| is_named || !has_labels || word.contains(['x', '/']);
                let in_hex = words
                    .filter(may_be_board)
                    .filter_map(|word| hex(word, is_named, notation));
                found.extend(in_hex.map(Ok));
            }
            boards.extend(found);
        }
        if !piece.trim().is_empty() {
            label = piece;
        }
    }
    boards
}

/// The dash of an arrow is no empty cell.
fn without_arrows(line: &str) -> String {
    line.replace("->", "→")
}

/// The boards of tile values in a text with no label: all of it, some of its fields, or its middle.
fn of_values(text: &str, notation: Notation) -> Vec<Result<TypedBoard>> {
    if let Some(Ok(typed)) = whole(text, notation) {
        return vec![Ok(typed)];
    }
    let fields = text.split(FIELD_MARKS);
    let in_fields = Vec::from_iter(fields.filter_map(|field| whole(field, notation)));
    if in_fields.iter().any(Result::is_ok) {
        return in_fields;
    }
    match around_slashes(text, notation) {
        // A bad tile in the first or last row would be missing from this error.
        Some(Err(_)) | None if notation.cells(text).iter().all(|cell| is_numeric(cell)) => {
            in_fields
        }
        middle => Vec::from_iter(middle),
    }
}

/// `text` as a board of tile values, if it has the shape of one.
fn whole(text: &str, notation: Notation) -> Option<Result<TypedBoard>> {
    // A slash at either end shows that a bad cell cut off a row.
    let trimmed = text.trim();
    if text.len() < SHORTEST_BOARD || trimmed.starts_with('/') || trimmed.ends_with('/') {
        return None;
    }
    let count = notation.cells(text).len();
    let has_shape = is_flat_board(count) || (count >= 4 && text.contains(['/', '|']));
    let board = has_shape.then(|| parse(text, notation))?;
    resembles_board(text, notation).then_some(board)
}

/// The cells from before the first `/` to after the last.
fn around_slashes(text: &str, notation: Notation) -> Option<Result<TypedBoard>> {
    let (first, last) = (text.find('/')?, text.rfind('/')?);
    let is_separator = |c: char| c.is_whitespace() || c == ',';
    let is_part = |word: &&str| is_cell(word.trim_matches(is_separator), notation);
    let before = text[..first].split_inclusive(is_separator).rev();
    let after = text[last + 1..].split_inclusive(is_separator);
    let start = first - before.take_while(is_part).map(str::len).sum::<usize>();
    let end = last + 1 + after.take_while(is_part).map(str::len).sum::<usize>();
    let board = text[start..end].trim_matches(is_separator);
    // A date has slashes too, but only one number between them.
    let found = whole(board, notation).filter(|_| board.contains(is_separator))?;
    // In `score 4    2 0/0 0`, a label's number looks like a tile, but stands apart from the board.
    let label = text[..start].split_whitespace().next_back();
    let is_labelled =
        label.is_some_and(|word| word.ends_with(char::is_alphabetic) && !names_board(word));
    let apart = (board.split_once("  ")).filter(|(number, _)| is_labelled && is_numeric(number));
    Some(found.or_else(
        |error| match apart.and_then(|(_, rest)| whole(rest, notation)) {
            Some(Ok(typed)) => Ok(typed),
            _ => Err(error),
        },
    ))
}

/// A link, or a word of 16 hex digits. Unless its line names a board, it may as well be an id.
fn hex(word: &str, is_named: bool, notation: Notation) -> Option<TypedBoard> {
    let word = word.trim_matches(['/', '.']);
    let digits = word.rsplit('/').next()?.trim_start_matches("0x");
    if digits.len() != Size::STANDARD.cells() {
        return None;
    }
    let mut typed = notation.parse(word).ok()?;
    if !is_named && !word.contains('/') {
        typed.doubt = Some(format!(
            "`{word}` is read as a board in hex, but may be an id"
        ));
    }
    Some(typed)
}

/// The number of cells in `line`, if it is one row of a board with a slip in one of them.
pub fn row_with_slip(line: &str, notation: Notation) -> Option<usize> {
    let cells = notation.cells(line);
    let fields = Vec::from_iter(line.split([',', ';', '\t']).map(str::to_owned));
    let has_one_slip = |cells: &Vec<String>| {
        let mut slips = cells.iter().filter(|cell| !is_cell(cell, notation));
        let is_short = |slip: &String| slip.split_whitespace().count() <= 2;
        is_row_length(cells.len()) && slips.next().is_some_and(is_short) && slips.next().is_none()
    };
    let cells = [fields, cells].into_iter().find(has_one_slip)?;
    // A label, a slash between cells or a long word points to a whole board among other fields.
    let has_rows = line.contains('/') && !cells.iter().any(|cell| cell.matches('/').count() == 1);
    let has_hex = cells
        .iter()
        .any(|cell| cell.len() >= Size::STANDARD.cells());
    (!line.contains([':', '>', '=']) && !has_rows && !has_hex).then_some(cells.len())
}

fn is_row_length(count: usize) -> bool {
    count >= SHORTEST_ROW && Size::SIDES.contains(&count)
}

/// What may be one row of a board in `line`, with its number of cells.
pub fn row(line: &str, notation: Notation) -> Option<(String, usize)> {
    let is_good = |cell: &String| is_cell(cell, notation);
    if let (Some(first), Some((last, bar))) = (line.find(BARS), line.rmatch_indices(BARS).next()) {
        let boxed = &line[first..last + bar.len()];
        let cells = notation.cells(boxed);
        if is_row_length(cells.len()) && cells.iter().all(is_good) {
            return Some((cells.join(" "), cells.len()));
        }
    }
    let is_mark = |c: char| LABEL_MARKS.contains(&c) || "[]()".contains(c);
    let apart = without_arrows(line).replace(is_mark, " : ");
    let cells = notation.cells(&apart.replace([',', '\t'], " "));
    let longest = cells
        .split(|cell| !is_good(cell))
        .max_by_key(|run| run.len())?;
    is_row_length(longest.len()).then(|| (longest.join(" "), longest.len()))
}

/// Whether `words` number some rows or columns, from 0 or from 1.
pub fn count_up<'a>(words: impl ExactSizeIterator<Item = &'a str> + Clone) -> bool {
    let is_from = |first: usize| {
        (first..)
            .zip(words.clone())
            .all(|(at, word)| word.parse() == Ok(at))
    };
    words.len() >= SHORTEST_ROW && (is_from(0) || is_from(1))
}
