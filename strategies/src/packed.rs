//! Small boards in one word, for the solver and the trainer, which make billions of moves.

use std::{array, sync::LazyLock};

use pilot2048_core::Direction;

/// Twelve cells make no tile above 8192.
const CELL_BITS: usize = 4;
const CELL_MASK: u64 = (1 << CELL_BITS) - 1;
const LONGEST_LINE: usize = 4;
const LINE_BITS: usize = CELL_BITS * LONGEST_LINE;

/// For each line, its cells after a slide toward the first one, and above them the exponents of
/// the two tiles that merging may have made.
static SLID_LINES: LazyLock<Box<[u32]>> =
    LazyLock::new(|| (0..1 << LINE_BITS).map(slide_line).collect());

fn slide_line(line: u64) -> u32 {
    let tiles = (0..LONGEST_LINE).map(|at| line >> (CELL_BITS * at) & CELL_MASK);
    let mut tiles = tiles.filter(|&tile| tile != 0).peekable();
    let (mut slid, mut made, mut shift) = (0, 0, 0);
    while let Some(mut tile) = tiles.next() {
        if tiles.next_if_eq(&tile).is_some() {
            tile = (tile + 1) & CELL_MASK;
            made = made << CELL_BITS | tile;
        }
        slid |= tile << shift;
        shift += CELL_BITS;
    }
    (made << LINE_BITS | slid) as u32
}

/// Up to twelve exponents, row by row from the lowest bits. No side is longer than four cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed<const ROWS: usize, const COLUMNS: usize>(pub u64);

impl<const ROWS: usize, const COLUMNS: usize> Packed<ROWS, COLUMNS> {
    pub const CELLS: usize = ROWS * COLUMNS;

    #[inline]
    pub fn exponent(self, cell: usize) -> u8 {
        (self.0 >> (CELL_BITS * cell) & CELL_MASK) as u8
    }

    /// This board with a tile in the empty cell `cell`.
    #[inline]
    pub fn with_tile(self, cell: usize, exponent: u8) -> Self {
        Self(self.0 | u64::from(exponent) << (CELL_BITS * cell))
    }

    /// A bit for each empty cell.
    #[inline]
    pub fn empty_mask(self) -> u32 {
        (0..Self::CELLS).fold(0, |mask, cell| {
            mask | u32::from(self.exponent(cell) == 0) << cell
        })
    }

    /// The one image that this board shares with all its mirror images.
    #[inline]
    pub fn canonical(self) -> Self {
        let mirrored = self.moved(|row, column| (row, COLUMNS - 1 - column));
        let flipped = |board: Self| board.moved(|row, column| (ROWS - 1 - row, column));
        let mut images = [self, mirrored, flipped(self), flipped(mirrored)];
        if ROWS == COLUMNS {
            images = images.map(|image| image.min(image.moved(|row, column| (column, row))));
        }
        images.into_iter().fold(self, Self::min)
    }

    /// This board with each tile at the row and column that `place` gives for it.
    #[inline(always)]
    fn moved(self, place: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        (0..Self::CELLS).fold(Self(0), |image, cell| {
            let (row, column) = place(cell / COLUMNS, cell % COLUMNS);
            image.with_tile(COLUMNS * row + column, self.exponent(cell))
        })
    }

    /// The board and the merge score after each of [`Direction::ALL`]. An illegal move gives this
    /// board again.
    #[inline]
    pub fn slides(self) -> [(Self, f32); 4] {
        let table = &SLID_LINES[..1 << LINE_BITS];
        [
            self.slide(Direction::Up, table),
            self.slide(Direction::Down, table),
            self.slide(Direction::Left, table),
            self.slide(Direction::Right, table),
        ]
    }

    #[inline(always)]
    fn slide(self, direction: Direction, table: &[u32]) -> (Self, f32) {
        let (lines, length) = match direction {
            Direction::Up | Direction::Down => (COLUMNS, ROWS),
            Direction::Left | Direction::Right => (ROWS, COLUMNS),
        };
        let (mut after, mut score) = (Self(0), 0u64);
        for line in 0..lines {
            let cell = |step| match direction {
                Direction::Up => COLUMNS * step + line,
                Direction::Down => COLUMNS * (ROWS - 1 - step) + line,
                Direction::Left => COLUMNS * line + step,
                Direction::Right => COLUMNS * line + COLUMNS - 1 - step,
            };
            let before = (0..length).fold(Self(0), |tiles, step| {
                tiles.with_tile(step, self.exponent(cell(step)))
            });
            let slid = Self(table[before.0 as usize].into());
            for step in 0..length {
                after = after.with_tile(cell(step), slid.exponent(step));
            }
            let made: [u8; 2] = array::from_fn(|at| slid.exponent(LONGEST_LINE + at));
            score += (1 << made[0] & !1) + (1 << made[1] & !1);
        }
        (after, score as f32)
    }
}
