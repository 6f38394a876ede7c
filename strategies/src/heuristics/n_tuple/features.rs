//! The weights that a 3x4 board selects.

use std::array;

pub const CELLS: usize = 12;
/// The largest exponent that has weights of its own: 4096.
const LARGEST: u8 = 12;
const BASE: usize = LARGEST as usize + 1;

/// The cells of each tuple, numbered row by row. Each also counts in its three mirror images.
const TUPLES: [[usize; 5]; 6] = [
    [0, 1, 2, 3, 4],
    [0, 1, 2, 4, 5],
    [0, 1, 4, 5, 8],
    [1, 2, 5, 6, 9],
    [4, 5, 6, 7, 1],
    [0, 4, 8, 5, 6],
];
const TUPLE_WEIGHTS: usize = BASE.pow(TUPLES[0].len() as u32);

pub const WEIGHTS: usize = TUPLES.len() * TUPLE_WEIGHTS;
pub const FEATURES: usize = 4 * TUPLES.len();
/// Tile sums from 8190 up share a bias.
pub const BIASES: usize = 4096;
/// The points that one step of a stored weight or bias stands for.
pub const STEP: f32 = 32.0;

/// What a board's value is the sum of.
#[derive(Clone, Copy)]
pub struct Features {
    /// The index of each weight.
    pub weights: [u32; FEATURES],
    /// The index of the bias for its tile sum, which says how far off the next hard merge is.
    pub bias: usize,
}

impl Features {
    #[inline]
    pub fn new(mut cells: [u8; CELLS]) -> Self {
        while cells.iter().any(|&tile| tile > LARGEST) {
            downgrade(&mut cells);
        }
        let mut weights = [0; FEATURES];
        for (mirror, weights) in weights.chunks_exact_mut(TUPLES.len()).enumerate() {
            let image: [u32; CELLS] = array::from_fn(|cell| {
                let (row, column) = (cell / 4, cell % 4);
                let row = if mirror & 1 == 0 { row } else { 2 - row };
                let column = if mirror & 2 == 0 { column } else { 3 - column };
                cells[4 * row + column].into()
            });
            for ((number, tuple), weight) in (0..).zip(TUPLES).zip(weights) {
                let digits = tuple.iter().map(|&cell| image[cell]);
                *weight = digits.fold(number, |index, digit| index * BASE as u32 + digit);
            }
        }
        let half_sum: usize = cells.iter().map(|&tile| 1 << tile >> 1).sum();
        Self {
            weights,
            bias: half_sum.min(BIASES - 1),
        }
    }
}

/// Halves the tiles above the largest missing one. The board then plays much as it did.
#[cold]
fn downgrade(cells: &mut [u8; CELLS]) {
    let largest = cells.iter().copied().max().unwrap_or(0);
    let missing = (1..largest).rfind(|tile| !cells.contains(tile));
    for tile in cells
        .iter_mut()
        .filter(|tile| **tile > missing.unwrap_or(0))
    {
        *tile -= 1;
    }
}
