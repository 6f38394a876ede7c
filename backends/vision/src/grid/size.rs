//! Counts the columns and rows of a board that is not 4x4.

use pilot2048_core::Frame;

use super::{Grid, outline::is_outlined};
use crate::reasons::Reason;

/// A grid that goes on for longer is a pattern.
const MOST_CELLS: i32 = 16;

/// Names the size of a grid that goes on past the sixteen cells of `grid`, if it can be told.
pub(crate) fn of_larger(frame: &Frame, grid: &Grid) -> Reason {
    match measure(frame, grid, [0, 0], 4) {
        Some([columns, rows]) if columns * rows > 16 => Reason::OtherSize { columns, rows },
        _ => Reason::TooLarge,
    }
}

/// Names a 3x3 board whose cells are among the sixteen of `grid`.
pub(crate) fn of_smaller(frame: &Frame, grid: &Grid) -> Option<Reason> {
    let is_whole = |&[left, top]: &[i32; 2]| {
        (0..9).all(|cell| is_outlined(frame, grid, [left + cell % 3, top + cell / 3]))
    };
    let corner = [[0, 0], [1, 0], [0, 1], [1, 1]]
        .into_iter()
        .find(is_whole)?;
    let [columns, rows] = measure(frame, grid, corner, 3).filter(|&size| size == [3, 3])?;
    Some(Reason::OtherSize { columns, rows })
}

/// The columns and rows of outlined cells around a square of them, if each end is clear.
fn measure(frame: &Frame, grid: &Grid, corner: [i32; 2], side: i32) -> Option<[i32; 2]> {
    let further = |axis: usize, way: i32| {
        let outlined = |out: i32| {
            let lanes = (0..side).filter(|&lane| {
                let mut place = corner;
                place[axis] += if way < 0 { -out } else { side - 1 + out };
                place[1 - axis] += lane;
                frame
                    .bounds()
                    .contains(grid.shifted(place[0], place[1]).point(0, 0.5, 0.5))
                    && is_outlined(frame, grid, place)
            });
            lanes.count() as i32
        };
        let end = (1..MOST_CELLS).find(|&out| outlined(out) < side)?;
        (outlined(end) == 0).then_some(end - 1)
    };
    let count = |axis| Some(side + further(axis, -1)? + further(axis, 1)?);
    let size = [count(0)?, count(1)?];
    // Cells that are not drawn cannot be counted, and boards are square or nearly so.
    (size[0].abs_diff(size[1]) <= 1).then_some(size)
}
