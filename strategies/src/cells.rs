//! Branch-free operations on a board's cells, for the inner loops.

use pilot2048_core::Board;
use wide::u8x16;

/// A bit for each empty cell.
#[inline]
pub fn empty_mask(board: &Board) -> u32 {
    let cells = u8x16::from_array(*board.exponents());
    cells.simd_eq(u8x16::ZERO).to_bitmask()
}

/// A bit for each cell with the exponent `least` or more.
#[inline]
pub fn mask_from(board: &Board, least: u8) -> u32 {
    let cells = u8x16::from_array(*board.exponents());
    cells.max(u8x16::splat(least)).simd_eq(cells).to_bitmask()
}

/// How many cells are empty.
#[inline]
pub fn empty_count(board: &Board) -> u8 {
    let flags = u8x16::from_array(*board.exponents()).simd_eq(u8x16::ZERO) & u8x16::splat(1);
    let [top, bottom]: [u64; 2] = bytemuck::cast(flags.to_array());
    ((top + bottom).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// `board` with a 2 (exponent 1) or a 4 (exponent 2) in the empty cell `cell`.
///
/// It writes all cells at once, since reading a vector just after writing one byte of it stalls.
#[inline]
pub fn with_tile(board: &Board, cell: usize, exponent: u8) -> Board {
    static LONE_TILES: [[[u8; 16]; 16]; 2] = {
        let mut boards = [[[0; 16]; 16]; 2];
        let mut cell = 0;
        while cell < 16 {
            (boards[0][cell][cell], boards[1][cell][cell]) = (1, 2);
            cell += 1;
        }
        boards
    };
    let tile = u8x16::from_array(LONE_TILES[usize::from(exponent == 2)][cell % 16]);
    Board::from_exponents_unchecked((u8x16::from_array(*board.exponents()) | tile).to_array())
}

/// The score of making this board's tiles from 2s. A move's merge score is the rise in it.
pub fn making_score(board: &Board) -> u32 {
    let score = |&tile: &u8| u32::from(tile.saturating_sub(1)) << tile;
    board.exponents().iter().map(score).sum()
}

/// A hash whose high bits are well mixed.
#[inline]
pub fn hash(board: &Board) -> u64 {
    let [top, bottom]: [u64; 2] = bytemuck::cast(*board.exponents());
    let mixed = top.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ bottom;
    mixed.wrapping_mul(0xd6e8_feb8_6659_fd93)
}
