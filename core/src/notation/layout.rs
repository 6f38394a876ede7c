//! Tells a board's size from how its numbers are laid out.

use super::{
    Notation, TypedBoard,
    split::{self, BRACKETS},
    tile,
};
use crate::{Error, Position, Result, Size};

const STANDARD_SIDE: usize = Size::STANDARD.columns();
const STANDARD_CELLS: usize = Size::STANDARD.cells();
/// The sides of the boards that a flat list can be, the likeliest first. Four values are more
/// likely one row than a 2x2 board.
const FLAT_SIDES: [usize; 6] = [4, 3, 5, 6, 7, 8];

/// The board in a text of nothing but cells, separators and brackets.
pub fn parse(text: &str, notation: Notation) -> Result<TypedBoard> {
    let rows = split::rows(text);
    let has_brackets = text.contains(BRACKETS);
    let has_row_marks = text.contains(split::is_row_mark);
    // A printer broke a long list over several lines.
    let is_wrapped = text.matches('[').count() == 1 && text.contains(']') && !has_row_marks;
    let as_list = |separator| {
        let words = rows.iter().map(|row| row.trim().trim_end_matches(','));
        flat(&Vec::from_iter(words).join(separator), notation)
    };
    let as_rows = || grid(&rows, notation);
    match rows[..] {
        [] => Err(Error::failed("the board is blank")),
        [line] => {
            let mut typed = single_line(line, notation)?;
            if !has_brackets {
                typed.doubt = typed.doubt.or_else(|| id_column(line, notation));
            }
            Ok(typed)
        }
        [_, _, _, _] if is_wrapped => as_rows().or_else(|error| as_list(" ").or(Err(error))),
        _ if is_wrapped => as_list(" ").or_else(|error| as_rows().or(Err(error))),
        _ if rows.iter().all(|row| split::words(row).len() <= 1)
            && rows.len() > *Size::SIDES.end() =>
        {
            as_list(",")
        }
        _ => {
            let mut typed = as_rows()?;
            if !has_brackets && !has_row_marks {
                typed.doubt = typed.doubt.or(stacked_boards(typed.board.size()));
            }
            Ok(typed)
        }
    }
}

fn single_line(line: &str, notation: Notation) -> Result<TypedBoard> {
    let rows: Vec<&str> = line.trim().trim_end_matches(';').split(';').collect();
    let is_flat = rows.len() == 1
        || rows.iter().all(|row| split::cells(row).len() <= 1)
        || (rows.len() != STANDARD_SIDE
            && split::fitted_cells(line, STANDARD_CELLS).len() == STANDARD_CELLS);
    match is_flat {
        true => flat(line, notation),
        false => grid(&rows, notation),
    }
}

/// A square board with nothing between its rows, or a dash.
fn flat(text: &str, notation: Notation) -> Result<TypedBoard> {
    let cells = split::cells(text);
    let is_dash = |cell: &&str| cell.starts_with(['-', '–', '—']) && tile::is_empty_cell(cell);
    if cells.iter().all(is_dash) {
        return Err(Error::failed("a row of dashes is a rule, not a board"));
    }
    for side in FLAT_SIDES {
        let (size, count) = (Size::new(side, side)?, side * side);
        let fitted = split::fitted_cells(text, count);
        // Nine words may be the tiles of a larger board whose empty cells are blank.
        if fitted.len() == count && (side == STANDARD_SIDE || cells.len() <= count + 1) {
            return board(size, &exponents(&fitted, count, notation)?, None);
        }
        let dashed = Vec::from_iter(cells.split(is_dash));
        if dashed.len() == side && dashed.iter().all(|row| row.len() == side) {
            return board(size, &exponents(&dashed.concat(), count, notation)?, None);
        }
    }
    let count = cells.len();
    if count < STANDARD_CELLS {
        exponents(&cells, count, notation)?;
    }
    let sizes = Size::all().filter(|size| size.cells() == count);
    let sizes = Vec::from_iter(sizes.map(|size| size.to_string())).join(" or ");
    let advice = match sizes.is_empty() {
        true => String::new(),
        false => format!("; for a {sizes} board, put / between the rows"),
    };
    Err(Error::failed(format!(
        "expected {STANDARD_CELLS} values, found {count}{advice}"
    )))
}

fn grid(rows: &[&str], notation: Notation) -> Result<TypedBoard> {
    let (columns, doubt) = width(rows);
    let size = Size::new(rows.len(), columns)?;
    let mut cells = Vec::with_capacity(size.cells());
    for (number, row) in (1..).zip(rows) {
        let row = exponents(&split::fitted_cells(row, columns), columns, notation);
        cells.extend(row.map_err(|error| error.at(format_args!("row {number}")))?);
    }
    board(size, &cells, doubt)
}

/// How many cells the rows have, or most of them if they differ, and any doubt about that.
fn width(rows: &[&str]) -> (usize, Option<String>) {
    let fitting = |&width: &usize| {
        let fits = |row: &&&str| split::fitted_cells(row, width).len() == width;
        rows.iter().filter(fits).count()
    };
    let widths = Vec::from_iter(Size::SIDES.filter(|width| fitting(width) == rows.len()));
    let has_empty_words = rows.iter().any(|row| split::spells_empty_cells(row));
    let is_square = widths.contains(&rows.len());
    match widths[..] {
        [] => {
            let lengths = rows.iter().map(|row| split::cells(row).len());
            let usual = lengths.max_by_key(|width| (fitting(width), *width == rows.len()));
            (usual.unwrap_or(0), None)
        }
        [only] => (only, None),
        [narrow, ..] if has_empty_words && (narrow == rows.len() || !is_square) => (narrow, None),
        [STANDARD_SIDE, ..] if rows.len() == STANDARD_SIDE => (STANDARD_SIDE, None),
        [narrow, .., wide] => {
            let width = if is_square { rows.len() } else { wide };
            let doubt = format!(
                "its rows may have {narrow} cells or {wide}, and are read as {width}; write 0 in \
                 the empty cells"
            );
            (width, Some(doubt))
        }
    }
}

/// Lines alone do not tell one oblong board from several smaller ones.
fn stacked_boards(size: Size) -> Option<String> {
    let (rows, side) = (size.rows(), size.columns());
    let advice = if rows > side && (side == STANDARD_SIDE || rows.is_multiple_of(side)) {
        format!("if they are {side}x{side} boards, put a blank line after each")
    } else if rows != side && side > STANDARD_SIDE && side.is_multiple_of(2) {
        "if each is a board, put / between its rows".to_owned()
    } else {
        return None;
    };
    Some(format!(
        "its {rows} lines are read as one {size} board; {advice}"
    ))
}

/// A row of a table that ends in an empty field may as well begin with a column of ids.
fn id_column(line: &str, notation: Notation) -> Option<String> {
    let separator =
        ([',', ';', '\t'].into_iter()).find(|&c| line.matches(c).count() == STANDARD_CELLS)?;
    let (id, rest) = line.split_once(separator)?;
    if id.trim().is_empty() || !rest.trim_end_matches(' ').ends_with(separator) {
        return None;
    }
    let other = flat(&format!("{rest}0"), notation).ok()?.board;
    Some(format!(
        "its 17 fields are read as 16 values and a closing separator; if the first is an id, the \
         board is {other}: remove that column, or add a header"
    ))
}

fn exponents(cells: &[&str], count: usize, notation: Notation) -> Result<Vec<u8>> {
    let miscount = || Error::failed(format!("expected {count} values, found {}", cells.len()));
    if cells.len() > count {
        return Err(miscount());
    }
    let exponents = cells.iter().map(|cell| tile::parse(cell, notation));
    let exponents = exponents.collect::<Result<Vec<u8>>>()?;
    (cells.len() == count)
        .then_some(exponents)
        .ok_or_else(miscount)
}

fn board(size: Size, exponents: &[u8], doubt: Option<String>) -> Result<TypedBoard> {
    Position::from_exponents(size, exponents).map(|board| TypedBoard { board, doubt })
}
