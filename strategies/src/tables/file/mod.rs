//! A table's file, in either format. Both begin with the magic number and the version as a `u32`.

mod version_1;
pub mod version_2;

use std::{io::ErrorKind, path::Path};

use super::{Fault, formation::Formation, index::Packed, map::map};

pub const MAGIC: &[u8; 8] = b"p2048tbl";

/// An open table. Each part is checked when it is first read, so opening takes no time.
pub enum Table {
    Version1(version_1::Table),
    Version2(version_2::Table),
}

impl Table {
    pub fn open(path: &Path, formation: &Formation, four_chance: f64) -> Result<Self, Fault> {
        let bytes = map(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault::Missing,
            _ => Fault::Unreadable(error.to_string()),
        })?;
        if !bytes.starts_with(MAGIC) {
            return Err(Fault::Foreign);
        }
        match u32::from_le_bytes(take(&bytes, MAGIC.len())?) {
            1 => version_1::Table::open(bytes, formation, four_chance).map(Self::Version1),
            2 => version_2::Table::open(bytes, formation, four_chance).map(Self::Version2),
            _ => Err(Fault::Foreign),
        }
    }

    /// A checksum that covers the whole file.
    pub fn fingerprint(&self) -> u32 {
        match self {
            Self::Version1(table) => table.fingerprint,
            Self::Version2(table) => table.fingerprint,
        }
    }

    pub fn check_all(&self) -> Result<(), Fault> {
        match self {
            Self::Version1(table) => table.check_all(),
            Self::Version2(table) => table.check_all(),
        }
    }

    /// The best chance in each layer. A file of version 1 has no layers.
    #[cfg(feature = "train")]
    pub fn best_chances(&self) -> Result<Vec<f32>, Fault> {
        match self {
            Self::Version1(_) => Err(Fault::Foreign),
            Self::Version2(table) => table.best_chances(),
        }
    }

    /// The chance of failure from a masked board after a move; 1 if the table does not hold it.
    pub fn failure(&self, board: Packed) -> Result<f32, Fault> {
        match self {
            Self::Version1(table) => table.failure(board),
            Self::Version2(table) => table.failure(board),
        }
    }
}

#[inline]
fn take<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N], Fault> {
    match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(&taken) => Ok(taken),
        None => Err(Fault::Damaged),
    }
}

/// Whether the `f64` at `at` is this chance of a 4.
fn check_four_chance(bytes: &[u8], at: usize, four_chance: f64) -> Result<(), Fault> {
    match f64::from_le_bytes(take(bytes, at)?) {
        built_for if built_for == four_chance => Ok(()),
        built_for => Err(Fault::OtherFourChance(built_for)),
    }
}
