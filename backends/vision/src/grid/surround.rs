//! Tells a whole board from the part of one that a window or the end of the picture leaves in sight.
//!
//! A 4x4 board with a row hidden has the cells of a 3x4 board, so only what lies around them differs.

use std::array;

use pilot2048_core::Frame;

use super::{Grid, Side};
use crate::rgb::Rgb;

/// The least step in colour from a gap to a cell.
const CELL_STEP: f32 = 6.0;
/// The step in colour at which a gap ends, and within which two sides look alike.
const COVER_STEP: f32 = 14.0;
/// In pitches: how far past the gap the sides are compared. A further row would show by then.
const COMPARED_DEPTH: f32 = 0.02;
/// The pixels at an edge that compression and subpixel rendering may give any colour.
const FRINGE: usize = 2;
/// How much longer than wide a cell is that is not meant to be square.
const LEAST_STRETCH: f32 = 1.12;
/// In pitches.
const WIDEST_BORDER: f32 = 0.4;

/// Whether there may be more rows or columns than those of `grid`.
pub(crate) fn is_partial(frame: &Frame, grid: &Grid) -> bool {
    let is_cropped = |side| is_cropped(frame, grid, side);
    let is_hidden = |side| is_cropped(side) || is_covered(frame, grid, side);
    // Cells on the bare page have no edge, so a single one is a cover's, or above them a score's.
    let has_only_edge = |side| {
        side != Side::TOP
            && (Side::ALL.into_iter()).all(|other| has_edge(frame, grid, other) == (other == side))
    };
    let either = |is_upright, test: &dyn Fn(Side) -> bool| {
        [false, true]
            .into_iter()
            .any(|is_far| test(Side::new(is_upright, is_far)))
    };
    let may_be_hidden = if !grid.is_square() {
        let is_upright = grid.x.cells < grid.y.cells;
        match ends_evenly(frame, grid, Side::new(is_upright, false)) {
            true => either(is_upright, &is_cropped),
            false => either(is_upright, &is_hidden) || either(is_upright, &has_only_edge),
        }
    } else if is_cropped(Side::LEFT) && is_cropped(Side::TOP) && !has_slivers(frame, grid) {
        // Terminals and bare pages put a board into this corner.
        false
    } else if grid.x.cells < 4 {
        either(true, &is_hidden) && either(false, &is_hidden)
    } else {
        // Many games have panels that touch the board.
        either(true, &is_cropped) && either(false, &is_cropped)
    };
    may_be_hidden || has_cut_cells(frame, grid)
}

/// Whether further cells begin on some side, and are cut short.
pub(crate) fn has_cut_cells(frame: &Frame, grid: &Grid) -> bool {
    (Side::ALL.into_iter()).any(|side| has_cut_cells_at(frame, grid, side))
}

/// Whether no two sides look alike, as around some cells in the midst of a board.
pub(crate) fn has_unlike_sides(frame: &Frame, grid: &Grid) -> bool {
    (Side::ALL.into_iter()).all(|side| is_covered(frame, grid, side))
}

/// Whether each side has the border and the page of the opposite one.
pub(crate) fn is_symmetric(frame: &Frame, grid: &Grid) -> bool {
    (Side::ALL.into_iter()).all(|side| is_like_opposite(frame, grid, side))
}

/// Whether opposite sides differ both across and down, as on a corner of a larger board.
pub(crate) fn is_corner(frame: &Frame, grid: &Grid) -> bool {
    let differs = |&side: &Side| !is_like_opposite(frame, grid, side);
    (Side::ALL.chunks(2)).all(|opposite| opposite.iter().any(differs))
}

fn is_like_opposite(frame: &Frame, grid: &Grid, side: Side) -> bool {
    [false, true]
        .into_iter()
        .any(|end| is_like(frame, grid, (side, end), (side.opposite(), end)))
}

/// Whether the board's own edge crosses the ends of the gaps, on each side. Tiles that merely fill
/// a rectangle of a larger board have none.
pub(crate) fn has_border(frame: &Frame, grid: &Grid) -> bool {
    (Side::ALL.into_iter())
        .all(|side| is_near_end(frame, grid, side) || has_edge(frame, grid, side))
}

/// Whether a small grid all but fills the picture, and leaves room for a strip of further cells.
fn has_slivers(frame: &Frame, grid: &Grid) -> bool {
    let has_room = |side: Side| {
        let normal = side.normal(grid);
        side.margin(frame, grid) > normal.gap + 0.1 * normal.cell()
    };
    grid.x.cells < 4
        && (Side::ALL.into_iter()).all(|side| is_near_end(frame, grid, side))
        && Side::ALL.into_iter().any(has_room)
}

/// Whether the grid has the same border at `side` and its opposite, and that is no accident: the
/// cells are stretched to fill a window, or the border is wider than the gaps. A title bar or the
/// desktop may then touch it.
fn ends_evenly(frame: &Frame, grid: &Grid, side: Side) -> bool {
    let (normal, along) = (side.normal(grid), side.along(grid));
    let [one, other] = [side, side.opposite()].map(|side| border_width(frame, grid, side));
    one.zip(other).is_some_and(|(one, other)| {
        let is_stretched = normal.pitch > LEAST_STRETCH * along.pitch;
        let is_wide = one.min(other) as f32 > normal.gap + slack(grid);
        (is_stretched || is_wide) && one.abs_diff(other) as f32 <= 1.0 + normal.gap / 4.0
    })
}

/// How far outside the cells the colour of the gaps ends, if it does.
fn border_width(frame: &Frame, grid: &Grid, side: Side) -> Option<i32> {
    let (normal, line) = (side.normal(grid), side.along(grid).line(1));
    let colour = |depth: i32| colour_at(frame, grid, side, line, depth as f32 + 0.5);
    let mut depths = (normal.gap / 2.0) as i32..(WIDEST_BORDER * normal.pitch) as i32;
    let border = colour(depths.start);
    depths.find(|&depth| colour(depth).distance(border) > COVER_STEP)
}

fn has_edge(frame: &Frame, grid: &Grid, side: Side) -> bool {
    let along = side.along(grid);
    let reach = (WIDEST_BORDER * side.normal(grid).pitch).min(side.margin(frame, grid) - 1.0);
    let ends = |&line: &i32| {
        let colour = |depth: i32| colour_at(frame, grid, side, along.line(line), depth as f32);
        (-2..reach as i32).any(|depth| colour(depth).distance(colour(depth + 2)) > COVER_STEP)
    };
    3 * (1..along.cells).filter(ends).count() as i32 >= 2 * (along.cells - 1)
}

/// Whether the picture ends before the middle of a further cell.
fn is_near_end(frame: &Frame, grid: &Grid, side: Side) -> bool {
    let normal = side.normal(grid);
    side.margin(frame, grid) < normal.gap + normal.cell() / 2.0
}

fn colour_at(frame: &Frame, grid: &Grid, side: Side, along: f32, depth: f32) -> Rgb {
    Rgb::at(frame, side.pixel(side.at(grid, depth), along))
}

/// Whether the picture ends before the board is seen to, and is not simply cropped to the board.
fn is_cropped(frame: &Frame, grid: &Grid, side: Side) -> bool {
    if !is_near_end(frame, grid, side) {
        return false;
    }
    let margin = side.margin(frame, grid);
    let has_room = margin >= side.normal(grid).gap + 3.0;
    let is_alike = |other: Side| {
        (other.margin(frame, grid) - margin).abs() <= slack(grid)
            && last_seen(frame, grid, other) != LastSeen::Page
    };
    let is_even = match grid.is_square() {
        true => is_alike(side.opposite()),
        false => Side::ALL.into_iter().all(is_alike),
    };
    match last_seen(frame, grid, side) {
        LastSeen::Page => false,
        LastSeen::Cells if has_room => !(is_even && grid.is_square()),
        LastSeen::Border if would_show_cells(frame, grid, side) => false,
        // Cells that lie on the bare page have no edge on any side.
        _ => !is_even && (!has_room || has_edge(frame, grid, side.opposite())),
    }
}

/// Whether further cells would show before the picture ends, since the grid's own stand out from
/// the gaps at that distance from their sides.
fn would_show_cells(frame: &Frame, grid: &Grid, side: Side) -> bool {
    let (normal, along) = (side.normal(grid), side.along(grid));
    let colour = |along, depth| colour_at(frame, grid, side, along, depth);
    let depth = side.margin(frame, grid) - 1.5;
    let stands_out = |&lane: &i32| {
        let gap = colour(along.line(lane.max(1)), -normal.cell() / 2.0);
        let is_like_gap = |depth| colour(along.at(lane, 0.5), depth).distance(gap) <= COVER_STEP;
        is_like_gap(depth) && (1..=2).all(|cells| !is_like_gap(depth - cells as f32 * normal.pitch))
    };
    depth > normal.gap / 2.0
        && 3 * (0..along.cells).filter(stands_out).count() as i32 > 2 * along.cells
}

/// What the last pixels of the picture show, on one side of a grid.
#[derive(PartialEq)]
enum LastSeen {
    /// The colour of the gaps.
    Border,
    /// One other colour.
    Page,
    /// Colours that change from gap to cell.
    Cells,
}

fn last_seen(frame: &Frame, grid: &Grid, side: Side) -> LastSeen {
    let (along, last) = (side.along(grid), side.margin(frame, grid) - 0.5);
    let colour = |along, depth| colour_at(frame, grid, side, along, depth);
    // A cell begins just after the gap. Wallpaper at the very end of the picture does not.
    let begun = last.min(side.normal(grid).gap + 0.1 * side.normal(grid).cell());
    let shows_cell = |lane: i32| {
        [begun, last].into_iter().all(|depth| {
            let gap = colour(along.line(lane.max(1)), depth);
            colour(along.at(lane, 0.5), depth).distance(gap) > COVER_STEP
        })
    };
    let has_ended = |&line: &i32| {
        let depths = [-side.normal(grid).cell() / 2.0, -1.0 - slack(grid)];
        let inside = depths.map(|depth| colour(along.line(line), depth));
        let outside = colour(along.line(line), last);
        inside.iter().all(|gap| gap.distance(outside) > COVER_STEP)
    };
    if (0..along.cells).any(shows_cell) {
        LastSeen::Cells
    } else if last > 0.0 && (1..along.cells).all(|line| has_ended(&line)) {
        LastSeen::Page
    } else {
        LastSeen::Border
    }
}

/// In pixels: how far a grid's edges may be off.
fn slack(grid: &Grid) -> f32 {
    1.5 + 0.02 * grid.y.pitch.min(grid.x.pitch)
}

/// Whether the border and what lies behind it are unlike those of every other side. They are
/// compared at the corners, where gradients and the glow of tiles treat two sides alike.
fn is_covered(frame: &Frame, grid: &Grid, side: Side) -> bool {
    !(Side::ALL.into_iter()).all(|side| is_near_end(frame, grid, side))
        && [false, true].into_iter().all(|end| {
            let others = [
                (Side::new(!side.is_upright, end), side.is_far),
                (side.opposite(), end),
            ];
            !(others.into_iter()).any(|other| is_like(frame, grid, (side, end), other))
        })
}

/// A side, and whether its last lane is meant or its first.
type End = (Side, bool);

/// Whether each colour outside one end of a side is found at about that depth outside another.
fn is_like(frame: &Frame, grid: &Grid, own @ (side, _): End, other: End) -> bool {
    let normal = side.normal(grid);
    let slack = slack(grid) as usize;
    // A wide border must not hide what lies behind it.
    let border = border_width(frame, grid, side.opposite()).unwrap_or(0) as f32;
    let depth = (normal.gap.max(border) + 4.0 + COMPARED_DEPTH * normal.pitch) as usize + slack;
    let profile = |(side, is_last_lane): End, depth: usize| {
        let along = side.along(grid);
        let lane = if is_last_lane { along.cells - 1 } else { 0 };
        let colour = |depth: usize| {
            Rgb::median::<5>(array::from_fn(|tap| {
                let along = along.at(lane, 0.3 + 0.1 * tap as f32);
                colour_at(frame, grid, side, along, depth as f32 + 0.5)
            }))
        };
        Vec::from_iter((0..depth.min(side.margin(frame, grid) as usize)).map(colour))
    };
    let (own, other) = (profile(own, depth), profile(other, depth + slack));
    // A border may shade from one colour to another.
    let shading = own
        .get(slack)
        .zip(other.get(slack))
        .map_or(0.0, |(own, other)| own.distance(*other));
    let tolerance = COVER_STEP + shading.min(2.0 * COVER_STEP);
    let differs = |&depth: &usize| {
        let near = other.iter().skip(depth - slack).take(2 * slack + 1);
        let mut steps = near.clone().zip(near.skip(1));
        !steps.any(|(&from, &to)| own[depth].distance_to_mixtures(from, to) < tolerance)
    };
    (slack..own.len()).filter(differs).count() <= FRINGE
}

/// Whether further cells begin on this side, and end together with the gaps between them. Buttons
/// that are in line with the cells end before those do.
fn has_cut_cells_at(frame: &Frame, grid: &Grid, side: Side) -> bool {
    let (normal, along) = (side.normal(grid), side.along(grid));
    let last = normal.pitch.min(side.margin(frame, grid) - 1.0) as i32;
    let is_cut = |&line: &i32| {
        let colour = |along, depth: i32| colour_at(frame, grid, side, along, depth as f32 + 0.5);
        let gap = |depth| colour(along.line(line), depth);
        let first = (normal.gap / 2.0) as i32;
        let end = (first..last).find(|&depth| gap(depth).distance(gap(depth - 2)) > COVER_STEP);
        let end = end.or((last < normal.pitch as i32).then_some(last + 2));
        end.is_some_and(|end| {
            let seen = end - 2;
            let is_cell = |along| {
                let [border, cell] = [first, seen].map(|depth| colour(along, depth));
                let begins = |depth| colour(along, depth).distance(colour(along, depth - 2));
                let start =
                    (normal.gap - slack(grid)) as i32..(normal.gap + slack(grid)) as i32 + 2;
                let outlasts_gap =
                    end < last && colour(along, end + 2).distance(gap(end + 2)) > COVER_STEP;
                cell.distance(border).min(cell.distance(gap(seen))) > CELL_STEP
                    && !outlasts_gap
                    && start.into_iter().any(|depth| {
                        (first + 1..=seen).contains(&depth) && begins(depth) > CELL_STEP
                    })
            };
            seen as f32 >= normal.gap + 2.0
                && is_cell(along.at(line - 1, 0.6))
                && is_cell(along.at(line, 0.4))
        })
    };
    let lines = 1..along.cells;
    normal.gap >= 1.5 && 3 * lines.clone().filter(is_cut).count() >= 2 * lines.len()
}
