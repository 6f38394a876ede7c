//! A board's value as the sum of a stored value for each row and column.

use std::array;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16, u32x8};
use pilot2048_core::Board;

use crate::cells;

const KINDS: usize = Board::MAX_EXPONENT as usize + 1;
const PER_LINE: usize = KINDS.pow(4);
/// Values are whole sixteenths, which add faster than floats and in any order.
const UNITS: f32 = 16.0;
/// A board's 32 terms cannot overflow.
const MAX_TERM: f32 = (1 << 25) as f32;

/// The cells of the four rows and then of the four columns, from the top left.
pub const LINES: [[u8; 4]; 8] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
];

pub struct LineSums {
    /// [`PER_LINE`] values for each of [`LINES`]. The last cell, whose tile changes most often,
    /// counts for the least in an index, which keeps a search's values close together.
    values: Box<[[i32; PER_LINE]; LINES.len()]>,
    floor: f32,
}

impl LineSums {
    /// `pair(line, step, near, far)` values the tiles at `step` and the next along a line.
    /// `loose(line, first)` is added if a move along the line would shift its first tile. No board
    /// is worth less than `floor`, which is below 0.
    pub fn new(
        pair: impl Fn(usize, usize, usize, usize) -> f32,
        loose: impl Fn(usize, usize) -> f32,
        floor: f32,
    ) -> Self {
        let units = |value: f32| (value * UNITS).clamp(-MAX_TERM, MAX_TERM) as i32;
        let mut values = bytemuck::zeroed_box::<[[i32; PER_LINE]; LINES.len()]>();
        for (line, of_line) in values.iter_mut().enumerate() {
            let [first, second, third]: [[[i32; KINDS]; KINDS]; 3] = array::from_fn(|step| {
                array::from_fn(|near| array::from_fn(|far| units(pair(line, step, near, far))))
            });
            let loose: [i32; KINDS] = array::from_fn(|first| units(loose(line, first)));
            for (head, tails) in of_line.as_chunks_mut::<KINDS>().0.iter_mut().enumerate() {
                let [a, b, c] = [head / KINDS / KINDS, head / KINDS % KINDS, head % KINDS];
                let is_head_loose = a == b || b == c || b == 0 || c == 0;
                *tails = array::from_fn(|d| {
                    let is_loose = is_head_loose || c == d || d == 0;
                    first[a][b] + second[b][c] + third[c][d] + i32::from(is_loose) * loose[a]
                });
            }
        }
        Self { values, floor }
    }

    pub fn values(&self, boards: &[Board], values: &mut [f32]) {
        // Indices go through memory, a run at a time: loads are cheaper than taking lanes apart.
        const RUN: usize = 32;
        let mut indices = [[0; LINES.len()]; RUN];
        for (boards, values) in boards.chunks(RUN).zip(values.chunks_mut(RUN)) {
            dispatch!(Level::new(), simd => {
                for (board, indices) in boards.iter().zip(&mut indices) {
                    *indices = line_indices(simd, board);
                }
            });
            let mut sums = [0; RUN];
            for (indices, sum) in indices[..boards.len()].iter().zip(&mut sums) {
                for (of_line, &index) in self.values.iter().zip(indices) {
                    *sum += of_line[index as usize];
                }
            }
            for (value, sum) in values.iter_mut().zip(sums) {
                *value = self.total(sum);
            }
        }
    }

    #[inline]
    fn total(&self, units: i32) -> f32 {
        let sum = units as f32 / UNITS;
        // A negative sum is squeezed rather than cut off, so that a wrecked board can still improve.
        let debt = if sum < 0.0 { sum } else { 0.0 };
        let squeezed = sum / (1.0 + debt / self.floor);
        if squeezed > self.floor {
            squeezed
        } else {
            self.floor
        }
    }
}

/// Each line's tiles, read as the digits of a number.
#[inline(always)]
fn line_indices<S: Simd>(simd: S, board: &Board) -> [u32; LINES.len()] {
    let tiles = cells::load(simd, board).min(Board::MAX_EXPONENT);
    let order = u8x32::from_slice(simd, LINES.as_flattened());
    let pairs: u16x16<S> = tiles
        .combine(tiles)
        .swizzle_dyn_within_blocks(order)
        .bitcast();
    let halves: u32x8<S> = ((pairs & 0xff) * KINDS as u16 + (pairs >> 8)).bitcast();
    ((halves & 0xffff) * KINDS.pow(2) as u32 + (halves >> 16)).to_array()
}
