//! Format 1, which is still read. All numbers are little-endian.
//!
//! | Part | Content |
//! | --- | --- |
//! | header | magic; version, walls, goal, blocks, entries as `u32`; the chance of a 4 as `f64` |
//! | checksums | a CRC-32 for each chunk of the body, then one of everything so far |
//! | body | the blocks' keys, ascending (`u64`); their starts and the end (`u32`); entries (`u16`) |
//!
//! A block has the positions of all tile sums, by their sum and then by their rank.

use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::Mmap;

use super::{check_four_chance, take};
use crate::tables::{
    FIVE, Fault, SIX,
    formation::Formation,
    index::{self, Packed},
};

const HEADER_BYTES: usize = 36;
const CHUNK_BYTES: usize = 1 << 14;
/// The keys have 14 instead of 15 for every other wall. These are the bits for five walls and six.
const WALL_MARKS: [u64; 2] = [0x0001_0010, 0x0101_0010];

pub struct Table {
    pub fingerprint: u32,
    bytes: Mmap,
    wall_marks: u64,
    blocks: usize,
    body_start: usize,
    is_checked: Box<[AtomicBool]>,
}

impl Table {
    pub fn open(bytes: Mmap, formation: &Formation, four_chance: f64) -> Result<Self, Fault> {
        let word = |at: usize| take(&bytes, at).map(u32::from_le_bytes);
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
        let walls = formation.still_walls().count_ones();
        if !matches!(formation.layouts, [FIVE] | [SIX])
            || [word(12)?, word(16)?] != [walls, formation.goal.into()]
        {
            return Err(Fault::Foreign);
        }
        check_four_chance(&bytes, 28, four_chance)?;
        Ok(Self {
            wall_marks: WALL_MARKS[usize::from(walls == 6)],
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

    pub fn failure(&self, board: Packed) -> Result<f32, Fault> {
        let Some(block) = self.find(Packed(board.key().0 ^ self.wall_marks))? else {
            return Ok(1.0);
        };
        let start = |block: usize| {
            self.read(8 * self.blocks + 4 * block)
                .map(u32::from_le_bytes)
        };
        let smalls = board.smalls();
        let rank = index::below(smalls.count, smalls.sum()) + smalls.rank();
        let entry = u64::from(start(block)?) + u64::from(rank);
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
