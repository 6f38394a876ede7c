//! Looks for the board's own edge around a grid: whether it encloses the cells, or runs on past them.

use std::array;

use pilot2048_core::Frame;

use crate::{
    glyphs::Content,
    grid::{Grid, Side},
    rgb::Rgb,
};

/// The distance within which two samples show the same surface.
const SAME_SURFACE: f32 = 9.0;
/// The same in a thin band, which compression stains with the colours beside it.
const SAME_BAND: f32 = 14.0;
/// In pitches: how far outside the cells the board may end.
const REACH: f32 = 0.4;
/// In pitches: how much two borders may differ, since a lip or a caption shifts the cells.
const UNEVENNESS: f32 = 0.08;

/// Whether a band of one colour, which is neither the gaps' nor an empty cell's, runs around the
/// grid at an even distance. What lies beyond it is then no part of the board.
pub(super) fn is_enclosed(frame: &Frame, grid: &Grid, contents: &[Content]) -> bool {
    let bands = Side::ALL.map(|side| {
        let reach = (REACH * side.normal(grid).pitch).min(side.margin(frame, grid));
        let band = |depth| Some((depth, band_at(frame, grid, side, depth as f32 + 0.5)?));
        Vec::from_iter((0..reach as i32).filter_map(band))
    });
    let slack = 2 + (UNEVENNESS * grid.x.pitch.min(grid.y.pitch)) as i32;
    let encloses = |colour: Rgb| {
        let depths = bands.each_ref().map(|bands| {
            let mut alike = bands.iter().filter(|band| is_alike(band.1, colour));
            alike.next().map(|band| band.0)
        });
        let (least, most) = (depths.iter().min(), depths.iter().max());
        matches!((least, most), (Some(Some(least)), Some(Some(most))) if most - least <= slack)
    };
    let is_inside = |colour: Rgb| {
        let is_its_cell = |cell: &Content| !cell.is_tile() && is_alike(cell.colour, colour);
        contents.iter().any(is_its_cell) || is_in_gaps(frame, grid, colour)
    };
    (bands[0].iter()).any(|&(_, colour)| encloses(colour) && !is_inside(colour))
}

/// Whether the board's surface goes on for another cell on this `side`, and so does an edge beside
/// it. Empty cells may lie there that are faint or not drawn.
pub(super) fn runs_on(frame: &Frame, grid: &Grid, contents: &[Content], side: Side) -> bool {
    let (normal, along) = (side.normal(grid), side.along(grid));
    let (inside, outside) = (-0.5 * normal.cell(), normal.gap + 0.6 * normal.cell());
    let colour = |along: f32, depth: f32| {
        let at = |shift: f32| side.pixel(side.at(grid, depth + shift * normal.cell()), along);
        Rgb::median([-0.2, -0.1, 0.0, 0.1, 0.2].map(|shift| Rgb::at(frame, at(shift))))
    };
    let is_empty =
        |colour: Rgb| (contents.iter()).any(|cell| cell.is_empty() && is_same(cell.colour, colour));
    let beside = |lane: i32| colour(along.at(lane, 0.5), outside);
    let has_edge = |(lane, across): (i32, f32)| {
        let [page, further] = [inside, outside].map(|depth| colour(across, depth));
        is_empty(beside(lane))
            && is_same(page, further)
            && page.distance(beside(lane)) > 2.0 * SAME_SURFACE
    };
    let ends = [
        (0, along.line(0) - 0.25 * along.pitch),
        (
            along.cells - 1,
            along.line(along.cells) + 0.25 * along.pitch,
        ),
    ];
    side.margin(frame, grid) > normal.pitch - 1.0
        && 4 * (0..along.cells)
            .filter(|&lane| is_empty(beside(lane)))
            .count() as i32
            >= 3 * along.cells
        && ends.into_iter().any(has_edge)
}

fn is_same(one: Rgb, other: Rgb) -> bool {
    one.distance(other) < SAME_SURFACE
}

fn is_alike(one: Rgb, other: Rgb) -> bool {
    one.distance(other) < SAME_BAND
}

/// The colours along a line that lies `depth` pixels outside a side, by the cells and by the gaps.
fn line_at(frame: &Frame, grid: &Grid, side: Side, depth: f32) -> Vec<Rgb> {
    let (along, at) = (side.along(grid), side.at(grid, depth));
    let taps = (0..along.cells)
        .flat_map(|lane| [along.line(lane), along.at(lane, 0.3), along.at(lane, 0.7)]);
    Vec::from_iter(taps.skip(1).map(|tap| Rgb::at(frame, side.pixel(at, tap))))
}

/// The colour of such a line, if it has only one.
fn band_at(frame: &Frame, grid: &Grid, side: Side, depth: f32) -> Option<Rgb> {
    let line = line_at(frame, grid, side, depth);
    let median = Rgb::median::<5>(array::from_fn(|fifth| line[fifth * line.len() / 5]));
    let odd = line.iter().filter(|&&tap| !is_alike(tap, median));
    // Compression leaves a few specks.
    (8 * odd.count() <= line.len()).then_some(median)
}

/// Whether most of a line between two rows or columns has this colour.
fn is_in_gaps(frame: &Frame, grid: &Grid, colour: Rgb) -> bool {
    Side::ALL.into_iter().any(|side| {
        let normal = side.normal(grid);
        (-2..normal.gap as i32 + 3).any(|step| {
            let line = line_at(frame, grid, side, -normal.cell() - step as f32);
            2 * line.iter().filter(|&&tap| is_alike(tap, colour)).count() > line.len()
        })
    })
}
