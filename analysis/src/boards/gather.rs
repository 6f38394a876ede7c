//! Decides what each line is.

use std::mem;

use pilot2048_core::{Error, Notation, Size};

use super::{
    MAX_BOARD_BYTES,
    columns::Columns,
    found::{Form, Found},
    header::{Header, TableRow},
    is_flat_board, is_numeric,
    lists::Lists,
    parse, resembles_board,
    rows::{Row, Rows},
    within,
};

/// The fewest characters of a board in hex.
const SHORTEST_HEX: usize = 8;

pub struct Gatherer {
    pub found: Found,
    notation: Notation,
    header: Option<Header>,
    lists: Lists,
    rows: Rows,
    columns: Columns,
    /// Whether the last line was a single word that is a board.
    follows_hex: bool,
    /// How many bars the last line had, if it was the head of a Markdown table.
    head_bars: Option<usize>,
}

impl Gatherer {
    pub fn new(notation: Notation) -> Self {
        Self {
            found: Found::default(),
            notation,
            header: None,
            lists: Lists::new(notation),
            rows: Rows::new(notation),
            columns: Columns::new(notation),
            follows_hex: false,
            head_bars: None,
        }
    }

    pub fn push(&mut self, number: u64, line: &str) {
        let head_bars = mem::replace(&mut self.head_bars, bars_of_table_head(line));
        let is_dashes = || line.chars().all(|c| c.is_whitespace() || "|-:".contains(c));
        if is_remark(line) || (head_bars == Some(line.matches('|').count()) && is_dashes()) {
            return self.rows.push_rule();
        }
        let Some(header) = &mut self.header else {
            return self.push_outside_table(number, line);
        };
        match header.row(line, self.notation) {
            TableRow::Boards(boards) => {
                self.close();
                self.found.add_all(number, boards);
            }
            TableRow::Cells(cells) => self.push_text(number, &cells),
            TableRow::Other => self.push_text(number, line),
            TableRow::NoTable => {
                self.header = None;
                self.push_outside_table(number, line);
            }
        }
    }

    pub fn refuse(&mut self, number: u64, error: Error) {
        self.close();
        self.found.add(number, Form::Marked, Err(error));
    }

    /// Ends the boards that no later line is likely to go on with.
    pub fn pause(&mut self) {
        self.columns.close(&mut self.found);
        if self.rows.are_whole() {
            self.rows.close(&mut self.found);
        }
    }

    pub fn end(&mut self) {
        self.lists.abandon();
        self.take_lists();
        self.close();
    }

    /// Ends the boards under way, whole or not.
    fn close(&mut self) {
        self.columns.close(&mut self.found);
        self.rows.close(&mut self.found);
    }

    fn take_lists(&mut self) {
        for (number, form, board) in self.lists.take() {
            self.close();
            self.found.add(number, form, board);
        }
    }

    fn push_outside_table(&mut self, number: u64, line: &str) {
        let may_be_header = !self.found.has_board() && line.len() <= MAX_BOARD_BYTES;
        match may_be_header
            .then(|| Header::parse(line, self.notation))
            .flatten()
        {
            Some(Ok(header)) => {
                self.close();
                self.header = Some(header);
            }
            Some(Err(error)) => self.refuse(number, error),
            None => self.push_text(number, line),
        }
    }

    fn push_text(&mut self, number: u64, line: &str) {
        // A string in JSON may hold a whole screen.
        if line.contains(r"\n") {
            let parts = line.split(r"\n");
            return parts.for_each(|part| self.push_text(number, &part.replace(r"\t", "\t")));
        }
        // The dash of an item in YAML is no empty cell.
        let item = line.trim_start().strip_prefix("- ");
        let line = item.filter(|item| item.starts_with('[')).unwrap_or(line);
        let is_in_list = self.lists.scan(number, line);
        self.take_lists();
        let has_board =
            is_in_list || (line.len() <= MAX_BOARD_BYTES && self.push_cells(number, line));
        if !has_board {
            self.push_words(number, line);
        }
    }

    /// Takes a line that has nothing but a board or a part of one; false for any other.
    fn push_cells(&mut self, number: u64, line: &str) -> bool {
        let notation = self.notation;
        let cells = notation.cells(line);
        let is_row = Size::SIDES.contains(&cells.len()) && !line.contains('/');
        if is_bare(line) {
            match is_row {
                true => self.rows.push(Row::blank(number, line, cells.len())),
                false => self.rows.push_blank_line(),
            }
            return true;
        }
        let is_dashes = cells.iter().all(|cell| cell.trim_matches('-').is_empty());
        if is_dashes && !is_row {
            self.rows.push_rule();
            return true;
        }
        if let [word] = &cells[..]
            && !self.may_be_hex(number, word)
        {
            return false;
        }
        let whole = parse(line, notation);
        self.follows_hex = cells.len() == 1 && (self.follows_hex || whole.is_ok());
        let is_damaged = match &cells[..] {
            [word] => word
                .trim_start_matches("0x")
                .chars()
                .all(|c| c.is_digit(18)),
            _ if line.contains(['/', ':', '=', '>']) => false,
            _ => is_flat_board(cells.len()) && resembles_board(line, notation),
        };
        if whole.is_ok() || is_damaged {
            self.close();
            self.found.add(number, Form::Marked, whole);
        } else if is_row && cells.iter().all(|cell| is_numeric(cell)) && !self.is_counting(&cells) {
            self.push_row(Row::of_numbers(number, line, &cells, notation));
        } else if let Some(width) =
            within::row_with_slip(line, notation).filter(|_| !self.is_counting(&cells))
        {
            self.push_row(Row::among_words(number, line.to_owned(), width));
        } else {
            return false;
        }
        true
    }

    /// Takes a line that has words or counters.
    fn push_words(&mut self, number: u64, line: &str) {
        let notation = self.notation;
        let boards = within::boards(line, notation);
        if !boards.is_empty() {
            self.close();
            return self.found.add_all(number, boards);
        }
        if line.len() <= MAX_BOARD_BYTES
            && let Some(cells) = self.columns.cells_of(line)
        {
            self.rows.close(&mut self.found);
            return self.columns.push(number, cells, &mut self.found);
        }
        let start = &line[..line.floor_char_boundary(MAX_BOARD_BYTES)];
        let is_long = notation.cells(start).len() > *Size::SIDES.end();
        let has_two_rows = start.contains("->") || start.contains('→');
        if ((is_long && !has_two_rows) || start.contains('/')) && resembles_board(start, notation) {
            let error = match parse(start, notation) {
                Err(error) if start == line => error,
                _ => Error::failed(format!("a board may have at most {MAX_BOARD_BYTES} bytes")),
            };
            return self.refuse(number, error);
        }
        match within::row(start, notation) {
            Some((text, width)) => self.push_row(Row::among_words(number, text, width)),
            None => {
                self.rows.close(&mut self.found);
                self.found.add_prose(number);
            }
        }
    }

    fn push_row(&mut self, row: Row) {
        self.columns.close(&mut self.found);
        self.rows.push(row);
        if self.rows.are_too_many() {
            self.rows.close(&mut self.found);
        }
    }

    /// Other single words are titles, and other numbers are scores, seeds or times.
    fn may_be_hex(&self, number: u64, word: &str) -> bool {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let is_expected = number == 1 || self.follows_hex;
        word.starts_with("0x")
            || (word.len() >= SHORTEST_HEX
                && (!is_number || is_expected || word.len() == Size::STANDARD.cells()))
    }

    /// Whether `cells` are the numbers of a board's columns.
    fn is_counting(&self, cells: &[String]) -> bool {
        !self.notation.exponents && within::count_up(cells.iter().map(String::as_str))
    }
}

/// A comment, a Markdown fence, or Excel's note of its separator; but not its `#REF!` for a cell.
fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    let is_error_cell = |rest: &str| {
        rest.starts_with(char::is_uppercase) || rest.trim_start_matches('#').starts_with([',', ';'])
    };
    line.strip_prefix('#')
        .is_some_and(|rest| !is_error_cell(rest))
        || line.starts_with("```")
        || line.starts_with("sep=")
}

/// The rule under such a line may have single dashes, which otherwise are empty cells.
fn bars_of_table_head(line: &str) -> Option<usize> {
    let mut names = line
        .split('|')
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .peekable();
    let is_head = line.contains('|') && names.peek().is_some() && !names.any(is_numeric);
    is_head.then(|| line.matches('|').count())
}

/// Whether `line` has nothing but separators, as a spreadsheet saves a blank row.
fn is_bare(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || ",;\"".contains(c))
}
