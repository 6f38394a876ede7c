//! Checks that sixteen cells are all of a board, and all in sight.

use std::array;

use pilot2048_core::Frame;

use super::{
    cells::{Content, Memory, SAME_COLOUR},
    lattice::Proposal,
    outline::is_outlined,
};
use crate::{
    grid::{Grid, pixel},
    rgb::Rgb,
};

/// A side of the board: the place of each cell beside it, so many cells out.
type Flank = fn(i32, i32) -> [i32; 2];

const FLANKS: [Flank; 4] = [
    |row, out| [-out, row],
    |row, out| [3 + out, row],
    |column, out| [column, -out],
    |column, out| [column, 3 + out],
];

/// Whether a further row or column of cells lies beside the grid.
///
/// For a board that `is_known` from earlier frames, only outlined cells are read.
pub(super) fn continues(
    frame: &Frame,
    grid: &Grid,
    board: &[Content],
    is_known: bool,
    memory: &mut Memory,
) -> bool {
    let empties: Vec<_> = board.iter().filter(|content| content.is_empty()).collect();
    let gaps = gap_colour(frame, grid);
    // Empty cells differ from each other only on a board that shades from one colour to another.
    let spread = empties
        .iter()
        .map(|empty| empty.colour.distance(empties[0].colour))
        .fold(6.0, f32::max);
    let is_like_empties = |content: &Content| {
        let is_like = |empty: &&Content| {
            let tolerance = (0.6 * empty.colour.distance(gaps))
                .max(spread)
                .min(SAME_COLOUR);
            empty.colour.distance(content.colour) < tolerance
                && empty.is_marked() == content.is_marked()
        };
        content.is_empty() && (empties.is_empty() || empties.iter().any(is_like))
    };

    FLANKS.iter().any(|flank| {
        let cell = |lane, out| {
            let [column, row] = flank(lane, out);
            grid.shifted(column, row).cell(0)
        };
        if !frame.bounds().contains(cell(1, 1).point_at(0.5, 0.5)) {
            return false;
        }
        let outlined = [0, 1, 2, 3].map(|lane| is_outlined(frame, grid, flank(lane, 1)));
        if is_known && outlined.iter().filter(|&&is_outlined| is_outlined).count() < 3 {
            return false;
        }
        let beside = memory.read(frame, (0..4).map(|lane| cell(lane, 1)));
        let count = |test: &dyn Fn(&Content, bool) -> bool| {
            beside
                .iter()
                .zip(outlined)
                .filter(|&(content, is_outlined)| test(content, is_outlined))
                .count()
        };
        let clear_cells = count(&|content, is_outlined| {
            content.is_tile() || (is_like_empties(content) && (is_outlined || content.is_marked()))
        });
        if clear_cells >= 3 {
            return true;
        }
        // Blank cells with no outline may be mere page, unless tiles lie among them or they end.
        let ends = |lane: usize| {
            let beyond = Rgb::at(frame, cell(lane as i32, 2).point_at(0.5, 0.5));
            beyond.distance(beside[lane].colour) > SAME_COLOUR / 2.0
        };
        let has_no_gaps = grid.y.gap < 0.06 * grid.y.pitch;
        count(&|content, _| content.is_tile() || is_like_empties(content)) == 4
            && (count(&|content, _| content.is_tile()) >= 2
                || count(&|content, is_outlined| content.is_tile() && (is_outlined || has_no_gaps))
                    >= 1
                || (has_no_gaps && !empties.is_empty() && (0..4).all(ends)))
    })
}

/// Whether every cell has something in its middle, as in a terminal that marks empty cells.
pub(super) fn is_dotted(frame: &Frame, proposal: &Proposal) -> bool {
    let grid = &proposal.grid;
    (0..16)
        .filter(|&cell| !proposal.has_patch[cell])
        .all(|cell| {
            let (from, to) = (grid.point(cell, 0.38, 0.35), grid.point(cell, 0.62, 0.68));
            let around = Rgb::at(frame, grid.point(cell, 0.2, 0.2));
            let mut points = (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y)));
            Rgb::at(frame, grid.point(cell, 0.8, 0.85)).distance(around) < SAME_COLOUR
                && points.any(|(x, y)| around.distance(frame.pixel(x, y).into()) > 30.0)
        })
}

/// Whether the empty cells, which have no outline, have the colour of the gaps or shade into it.
pub(super) fn empties_show_the_board(frame: &Frame, grid: &Grid, board: &[Content]) -> bool {
    let gaps = gap_colour(frame, grid);
    let empties = board.iter().filter(|content| content.is_empty());
    let nearest = empties
        .map(|empty| empty.colour.distance(gaps))
        .reduce(f32::min);
    nearest.is_none_or(|nearest| nearest < 1.25 * SAME_COLOUR)
}

fn gap_colour(frame: &Frame, grid: &Grid) -> Rgb {
    let crossing = |column, row| Rgb::at(frame, pixel(grid.x.line(column), grid.y.line(row)));
    Rgb::median::<9>(array::from_fn(|index| {
        crossing(1 + index as i32 % 3, 1 + index as i32 / 3)
    }))
}
