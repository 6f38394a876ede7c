//! Branch-free operations on a board's cells, for the inner loops.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use pilot2048_core::Board;

/// A bit for each empty cell.
#[inline]
pub fn empty_mask(board: &Board) -> u32 {
    mask_of(board, 0)
}

/// A bit for each cell with this exponent.
#[inline]
pub fn mask_of(board: &Board, exponent: u8) -> u32 {
    dispatch!(Level::baseline(), simd => load(simd, board).simd_eq(exponent).to_bitmask() as u32)
}

/// A bit for each cell with the exponent `least` or more.
#[cfg(feature = "tables")]
#[inline]
pub fn mask_from(board: &Board, least: u8) -> u32 {
    dispatch!(Level::baseline(), simd => load(simd, board).simd_ge(least).to_bitmask() as u32)
}

/// How many cells are empty.
#[inline]
pub fn empty_count(board: &Board) -> u8 {
    let flags = dispatch!(Level::baseline(), simd => {
        let [one, zero] = [u8x16::splat(simd, 1), u8x16::splat(simd, 0)];
        load(simd, board).simd_eq(0).select(one, zero).to_array()
    });
    let [top, bottom]: [u64; 2] = bytemuck::cast(flags);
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
    let tile = &LONE_TILES[usize::from(exponent == 2)][cell % 16];
    Board::from_exponents_unchecked(dispatch!(Level::baseline(), simd => {
    (load(simd, board) | u8x16::load_array_ref(simd, tile)).to_array()
    }))
}

/// A hash whose high bits are well mixed.
#[inline]
pub fn hash(board: &Board) -> u64 {
    let [top, bottom]: [u64; 2] = bytemuck::cast(*board.exponents());
    let mixed = top.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ bottom;
    mixed.wrapping_mul(0xd6e8_feb8_6659_fd93)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, board: &Board) -> u8x16<S> {
    u8x16::load_array_ref(simd, board.exponents())
}
