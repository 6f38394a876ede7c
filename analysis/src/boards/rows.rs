//! Boards with a line for each row. Only the lines around them tell where each one ends.

use std::mem;

use pilot2048_core::{Error, Notation, Size};

use super::{
    found::{Form, Found},
    has_tile, is_cell, parse, resembles_board, within,
};

const STANDARD_SIDE: usize = Size::STANDARD.rows();
const MOST_ROWS: usize = *Size::SIDES.end();
/// Bounds the memory for rows whose meaning depends on how many follow.
const MAX_HELD_ROWS: usize = 400_000;
/// So many lines that are each unsure make a board.
const FEWEST_UNSURE_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Cells,
    /// A spreadsheet's empty row, which may be part of a board or a gap between boards.
    Blank,
    /// It has a slip in it, or words beside it, and so may be no row at all.
    Unsure,
}

#[derive(Clone)]
pub struct Row {
    number: u64,
    text: String,
    width: usize,
    kind: Kind,
    /// Whether its line has numbers and nothing else.
    is_numeric: bool,
}

impl Row {
    pub fn blank(number: u64, text: &str, width: usize) -> Self {
        Self {
            kind: Kind::Blank,
            ..Self::among_words(number, text.to_owned(), width)
        }
    }

    pub fn of_numbers(number: u64, text: &str, cells: &[String], notation: Notation) -> Self {
        let is_sure = cells.iter().all(|cell| is_cell(cell, notation));
        Self {
            kind: if is_sure { Kind::Cells } else { Kind::Unsure },
            is_numeric: true,
            ..Self::among_words(number, text.to_owned(), cells.len())
        }
    }

    pub fn among_words(number: u64, text: String, width: usize) -> Self {
        Self {
            number,
            text,
            width,
            kind: Kind::Unsure,
            is_numeric: false,
        }
    }

    /// Whether it is a line of a box with nothing in its cells.
    fn is_bars(&self) -> bool {
        let is_bar = |c: char| c.is_whitespace() || "|│┃║".contains(c);
        self.kind == Kind::Cells && self.text.chars().all(is_bar)
    }
}

/// The blank lines and rules between two rows.
#[derive(Clone, Copy, Default)]
struct Gap {
    lines: usize,
    has_blank_line: bool,
}

/// Rows with no gap between them.
#[derive(Clone)]
struct Group {
    before: Gap,
    rows: Vec<Row>,
}

#[derive(Default)]
pub struct Rows {
    notation: Notation,
    groups: Vec<Group>,
    gap: Gap,
    count: usize,
}

impl Rows {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            ..Self::default()
        }
    }

    pub fn push(&mut self, row: Row) {
        let before = mem::take(&mut self.gap);
        self.count += 1;
        match self.groups.last_mut() {
            Some(group) if before.lines == 0 => group.rows.push(row),
            _ => self.groups.push(Group {
                before,
                rows: vec![row],
            }),
        }
    }

    pub fn push_rule(&mut self) {
        self.gap.lines += 1;
    }

    pub fn push_blank_line(&mut self) {
        self.gap.lines += 1;
        self.gap.has_blank_line = true;
    }

    pub fn are_too_many(&self) -> bool {
        self.count >= MAX_HELD_ROWS
    }

    /// Whether the last rows make 4x4 boards, or a gap has followed them.
    pub fn are_whole(&self) -> bool {
        let Some(last) = self.groups.last() else {
            return false;
        };
        let is_closed = self.gap.lines > 0 && last.rows.len() > 1 && !is_padded_row(last);
        let are_standard = |rows: &Vec<Row>| {
            rows.len().is_multiple_of(STANDARD_SIDE)
                && rows.iter().all(|row| row.width == STANDARD_SIDE)
                && rows.iter().step_by(STANDARD_SIDE).all(|row| row.is_numeric)
        };
        is_closed
            || stacks(without_underlines(self.groups.clone()))
                .last()
                .is_some_and(are_standard)
    }

    pub fn close(&mut self, found: &mut Found) {
        let groups = without_underlines(mem::take(&mut self.groups));
        let count: usize = groups.iter().map(|group| group.rows.len()).sum();
        let notation = self.notation;
        self.count = 0;
        let mut reader = StackReader {
            notation,
            found,
            doubt: None,
        };
        let mut rows = groups.iter().flat_map(|group| &group.rows);
        if count < STANDARD_SIDE - 1 || rows.any(|row| row.width != count) {
            return stacks(groups).iter().for_each(|stack| reader.read(stack));
        }
        // Rows that make a square are one board, unless gaps divide them evenly.
        let is_apart = |group: &Group| group.before.has_blank_line || group.before.lines > 1;
        let parts = stacks(groups.clone());
        let is_part = |rows: &Vec<Row>| {
            rows.len() * parts.len() == count && notation.parse(&text(rows)).is_ok()
        };
        if parts.len() > 1 && groups[1..].iter().any(is_apart) && parts.iter().all(is_part) {
            reader.doubt = Some("it may be part of a square board, with a gap inside it");
            return parts.iter().for_each(|part| reader.read(part));
        }
        reader.read(&Vec::from_iter(
            groups.into_iter().flat_map(|group| group.rows),
        ));
    }
}

/// Lines of underscores are rules, unless the rows with tiles have such empty cells too.
fn without_underlines(groups: Vec<Group>) -> Vec<Group> {
    let is_underlined = |row: &Row| row.text.contains("___");
    let is_underline = |row: &Row| is_underlined(row) && !row.text.contains(char::is_numeric);
    let mut rows = groups.iter().flat_map(|group| &group.rows);
    if rows.any(|row| is_underlined(row) && !is_underline(row)) {
        return groups;
    }
    let mut kept = Rows::default();
    for Group { before, rows } in groups {
        kept.gap.lines += before.lines;
        kept.gap.has_blank_line |= before.has_blank_line;
        for row in rows {
            match is_underline(&row) {
                true => kept.push_rule(),
                false => kept.push(row),
            }
        }
    }
    kept.groups
}

/// Whether `group` is one row of a box whose cells are several lines high.
fn is_padded_row(group: &Group) -> bool {
    let written = group.rows.iter().filter(|row| !row.is_bars()).count();
    matches!(group.rows.len(), 2 | 3) && written <= 1
}

/// The rows that belong together: those with no gap between them, or with the same gap after each.
fn stacks(mut groups: Vec<Group>) -> Vec<Vec<Row>> {
    if groups.len() > 2 && groups.iter().all(is_padded_row) {
        for group in &mut groups {
            group.rows.sort_by_key(Row::is_bars);
            group.rows.truncate(1);
        }
    }
    let mut stacks: Vec<Vec<Row>> = Vec::new();
    // Set while the last stack has only single rows: the gap between them, once there are two.
    let mut spacing: Option<Option<usize>> = None;
    for Group { before, mut rows } in groups {
        // One board's last row may have no gap before the next one's first.
        if let (Some(Some(gap)), Some(stack), 2) = (spacing, stacks.last_mut(), rows.len())
            && before.lines == gap
        {
            stack.push(rows.remove(0));
            spacing = None;
        }
        let is_single = rows.len() == 1;
        let goes_on = match (stacks.last().map(Vec::as_slice), &mut spacing) {
            (_, Some(gap)) if is_single => before.lines <= *gap.get_or_insert(before.lines),
            // A Markdown table has a rule under its first row.
            (Some([first]), _) if first.width == rows[0].width => {
                (rows.len() + 1 == STANDARD_SIDE && first.width == STANDARD_SIDE)
                    || (!before.has_blank_line && first.kind == Kind::Cells && !first.is_bars())
            }
            _ => false,
        };
        spacing = is_single.then(|| spacing.flatten().filter(|_| goes_on));
        match stacks.last_mut() {
            Some(stack) if goes_on => stack.extend(rows),
            _ => stacks.push(rows),
        }
    }
    stacks
}

fn text(rows: &[Row]) -> String {
    Vec::from_iter(rows.iter().map(|row| &*row.text)).join("\n")
}

fn usual_width(rows: &[Row]) -> usize {
    let count = |&width: &usize| rows.iter().filter(|row| row.width == width).count();
    (Size::SIDES.max_by_key(count)).unwrap_or(STANDARD_SIDE)
}

/// Divides a stack of rows into boards.
struct StackReader<'a> {
    notation: Notation,
    found: &'a mut Found,
    /// What every board is warned of.
    doubt: Option<&'static str>,
}

impl StackReader<'_> {
    /// Leaves out the lines that are no rows, such as counters and labels.
    fn read(&mut self, stack: &[Row]) {
        let width = usual_width(stack);
        // Whether the lines of other widths all stand between square boards.
        let are_between =
            (stack.split(|row| row.width != width)).all(|own| own.len().is_multiple_of(width));
        // Blank cells at a row's end can hide its width.
        let is_board = stack.len() <= MOST_ROWS && self.notation.parse(&text(stack)).is_ok();
        let is_other = |row: &Row| {
            let is_far = row.kind == Kind::Unsure && row.width.abs_diff(width) > 1;
            row.width != width && !is_board && (are_between || is_far)
        };
        for rows in stack.chunk_by(|upper, lower| !is_other(upper) && !is_other(lower)) {
            let is_sure = |row: &Row| row.kind != Kind::Unsure;
            let start = usize::from(!is_sure(&rows[0]));
            let end = rows.len() - usize::from(!is_sure(&rows[rows.len() - 1]));
            if is_other(&rows[0]) {
                self.skip(rows);
            } else if start < end && (end - start).is_multiple_of(width) && width > 2 {
                self.skip(&rows[..start]);
                self.read_boards(&rows[start..end]);
                self.skip(&rows[end..]);
            } else {
                self.read_boards(&self.without_labels(rows));
            }
        }
    }

    /// `rows` without a first column that numbers or names them.
    fn without_labels(&self, rows: &[Row]) -> Vec<Row> {
        let notation = self.notation;
        let cells = Vec::from_iter(rows.iter().map(|row| notation.cells(&row.text)));
        let labels = cells
            .iter()
            .map(|cells| cells.first().map_or("", String::as_str));
        let are_labels = (!notation.exponents && within::count_up(labels.clone()))
            || labels
                .clone()
                .all(|label| label.starts_with(char::is_alphabetic) && !is_cell(label, notation));
        if !are_labels || rows.iter().any(|row| row.width <= FEWEST_UNSURE_ROWS) {
            return rows.to_vec();
        }
        let shorter = |(row, cells): (&Row, &Vec<String>)| {
            Row::among_words(row.number, cells[1..].join(","), cells.len() - 1)
        };
        rows.iter().zip(&cells).map(shorter).collect()
    }

    fn read_boards(&mut self, rows: &[Row]) {
        let (notation, side, whole) = (self.notation, usual_width(rows), text(rows));
        let has = |kind| rows.iter().any(|row| row.kind == kind);
        let is_written = has_tile(&notation.cells(&whole), notation);
        let is_meant = match rows.len() {
            1 => has(Kind::Cells) && is_written && side > 2,
            _ if has(Kind::Cells) && rows.len() >= side => true,
            _ if has(Kind::Cells) => is_written,
            count => {
                count >= FEWEST_UNSURE_ROWS
                    && has(Kind::Unsure)
                    && rows.iter().all(|row| row.width == side)
                    && resembles_board(&text(&rows[..count.min(side)]), notation)
            }
        };
        if !is_meant {
            return self.skip(rows);
        }
        if side != STANDARD_SIDE && self.has_blank_gaps(rows) {
            let is_written = |row: &Row| row.kind != Kind::Blank;
            let written = Vec::from_iter(rows.iter().filter(|row| is_written(row)).cloned());
            return match written.len() == side {
                true => self.add(&written),
                false => (rows
                    .split(|row| !is_written(row))
                    .filter(|part| !part.is_empty()))
                .for_each(|part| self.read_boards(part)),
            };
        }
        let is_one = match rows.len() {
            count if count > MOST_ROWS => false,
            count if count <= side => true,
            count if has(Kind::Blank) => notation
                .parse(&whole)
                .is_ok_and(|typed| typed.board.size().columns() >= count),
            count => (side, count) != (STANDARD_SIDE, 2 * STANDARD_SIDE),
        };
        match is_one {
            true => self.add(rows),
            false => self.read_squares(rows, side),
        }
    }

    /// Whether some of `rows` are blank, although the others write 0 for their empty cells.
    fn has_blank_gaps(&self, rows: &[Row]) -> bool {
        let written = || rows.iter().filter(|row| row.kind != Kind::Blank);
        let cells = || written().flat_map(|row| self.notation.cells(&row.text));
        written().count() < rows.len()
            && cells().any(|cell| cell == "0")
            && cells().all(|cell| !cell.is_empty())
    }

    fn read_squares(&mut self, rows: &[Row], side: usize) {
        let is_blank = |row: &Row| row.kind == Kind::Blank;
        let doubt = self.doubt;
        if !rows.len().is_multiple_of(side) && !rows.iter().any(is_blank) {
            self.doubt = Some("a row is missing somewhere, so the rows may be grouped wrongly");
        }
        for (board, start) in rows.chunks(side).zip((0..).step_by(side)) {
            if is_blank(&board[0]) {
                self.read_after_blank(&rows[start..], side);
                break;
            }
            match board.len() == side {
                true => self.add(board),
                false => self.miscount(board, side),
            }
        }
        self.doubt = doubt;
    }

    /// Reads `rows` as square boards, or with a gap before each, whichever their count allows.
    fn read_after_blank(&mut self, rows: &[Row], side: usize) {
        let is_blank = |row: &Row| row.kind == Kind::Blank;
        let Some(last) = rows.iter().rposition(|row| !is_blank(row)) else {
            return;
        };
        let fits = |step: usize| (last + 1).next_multiple_of(step) <= rows.len();
        let has_gaps = fits(side + 1) && rows[..=last].iter().step_by(side + 1).all(is_blank);
        let step = match (fits(side), has_gaps) {
            (true, false) => side,
            (false, true) => side + 1,
            (false, false) => return self.miscount(rows, side),
            (true, true) => {
                let fault = "this blank row may be part of a board or a gap between boards; write \
                             0 in a board's empty cells";
                return self.refuse(rows, fault.to_owned());
            }
        };
        for chunk in rows.chunks_exact(step) {
            if !chunk.iter().all(is_blank) {
                self.add(&chunk[step - side..]);
            }
        }
    }

    fn add(&mut self, rows: &[Row]) {
        let mut board = parse(&text(rows), self.notation);
        let blank =
            "a blank row is read as empty cells; write 0 in them, or remove it if it is a gap";
        let doubt = self.doubt.or(self.has_blank_gaps(rows).then_some(blank));
        if let (Ok(typed), Some(doubt)) = (&mut board, doubt) {
            typed.doubt = Some(doubt.to_owned());
        }
        let form = if rows.len() == 1 {
            Form::Row
        } else {
            Form::Lines
        };
        self.found.add(rows[0].number, form, board);
    }

    fn miscount(&mut self, rows: &[Row], side: usize) {
        let fault = format!(
            "a square board has {side} rows, and here are {}; put a blank line after each board \
             of another size",
            rows.len()
        );
        self.refuse(rows, fault);
    }

    fn refuse(&mut self, rows: &[Row], fault: String) {
        self.found
            .add(rows[0].number, Form::Lines, Err(Error::failed(fault)));
    }

    fn skip(&mut self, rows: &[Row]) {
        for row in rows
            .iter()
            .filter(|row| row.kind != Kind::Blank && !row.is_bars())
        {
            self.found.add_prose(row.number);
        }
    }
}
