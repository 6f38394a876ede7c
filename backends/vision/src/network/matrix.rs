//! The product of two matrices, for the narrow ones of a small network.
//!
//! General libraries spend longer rearranging these than multiplying them.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

/// The right matrix's number of columns must be a multiple of this.
pub(crate) const LANES: usize = 16;
const ROWS: usize = 6;

/// Adds `left` times `right` to `sum`. All lie row by row, and the last two have `columns`.
///
/// Every CPU gives the same bits, since the order of the additions is fixed and none is fused.
pub fn add_product(left: &[f32], right: &[f32], sum: &mut [f32], columns: usize) {
    dispatch!(Level::new(), simd => add_product_with(simd, left, right, sum, columns));
}

#[inline(always)]
fn add_product_with<S: Simd>(
    simd: S,
    left: &[f32],
    right: &[f32],
    sum: &mut [f32],
    columns: usize,
) {
    let inner = right.len() / columns;
    let (blocks, blocks_in_row) = (right.as_chunks::<LANES>().0, columns / LANES);
    for (left, sum) in left
        .chunks(ROWS * inner)
        .zip(sum.chunks_mut(ROWS * columns))
    {
        // A short last block repeats its last row, and those sums are dropped.
        let last = left.len() / inner - 1;
        let row = |row: usize| &left[row.min(last) * inner..][..inner];
        // Written out, so that the compiler sees their lengths and checks no index.
        let rows = [row(0), row(1), row(2), row(3), row(4), row(5)];
        for block in 0..blocks_in_row {
            let mut totals = [f32x16::splat(simd, 0.0); ROWS];
            for index in 0..inner {
                let lanes = f32x16::from_slice(simd, &blocks[index * blocks_in_row + block]);
                for row in 0..ROWS {
                    totals[row] += lanes * rows[row][index];
                }
            }
            for (row, total) in sum.chunks_exact_mut(columns).zip(totals) {
                let sum = &mut row[LANES * block..][..LANES];
                (f32x16::from_slice(simd, sum) + total).store_slice(sum);
            }
        }
    }
}

#[test]
fn matches_the_plain_product() {
    let (rows, inner, columns) = (7, 5, 2 * LANES);
    let numbers = |count: usize| {
        (0..count)
            .map(|at| (at * 7 % 11) as f32 - 5.0)
            .collect::<Vec<_>>()
    };
    let (left, right) = (numbers(rows * inner), numbers(inner * columns));
    let mut sum = vec![1.0; rows * columns];
    add_product(&left, &right, &mut sum, columns);
    for (at, &total) in sum.iter().enumerate() {
        let terms = (0..inner).map(|index| {
            left[at / columns * inner + index] * right[index * columns + at % columns]
        });
        assert_eq!(total, 1.0 + terms.sum::<f32>());
    }
}
