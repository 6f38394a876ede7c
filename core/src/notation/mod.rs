//! Boards as people type and save them.

mod decoration;
mod hex;
mod tile;

use std::str::FromStr;

use crate::{Board, Error, Position, Result, Size};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];
const ROW_BREAKS: [char; 4] = ['/', '|', '\n', '\r'];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
const QUOTES: [char; 2] = ['"', '\''];

type Exponents = [u8; 16];

/// How to read typed boards. The default is what [`Position`]'s `FromStr` does.
///
/// ```
/// let mut notation = pilot2048_core::Notation::default();
/// notation.exponents = true;
/// let typed = notation.parse("[[11, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]")?;
/// assert_eq!(typed.board, "2k 2 _ _/_ _ _ _/_ _ _ _/_ _ _ 4".parse()?);
/// # Ok::<(), pilot2048_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Notation {
    /// Whether the numbers are exponents rather than tile values.
    pub exponents: bool,
}

/// A board that was read from text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TypedBoard {
    /// The likeliest reading.
    pub board: Position,
    /// What else the text may have meant, as a sentence for its author.
    pub doubt: Option<String>,
}

/// What one line of a longer text holds, by its shape; its tiles may yet be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineShape {
    /// How many cells it has: 4 for one row of a board, and 0 for brackets or the edge of a box.
    pub count: usize,
    /// How many of them hold a tile. Empty cells and other words do not count.
    pub tiles: usize,
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Notation::default().parse(text).map(|typed| typed.board)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Position>()?.try_into()
    }
}

impl Notation {
    /// The one board in `text`.
    ///
    /// # Errors
    /// With the cause, if it is not one whole board.
    pub fn parse(self, text: &str) -> Result<TypedBoard> {
        let is_padding = |c: char| c.is_whitespace() || c == ',' || QUOTES.contains(&c);
        let (exponents, doubt) = match hex::parse(text.trim_matches(is_padding), self) {
            Some(parsed) => parsed?,
            None => self.numbers(&self.plain(text))?,
        };
        let board = Position::from_exponents(Size::STANDARD, &exponents)?;
        Ok(TypedBoard { board, doubt })
    }

    /// For gathering the lines of a board that spans several.
    pub fn shape(self, line: &str) -> LineShape {
        let plain = self.plain(line);
        let cells = Vec::from_iter(split_rows(&plain).into_iter().flat_map(|row| cells(row, 4)));
        let is_tile = |cell: &&&str| tile::parse(cell, self).is_ok_and(|exponent| exponent > 0);
        LineShape {
            count: cells.len(),
            tiles: cells.iter().filter(is_tile).count(),
        }
    }

    /// `text` as nothing but cells, separators and brackets.
    fn plain(self, text: &str) -> String {
        let text = decoration::without_calls(&tile::ungrouped(text));
        let lines = text
            .split(LINE_BREAKS)
            .filter(|line| !decoration::is_rule(line));
        let unboxed = |line: &str| match decoration::boxed_cells(line) {
            Some(cells) => cells.join(","),
            None => line.to_owned(),
        };
        lines.map(unboxed).collect::<Vec<_>>().join("\n")
    }

    fn numbers(self, text: &str) -> Result<(Exponents, Option<String>)> {
        let exponents = match split_rows(text).as_slice() {
            [] => return Err(Error::failed("the board is blank")),
            [only] => {
                let doubt = self.id_column(only).filter(|_| !text.contains(BRACKETS));
                return Ok((self.single_line(only)?, doubt));
            }
            rows @ [_, _, _, _] => self.four_rows(rows)?,
            // A printer broke a long list over several lines.
            rows if is_wrapped_list(text) => self.tiles(&rows.join(" "))?,
            rows if rows.len() == 16 => {
                let words = rows.iter().map(|row| row.trim().trim_end_matches(','));
                self.tiles(&words.collect::<Vec<_>>().join(","))?
            }
            rows => {
                let count = rows.len();
                return Err(Error::failed(format!("a board has 4 rows, not {count}")));
            }
        };
        Ok((exponents, None))
    }

    fn four_rows(self, rows: &[&str]) -> Result<Exponents> {
        let mut exponents = [0; 16];
        for ((number, row), place) in (1..).zip(rows).zip(exponents.as_chunks_mut::<4>().0) {
            *place = (self.tiles(row)).map_err(|error| error.at(format_args!("row {number}")))?;
        }
        Ok(exponents)
    }

    fn single_line(self, line: &str) -> Result<Exponents> {
        let rows: Vec<&str> = line.trim().trim_end_matches(';').split(';').collect();
        match rows.len() {
            4 => self.four_rows(&rows),
            _ => self.tiles(line),
        }
    }

    fn tiles<const COUNT: usize>(self, text: &str) -> Result<[u8; COUNT]> {
        let cells = cells(text, COUNT);
        let miscount = || Error::failed(format!("expected {COUNT} values, found {}", cells.len()));
        if cells.len() > COUNT {
            return Err(miscount());
        }
        let tiles = cells.iter().map(|cell| tile::parse(cell, self));
        (tiles.collect::<Result<Vec<u8>>>()?.try_into()).map_err(|_| miscount())
    }

    /// A row of a table that ends in an empty field may as well begin with a column of ids.
    fn id_column(self, line: &str) -> Option<String> {
        let separator = [',', ';', '\t']
            .into_iter()
            .find(|&c| line.matches(c).count() == 16)?;
        let (id, rest) = line.split_once(separator)?;
        if id.trim().is_empty() || !rest.trim_end_matches(' ').ends_with(separator) {
            return None;
        }
        let other =
            Position::from_exponents(Size::STANDARD, &self.tiles::<16>(&format!("{rest}0")).ok()?)
                .ok()?;
        Some(format!(
            "its 17 fields are read as 16 values and a closing separator; if the first is an id, \
             the board is {other}: remove that column, or add a header"
        ))
    }
}

/// Whether `text` is in one pair of brackets, and has only line breaks to divide it.
fn is_wrapped_list(text: &str) -> bool {
    text.matches('[').count() == 1 && text.contains(']') && !text.contains(['/', '|'])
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

/// The cells of a row. Where separators can be padding or empty fields, the wanted `count` decides.
fn cells(text: &str, count: usize) -> Vec<&str> {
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
    if goes_by_fields { fields } else { words }
}
