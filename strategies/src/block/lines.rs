//! A board's value as the sum of a stored value for each row and column.
#![allow(unsafe_code)]

use std::array;

use pilot2048_core::Board;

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
    values: Box<[i32]>,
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
        let mut values = Vec::with_capacity(LINES.len() * PER_LINE);
        for line in 0..LINES.len() {
            let [first, second, third]: [[[i32; KINDS]; KINDS]; 3] = array::from_fn(|step| {
                array::from_fn(|near| array::from_fn(|far| units(pair(line, step, near, far))))
            });
            let loose: [i32; KINDS] = array::from_fn(|first| units(loose(line, first)));
            for head in 0..KINDS.pow(3) {
                let [a, b, c] = [head / KINDS / KINDS, head / KINDS % KINDS, head % KINDS];
                let is_head_loose = a == b || b == c || b == 0 || c == 0;
                values.extend((0..KINDS).map(|d| {
                    let is_loose = is_head_loose || c == d || d == 0;
                    first[a][b] + second[b][c] + third[c][d] + i32::from(is_loose) * loose[a]
                }));
            }
        }
        Self {
            values: values.into(),
            floor,
        }
    }

    #[inline]
    pub fn value(&self, board: &Board) -> f32 {
        let tile =
            |cell: u8| usize::from(board.exponents()[usize::from(cell)].min(Board::MAX_EXPONENT));
        let line_value = |line: usize| {
            let index = (LINES[line].iter()).fold(0, |index, &cell| index * KINDS + tile(cell));
            self.values[line * PER_LINE + index]
        };
        self.total((0..LINES.len()).map(line_value).sum())
    }

    pub fn values(&self, boards: &[Board], values: &mut [f32]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the one feature that the function needs was just detected.
            return unsafe { self.values_avx2(boards, values) };
        }
        for (board, value) in boards.iter().zip(values) {
            *value = self.value(board);
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn values_avx2(&self, boards: &[Board], values: &mut [f32]) {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        // Indices go through memory, a run at a time: loads are cheaper than taking lanes apart.
        const RUN: usize = 32;
        let mut indices = [[0u32; 8]; RUN];
        for (boards, values) in boards.chunks(RUN).zip(values.chunks_mut(RUN)) {
            for (board, indices) in boards.iter().zip(&mut indices) {
                let cells = _mm256_broadcastsi128_si256(cast(*board.exponents()));
                let cells = _mm256_min_epu8(cells, cast([Board::MAX_EXPONENT; 32]));
                let lines = _mm256_shuffle_epi8(cells, cast(LINES));
                let halves = _mm256_maddubs_epi16(lines, cast([[KINDS as u8, 1]; 16]));
                *indices = cast(_mm256_madd_epi16(
                    halves,
                    cast([[KINDS.pow(2) as u16, 1]; 8]),
                ));
            }
            let mut sums = [0; RUN];
            for (indices, sum) in indices[..boards.len()].iter().zip(&mut sums) {
                for (line, &index) in indices.iter().enumerate() {
                    let value = self
                        .values
                        .as_ptr()
                        .wrapping_add(line * PER_LINE + index as usize);
                    // A volatile read keeps this loop scalar, which beats filling vectors by lane.
                    // SAFETY: an index has four digits below KINDS, so it is below PER_LINE, and
                    // `new` made that many values for each of the eight lines.
                    *sum += unsafe { value.read_volatile() };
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
