//! A table's header, which tells the columns that hold the boards.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use pilot2048_core::{Error, Notation, Result, Size, TypedBoard};

use super::{BOARD_NAMES, is_flat_board, is_numeric, names_board, parse, resembles_board, within};

const STANDARD_SIDE: usize = Size::STANDARD.columns();
const STANDARD_CELLS: usize = Size::STANDARD.cells();
const MARKDOWN: u8 = b'|';

/// Where a line of the table has its boards.
enum Layout {
    /// These columns are one row of a board.
    Row(Vec<usize>),
    /// Each group of columns is the cells of a board, in rows of this length.
    Cells(Vec<Vec<usize>>, usize),
    /// Each of these columns is a whole board.
    Boards(Vec<usize>),
}

/// What a line under a header is.
pub enum TableRow {
    Boards(Vec<Result<TypedBoard>>),
    /// One row of a board.
    Cells(String),
    /// Something else than a line of the table.
    Other,
    /// It shows that the header was only a sentence with commas.
    NoTable,
}

pub struct Header {
    line: String,
    delimiter: u8,
    width: usize,
    layout: Layout,
    has_rows: bool,
}

impl Header {
    /// `None` if `line` is no header.
    pub fn parse(line: &str, notation: Notation) -> Option<Result<Self>> {
        if Notation::default().parse(line).is_ok() {
            return None;
        }
        let count = |&delimiter: &u8| line.bytes().filter(|&byte| byte == delimiter).count();
        let delimiter = b"|\t;,".iter().copied().max_by_key(count)?;
        let mut names = fields(line, delimiter);
        let width = names.len();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let header = |layout| Self {
            line: line.to_owned(),
            delimiter,
            width,
            layout,
            has_rows: false,
        };
        Some(layout(&names, delimiter, notation)?.map(header))
    }

    pub fn row(&mut self, line: &str, notation: Notation) -> TableRow {
        // As where several files were joined.
        if self.line == line {
            return TableRow::Boards(Vec::new());
        }
        if line.trim().is_empty() {
            return TableRow::Other;
        }
        let fields = fields(line, self.delimiter);
        // In one row of a board, dashes may be empty cells.
        let may_be_cells = matches!(self.layout, Layout::Row(_)) && !line.contains("---");
        if !may_be_cells
            && fields
                .iter()
                .all(|field| field.trim_matches(['-', ':', '=']).is_empty())
        {
            return TableRow::Boards(Vec::new());
        }
        match (self.read(&fields, notation), &self.layout) {
            (Some(row), _) => {
                self.has_rows = true;
                row
            }
            (None, Layout::Cells(..)) if resembles_board(line, notation) => {
                let (width, count) = (self.width, fields.len());
                let fault = format!("the header has {width} columns, and this row {count}");
                TableRow::Boards(vec![Err(Error::failed(fault))])
            }
            (None, Layout::Cells(..)) => TableRow::Other,
            (None, _) if self.has_rows => TableRow::Other,
            (None, _) => TableRow::NoTable,
        }
    }

    /// `None` if `fields` do not fit the header.
    fn read(&self, fields: &[String], notation: Notation) -> Option<TableRow> {
        if fields
            .iter()
            .skip(self.width)
            .any(|field| !field.is_empty())
        {
            return None;
        }
        let pick = |columns: &[usize]| -> Option<Vec<&str>> {
            columns.iter().map(|&at| Some(&**fields.get(at)?)).collect()
        };
        let texts: Vec<String> = match &self.layout {
            Layout::Row(columns) => return Some(TableRow::Cells(pick(columns)?.join(","))),
            Layout::Cells(groups, width) => {
                let zeroed = |cell: &&str| {
                    if cell.is_empty() {
                        "0".to_owned()
                    } else {
                        cell.to_string()
                    }
                };
                let row = |row: &[&str]| Vec::from_iter(row.iter().map(zeroed)).join(",");
                let is_absent =
                    |cells: &Vec<&str>| cells.iter().all(|cell| cell.trim_matches('-').is_empty());
                let groups: Option<Vec<_>> = groups.iter().map(|columns| pick(columns)).collect();
                (groups?.iter().filter(|cells| !is_absent(cells)))
                    .map(|cells| Vec::from_iter(cells.chunks(*width).map(row)).join("/"))
                    .collect()
            }
            Layout::Boards(columns) => {
                let texts = pick(columns)?;
                // A quoted field that goes on in the next line is read as a list.
                let is_cut = |text: &&str| text.matches('[').count() > text.matches(']').count();
                let has_other_board = || !within::boards(&fields.join("\t"), notation).is_empty();
                let has_none = texts.iter().all(|text| notation.parse(text).is_err());
                if texts.iter().any(is_cut) || (has_none && !self.has_rows && has_other_board()) {
                    return None;
                }
                let texts = texts
                    .into_iter()
                    .filter(|text| !text.trim_matches('-').is_empty());
                texts
                    .map(|text| text.trim_matches('`').to_owned())
                    .collect()
            }
        };
        let boards = Vec::from_iter(texts.iter().map(|text| parse(text, notation)));
        let has_board = boards.iter().any(Result::is_ok);
        let is_meant = |(board, text): &(Result<TypedBoard>, &String)| {
            board.is_ok() || !has_board || resembles_board(text, notation)
        };
        let meant = boards.into_iter().zip(&texts).filter(is_meant);
        Some(TableRow::Boards(meant.map(|(board, _)| board).collect()))
    }
}

fn layout(names: &[String], delimiter: u8, notation: Notation) -> Option<Result<Layout>> {
    let of_columns = |columns: Vec<usize>| match columns.len() {
        count if is_flat_board(count) => Layout::Cells(vec![columns], count.isqrt()),
        _ => Layout::Row(columns),
    };
    if let Some(columns) = numbered_columns(names, notation) {
        return Some(Ok(of_columns(columns.collect())));
    }
    let first = usize::from(names.first()?.is_empty());
    let count = names.len() - first;
    if count < 2 || !names[first..].iter().all(|name| is_name(name)) {
        return None;
    }
    let groups = columns_named_alike(names);
    let largest = groups
        .iter()
        .max_by_key(|group| group.len())
        .cloned()
        .unwrap_or_default();
    let is_board_name = |name: &String| BOARD_NAMES.contains(&&*name.to_lowercase());
    let is_row = count == STANDARD_SIDE || (delimiter == MARKDOWN && Size::SIDES.contains(&count));
    Some(Ok(if let Some(width) = row_length(names, &largest) {
        let boards = groups
            .into_iter()
            .filter(|group| group.len() == largest.len());
        Layout::Cells(boards.collect(), width)
    } else if names.iter().any(is_board_name) {
        Layout::Boards(
            (0..names.len())
                .filter(|&at| names_board(&names[at]))
                .collect(),
        )
    } else if largest.len() == STANDARD_SIDE && count < STANDARD_CELLS {
        Layout::Row(largest)
    } else if largest.len().abs_diff(STANDARD_CELLS) == 1 {
        // Such as an id and a board that lacks a cell.
        return Some(Err(Error::failed(format!(
            "the header has {count} columns, and does not tell which 16 are the board; name those \
             alike, as c1 to c16"
        ))));
    } else if is_row || count == STANDARD_CELLS {
        of_columns((first..names.len()).collect())
    } else {
        return None;
    }))
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter)
        .has_headers(false)
        .trim(csv::Trim::All);
    let record = reader
        .buffer_capacity(line.len() + 1)
        .from_reader(line.as_bytes())
        .into_records()
        .next();
    (record.into_iter().flatten())
        .flat_map(|record| Vec::from_iter(record.iter().map(str::to_owned)))
        .collect()
}

/// A word, or a cell's place such as `1-4`.
fn is_name(field: &str) -> bool {
    let is_place = || numbers(field).len() == 2;
    (field.starts_with(|c: char| c.is_alphabetic() || "#%_".contains(c)) || is_place())
        && !is_numeric(field)
        && !field.contains(['{', ':'])
        && Notation::default().parse(field).is_err()
}

fn numbers(name: &str) -> Vec<&str> {
    let runs = name.split(|c: char| !c.is_ascii_digit());
    runs.filter(|run| !run.is_empty()).collect()
}

/// A data frame's own names for its columns, from 0, or a person's, from 1.
fn numbered_columns(names: &[String], notation: Notation) -> Option<Range<usize>> {
    let start = names.iter().position(|name| name == "0" || name == "1")?;
    let first: usize = names[start].parse().ok()?;
    let is_next = |(number, name): &(usize, &String)| number.to_string() == **name;
    let count = (first..).zip(&names[start..]).take_while(is_next).count();
    let (before, after) = (&names[..start], &names[start + count..]);
    let has_only_names_else =
        (before.iter().chain(after)).all(|name| name.is_empty() || is_name(name));
    let fits = is_flat_board(count) || (count > 2 && Size::SIDES.contains(&count));
    // 0, 1, 2, 3 is a likely row of exponents.
    let may_be_cells = notation.exponents && names.len() == count && !is_flat_board(count);
    (fits && has_only_names_else && !may_be_cells).then(|| start..start + count)
}

/// The groups of columns whose names differ only as `c0` and `c15`, `r0c0` and `r3c3`, or `a1` and
/// `d4` do.
fn columns_named_alike(names: &[String]) -> Vec<Vec<usize>> {
    let stem = |name: &String| name.replace(|c: char| c.is_ascii_digit(), "");
    let stems = Vec::from_iter(names.iter().map(stem));
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, stem) in stems
        .iter()
        .enumerate()
        .filter(|&(at, stem)| *stem != names[at])
    {
        let is_line = stems.iter().filter(|&other| other == stem).count() <= *Size::SIDES.end();
        let is_square = is_line && matches!(stem.as_bytes(), [b'a'..=b'h' | b'A'..=b'H']);
        groups
            .entry(if is_square { "" } else { stem })
            .or_default()
            .push(at);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort();
    for columns in &mut groups {
        sort_by_place(columns, names);
    }
    groups
}

/// Puts `columns` in the order of the numbers in their names. Places such as `a1` or `x0y0` do not
/// tell which way the rows count, so they keep their order if it begins with the first column.
fn sort_by_place(columns: &mut [usize], names: &[String]) {
    let letters = |at: usize| {
        names[at]
            .to_lowercase()
            .replace(|c: char| !c.is_alphabetic(), "")
    };
    let place =
        |&at: &usize| Vec::from_iter(numbers(&names[at]).iter().map(|n| n.parse::<u32>().ok()));
    let is_lettered = columns.iter().any(|&at| letters(at) != letters(columns[0]));
    if is_lettered && letters(columns[0]) != "a" {
        columns.sort_by_key(|at| (place(at), letters(*at)));
    }
    let has_column_first =
        columns.is_sorted_by_key(|at| Vec::from_iter(place(at).into_iter().rev()));
    if !is_lettered && !has_column_first && !letters(columns[0]).ends_with("xy") {
        columns.sort_by_key(place);
    }
}

/// The length of a board's rows, if `columns` are all its cells.
fn row_length(names: &[String], columns: &[usize]) -> Option<usize> {
    let count = columns.len();
    // Names such as `r2c3` tell their row.
    let row = |&at: &usize| numbers(&names[at]).first_chunk().map(|[row, _]| *row);
    let rows: Option<BTreeSet<&str>> = columns.iter().map(row).collect();
    let named = rows.and_then(|rows| Size::new(rows.len(), count.checked_div(rows.len())?).ok());
    match named {
        Some(size) if size.cells() == count => Some(size.columns()),
        _ => is_flat_board(count).then(|| count.isqrt()),
    }
}
