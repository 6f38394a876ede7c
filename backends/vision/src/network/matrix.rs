//! The product of two matrices, for the narrow ones of a small network.
//!
//! General libraries spend longer rearranging these than multiplying them.

use multiversion::multiversion;

/// The right matrix's number of columns must be a multiple of this.
pub(crate) const LANES: usize = 16;
const ROWS: usize = 6;

/// Adds `left` times `right` to `sum`. All lie row by row, and the last two have `columns`.
///
/// Every CPU gives the same bits, since the order of the additions is fixed and none is fused.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn add_product(left: &[f32], right: &[f32], sum: &mut [f32], columns: usize) {
    let inner = right.len() / columns;
    for (left, sum) in left
        .chunks(ROWS * inner)
        .zip(sum.chunks_mut(ROWS * columns))
    {
        // A short last block repeats its last row, and those sums are dropped.
        let last = left.len() / inner - 1;
        let row = |row: usize| &left[row.min(last) * inner..][..inner];
        let (a, b, c, d, e, f) = (row(0), row(1), row(2), row(3), row(4), row(5));
        let (blocks, blocks_in_row) = (right.as_chunks::<LANES>().0, columns / LANES);
        for block in 0..blocks_in_row {
            // Spelt out, so that the totals stay in registers.
            let mut totals = [[0.0; LANES]; ROWS];
            for index in 0..inner {
                let lanes = blocks[index * blocks_in_row + block];
                totals = [
                    plus_scaled(totals[0], a[index], lanes),
                    plus_scaled(totals[1], b[index], lanes),
                    plus_scaled(totals[2], c[index], lanes),
                    plus_scaled(totals[3], d[index], lanes),
                    plus_scaled(totals[4], e[index], lanes),
                    plus_scaled(totals[5], f[index], lanes),
                ];
            }
            for (row, total) in sum.chunks_exact_mut(columns).zip(&totals) {
                let sum = &mut row.as_chunks_mut().0[block];
                *sum = plus_scaled(*sum, 1.0, *total);
            }
        }
    }
}

#[inline(always)]
fn plus_scaled(mut sum: [f32; LANES], factor: f32, lanes: [f32; LANES]) -> [f32; LANES] {
    for lane in 0..LANES {
        sum[lane] += factor * lanes[lane];
    }
    sum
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
