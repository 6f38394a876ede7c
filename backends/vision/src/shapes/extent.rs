//! Checks that the cells of a grid are all of a board, and all in sight.

use std::array;

use pilot2048_core::{Frame, Size};

use super::{boundary::is_enclosed, proposal::Proposal};
use crate::{
    glyphs::{Content, GlyphCache, SAME_COLOUR, SAME_PAINT, allow_right_alignment, are_linked},
    grid::{Grid, Place, Side, outline::is_outlined, surround::has_border},
    rgb::Rgb,
};

/// Whether `grid` leaves out cells of a `larger` one that hold tiles, or that are blank, as no
/// button is.
pub(super) fn is_part_of(grid: &Grid, larger: &Grid, contents: &[Content]) -> bool {
    let board = grid.rect();
    let outside = larger
        .cells()
        .zip(contents)
        .filter(|(cell, _)| !board.contains(cell.middle()));
    let (mut tiles, mut blanks) = (0, 0);
    for (cell, content) in outside {
        // Scores lie above a board.
        let is_above = cell.middle().y < board.y && cell.middle().y > board.y - cell.height as i32;
        tiles += usize::from(content.is_tile() && !is_above);
        blanks += usize::from(content.is_empty() && !content.is_marked() && !is_above);
    }
    grid.count() < larger.count()
        && larger.rect().contains(board.middle())
        && (grid.y.pitch / larger.y.pitch - 1.0).abs() < 0.1
        && tiles + blanks >= 2
}

/// Whether the cells touch each other, as far as a look at this `scale` can tell.
pub(super) fn is_gapless(grid: &Grid, scale: usize) -> bool {
    grid.y.gap < 0.04 * grid.y.pitch + scale as f32 / 2.0
}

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
    let grid = &proposal.grid;
    let is_most = |count: usize, side: Side| 4 * count as i32 >= 3 * side.along(grid).cells;
    let is_filled = |&side: &Side| {
        let lanes = 0..side.along(grid).cells;
        is_most(
            lanes
                .filter(|&lane| proposal.has_patch(side.place(grid, lane, 1)))
                .count(),
            side,
        )
    };
    // One more row may be the game's buttons, but not a row and a column.
    if (Side::ALL.chunks(2)).all(|opposite| opposite.iter().any(is_filled)) {
        return true;
    }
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

    let mut has_cells = |side: Side| {
        let lanes = 0..side.along(grid).cells;
        let cell = |lane, out| grid.cell_at(side.place(grid, lane, out));
        if !frame.bounds().contains(cell(1, 1).middle()) {
            return false;
        }
        let outlined: Vec<_> = (lanes.clone().map(|lane| side.place(grid, lane, 1)))
            .map(|place| proposal.has_patch(place) || is_outlined(frame, grid, place))
            .collect();
        if is_known
            && !is_most(
                outlined.iter().filter(|&&is_outlined| is_outlined).count(),
                side,
            )
        {
            return false;
        }
        let mut beside = cache.read(frame, lanes.clone().map(|lane| cell(lane, 1)));
        allow_right_alignment(grid, &mut beside);
        let count = |test: &dyn Fn(&Content, bool) -> bool| {
            (0..beside.len())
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
        let is_score = side == Side::TOP && (grid.is_square() || has_border(frame, grid));
        // A small grid is more often a part of something than a board.
        let has_tiles =
            whole_tiles >= 2 || (grid.count() < 16 && count(&|content, _| content.is_tile()) > 0);
        // Buttons have words or icons, and no game of another size needs the benefit of the doubt.
        let plain_cells = count(&|content, is_outlined| {
            is_outlined && (content.is_tile() || !content.is_marked())
        });
        let is_standard = grid.size() == Some(Size::STANDARD);
        let has_dot = are_dotted
            && count(&|content, _| {
                is_like_empties(content) && content.is_empty() && content.is_marked()
            }) > 0;
        if is_most(clear_cells, side)
            || (!is_standard && (has_dot || (is_most(plain_cells, side) && !is_score)))
            || (has_tiles && !is_score)
        {
            return true;
        }
        // Blank cells with no outline may be mere page, unless tiles lie among them or they end.
        let ends = |lane: usize| {
            let beyond = Rgb::at(frame, cell(lane as i32, 2).middle());
            beyond.distance(beside[lane].colour) > SAME_COLOUR / 2.0
        };
        let has_no_gaps = grid.y.gap < 0.06 * grid.y.pitch;
        let runs_on = |lane: i32| {
            let [column, row] = side.place(grid, lane, 0);
            board[(grid.x.cells * row + column) as usize].is_empty()
                && !is_outlined(frame, grid, [column, row])
        };
        count(&|content, _| content.is_tile() || is_like_empties(content)) == beside.len()
            && (count(&|content, _| content.is_tile()) >= 2
                || count(&|content, is_outlined| content.is_tile() && (is_outlined || has_no_gaps))
                    >= 1
                || (has_no_gaps
                    && !is_bounded
                    && lanes.clone().any(runs_on)
                    && (0..beside.len()).all(ends)))
    };
    // Scores in line with the columns look like cells, but the page runs between them and the board.
    (Side::ALL.into_iter())
        .any(|side| has_cells(side) && !(side == Side::TOP && is_enclosed(frame, grid, board)))
}

/// Whether a cell has something in its middle, as in a terminal that marks empty cells.
pub(super) fn is_dotted(frame: &Frame, grid: &Grid, place: Place) -> bool {
    let (from, to) = (grid.point(place, 0.38, 0.35), grid.point(place, 0.62, 0.68));
    let around = Rgb::at(frame, grid.point(place, 0.2, 0.2));
    let step = 1 + grid.y.pitch as usize / 100;
    let mut points = (from.y..to.y)
        .step_by(step)
        .flat_map(|y| (from.x..to.x).step_by(step).map(move |x| (x, y)));
    Rgb::at(frame, grid.point(place, 0.8, 0.85)).distance(around) < SAME_COLOUR
        && points.any(|(x, y)| around.distance(frame.pixel(x, y).into()) > 30.0)
}

/// Whether the empty cells are outlined, or else have the colour of the gaps or shade into it.
/// A blank window over the board is neither.
pub(super) fn empties_are_genuine(frame: &Frame, grid: &Grid, board: &[Content]) -> bool {
    let empties = || (board.iter().zip(grid.places())).filter(|(content, _)| content.is_empty());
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
        || empties().all(|(_, place)| is_outlined(frame, grid, place))
}

/// Whether something is drawn between neighbouring empty cells that were not found as patches.
/// Noise alone can make the parts of a blank window seem outlined.
pub(super) fn empties_are_parted(frame: &Frame, proposal: &Proposal, board: &[Content]) -> bool {
    let grid = &proposal.grid;
    let is_bare = |place @ [column, row]: Place| {
        grid.holds(place)
            && board[(row * grid.x.cells + column) as usize].is_empty()
            && !proposal.has_patch(place)
    };
    let is_joined = |&(place, side): &(Place, Side)| {
        let cell = grid.window(place, [1; 2]);
        let (normal, along) = (side.normal(&cell), side.along(&cell));
        let mean = |depth: i32| {
            let taps = (0..16u8).map(|tap| along.at(0, 0.35 + 0.02 * f32::from(tap)));
            let colours =
                taps.map(|tap| Rgb::at(frame, side.pixel(side.at(&cell, depth as f32), tap)));
            colours.fold(Rgb::default(), |sum, colour| sum + colour) * (1.0 / 16.0)
        };
        let reach = (0.1 * normal.pitch) as i32;
        let first = mean(-reach);
        (-reach..normal.gap as i32 + reach).all(|depth| mean(depth).distance(first) < SAME_PAINT)
    };
    let pairs = grid
        .places()
        .filter(|&place| is_bare(place))
        .flat_map(|place @ [column, row]| {
            let nexts = [
                ([column + 1, row], Side::RIGHT),
                ([column, row + 1], Side::BOTTOM),
            ];
            (nexts.into_iter().filter(|&(next, _)| is_bare(next)))
                .map(move |(_, side)| (place, side))
        });
    pairs.filter(is_joined).nth(1).is_none()
}

/// Whether an edge runs between two empty cells that have no outlines, as the board's own does if
/// a part of the page has been taken for cells.
pub(super) fn has_edge_between_empties(frame: &Frame, grid: &Grid, board: &[Content]) -> bool {
    let is_empty = |place @ [column, row]: Place| {
        grid.holds(place) && board[(row * grid.x.cells + column) as usize].is_empty()
    };
    // A median, since a pattern of lines may lie on the board.
    let colour = |place, across: f32, down: f32| {
        Rgb::median(
            [-0.09, -0.04, 0.0, 0.05, 0.08]
                .map(|shift| Rgb::at(frame, grid.point(place, across + shift, down + shift))),
        )
    };
    let parted = grid
        .places()
        .filter(|&place| is_empty(place))
        .filter(|&place @ [column, row]| {
            [
                ([column + 1, row], [0.3, 0.0]),
                ([column, row + 1], [0.0, 0.3]),
            ]
            .into_iter()
            .any(|(next, [x, y])| {
                let at = |place, way: f32| colour(place, 0.5 + way * x, 0.5 + way * y);
                // A gradient makes as large a step within the cell.
                let (within, between) = (
                    at(place, 1.0).distance(at(place, -1.0)),
                    at(place, 1.0).distance(at(next, -1.0)),
                );
                is_empty(next) && between > SAME_COLOUR / 2.0 + within
            })
        });
    // One may be the pointer.
    parted.count() >= 2
}

/// Whether lines run through the cells too, so that any of them could pass for outlines or a frame.
pub(super) fn is_patterned(frame: &Frame, grid: &Grid) -> bool {
    let mut shifted = *grid;
    (shifted.x.start, shifted.y.start) = (grid.x.at(0, 0.5), grid.y.at(0, 0.5));
    let inner = shifted.window([0; 2], [grid.x.cells - 1, grid.y.cells - 1]);
    3 * inner
        .places()
        .filter(|&place| is_outlined(frame, &inner, place))
        .count()
        > inner.count()
}

/// The colours at the outer ends of the gaps, which a dialog in the middle leaves in sight.
fn gap_colours(frame: &Frame, grid: &Grid) -> [Rgb; 12] {
    array::from_fn(|index| {
        let side = Side::ALL[index / 3];
        let (normal, along) = (side.normal(grid), side.along(grid));
        let gap = 1 + (index as i32 % 3) * (along.cells - 2) / 2;
        Rgb::at(
            frame,
            side.pixel(side.at(grid, -0.1 * normal.cell()), along.line(gap)),
        )
    })
}
