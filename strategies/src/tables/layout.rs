//! The order of a table's entries, as a build needs it: from positions to entries and back.

use std::ops::RangeInclusive;

use pilot2048_core::Board;

use super::{
    blocks::{self, Block},
    formation::Formation,
    index::{MAX_SMALL_COUNT, Packed, Smalls},
};
use crate::cells;

/// A formation's blocks, and where their entries are.
pub struct Layout {
    pub formation: Formation,
    pub blocks: Vec<Block>,
    /// Each block's first entry, and then the number of entries.
    pub starts: Vec<u32>,
}

impl Layout {
    pub fn new(formation: Formation) -> Self {
        Self::of_blocks(formation, blocks::of(formation))
    }

    pub fn of_blocks(formation: Formation, mut blocks: Vec<Block>) -> Self {
        blocks.retain(|block| block.len() > 0);
        let mut starts = vec![0];
        for block in &blocks {
            starts.push(starts[starts.len() - 1] + block.len());
        }
        Self {
            formation,
            blocks,
            starts,
        }
    }

    /// The blocks with positions whose free tiles add up to one of `sums`, and their first entries.
    pub fn with_sums(&self, sums: RangeInclusive<u32>) -> impl Iterator<Item = (&Block, u32)> {
        let placed = self.blocks.iter().zip(self.starts.iter().copied());
        placed.filter(move |(block, _)| {
            block.large_sum <= *sums.end() && *sums.start() <= block.highest_sum()
        })
    }

    pub fn len(&self) -> usize {
        self.starts[self.blocks.len()] as usize
    }
}

/// For each number of small tiles, [`Smalls::rank`] of all digits and its inverse.
pub struct Ranks {
    of_digits: Vec<Vec<u32>>,
    pub digits_at: Vec<Vec<u32>>,
    /// The digits of each packed row, and how many there are.
    rows: Box<[[u8; 2]; 1 << 16]>,
}

impl Ranks {
    pub fn new() -> Self {
        let ranks = |count: usize| {
            (0..1u32 << (2 * count))
                .map(|digits| Smalls { digits, count }.rank())
                .collect()
        };
        let of_digits: Vec<Vec<u32>> = (0..=MAX_SMALL_COUNT).map(ranks).collect();
        let mut digits_at = of_digits.clone();
        for (ranks, digits_at) in of_digits.iter().zip(&mut digits_at) {
            (0..)
                .zip(ranks)
                .for_each(|(digits, &rank)| digits_at[rank as usize] = digits);
        }
        let mut rows = Box::new([[0; 2]; _]);
        for (row, entry) in (0..).zip(rows.iter_mut()) {
            let smalls = Packed(row).smalls();
            *entry = [smalls.digits as u8, smalls.count as u8];
        }
        Self {
            of_digits,
            digits_at,
            rows,
        }
    }

    #[inline]
    pub fn of(&self, board: Packed) -> u32 {
        let row = |row: usize| {
            let [digits, count] = self.rows[usize::from((board.0 >> (16 * row)) as u16)];
            Smalls {
                digits: digits.into(),
                count: count.into(),
            }
        };
        let smalls = row(0).then(row(1)).then(row(2).then(row(3)));
        self.of_digits[smalls.count][smalls.digits as usize]
    }
}

/// The positions of `block` with each of `digits` as their small tiles.
pub fn boards(block: &Block, digits: &[u32]) -> impl Iterator<Item = Board> {
    let template: [u8; 16] = std::array::from_fn(|cell| block.key.tile(cell));
    let small_cells = (0..16).fold(0, |mask, cell| {
        mask | u32::from(template[cell] == 1) << cell
    });
    digits.iter().map(move |&digits| {
        let (mut tiles, count) = (template, block.small_count);
        for (cell, tile) in cells::bits(small_cells).zip(Smalls { digits, count }.tiles()) {
            tiles[cell] = tile;
        }
        Board::from_exponents_unchecked(tiles)
    })
}
