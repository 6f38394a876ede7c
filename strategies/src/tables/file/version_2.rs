//! Format 2, with a layer for each tile sum. All numbers are little-endian.
//!
//! | Part | Content |
//! | --- | --- |
//! | header | magic; version, the formation's hash, the number of layers (`u32`); the chance of a 4 (`f64`) |
//! | directory | for each sum from 0 up: its layer's offset (`u64`); its blocks, entries and CRC-32 (`u32`) |
//! | checksum | a CRC-32 of everything so far |
//! | layers | from the highest sum down: the blocks' keys, ascending (`u64`); their starts (`u32`); entries (`u16`) |
//!
//! In a file that is still being built, the layers to come have the offset 0.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
};

use memmap2::Mmap;

use super::{MAGIC, check_four_chance, take};
use crate::tables::{
    Fault,
    formation::Formation,
    index::{self, Packed},
    layer::Layer,
};

const VERSION: u32 = 2;
const HEADER_BYTES: usize = 28;
const EXTENT_BYTES: usize = 20;

/// A layer's keys, starts and entries.
type Parts<'a> = (&'a [[u8; 8]], &'a [[u8; 4]], &'a [[u8; 2]]);

/// A line of the directory.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    offset: u64,
    blocks: u32,
    entries: u32,
    checksum: u32,
}

impl Extent {
    /// The bytes of `layer`, and their line if they are put at `offset`.
    pub fn encode(layer: &Layer, offset: u64) -> (Self, Vec<u8>) {
        let (keys, starts) = (layer.keys.iter(), &layer.starts);
        let mut bytes = Vec::from_iter(keys.clone().flat_map(|key| key.0.to_le_bytes()));
        bytes.extend(keys.flat_map(|key| starts[key].to_le_bytes()));
        bytes.extend(layer.entries.iter().flat_map(|entry| entry.to_le_bytes()));
        let extent = Self {
            offset,
            blocks: layer.keys.len() as u32,
            entries: layer.entries.len() as u32,
            checksum: crc32fast::hash(&bytes),
        };
        (extent, bytes)
    }

    pub fn range(self) -> Range<u64> {
        let length = 12 * u64::from(self.blocks) + 2 * u64::from(self.entries);
        self.offset..self.offset.saturating_add(length)
    }

    pub fn is_sound(self, bytes: &[u8]) -> bool {
        crc32fast::hash(bytes) == self.checksum
    }

    /// `bytes` are those of [`Self::range`].
    pub fn decode(self, bytes: &[u8]) -> Layer {
        let (keys, starts, entries) = self.split(bytes);
        let keys = Vec::from_iter(keys.iter().map(|&key| Packed(u64::from_le_bytes(key))));
        let starts = starts.iter().map(|&start| u32::from_le_bytes(start));
        Layer {
            starts: keys.iter().copied().zip(starts).collect(),
            keys,
            entries: entries.iter().copied().map(u16::from_le_bytes).collect(),
        }
    }

    fn split(self, bytes: &[u8]) -> Parts<'_> {
        let (keys, rest) = bytes.split_at(8 * self.blocks as usize);
        let (starts, entries) = rest.split_at(4 * self.blocks as usize);
        (
            keys.as_chunks().0,
            starts.as_chunks().0,
            entries.as_chunks().0,
        )
    }
}

/// All that comes before the layers.
pub fn write_head(formation: &Formation, four_chance: f64, directory: &[Extent]) -> Vec<u8> {
    let mut head = MAGIC.to_vec();
    let words = [VERSION, formation.hash(), directory.len() as u32];
    head.extend(words.map(u32::to_le_bytes).as_flattened());
    head.extend(four_chance.to_le_bytes());
    for extent in directory {
        head.extend(extent.offset.to_le_bytes());
        let words = [extent.blocks, extent.entries, extent.checksum];
        head.extend(words.map(u32::to_le_bytes).as_flattened());
    }
    head.extend(crc32fast::hash(&head).to_le_bytes());
    head
}

/// The directory and the checksum, from `bytes` that begin with the head.
pub fn read_head(
    bytes: &[u8],
    formation: &Formation,
    four_chance: f64,
) -> Result<(Vec<Extent>, u32), Fault> {
    let word = |at: usize| take(bytes, at).map(u32::from_le_bytes);
    let end = HEADER_BYTES.saturating_add(EXTENT_BYTES.saturating_mul(word(16)? as usize));
    let checksum = word(end)?;
    if checksum != crc32fast::hash(&bytes[..end]) {
        return Err(Fault::Damaged);
    }
    if word(12)? != formation.hash() {
        return Err(Fault::Stale);
    }
    check_four_chance(bytes, 20, four_chance)?;
    let extent = |at: usize| {
        Ok(Extent {
            offset: u64::from_le_bytes(take(bytes, at)?),
            blocks: word(at + 8)?,
            entries: word(at + 12)?,
            checksum: word(at + 16)?,
        })
    };
    let directory = (HEADER_BYTES..end).step_by(EXTENT_BYTES).map(extent);
    Ok((directory.collect::<Result<_, _>>()?, checksum))
}

pub struct Table {
    pub fingerprint: u32,
    bytes: Mmap,
    directory: Vec<Extent>,
    is_checked: Box<[AtomicBool]>,
}

impl Table {
    pub fn open(bytes: Mmap, formation: &Formation, four_chance: f64) -> Result<Self, Fault> {
        let (directory, fingerprint) = read_head(&bytes, formation, four_chance)?;
        let end = directory.iter().map(|extent| extent.range().end).max();
        if end != Some(bytes.len() as u64) || directory.iter().any(|extent| extent.offset == 0) {
            return Err(Fault::Damaged);
        }
        Ok(Self {
            fingerprint,
            bytes,
            is_checked: directory.iter().map(|_| AtomicBool::new(false)).collect(),
            directory,
        })
    }

    pub fn check_all(&self) -> Result<(), Fault> {
        (0..self.directory.len()).try_for_each(|layer| self.checked(layer).map(drop))
    }

    #[cfg(feature = "train")]
    pub fn best_chances(&self) -> Result<Vec<f32>, Fault> {
        let best = |(layer, extent): (usize, &Extent)| {
            let (_, _, entries) = extent.split(self.checked(layer)?);
            Ok(index::best_chance(
                entries.iter().copied().map(u16::from_le_bytes),
            ))
        };
        self.directory.iter().enumerate().map(best).collect()
    }

    pub fn failure(&self, board: Packed) -> Result<f32, Fault> {
        let layer = board.free_sum() as usize / 2;
        let Some(extent) = self.directory.get(layer) else {
            return Ok(1.0);
        };
        let (keys, starts, entries) = extent.split(self.checked(layer)?);
        let Ok(block) = keys.binary_search_by_key(&board.key().0, |&key| u64::from_le_bytes(key))
        else {
            return Ok(1.0);
        };
        let at = u32::from_le_bytes(starts[block]).saturating_add(board.smalls().rank());
        let entry = entries.get(at as usize).ok_or(Fault::Damaged)?;
        Ok(index::decode(u16::from_le_bytes(*entry)))
    }

    fn checked(&self, layer: usize) -> Result<&[u8], Fault> {
        let Range { start, end } = self.directory[layer].range();
        let bytes = &self.bytes[start as usize..end as usize];
        if !self.is_checked[layer].load(Ordering::Relaxed) {
            if !self.directory[layer].is_sound(bytes) {
                return Err(Fault::Damaged);
            }
            self.is_checked[layer].store(true, Ordering::Relaxed);
        }
        Ok(bytes)
    }
}
