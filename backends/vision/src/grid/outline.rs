//! Checks a proposed grid against the edges in the frame.

use std::{array, ops::Range};

use pilot2048_core::Frame;

use super::{Grid, Place, Side, pixel};
use crate::rgb::Rgb;

/// Distances from a cell's side are counted in these parts of the pitch, outwards.
const PARTS: f32 = 50.0;
/// The part of a set of distances that stands for the side itself.
const AT_SIDE: i32 = 4;

/// Calls `found` with each of the `depths` outside a side of `cell` at which an edge runs along it.
/// One edge shows at a few neighbouring depths.
#[inline]
fn for_each_edge(
    frame: &Frame,
    cell: &Grid,
    side: Side,
    depths: Range<f32>,
    mut found: impl FnMut(f32),
) {
    let lanes: [f32; 6] = array::from_fn(|tap| side.along(cell).at(0, 0.38 + 0.048 * tap as f32));
    let limit = if side.is_upright {
        frame.width()
    } else {
        frame.height()
    } as f32;
    let (origin, outwards) = (side.at(cell, 0.0), if side.is_far { 1.0 } else { -1.0 });

    // A pixel at a time, so that no thin line is missed.
    let (first, last) = (depths.start as i32, depths.end as i32);
    let (mut profile, mut noise) = (Vec::new(), 0.0);
    for distance in first..=last {
        let at = origin + outwards * distance as f32;
        if !(0.0..limit).contains(&at) {
            // The end of the picture is an edge too.
            profile.push([Rgb([-255.0; 3]); 6]);
            break;
        }
        let taps = lanes.map(|lane| Rgb::at(frame, side.pixel(at, lane)));
        profile.push(taps);
        noise += taps[2].distance(taps[3]).min(12.0);
    }
    let threshold = 4.5 + 1.2 * noise / profile.len() as f32;
    let span = span(cell);
    for (index, taps) in profile.iter().enumerate().skip(1) {
        let before = &profile[index.saturating_sub(span)];
        let steps: [Rgb; 6] = array::from_fn(|tap| taps[tap] - before[tap]);
        let mean = steps.iter().fold(Rgb::default(), |sum, &step| sum + step) * (1.0 / 6.0);
        // Writing makes steps too, but not along most of a line.
        let is_shared = |step: &&Rgb| step.dot(mean) > 0.2 * mean.dot(mean);
        if mean.dot(mean) > threshold * threshold && steps.iter().filter(is_shared).count() >= 4 {
            found((first + index as i32) as f32 - span as f32 / 2.0);
        }
    }
}

/// The pixels over which a step is measured, so that a blurred edge counts in full.
fn span(cell: &Grid) -> usize {
    2 + (cell.y.pitch / PARTS / 2.0) as usize
}

/// The middle of each edge that runs along a side of `cell`, at these `depths` outside it.
pub(crate) fn edges_outside(
    frame: &Frame,
    cell: &Grid,
    side: Side,
    depths: Range<f32>,
) -> Vec<f32> {
    let mut edges = Vec::<Range<f32>>::new();
    for_each_edge(frame, cell, side, depths, |depth| match edges.last_mut() {
        Some(edge) if depth - edge.end < 1.5 => edge.end = depth,
        _ => edges.push(depth..depth),
    });
    Vec::from_iter(edges.iter().map(|edge| (edge.start + edge.end) / 2.0))
}

/// The distances from a cell's side, up to `reach` parts, at which an edge runs along it, as bits.
fn edges_beside(frame: &Frame, grid: &Grid, place: Place, side: Side, reach: i32) -> u32 {
    let part = grid.y.pitch / PARTS;
    let depths = -AT_SIDE as f32 * part - 2.0..reach as f32 * part + 2.0;
    let mut edges = 0;
    for_each_edge(frame, &grid.window(place, [1; 2]), side, depths, |depth| {
        edges |= 1 << ((depth / part + AT_SIDE as f32 + 0.5) as i32).clamp(0, 30);
    });
    edges
}

/// Whether a cell, which may lie outside the board, has an edge at each of its sides.
pub(crate) fn is_outlined(frame: &Frame, grid: &Grid, place: Place) -> bool {
    Side::ALL
        .iter()
        .all(|&side| edges_beside(frame, grid, place, side, AT_SIDE) != 0)
}

/// Whether one straight edge runs around the grid, at the same distance on all sides.
pub(crate) fn is_framed(frame: &Frame, grid: &Grid) -> bool {
    let widened = |edges: u32| edges | edges << 1 | edges >> 1;
    let mut common = u32::MAX;
    Side::ALL.into_iter().all(|side| {
        let mut straight = u32::MAX;
        (0..side.along(grid).cells).all(|lane| {
            let place = side.place(grid, lane, 0);
            straight &= widened(edges_beside(frame, grid, place, side, 20));
            straight != 0
        }) && {
            common &= widened(straight);
            common != 0
        }
    })
}

/// Whether writing runs along some of the gaps between rows, as a message over the board does.
pub(crate) fn has_writing_in_gaps(frame: &Frame, grid: &Grid) -> bool {
    let is_written = |&(row, column): &(i32, i32)| {
        // Further apart than a dashed line is thick.
        let shift = (0.04 * grid.y.pitch).max(2.5);
        [-shift, 0.0, shift].iter().all(|shift| {
            let y = grid.y.line(row) + shift;
            let colours: [Rgb; 40] = array::from_fn(|step| {
                let x = grid.x.at(column, 0.15 + 0.018 * step as f32);
                Rgb::at(frame, pixel(x, y))
            });
            let mut level = colours[0].luma();
            let turns = colours.iter().filter(|colour| {
                let is_turn = (colour.luma() - level).abs() > 30.0;
                level = if is_turn { colour.luma() } else { level };
                is_turn
            });
            // Round tiles that touch cross these lines too, but alike on both sides.
            let mirrored = colours[..20].iter().zip(colours.iter().rev());
            let unlike = mirrored.filter(|(left, right)| (left.luma() - right.luma()).abs() > 30.0);
            turns.count() >= 3 && unlike.count() >= 3
        })
    };
    let segments =
        (1..grid.y.cells).flat_map(|row| (0..grid.x.cells).map(move |column| (row, column)));
    // One may be the pointer, and most of them a pattern of the board itself.
    (2..=(segments.clone().count() / 2).max(2)).contains(&segments.filter(is_written).count())
}
