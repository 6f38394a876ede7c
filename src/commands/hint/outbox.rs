//! Gathers quick answers into one write, which on a long file saves most of the system's time.

use std::{
    cell::RefCell,
    io::{self, Read},
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::output;

/// Less than a person notices.
const LONGEST_DELAY: Duration = Duration::from_millis(20);

pub struct Outbox {
    is_json: bool,
    /// The lines that wait, and the time of the last write.
    waiting: RefCell<(Vec<String>, Instant)>,
}

impl Outbox {
    pub fn new(is_json: bool) -> Self {
        let waiting = RefCell::new((Vec::new(), Instant::now()));
        Self { is_json, waiting }
    }

    pub fn add(&self, line: String) -> Result<()> {
        self.waiting.borrow_mut().0.push(line);
        let is_due = self.waiting.borrow().1.elapsed() >= LONGEST_DELAY;
        if is_due { self.flush() } else { Ok(()) }
    }

    pub fn flush(&self) -> Result<()> {
        let (lines, written_at) = &mut *self.waiting.borrow_mut();
        match (lines.is_empty(), self.is_json) {
            (true, _) => {}
            (_, true) => output::raw(lines.join("\n") + "\n")?,
            (_, false) => output::line(lines.join("\n"))?,
        }
        lines.clear();
        *written_at = Instant::now();
        Ok(())
    }

    /// `input`, which sends all answers before each read, since its writer may be waiting for them.
    pub fn before(&self, input: impl Read) -> impl Read {
        Flushing(self, input)
    }
}

struct Flushing<'a, R>(&'a Outbox, R);

impl<R: Read> Read for Flushing<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.flush() {
            Ok(()) => self.1.read(buffer),
            // The lines still wait, so the last flush reports the failure.
            Err(_) => Ok(0),
        }
    }
}
