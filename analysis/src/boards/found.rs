//! What the lines gave so far, and the checks of each board against the others.

use std::{
    collections::{HashMap, VecDeque},
    mem,
};

use pilot2048_core::{Error, Position, Result, Size, TypedBoard};

use super::{FORMS, ListedBoard, names_board};

/// A blank line inside a board makes two short ones.
const FEW_BOARDS: u64 = 2;
/// A size is a slip if a similar one is this many times as common.
const RARITY: u64 = 20;

/// How a board was written.
#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    /// With marks between its rows, or as a flat list.
    Marked,
    /// With a line for each row, so that a lost line leaves no trace.
    Lines,
    /// As the value of the field with this name, beside fields that may hold other lists.
    Field(String),
    /// As a single row, which may as well be a line of counters.
    Row,
}

pub struct Entry {
    pub listed: ListedBoard,
    form: Form,
}

impl Entry {
    /// Whether it was refused for being one row alone.
    pub fn is_lone_row(&self) -> bool {
        self.form == Form::Row
    }
}

#[derive(Default)]
pub struct Found {
    entries: VecDeque<Entry>,
    /// Of all boards so far, with those in `entries`.
    sizes: HashMap<Size, u64>,
    /// The most cells of a board in each field.
    fields: HashMap<String, usize>,
    last: Option<Position>,
    has_given: bool,
    prose_lines: u64,
    first_prose_line: u64,
    last_prose_line: u64,
}

impl Found {
    pub fn has_board(&self) -> bool {
        self.last.is_some()
    }

    pub fn add(&mut self, line: u64, form: Form, board: Result<TypedBoard>) {
        if let Ok(TypedBoard { board, .. }) = board {
            *self.sizes.entry(board.size()).or_default() += 1;
            if let Form::Field(name) = &form {
                let most = self.fields.entry(name.clone()).or_default();
                *most = board.size().cells().max(*most);
            }
            self.last = Some(board);
        }
        let listed = ListedBoard { line, board };
        self.entries.push_back(Entry { listed, form });
    }

    /// The boards of one line. Where each line goes from one board to the next, a board comes once.
    pub fn add_all(&mut self, line: u64, boards: Vec<Result<TypedBoard>>) {
        let is_repeat = matches!(&boards[..], [Ok(first), _, ..] if Some(first.board) == self.last);
        for board in boards.into_iter().skip(is_repeat.into()) {
            self.add(line, Form::Marked, board);
        }
    }

    pub fn add_prose(&mut self, line: u64) {
        if self.prose_lines == 0 {
            self.first_prose_line = line;
        }
        self.prose_lines += u64::from(line != mem::replace(&mut self.last_prose_line, line));
    }

    pub fn pop(&mut self) -> Option<Entry> {
        let mut entry = self.entries.pop_front()?;
        while self.is_other_list(&entry) {
            self.add_prose(entry.listed.line);
            entry = self.entries.pop_front()?;
        }
        if let Ok(typed) = &mut entry.listed.board
            && let Some(usual) = self.usual_size(typed.board.size(), &entry.form)
        {
            let rows = typed.board.size().rows();
            let fault = format!("it has {rows} rows, and other boards here are {usual}");
            match entry.form {
                Form::Lines => {
                    let advice = "if it has another size, put / between its rows";
                    entry.listed.board = Err(Error::failed(format!("{fault}; {advice}")));
                }
                _ => typed.doubt = Some(format!("{fault}; a row may be missing")),
            }
        }
        self.has_given = true;
        Some(entry)
    }

    /// At the end, tells of the prose once: in a warning, or in an error if there was nothing else.
    pub fn last_word(&mut self) -> Option<ListedBoard> {
        let line = self.first_prose_line;
        match (mem::take(&mut self.prose_lines), self.has_given) {
            (0, _) => {}
            (_, false) => {
                let board = Err(Error::failed(format!("no line holds a board; {FORMS}")));
                return Some(ListedBoard { line, board });
            }
            (1, true) => log::warn!("line {line} holds no board, and is skipped"),
            (count, true) => {
                log::warn!("{count} lines hold no board, and are skipped; the first is line {line}")
            }
        }
        None
    }

    /// Whether it is in a field such as a move's merges, where another field has the boards.
    fn is_other_list(&self, entry: &Entry) -> bool {
        matches!(&entry.form, Form::Field(name)
            if !names_board(name) && self.fields.get(name) < self.fields.values().max())
    }

    /// The size that a board of `size` more likely has, if it lost or gained a row.
    fn usual_size(&self, size: Size, form: &Form) -> Option<Size> {
        let own = self.sizes[&size];
        let is_usual = |&(other, &count): &(&Size, &u64)| {
            let is_square = other.rows() == other.columns();
            let is_near = other.columns() == size.columns()
                && (other.rows() > size.rows() || (*form == Form::Lines && is_square));
            let is_commoner = match own {
                ..=FEW_BOARDS => count > own || (*other == Size::STANDARD && count == own),
                _ => count >= RARITY * own,
            };
            *other != size && is_near && is_commoner
        };
        let usual = self.sizes.iter().filter(is_usual).map(|(&other, _)| other);
        usual.min().filter(|_| size != Size::STANDARD)
    }
}
