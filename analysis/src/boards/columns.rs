//! A table with no header, whose boards are the columns that hold nothing but cells.

use std::{mem, ops::Range};

use pilot2048_core::{Error, Notation, Size};

use super::{found::Found, is_cell, is_flat_board, is_numeric, parse};

const STANDARD_CELLS: usize = Size::STANDARD.cells();
/// The cells of the smallest board that a flat list can be.
const FEWEST_CELLS: usize = 9;
/// So many counters in a row, such as a score and a move's number, may all look like tiles.
const MOST_COUNTERS: usize = 3;
/// Far more than it takes to tell a counter from a cell.
const MAX_HELD_LINES: usize = 1000;

#[derive(Default)]
pub struct Columns {
    notation: Notation,
    /// The lines that wait, all with the same number of cells.
    lines: Vec<(u64, Vec<String>)>,
    /// That number for earlier lines, and where their boards were.
    known: (usize, Vec<Range<usize>>),
}

impl Columns {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            ..Self::default()
        }
    }

    /// The words of `line`, if enough cells stand together in it.
    pub fn cells_of(&self, line: &str) -> Option<Vec<String>> {
        let cells = self.notation.cells(&line.replace([':', '=', '#'], ": "));
        let mut runs = cells.split(|cell| !is_cell(cell, self.notation));
        let is_long =
            |run: &[String]| run.len() >= FEWEST_CELLS && run.iter().any(|cell| !cell.is_empty());
        (runs.any(is_long) && !line.contains('/')).then_some(cells)
    }

    pub fn push(&mut self, number: u64, cells: Vec<String>, found: &mut Found) {
        let differs = |(_, first): &(u64, Vec<String>)| first.len() != cells.len();
        if self.lines.first().is_some_and(differs) || self.lines.len() == MAX_HELD_LINES {
            self.close(found);
        }
        self.lines.push((number, cells));
    }

    pub fn close(&mut self, found: &mut Found) {
        let lines = mem::take(&mut self.lines);
        let Some((_, first)) = lines.first() else {
            return;
        };
        let mut doubt = None;
        if self.known.0 != first.len() || self.known.1.is_empty() {
            self.known = (first.len(), self.boards_in(&lines));
            doubt = self
                .known
                .1
                .first()
                .and_then(|board| counters(first, board));
        }
        for (number, cells) in &lines {
            let read = |range: Range<usize>| parse(&cells[range].join(","), self.notation);
            let mut boards = Vec::from_iter(self.known.1.iter().cloned().map(read));
            match &mut boards[..] {
                [] => boards.push(read(0..cells.len()).map_err(|error| match cells.len() {
                    ..=STANDARD_CELLS => error,
                    _ => Error::failed(format!(
                        "{error}; if some are counters, add a header that names the board's \
                         columns alike, as c1 to c16"
                    )),
                })),
                [Ok(typed), ..] => typed.doubt = doubt.take(),
                _ => {}
            }
            found.add_all(*number, boards);
        }
    }

    /// The columns of each board; none if the lines do not tell.
    fn boards_in(&self, lines: &[(u64, Vec<String>)]) -> Vec<Range<usize>> {
        let holds_cells = |&at: &usize| {
            lines
                .iter()
                .all(|(_, row)| is_cell(&row[at], self.notation))
        };
        let columns = Vec::from_iter((0..lines[0].1.len()).filter(holds_cells));
        let runs = columns.chunk_by(|left, right| left + 1 == *right);
        let runs = runs.filter(|run| run.len() > MOST_COUNTERS);
        let runs = Vec::from_iter(runs.map(|run| run[0]..run[0] + run.len()));
        match &runs[..] {
            [pair] if pair.len() == 2 * STANDARD_CELLS => {
                let middle = pair.start + STANDARD_CELLS;
                vec![pair.start..middle, middle..pair.end]
            }
            [first, ..] if is_flat_board(first.len()) => {
                let are_alike = runs.iter().all(|run| run.len() == first.len());
                if are_alike { runs } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }
}

/// A warning if a number stands next to `board`, since it may be a cell with a slip in it.
fn counters(cells: &[String], board: &Range<usize>) -> Option<String> {
    let beside = [board.start.wrapping_sub(1), board.end];
    let has_number = beside
        .iter()
        .any(|&at| cells.get(at).is_some_and(|cell| is_numeric(cell)));
    has_number.then(|| {
        format!(
            "values {} to {} of its {} are read as the board, and the numbers beside them as \
             counters; a header would make that certain",
            board.start + 1,
            board.end,
            cells.len()
        )
    })
}
