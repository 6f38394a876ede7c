//! Boards in brackets, as JSON and most languages print them: at any depth, on one line or on many.

use std::mem;

use pilot2048_core::{Error, Notation, Result, Size, TypedBoard};

use super::{MAX_BOARD_BYTES, found::Form, is_numeric, parse, resembles_board};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
const NAME_MARKS: [char; 2] = [':', '='];

/// A list whose bracket is open, with the text so far of its cells or of its rows.
struct List {
    line: u64,
    text: String,
}

#[derive(Default)]
pub struct Lists {
    notation: Notation,
    /// The innermost list, if it has had no list in it.
    inner: Option<List>,
    /// The list around that, if it has had nothing else than lists.
    outer: Option<List>,
    /// How many parentheses of calls, such as `array(`, are open. They hold no list of their own.
    calls: usize,
    /// The last word before a `:` or `=`.
    field: Option<String>,
    boards: Vec<(u64, Form, Result<TypedBoard>)>,
}

impl Lists {
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            ..Self::default()
        }
    }

    /// The boards that have ended, with their first lines.
    pub fn take(&mut self) -> Vec<(u64, Form, Result<TypedBoard>)> {
        mem::take(&mut self.boards)
    }

    /// Whether `line` is part of a list that is a board, or may yet be one.
    pub fn scan(&mut self, number: u64, line: &str) -> bool {
        let (line, was_begun) = (line.trim(), self.is_begun());
        let has_brackets = line.contains(OPENING) || line.contains(CLOSING);
        if self.inner.is_none() && !has_brackets {
            if !line.is_empty() {
                self.abandon();
                self.field = None;
            }
            return self.is_begun();
        }
        let (mut has_board, mut last) = (false, "");
        for piece in line.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
            let is_call = piece
                .strip_suffix('(')
                .is_some_and(|name| name.ends_with(char::is_alphanumeric));
            let ends_call = self.calls > 0 && piece.ends_with(')');
            self.calls = self.calls + usize::from(is_call) - usize::from(ends_call);
            last = "";
            if is_call || ends_call {
                self.extend(piece);
            } else if let Some(text) = piece.strip_suffix(OPENING) {
                self.extend(text);
                self.open(number);
            } else if let Some(text) = piece.strip_suffix(CLOSING) {
                self.extend(text);
                has_board |= self.close();
            } else {
                self.extend(piece);
                last = piece;
            }
        }
        self.calls = 0;
        let is_prose = self.end_line(line, last);
        has_board || self.is_begun() || (was_begun && !is_prose && has_brackets)
    }

    /// Drops the open lists, which are an error if a board was under way.
    pub fn abandon(&mut self) {
        let lists = [self.outer.take(), self.inner.take()];
        let line = lists.iter().flatten().map(|list| list.line).next();
        let text = String::from_iter(lists.into_iter().flatten().map(|list| list.text));
        let has_a_row = self.notation.cells(&text).len() >= Size::STANDARD.columns();
        if let Some(line) = line.filter(|_| has_a_row && resembles_board(&text, self.notation)) {
            let error = Error::failed("its brackets do not close, so the board is cut short");
            self.boards.push((line, self.form(), Err(error)));
        }
    }

    fn is_begun(&self) -> bool {
        let mut lists = [&self.inner, &self.outer].into_iter().flatten();
        lists.any(|list| !list.text.trim().is_empty())
    }

    fn form(&self) -> Form {
        self.field.clone().map_or(Form::Marked, Form::Field)
    }

    fn extend(&mut self, text: &str) {
        if let Some((before, _)) = text.rsplit_once(NAME_MARKS) {
            // The arguments of a call, such as `dtype=int32`, name no field.
            if !text.ends_with(')') {
                (self.inner, self.outer) = (None, None);
                let mut words = before.rsplit(|c: char| !c.is_alphabetic() && c != '_');
                self.field = words.find(|word| !word.is_empty()).map(str::to_owned);
            }
        } else if let Some(inner) = &mut self.inner {
            inner.text.push_str(text);
            if inner.text.len() > MAX_BOARD_BYTES {
                (self.inner, self.outer) = (None, None);
            }
        }
    }

    fn open(&mut self, line: u64) {
        let text = String::new();
        if let Some(around) = self.inner.replace(List { line, text }) {
            let has_cells = around.text.contains(|c: char| c.is_ascii_digit());
            let text = String::new();
            self.outer = (!has_cells).then_some(List { text, ..around });
        }
    }

    /// Whether the list that ends is a board, or was meant as one.
    fn close(&mut self) -> bool {
        let Some(List { line, text }) = self.inner.take() else {
            let rows = self
                .outer
                .take()
                .filter(|rows| rows.text.matches('[').count() > 1);
            return rows.is_some_and(|rows| self.add(rows.line, &rows.text));
        };
        let text = format!("[{text}]");
        let count = self.notation.cells(&text).len();
        let is_row = Size::SIDES.contains(&count) && !text.contains(['/', ';', '|', '\n']);
        if is_row && let Some(outer) = &mut self.outer {
            outer.text.push_str(&text);
            self.outer
                .take_if(|outer| outer.text.len() > MAX_BOARD_BYTES);
            return false;
        }
        self.outer = None;
        !is_row && (count <= Size::MAX_CELLS + 1) && self.add(line, &text)
    }

    fn add(&mut self, line: u64, text: &str) -> bool {
        let board = parse(text, self.notation);
        let is_meant = board.is_ok()
            || (self.notation.cells(text).len() >= 4 && resembles_board(text, self.notation));
        if is_meant {
            self.boards.push((line, self.form(), board));
        }
        is_meant
    }

    /// Goes on to the next line, unless `last`, the end of this one, shows that it is prose.
    fn end_line(&mut self, line: &str, last: &str) -> bool {
        let Some(inner) = &mut self.inner else {
            return false;
        };
        let cells = self.notation.cells(last);
        let words = cells.iter().filter(|cell| !is_numeric(cell)).count();
        let is_first = inner.text.trim_start().len() <= last.len();
        // A parenthesis that ends a sentence, as in `:(`, opens no list.
        let is_smiley = line.ends_with(":(");
        if words > usize::from(!is_first) || is_smiley {
            inner
                .text
                .truncate(inner.text.len().saturating_sub(last.len()));
            self.abandon();
            return true;
        }
        // Only lines of several cells with no comma at their end can be rows.
        let ends_row = cells.len() > 1 && !last.ends_with(',');
        inner.text.push(if ends_row { '\n' } else { ' ' });
        false
    }
}
