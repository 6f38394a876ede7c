//! The kernel for any processor, one board at a time.

use std::array;

use pilot2048_core::Board;
use wide::u8x16;

use super::{GATHER, SCATTER};

pub fn slide_all(boards: &[Board], after: &mut [Board], counts: &mut [u8]) -> usize {
    let mut total = 0;
    for (board, count) in boards.iter().zip(&mut counts[..boards.len()]) {
        let first = total;
        for moved in slide(board) {
            after[total] = moved;
            total += usize::from(moved != *board);
        }
        *count = (total - first) as u8;
    }
    total
}

#[inline]
fn slide(board: &Board) -> [Board; 4] {
    let cells = board.exponents();
    let mut steps = GATHER.map(|step| u8x16::from_array(step.map(|cell| cells[usize::from(cell)])));
    for step in (0..3).rev() {
        let is_gap = steps[step].simd_eq(u8x16::ZERO);
        close_up(&mut steps, step, is_gap);
    }
    for step in 0..3 {
        let merges = steps[step].simd_eq(steps[step + 1]) & !steps[step].simd_eq(u8x16::ZERO);
        steps[step] -= merges;
        close_up(&mut steps, step + 1, merges);
    }
    let steps = steps.map(u8x16::to_array);
    array::from_fn(|direction| {
        let tile =
            |place: u8| steps[usize::from(place / 4)][4 * direction + usize::from(place % 4)];
        Board::from_exponents_unchecked(SCATTER[direction].map(tile))
    })
}

/// In the chosen `lines`, drops the cell at `from` and moves the later ones up.
#[inline]
fn close_up(steps: &mut [u8x16; 4], from: usize, lines: u8x16) {
    for step in from..3 {
        steps[step] ^= (steps[step] ^ steps[step + 1]) & lines;
    }
    steps[3] &= !lines;
}
