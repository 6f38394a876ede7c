//! Decides which lines make one board.

use std::{collections::VecDeque, mem};

use pilot2048_core::{Error, LineShape, Notation, Result, TypedBoard};

use super::{ListedBoard, header::Header, parse};

/// Enough for JSON with a line for each number and bracket.
const MAX_LINES_OF_A_BOARD: usize = 64;
/// Bounds the memory for rows whose meaning depends on how many follow.
const MAX_HELD_ROWS: usize = 400_000;

/// The lines of a board that is not whole yet.
#[derive(Default)]
struct Block {
    first_line: u64,
    lines: Vec<String>,
    rows: usize,
    open_brackets: isize,
    is_double_spaced: bool,
}

#[derive(Default)]
pub struct Gatherer {
    notation: Notation,
    header: Option<Header>,
    has_begun: bool,
    block: Block,
    /// A spreadsheet's rows from a blank one on, which may be a board's top row or a gap.
    held: Vec<(u64, String)>,
    /// The rest of a board whose first row was refused, which must not start the next one.
    rows_to_drop: usize,
    ready: VecDeque<ListedBoard>,
}

impl Gatherer {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            ..Self::default()
        }
    }

    pub fn pop(&mut self) -> Option<ListedBoard> {
        self.ready.pop_front()
    }

    pub fn push(&mut self, number: u64, line: &str) {
        if is_remark(line) {
            return;
        }
        match &self.header {
            Some(header) if header.is_repeated_in(line) => self.close(),
            Some(header) => match header.board_in(line) {
                Ok(cells) => self.push_cells(number, &cells),
                Err(error) if self.block.rows == 0 && self.held.is_empty() => {
                    self.refuse(number, error)
                }
                // It spoils its board, and leaves the next one as it is.
                Err(_) => self.push_cells(number, line),
            },
            None if self.has_begun => self.push_cells(number, line),
            None => match Header::parse(line, self.notation) {
                Some(Ok(header)) => {
                    log::info!("Line {number} is taken for a header");
                    self.close();
                    self.header = Some(header);
                }
                Some(Err(error)) => self.refuse(number, error),
                None => self.push_cells(number, line),
            },
        }
    }

    pub fn refuse(&mut self, number: u64, error: Error) {
        self.close();
        self.emit(number, Err(error));
    }

    /// Ends the board under way, whole or not.
    pub fn close(&mut self) {
        self.rows_to_drop = 0;
        self.release_held();
        let block = mem::take(&mut self.block);
        if block.rows > 0 {
            self.emit(
                block.first_line,
                parse(&block.lines.join("\n"), self.notation),
            );
        }
    }

    fn push_cells(&mut self, number: u64, line: &str) {
        let is_bare = is_bare(line);
        let whole = parse(line, self.notation);
        if whole.is_ok() && !is_bare {
            self.close();
            return self.emit(number, whole);
        }
        let LineShape { count, tiles, .. } = self.notation.shape(line);
        let is_row = count == 4;
        let is_between_boards = self.block.lines.is_empty();
        if is_bare && !is_row {
            self.block.is_double_spaced |= self.block.rows == 1;
            if !self.block.is_double_spaced {
                self.close();
            }
        } else if is_row && self.rows_to_drop > 0 {
            self.rows_to_drop -= 1;
        } else if is_row && is_between_boards && (is_bare || !self.held.is_empty()) {
            self.has_begun |= !is_bare;
            self.held.push((number, line.to_owned()));
            if self.held.len() == MAX_HELD_ROWS {
                self.release_held();
            }
        } else if count >= 16 || (is_between_boards && !self.may_start_board(line, count)) {
            self.close();
            self.emit(number, whole);
            if matches!(count, 3 | 5) && tiles > 1 {
                self.rows_to_drop = 3;
            }
        } else {
            self.release_held();
            self.extend_block(number, line, count > 0);
        }
    }

    /// A title of four words is no row, but a row with a slip in it is one.
    fn may_start_board(&self, line: &str, count: usize) -> bool {
        let is_row = || {
            let words = line
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| word.len() > 1);
            words.count() < 2 || self.notation.parse(&[line; 4].join("\n")).is_ok()
        };
        count == 0 || bracket_balance(line) > 0 || (count == 4 && is_row())
    }

    fn extend_block(&mut self, number: u64, line: &str, has_cells: bool) {
        let block = &mut self.block;
        let was_open = block.open_brackets > 0;
        block.open_brackets += bracket_balance(line);
        if block.lines.is_empty() {
            // The edge of a box, or the bracket that closes a list of boards.
            if !has_cells && block.open_brackets <= 0 {
                block.open_brackets = 0;
                return;
            }
            block.first_line = number;
        }
        block.lines.push(line.to_owned());
        block.rows += usize::from(has_cells);
        self.has_begun |= has_cells;
        let is_whole = block.open_brackets <= 0 && (was_open || block.rows == 4);
        if is_whole || block.lines.len() == MAX_LINES_OF_A_BOARD {
            self.close();
        }
    }

    /// Reads the held rows in fours, or with a gap before each four, whichever their count allows.
    fn release_held(&mut self) {
        let held = mem::take(&mut self.held);
        let is_blank = |(_, line): &(u64, String)| is_bare(line);
        let Some(last) = held.iter().rposition(|row| !is_blank(row)) else {
            return;
        };
        let fits = |size: usize| (last + 1).next_multiple_of(size) <= held.len();
        let has_gaps = fits(5) && held[..=last].iter().step_by(5).all(is_blank);
        let size = match (fits(4), has_gaps) {
            (true, false) => 4,
            (false, true) => 5,
            (false, false) => {
                let fault = format!("a board has 4 rows, and here are {}", held.len());
                return self.emit(held[0].0, Err(Error::failed(fault)));
            }
            (true, true) => {
                let fault = "this blank row may be part of a board or a gap between boards; write \
                             0 in a board's empty cells";
                return self.emit(held[0].0, Err(Error::failed(fault)));
            }
        };
        for chunk in held
            .chunks_exact(size)
            .filter(|rows| !rows.iter().all(is_blank))
        {
            let rows: Vec<&str> = chunk[size - 4..].iter().map(|(_, row)| &**row).collect();
            self.emit(chunk[size - 4].0, parse(&rows.join("\n"), self.notation));
        }
    }

    fn emit(&mut self, line: u64, board: Result<TypedBoard>) {
        self.has_begun |= board.is_ok();
        self.ready.push_back(ListedBoard { line, board });
    }
}

/// A comment, a Markdown fence, or Excel's note of its separator; but not its `#REF!` for a cell.
fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    let is_error_cell = |rest: &str| rest.starts_with(|c: char| c.is_uppercase() || c == '#');
    line.strip_prefix('#')
        .is_some_and(|rest| !is_error_cell(rest))
        || line.starts_with("```")
        || line.starts_with("sep=")
}

/// Whether `line` has nothing but separators, as a spreadsheet saves a blank row.
fn is_bare(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || ",;\"".contains(c))
}

fn bracket_balance(line: &str) -> isize {
    line.matches(['[', '(', '{']).count() as isize - line.matches([']', ')', '}']).count() as isize
}
