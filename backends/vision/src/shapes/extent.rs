//! Checks that sixteen cells are all of a board, and all in sight.

use std::array;

use pilot2048_core::Frame;

use super::lattice::Proposal;
use crate::{
    glyphs::{Content, GlyphCache, SAME_COLOUR, allow_right_alignment, are_linked},
    grid::{Grid, outline::is_outlined, pixel},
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
/// For a board that `is_known` from earlier frames, only outlined cells are read. The empty cells of
/// one that `is_bounded` by outlines or a frame do not run on into the page, whatever its colour.
pub(super) fn continues(
    frame: &Frame,
    proposal: &Proposal,
    board: &[Content],
    is_known: bool,
    is_bounded: bool,
    cache: &mut GlyphCache,
) -> bool {
    let is_filled = |flank: &Flank| {
        let filled = (0..4).filter(|&lane| proposal.has_patch_at(flank(lane, 1)));
        filled.count() >= 3
    };
    // One more row may be the game's buttons, but not a row and a column.
    if FLANKS
        .chunks(2)
        .all(|opposite| opposite.iter().any(is_filled))
    {
        return true;
    }
    let grid = &proposal.grid;
    let empties: Vec<_> = board.iter().filter(|content| content.is_empty()).collect();
    let gaps = Rgb::median(gap_colours(frame, grid));
    let are_dotted = empties.iter().any(|empty| empty.is_marked());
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
        };
        if empties.is_empty() {
            content.is_empty()
        } else {
            !content.is_foreign() && empties.iter().any(is_like)
        }
    };

    FLANKS.iter().any(|flank| {
        let cell = |lane, out| {
            let [column, row] = flank(lane, out);
            grid.shifted(column, row).cell(0)
        };
        if !frame.bounds().contains(cell(1, 1).middle()) {
            return false;
        }
        let outlined = [0, 1, 2, 3]
            .map(|lane| flank(lane, 1))
            .map(|place| proposal.has_patch_at(place) || is_outlined(frame, grid, place));
        if is_known && outlined.iter().filter(|&&is_outlined| is_outlined).count() < 3 {
            return false;
        }
        let mut beside = cache.read(frame, (0..4).map(|lane| cell(lane, 1)));
        allow_right_alignment(grid, &mut beside);
        let count = |test: &dyn Fn(&Content, bool) -> bool| {
            (0..4)
                .filter(|&lane| test(&beside[lane], outlined[lane]))
                .count()
        };
        let clear_cells = count(&|content, is_outlined| {
            content.is_tile()
                || (is_like_empties(content)
                    && (is_outlined || (content.is_marked() && are_dotted)))
        });
        // Boxes with a score lie above a board, not beside or below it.
        let whole_tiles = count(&|content, is_outlined| content.is_tile() && is_outlined);
        if clear_cells >= 3 || (whole_tiles >= 2 && flank(0, 1)[1] >= 0) {
            return true;
        }
        // Blank cells with no outline may be mere page, unless tiles lie among them or they end.
        let ends = |lane: usize| {
            let beyond = Rgb::at(frame, cell(lane as i32, 2).middle());
            beyond.distance(beside[lane].colour) > SAME_COLOUR / 2.0
        };
        let has_no_gaps = grid.y.gap < 0.06 * grid.y.pitch;
        let runs_on = |lane: i32| {
            let [column, row] = flank(lane, 0);
            board[(4 * row + column) as usize].is_empty()
                && !is_outlined(frame, grid, [column, row])
        };
        count(&|content, _| content.is_tile() || is_like_empties(content)) == 4
            && (count(&|content, _| content.is_tile()) >= 2
                || count(&|content, is_outlined| content.is_tile() && (is_outlined || has_no_gaps))
                    >= 1
                || (has_no_gaps && !is_bounded && (0..4).any(runs_on) && (0..4).all(ends)))
    })
}

/// Whether every cell has something in its middle, as in a terminal that marks empty cells.
pub(super) fn is_dotted(frame: &Frame, proposal: &Proposal) -> bool {
    let grid = &proposal.grid;
    (0..16)
        .filter(|&cell| !proposal.has_patch(cell))
        .all(|cell| {
            let (from, to) = (grid.point(cell, 0.38, 0.35), grid.point(cell, 0.62, 0.68));
            let around = Rgb::at(frame, grid.point(cell, 0.2, 0.2));
            let mut points = (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y)));
            Rgb::at(frame, grid.point(cell, 0.8, 0.85)).distance(around) < SAME_COLOUR
                && points.any(|(x, y)| around.distance(frame.pixel(x, y).into()) > 30.0)
        })
}

/// Whether the empty cells are outlined, or else have the colour of the gaps or shade into it.
/// A blank window over the board is neither.
pub(super) fn empties_are_genuine(frame: &Frame, grid: &Grid, board: &[Content]) -> bool {
    let empties = || (board.iter().zip(0..)).filter(|(content, _)| content.is_empty());
    let shades_into = |gap: &Rgb| {
        let colours = empties().map(|(empty, _)| empty.colour).chain([*gap]);
        are_linked(colours.collect(), |one, other| one.distance(other))
    };
    // Beside tiles the gaps may lie in shadow.
    gap_colours(frame, grid)
        .into_iter()
        .filter(shades_into)
        .count()
        >= 4
        || empties().all(|(_, cell)| is_outlined(frame, grid, [cell % 4, cell / 4]))
}

/// The colours at the outer ends of the gaps, which a dialog in the middle leaves in sight.
fn gap_colours(frame: &Frame, grid: &Grid) -> [Rgb; 12] {
    array::from_fn(|index| {
        let (gap, (cell, share)) = (1 + index as i32 % 3, [(0, 0.1), (3, 0.9)][index / 3 % 2]);
        let point = match index / 6 {
            0 => pixel(grid.x.line(gap), grid.y.at(cell, share)),
            _ => pixel(grid.x.at(cell, share), grid.y.line(gap)),
        };
        Rgb::at(frame, point)
    })
}
