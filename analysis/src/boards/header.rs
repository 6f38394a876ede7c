//! A table's header, which tells the columns that hold the board.

use std::{collections::BTreeMap, ops::Range};

use pilot2048_core::{Error, Notation, Result};

/// Names of a column that holds a whole board.
const BOARD_COLUMNS: [&str; 5] = ["board", "position", "state", "grid", "hex"];

pub struct Header {
    line: String,
    delimiter: u8,
    width: usize,
    /// In the order of the cells.
    columns: Vec<usize>,
}

impl Header {
    /// `None` if `line` is no header.
    pub fn parse(line: &str, notation: Notation) -> Option<Result<Self>> {
        let delimiter = (b"\t;,".iter().copied())
            .max_by_key(|&delimiter| line.bytes().filter(|&byte| byte == delimiter).count())?;
        let mut names = fields(line, delimiter);
        let width = names.len();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let header = |columns| {
            let line = line.to_owned();
            Some(Ok(Self {
                line,
                delimiter,
                width,
                columns,
            }))
        };
        let is_board = |name: &String| BOARD_COLUMNS.contains(&&*name.to_lowercase());
        let has_names = names
            .iter()
            .enumerate()
            .all(|(at, name)| is_name(name) || (at == 0 && name.is_empty()));

        if let Some(columns) = numbered_columns(&names, notation) {
            return header(columns.collect());
        }
        if !has_names {
            return None;
        }
        let alike = columns_named_alike(&names);
        let count = names.len();
        let first = usize::from(names.first()?.is_empty());
        let is_whole = alike.len() == if count < 16 { 4 } else { 16 };
        match (names.iter().position(is_board), count - first) {
            _ if is_whole => header(alike),
            (Some(column), _) => header(vec![column]),
            // Most names of one kind beside a few of another are an id and a board that lacks a cell.
            (_, 4 | 16) if alike.len() <= count / 2 => header((first..count).collect()),
            (_, 16..) => Some(Err(Error::failed(format!(
                "the header has {count} columns, and does not tell which 16 are the board; name \
                 those alike, as c1 to c16"
            )))),
            _ => None,
        }
    }

    /// As where several files were joined.
    pub fn is_repeated_in(&self, line: &str) -> bool {
        self.line == line
    }

    /// The board's part of a row.
    pub fn board_in(&self, line: &str) -> Result<String> {
        if self.width == 1 || line.trim().is_empty() {
            return Ok(line.to_owned());
        }
        let fields = fields(line, self.delimiter);
        let has_extra = fields
            .iter()
            .skip(self.width)
            .any(|field| !field.is_empty());
        let cells = self
            .columns
            .iter()
            .map(|&at| fields.get(at).map(String::as_str));
        // Four dashes are an empty row, but a whole board of them is a rule under the header.
        let is_rule = |cells: &[&str]| {
            cells.len() != 4
                && cells
                    .iter()
                    .all(|cell| cell.starts_with('-') && cell.trim_matches('-').is_empty())
        };
        match cells.collect::<Option<Vec<_>>>() {
            Some(cells) if is_rule(&cells) => Ok(String::new()),
            Some(cells) if !has_extra => Ok(cells.join(",")),
            _ if fields.iter().all(String::is_empty) => Ok(String::new()),
            _ => Err(Error::failed(format!(
                "the header has {} columns, and this row {}",
                self.width,
                fields.len()
            ))),
        }
    }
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

fn is_name(field: &str) -> bool {
    let is_cell = || Notation::default().parse(&[field; 16].join(",")).is_ok();
    let is_board = || field.contains('[') || Notation::default().parse(field).is_ok();
    field.starts_with(char::is_alphabetic) && !is_cell() && !is_board()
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
    // 0, 1, 2, 3 is a likely row of exponents.
    let may_be_cells = notation.exponents && names.len() == 4;
    (matches!(count, 4 | 16) && has_only_names_else && !may_be_cells).then(|| start..start + count)
}

/// The largest group of columns whose names differ only as `c0` and `c15` do, in the order of those
/// numbers; or as `a1` and `d4` or `r0c0` and `r3c3` do, in the order that they stand.
fn columns_named_alike(names: &[String]) -> Vec<usize> {
    let stem = |name: &String| name.replace(|c: char| c.is_ascii_digit(), "");
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, name) in names
        .iter()
        .enumerate()
        .filter(|(_, name)| stem(name) != **name)
    {
        let is_square = ["a", "b", "c", "d"].contains(&&*stem(name).to_lowercase());
        let kind = if is_square { String::new() } else { stem(name) };
        groups.entry(kind).or_default().push(at);
    }
    let mut columns = groups
        .into_values()
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let shared_stem = columns
        .first()
        .map(|&at| stem(&names[at]))
        .unwrap_or_default();
    let number = |&at: &usize| names[at].strip_prefix(&shared_stem)?.parse::<u32>().ok();
    if columns.iter().all(|at| number(at).is_some()) {
        columns.sort_by_key(number);
    }
    columns
}
