//! All four moves of many boards, without tables or branches.
//!
//! A board has 16 lines: four for each direction. Four vectors hold the first to the fourth cell
//! of every line, so three conditional shifts and three conditional merges make all the moves.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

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
    #[cfg(target_arch = "x86_64")]
    if let Some(total) = avx2::slide_all(boards, after, counts) {
        return total;
    }
    portable::slide_all(boards, after, counts)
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

    fn assert_follows_the_rules(kernel: fn(&[Board], &mut [Board], &mut [u8]) -> usize) {
        // An odd batch size also covers the board that is left without a partner.
        for boards in boards_with_every_line().chunks(7) {
            let (mut after, mut counts) = ([Board::default(); 28], [0; 7]);
            let total = kernel(boards, &mut after, &mut counts);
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
        assert_follows_the_rules(slide_all);
    }

    #[test]
    fn the_portable_kernel_follows_the_rules_on_every_line() {
        assert_follows_the_rules(portable::slide_all);
    }
}
