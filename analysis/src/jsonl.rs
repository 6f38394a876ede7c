//! Files of one JSON object a line under a versioned header, which a crash can only cut short.

use std::io::{BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// The first fields of a header.
#[derive(Clone, Copy, Serialize)]
pub struct Format {
    #[serde(rename = "format")]
    pub name: &'static str,
    pub version: u32,
}

#[derive(Deserialize)]
struct StoredFormat {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Header<T> {
    #[serde(flatten)]
    format: Format,
    #[serde(flatten)]
    fields: T,
}

impl Format {
    pub fn header(self, fields: impl Serialize) -> Result<Vec<u8>> {
        line(&Header {
            format: self,
            fields,
        })
    }
}

/// Whether the first line of `text` is a header of `format`, in any version.
pub fn has_format(text: &[u8], format: Format) -> bool {
    let mut lines = text.trim_ascii_start().split(|byte| b"\r\n".contains(byte));
    let stored = lines.next().map(serde_json::from_slice::<StoredFormat>);
    matches!(stored, Some(Ok(stored)) if stored.format == format.name)
}

fn line(entry: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(entry)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// In one write, so that a kill leaves the line whole or missing.
pub fn append(mut file: impl Write, entry: &impl Serialize) -> Result<()> {
    Ok(file.write_all(&line(entry)?)?)
}

pub struct Reader<R> {
    input: BufReader<R>,
    line: Vec<u8>,
    /// That of the line last read, from 1.
    pub line_number: u64,
    /// The length of what was read, without a last line that was cut short.
    pub sound_bytes: u64,
}

impl<R: Read> Reader<R> {
    /// Reads the header, which must be of `format` and no later version.
    pub fn open<H: DeserializeOwned>(input: R, format: Format) -> Result<(Self, H)> {
        let mut reader = Self {
            input: BufReader::new(input),
            line: Vec::new(),
            line_number: 0,
            sound_bytes: 0,
        };
        reader.read_line()?;
        reader.sound_bytes = reader.line.len() as u64;
        let header = &reader.line;
        let stored = serde_json::from_slice::<StoredFormat>(header).ok();
        let Some(StoredFormat { version, .. }) = stored.filter(|s| s.format == format.name) else {
            bail!("it does not start with a {} header", format.name);
        };
        ensure!(
            (1..=format.version).contains(&version),
            "it has format version {version}, and this program reads up to {}",
            format.version
        );
        let fields = serde_json::from_slice(header).context("its header is damaged")?;
        Ok((reader, fields))
    }

    /// The next entry; `None` at the end, or at a last line that was cut short.
    pub fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        while self.read_line()? {
            let entry = match serde_json::from_slice(&self.line) {
                Ok(entry) => Some(entry),
                Err(_) if self.line.trim_ascii().is_empty() => None,
                Err(_) if !self.line.ends_with(b"\n") && self.input.fill_buf()?.is_empty() => break,
                Err(error) => return Err(error).context(self.place()),
            };
            self.sound_bytes += self.line.len() as u64;
            if entry.is_some() {
                return Ok(entry);
            }
        }
        Ok(None)
    }

    pub fn place(&self) -> String {
        format!("line {} is damaged", self.line_number)
    }

    fn read_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.line_number += 1;
        Ok((&mut self.input)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut self.line)?
            > 0)
    }
}
