//! A table's file. All numbers are little-endian.
//!
//! | Part | Content |
//! | --- | --- |
//! | header | magic; version, walls, goal, blocks, entries as `u32`; the chance of a 4 as `f64` |
//! | checksums | a CRC-32 for each chunk of the body, then one of everything so far |
//! | body | the blocks' keys, ascending (`u64`); their starts and the end (`u32`); entries (`u16`) |
//!
//! A chunk is checked when it is first read, so opening takes no time.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use memmap2::Mmap;

use super::{
    Fault,
    formation::Formation,
    index::{self, Packed},
    layout::Layout,
    map::map,
};

pub const MAGIC: &[u8; 8] = b"p2048tbl";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 36;
const CHUNK_BYTES: usize = 1 << 14;

/// Writes a whole file.
pub fn write(file: &File, layout: &Layout, entries: &[u16], four_chance: f64) -> io::Result<()> {
    let mut body = Vec::with_capacity(12 * layout.starts.len() + 2 * entries.len());
    body.extend(
        layout
            .blocks
            .iter()
            .flat_map(|block| block.key.0.to_le_bytes()),
    );
    body.extend(layout.starts.iter().flat_map(|start| start.to_le_bytes()));
    body.extend(entries.iter().flat_map(|entry| entry.to_le_bytes()));

    let Formation { walls, goal, .. } = layout.formation;
    let fields = [
        VERSION,
        walls as u32,
        goal.into(),
        layout.blocks.len() as u32,
        entries.len() as u32,
    ];
    let mut head = MAGIC.to_vec();
    head.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    head.extend(four_chance.to_le_bytes());
    head.extend((body.chunks(CHUNK_BYTES)).flat_map(|chunk| crc32fast::hash(chunk).to_le_bytes()));
    head.extend(crc32fast::hash(&head).to_le_bytes());

    let mut file = BufWriter::new(file);
    file.write_all(&head)?;
    file.write_all(&body)?;
    file.flush()
}

/// An open table.
pub struct Table {
    pub formation: Formation,
    /// A checksum that covers the whole file.
    pub fingerprint: u32,
    bytes: Mmap,
    blocks: usize,
    body_start: usize,
    is_checked: Box<[AtomicBool]>,
}

impl Table {
    pub fn open(path: &Path, formation: Formation, four_chance: f64) -> Result<Self, Fault> {
        let bytes = map(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Unreadable(error.to_string()),
        })?;
        let word = |at: usize| take(&bytes, at).map(u32::from_le_bytes);
        if !bytes.starts_with(MAGIC) || word(8)? != VERSION {
            return Err(Fault::Foreign);
        }
        let (blocks, entries) = (u64::from(word(20)?), u64::from(word(24)?));
        let body_bytes = 12 * blocks + 4 + 2 * entries;
        let chunks = body_bytes.div_ceil(CHUNK_BYTES as u64) as usize;
        let body_start = HEADER_BYTES + 4 * chunks + 4;
        let fingerprint = word(body_start - 4)?;
        if bytes.len() as u64 != body_start as u64 + body_bytes
            || crc32fast::hash(&bytes[..body_start - 4]) != fingerprint
        {
            return Err(Fault::Damaged);
        }
        if [word(12)?, word(16)?] != [formation.walls as u32, formation.goal.into()] {
            return Err(Fault::Foreign);
        }
        let built_for = f64::from_le_bytes(take(&bytes, 28)?);
        if built_for != four_chance {
            return Err(Fault::OtherFourChance(built_for));
        }
        Ok(Self {
            formation,
            fingerprint,
            bytes,
            blocks: blocks as usize,
            body_start,
            is_checked: (0..chunks).map(|_| AtomicBool::new(false)).collect(),
        })
    }

    pub fn check_all(&self) -> Result<(), Fault> {
        (0..self.is_checked.len()).try_for_each(|chunk| self.check(chunk))
    }

    /// The chance of failure from a masked board after a move; 1 if the table does not hold it.
    pub fn failure(&self, board: Packed) -> Result<f32, Fault> {
        if !self.formation.stands(board) {
            return Ok(1.0);
        }
        let Some(block) = self.find(board.key())? else {
            return Ok(1.0);
        };
        let start = |block: usize| {
            self.read(8 * self.blocks + 4 * block)
                .map(u32::from_le_bytes)
        };
        let entry = u64::from(start(block)?) + u64::from(board.smalls().rank());
        if entry >= start(block + 1)?.into() {
            return Ok(1.0);
        }
        let entry = self.read(12 * self.blocks + 4 + 2 * entry as usize)?;
        Ok(index::decode(u16::from_le_bytes(entry)))
    }

    fn find(&self, key: Packed) -> Result<Option<usize>, Fault> {
        let key_at = |block: usize| self.read(8 * block).map(u64::from_le_bytes);
        let (mut first, mut count) = (0, self.blocks);
        while count > 1 {
            let half = count / 2;
            first += half * usize::from(key_at(first + half)? <= key.0);
            count -= half;
        }
        Ok((count == 1 && key_at(first)? == key.0).then_some(first))
    }

    /// A number from the body. Each is aligned to its size, so none spans two chunks.
    #[inline]
    fn read<const N: usize>(&self, at: usize) -> Result<[u8; N], Fault> {
        let bytes = take(&self.bytes, self.body_start + at)?;
        if !self.is_checked[at / CHUNK_BYTES].load(Ordering::Relaxed) {
            self.check(at / CHUNK_BYTES)?;
        }
        Ok(bytes)
    }

    #[cold]
    fn check(&self, chunk: usize) -> Result<(), Fault> {
        let rest = &self.bytes[self.body_start + chunk * CHUNK_BYTES..];
        let found = crc32fast::hash(&rest[..rest.len().min(CHUNK_BYTES)]);
        if found.to_le_bytes() != take(&self.bytes, HEADER_BYTES + 4 * chunk)? {
            return Err(Fault::Damaged);
        }
        self.is_checked[chunk].store(true, Ordering::Relaxed);
        Ok(())
    }
}

#[inline]
fn take<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Fault> {
    match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(&taken) => Ok(taken),
        None => Err(Fault::Damaged),
    }
}
