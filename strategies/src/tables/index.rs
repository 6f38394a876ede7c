//! Where a position's entry is. No positions are stored, only their blocks' keys.
//!
//! The large tiles and the occupied cells pick a block. Its positions of one tile sum go by their
//! small tiles, read as the digits of a number.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use pilot2048_core::Board;

use crate::cells;

/// The exponent of the largest tile that is a digit rather than a part of the key.
pub const LARGEST_SMALL: u8 = 4;
/// On a masked board, the walls have the exponents from this one up.
pub const FIRST_WALL: u8 = 11;
const PACKED_WALL: u8 = 15;
/// A board after a move has an empty cell beside its five walls.
pub const MAX_SMALL_COUNT: usize = 10;
const MAX_SMALL_SUM: usize = MAX_SMALL_COUNT << LARGEST_SMALL;

/// A masked board, four bits to a cell. All walls are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed(pub u64);

impl Packed {
    #[inline]
    pub fn new(board: &Board) -> Self {
        let squeeze = |half: u64| {
            let half = u64::from_le(half);
            let pairs = (half | half >> 4) & 0x00ff_00ff_00ff_00ff;
            let rows = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
            (rows | rows >> 16) & 0xffff_ffff
        };
        let [top, bottom]: [u64; 2] = bytemuck::cast(dispatch!(Level::baseline(), simd => {
            let tiles = cells::load(simd, board);
            tiles.simd_ge(FIRST_WALL).select(u8x16::splat(simd, PACKED_WALL), tiles).to_array()
        }));
        Self(squeeze(top) | squeeze(bottom) << 32)
    }

    #[inline]
    pub fn tile(self, cell: usize) -> u8 {
        (self.0 >> (4 * cell) & 15) as u8
    }

    /// A bit at the foot of each cell that has a small tile.
    #[inline]
    fn small_cells(self) -> u64 {
        const ONES: u64 = 0x1111_1111_1111_1111;
        let low = self.0 & (7 * ONES);
        let is_tile = (low + 7 * ONES) & !self.0;
        let is_large = low + u64::from(7 - LARGEST_SMALL) * ONES;
        (is_tile & !is_large) >> 3 & ONES
    }

    /// Its block's key: the board with a 2 for each small tile.
    #[inline]
    pub fn key(self) -> Self {
        let cells = self.small_cells();
        Self(self.0 & !(15 * cells) | cells)
    }

    /// What the tiles other than the walls add up to.
    pub fn free_sum(self) -> u32 {
        let tiles = (0..16).map(|cell| self.tile(cell));
        let free = tiles.filter(|tile| (1..FIRST_WALL).contains(tile));
        free.map(|tile| 1 << tile).sum()
    }

    /// The masked boards that have this key, and each of `digits` as their small tiles.
    pub fn boards(self, digits: &[u32]) -> impl Iterator<Item = Board> {
        let mut template: [u8; 16] = std::array::from_fn(|cell| self.tile(cell));
        let walls = template.iter_mut().filter(|tile| **tile == PACKED_WALL);
        (walls.zip(FIRST_WALL..)).for_each(|(tile, wall)| *tile = wall);
        let key = Board::from_exponents_unchecked(template);
        let small_cells = cells::mask_from(&key, 1) & !cells::mask_from(&key, 2);
        digits.iter().map(move |&digits| {
            let (mut tiles, count) = (template, small_cells.count_ones() as usize);
            for (cell, tile) in cells::bits(small_cells).zip(Smalls { digits, count }.tiles()) {
                tiles[cell] = tile;
            }
            Board::from_exponents_unchecked(tiles)
        })
    }

    pub fn smalls(self) -> Smalls {
        let mut smalls = Smalls::default();
        for tile in (0..16).map(|cell| self.tile(cell)) {
            if (1..=LARGEST_SMALL).contains(&tile) {
                smalls = smalls.then(Smalls {
                    digits: u32::from(tile - 1),
                    count: 1,
                });
            }
        }
        smalls
    }
}

/// A position's small tiles: two bits for each, the last cell's lowest.
#[derive(Clone, Copy, Default)]
pub struct Smalls {
    pub digits: u32,
    pub count: usize,
}

impl Smalls {
    #[inline]
    pub fn then(self, later: Self) -> Self {
        Self {
            digits: self.digits << (2 * later.count) | later.digits,
            count: self.count + later.count,
        }
    }

    /// The exponents, from the first cell on.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = u8> {
        (0..self.count)
            .rev()
            .map(move |place| (self.digits >> (2 * place) & 3) as u8 + 1)
    }

    pub fn sum(self) -> u32 {
        self.tiles().map(|tile| 1 << tile).sum()
    }

    /// The position's place among those of its block with the same sum.
    pub fn rank(self) -> u32 {
        let mut sum = self.sum();
        let mut rank = 0;
        for (tile, later) in self.tiles().zip((0..self.count).rev()) {
            let with_first =
                |first: u8| below(later, sum - (1 << first) + 1) - below(later, sum - (1 << first));
            rank += (1..tile).map(with_first).sum::<u32>();
            sum -= 1 << tile;
        }
        rank
    }
}

/// In how many ways `count` small tiles add up to less than `sum`.
#[inline]
pub fn below(count: usize, sum: u32) -> u32 {
    static WAYS: [[u32; MAX_SMALL_SUM + 2]; MAX_SMALL_COUNT + 1] = {
        let mut ways = [[0; _]; _];
        let mut sum = 1;
        while sum < MAX_SMALL_SUM + 2 {
            ways[0][sum] = 1;
            let mut choice = 0;
            while choice < MAX_SMALL_COUNT * LARGEST_SMALL as usize {
                let (others, tile) = (
                    choice / LARGEST_SMALL as usize,
                    2 << (choice % LARGEST_SMALL as usize),
                );
                ways[others + 1][sum] += ways[others][sum.saturating_sub(tile)];
                choice += 1;
            }
            sum += 1;
        }
        ways
    };
    WAYS[count][(sum as usize).min(MAX_SMALL_SUM + 1)]
}

/// A chance of failure in 16 bits. The root gives most of them to small chances, where the
/// differences between moves are small too.
#[inline]
pub fn encode(failure: f32) -> u16 {
    (failure.sqrt() * f32::from(u16::MAX) + 0.5) as u16
}

#[inline]
pub fn decode(entry: u16) -> f32 {
    let root = f32::from(entry) / f32::from(u16::MAX);
    root * root
}

/// The best chance of success among `entries`; 0 if there is none.
pub fn best_chance(entries: impl Iterator<Item = u16>) -> f32 {
    1.0 - decode(entries.fold(u16::MAX, u16::min))
}
