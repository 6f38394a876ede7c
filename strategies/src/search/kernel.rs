//! All four moves of many boards, without tables or branches.
//!
//! A board has 16 lines: four for each direction. Four vectors hold the first to the fourth cell
//! of every line, so three conditional shifts and three conditional merges make all the moves.

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x16, u8x32, u32x8};
use pilot2048_core::Board;

/// The cell that is `step` cells from the edge in each line, by direction and then by line.
const GATHER: [[u8; 16]; 4] = {
    let mut cells = [[0; 16]; 4];
    let mut index = 0;
    while index < 16 {
        let (step, line) = (index / 4, index % 4);
        cells[step][line] = (4 * step + line) as u8;
        cells[step][4 + line] = (4 * (3 - step) + line) as u8;
        cells[step][8 + line] = (4 * line + step) as u8;
        cells[step][12 + line] = (4 * line + 3 - step) as u8;
        index += 1;
    }
    cells
};

/// For each direction and cell, `4 * step + line`: the inverse of [`GATHER`].
const SCATTER: [[u8; 16]; 4] = {
    let mut places = [[0; 16]; 4];
    let mut index = 0;
    while index < 64 {
        let (step, direction, line) = (index / 16, index / 4 % 4, index % 4);
        let cell = GATHER[step][4 * direction + line] as usize;
        places[direction][cell] = (4 * step + line) as u8;
        index += 1;
    }
    places
};

/// Writes the results of each board's legal moves to `after`, without gaps and in the order of
/// `Direction::ALL`, and how many each board has to `counts`. Returns their total.
///
/// # Panics
/// If `after` has no room for four boards for each, or `counts` is shorter than `boards`.
#[inline]
pub fn slide_all(boards: &[Board], after: &mut [Board], counts: &mut [u8]) -> usize {
    slide_at(Level::new(), boards, after, counts)
}

#[inline]
fn slide_at(level: Level, boards: &[Board], after: &mut [Board], counts: &mut [u8]) -> usize {
    dispatch!(level, simd => {
        let (pairs, odd) = boards.as_chunks::<2>();
        let (pair_counts, odd_count) = counts[..boards.len()].as_chunks_mut::<2>();
        let mut total = 0;
        for (pair, counts) in pairs.iter().zip(pair_counts) {
            let [first, second] = slide(simd, &pair[0], &pair[1]);
            counts[0] = keep_legal(simd, &pair[0], first, after, &mut total);
            counts[1] = keep_legal(simd, &pair[1], second, after, &mut total);
        }
        if let ([last], [count]) = (odd, odd_count) {
            *count = keep_legal(simd, last, slide(simd, last, last)[0], after, &mut total);
        }
        total
    })
}

/// A board after its two vertical moves, and after its two horizontal ones.
type Moved<S> = [u8x32<S>; 2];

/// The moves of two boards, each of which takes one half of a vector.
#[inline(always)]
fn slide<S: Simd>(simd: S, first: &Board, second: &Board) -> [Moved<S>; 2] {
    let boards = pair(simd, first.exponents(), second.exponents());
    let mut steps = [boards; 4];
    for (step, cells) in steps.iter_mut().zip(&GATHER) {
        *step = boards.swizzle_dyn_within_blocks(pair(simd, cells, cells));
    }
    for step in (0..3).rev() {
        let is_gap = steps[step].simd_eq(0);
        close_up(&mut steps, step, is_gap);
    }
    for step in 0..3 {
        let merges = steps[step].simd_eq(steps[step + 1]) & !steps[step].simd_eq(0);
        steps[step] = merges.select(steps[step] + 1, steps[step]);
        close_up(&mut steps, step + 1, merges);
    }

    // Four cells with the same step and direction make a word, so this sorts them by direction.
    let even = steps[0]
        .bitcast::<u32x8<S>>()
        .interleave(steps[2].bitcast::<u32x8<S>>());
    let odd = steps[1]
        .bitcast::<u32x8<S>>()
        .interleave(steps[3].bitcast::<u32x8<S>>());
    [
        scatter(simd, even.0.interleave(odd.0)),
        scatter(simd, even.1.interleave(odd.1)),
    ]
}

#[inline(always)]
fn pair<S: Simd>(simd: S, low: &[u8; 16], high: &[u8; 16]) -> u8x32<S> {
    u8x16::load_array_ref(simd, low).combine(u8x16::load_array_ref(simd, high))
}

/// In the chosen `lines`, drops the cell at `from` and moves the later ones up.
#[inline(always)]
fn close_up<S: Simd>(steps: &mut [u8x32<S>; 4], from: usize, lines: mask8x32<S>) {
    for step in from..3 {
        steps[step] = lines.select(steps[step + 1], steps[step]);
    }
    steps[3] = lines.select(u8x32::splat(steps[3].simd, 0), steps[3]);
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, (vertical, horizontal): (u32x8<S>, u32x8<S>)) -> Moved<S> {
    let [up, down, left, right] = &SCATTER;
    [
        (vertical.bitcast::<u8x32<S>>()).swizzle_dyn_within_blocks(pair(simd, up, down)),
        (horizontal.bitcast::<u8x32<S>>()).swizzle_dyn_within_blocks(pair(simd, left, right)),
    ]
}

/// Adds the results that differ from `board` to the `total` that are in `after`, and counts them.
#[inline(always)]
fn keep_legal<S: Simd>(
    simd: S,
    board: &Board,
    moved: Moved<S>,
    after: &mut [Board],
    total: &mut usize,
) -> u8 {
    let (room, mut count) = (&mut after[*total..][..4], 0);
    for moved in moved {
        let before = pair(simd, board.exponents(), board.exponents());
        let changed = moved.simd_ne(before).to_bitmask() as u32;
        let (low, high) = moved.split();
        // Two tests of one form would be vectorised by way of memory, which is four times as slow.
        for (cells, is_legal) in [(low, changed << 16 != 0), (high, changed > 0xffff)] {
            room[count] = Board::from_exponents_unchecked(cells.to_array());
            count += usize::from(is_legal);
        }
    }
    *total += count;
    count as u8
}

#[cfg(test)]
mod tests {
    use pilot2048_core::Direction;

    use super::*;

    /// Every line of tiles up to 131072, in each row and each column, among other lines.
    fn boards_with_every_line() -> Vec<Board> {
        const LINES: usize = 18usize.pow(4);
        let tile = |line: usize, step: usize| (line % LINES / 18usize.pow(step as u32) % 18) as u8;
        let rows = (0..LINES)
            .map(|first| std::array::from_fn(|cell| tile(first + cell / 4 * 7919, cell % 4)));
        let with_columns = |rows: [u8; 16]| {
            [
                rows,
                std::array::from_fn(|cell| rows[cell % 4 * 4 + cell / 4]),
            ]
        };
        let boards = rows.flat_map(with_columns).chain([[0; 16]]);
        boards.map(Board::from_exponents_unchecked).collect()
    }

    fn assert_follows_the_rules(level: Level) {
        // An odd batch size also covers the board that is left without a partner.
        for boards in boards_with_every_line().chunks(7) {
            let (mut after, mut counts) = ([Board::default(); 28], [0; 7]);
            let total = slide_at(level, boards, &mut after, &mut counts);
            let mut expected = Vec::new();
            for (board, count) in boards.iter().zip(counts) {
                let slides = Direction::ALL.map(|direction| board.slide(direction));
                assert_eq!(usize::from(count), slides.iter().flatten().count());
                expected.extend(slides.iter().flatten().map(|slide| slide.board));
            }
            assert_eq!(after[..total], expected);
        }
    }

    #[test]
    fn the_kernel_for_this_processor_follows_the_rules_on_every_line() {
        assert_follows_the_rules(Level::new());
    }

    #[test]
    fn the_portable_kernel_follows_the_rules_on_every_line() {
        assert_follows_the_rules(Level::baseline());
    }
}
