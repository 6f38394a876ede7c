//! Tells a picture from typed boards, by how the bytes begin.

use std::io::{self, Cursor, Read};

use anyhow::{Context, Result};
use pilot2048_core::Frame;
use pilot2048_vision::{is_picture, read_picture};

/// The longest signature of a picture, or less than the shortest line that could wait for an answer.
const SIGNATURE_BYTES: usize = 18;
const MAX_START_BYTES: usize = 4096;
/// Android's `screencap` prints this, and only later its PNG.
const SCREENCAP_WARNING: &[u8] = b"[Warning]";

pub enum Input<'a> {
    Picture(Frame),
    Text(Box<dyn Read + 'a>),
}

impl<'a> Input<'a> {
    /// It waits for no more than the first line of a text.
    pub fn recognise(mut bytes: impl Read + 'a, has_picture_name: bool) -> Result<Self> {
        let start = read_start(&mut bytes).context("cannot read it")?;
        let is_picture = has_picture_name || is_picture(&start);
        let whole = Cursor::new(start).chain(bytes);
        Ok(match is_picture {
            true => Self::Picture(read_picture(whole)?),
            false => Self::Text(Box::new(whole)),
        })
    }
}

fn read_start(bytes: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut start, mut length) = (vec![0; MAX_START_BYTES], 0);
    loop {
        let read = match bytes.read(&mut start[length..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        length += read;
        let so_far = &start[..length];
        let is_enough = length >= SIGNATURE_BYTES || matches!(so_far, [..0x80, .., b'\n' | b'\r']);
        if read == 0 || (is_enough && !so_far.starts_with(SCREENCAP_WARNING)) {
            start.truncate(length);
            return Ok(start);
        }
    }
}
