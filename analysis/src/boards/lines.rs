//! The lines of a text, however they end.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    mem,
};

const READ_BYTES: usize = 64 << 10;

/// Lines that end by LF, CRLF or CR.
pub struct Lines<R> {
    input: BufReader<R>,
    /// A longer line is cut just past this length.
    max_bytes: usize,
    whole: VecDeque<Vec<u8>>,
    begun: Vec<u8>,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R, max_bytes: usize) -> Self {
        Self {
            input: BufReader::with_capacity(READ_BYTES, input),
            max_bytes,
            whole: VecDeque::new(),
            begun: Vec::new(),
            follows_return: false,
        }
    }

    /// Reads once, and so waits at most once. False at the end.
    pub fn read_more(&mut self) -> io::Result<bool> {
        let bytes = match self.input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            other => other?,
        };
        for &byte in bytes {
            let ends_crlf = byte == b'\n' && self.follows_return;
            self.follows_return = byte == b'\r';
            match byte {
                _ if ends_crlf => {}
                b'\n' | b'\r' => self.whole.push_back(mem::take(&mut self.begun)),
                _ if self.begun.len() > self.max_bytes => {}
                _ => self.begun.push(byte),
            }
        }
        let count = bytes.len();
        self.input.consume(count);
        if count == 0 && !self.begun.is_empty() {
            self.whole.push_back(mem::take(&mut self.begun));
        }
        Ok(count > 0)
    }

    /// Whether the input so far stops in the middle of a line.
    pub fn has_begun_one(&self) -> bool {
        !self.begun.is_empty()
    }

    /// The next line that has ended.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        self.whole.pop_front()
    }
}

/// `line` as a terminal shows it, without the codes for colours.
pub fn printed(line: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(line)).collect()
}
