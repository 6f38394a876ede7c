//! The lines of a text, however they end.

use std::{
    io::{self, BufReader, Read},
    iter,
};

use pilot2048_core::decode_text;

/// Each line as soon as it ends, by LF, CRLF or CR. A longer one than `max_bytes` is cut just
/// past that length.
pub fn lines(input: impl Read, max_bytes: usize) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut bytes = BufReader::new(decode_text(input)).bytes();
    let mut follows_return = false;
    iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let byte = match bytes.next() {
                Some(Ok(byte)) => byte,
                Some(Err(error)) => return Some(Err(error)),
                None if line.is_empty() => return None,
                None => break,
            };
            let ends_crlf = byte == b'\n' && follows_return;
            follows_return = byte == b'\r';
            match byte {
                _ if ends_crlf => {}
                b'\n' | b'\r' => break,
                _ if line.len() > max_bytes => {}
                _ => line.push(byte),
            }
        }
        Some(Ok(line))
    })
}
