//! The commonest entries of the tables, embedded so that a fresh install has them.
//!
//! For each of [`FORMATIONS`] the file has a length in bytes and then its entries, ascending, each
//! as the step from the one before; all in LEB128. An entry is a position's free cells as the
//! digits of a number, followed by [`VALUE_BITS`] for its chance of failure.

use std::sync::OnceLock;

use super::{
    formation::{FORMATIONS, Formation},
    index::Packed,
};

/// The chance of a 4 that the digest holds for.
pub const FOUR_CHANCE: f64 = 0.1;

const VALUE_BITS: u32 = 12;
const VALUE_MASK: u64 = (1 << VALUE_BITS) - 1;
/// No tile, and the tiles up to the largest goal.
const RADIX: u64 = 11;
/// The cells whose tiles change most come last, which keeps the steps short.
const CELLS: [usize; 11] = [6, 3, 8, 7, 9, 10, 11, 12, 13, 14, 15];

static FILE: &[u8] = include_bytes!("../../assets/digest.bin");

/// A checksum of the whole digest.
pub fn fingerprint() -> u32 {
    static CHECKSUM: OnceLock<u32> = OnceLock::new();
    *CHECKSUM.get_or_init(|| crc32fast::hash(FILE))
}

/// The chance of failure from a masked board after a move, if the digest holds it.
pub fn failure(formation: Formation, board: Packed) -> Option<f32> {
    static PARTS: [OnceLock<Vec<u64>>; FORMATIONS.len()] = [const { OnceLock::new() }; _];
    let part = FORMATIONS.iter().position(|&other| other == formation)?;
    let entries = PARTS[part].get_or_init(|| read(FILE, part).unwrap_or_default());
    look_up(entries, formation, board)
}

fn look_up(entries: &[u64], formation: Formation, board: Packed) -> Option<f32> {
    if !formation.stands(board) {
        return Some(1.0);
    }
    let key = key(formation, board);
    let found = entries.binary_search_by_key(&key, |entry| entry >> VALUE_BITS);
    let root = (entries[found.ok()?] & VALUE_MASK) as f32 / VALUE_MASK as f32;
    Some(root * root)
}

fn key(formation: Formation, board: Packed) -> u64 {
    let free = &CELLS[formation.walls - 5..];
    (free.iter()).fold(0, |key, &cell| key * RADIX + u64::from(board.tile(cell)))
}

fn read(mut file: &[u8], part: usize) -> Option<Vec<u64>> {
    let mut steps: &[u8] = &[];
    for _ in 0..=part {
        let length = leb128::read::unsigned(&mut file).ok()?;
        (steps, file) = file.split_at_checked(length as usize)?;
    }
    let (mut entries, mut entry) = (Vec::new(), 0);
    while !steps.is_empty() {
        entry += leb128::read::unsigned(&mut steps).ok()?;
        entries.push(entry);
    }
    Some(entries)
}

/// Adds the next formation's positions, with their chances of failure, to `file`.
pub fn append(
    file: &mut Vec<u8>,
    formation: Formation,
    positions: impl Iterator<Item = (Packed, f32)>,
) -> std::io::Result<()> {
    let entry = |(board, failure): (Packed, f32)| {
        key(formation, board) << VALUE_BITS | (failure.sqrt() * VALUE_MASK as f32).round() as u64
    };
    let mut entries: Vec<u64> = positions.map(entry).collect();
    entries.sort_unstable();
    let (mut steps, mut before) = (Vec::new(), 0);
    for entry in entries {
        leb128::write::unsigned(&mut steps, entry - before)?;
        before = entry;
    }
    leb128::write::unsigned(file, steps.len() as u64)?;
    file.extend(steps);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_found_again() {
        let formation = FORMATIONS[0];
        let board = |row: &str| {
            let board = format!("0 0 0 0/0 0 0 0/{row} 0 0/0 0 0 0")
                .parse()
                .unwrap();
            Packed::new(&formation.masked(&board).unwrap())
        };
        let mut file = Vec::new();
        append(&mut file, formation, [(board("8 2"), 0.5)].into_iter()).unwrap();
        let written = [(board("32 4"), 0.25), (board("2 4"), 0.001)];
        append(&mut file, formation, written.into_iter()).unwrap();

        let entries = read(&file, 1).unwrap();
        for (board, expected) in written {
            assert!((look_up(&entries, formation, board).unwrap() - expected).abs() < 2e-4);
        }
        assert_eq!(look_up(&entries, formation, board("8 2")), None);
    }

    #[test]
    fn the_embedded_file_has_every_table_within_5_megabytes() {
        assert!(FILE.len() <= 5_000_000);
        assert!((0..FORMATIONS.len()).all(|part| read(FILE, part).unwrap().len() > 1000));
        assert_eq!(read(FILE, FORMATIONS.len()), None);
    }
}
