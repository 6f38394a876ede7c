//! Checks a proposed grid against the edges in the frame.

use std::array;

use pilot2048_core::Frame;

use super::{Grid, pixel};
use crate::rgb::Rgb;

/// A side of a cell: whether it is upright, and whether it is the right or lower one.
type Side = (bool, bool);
const SIDES: [Side; 4] = [(true, false), (true, true), (false, false), (false, true)];

/// Distances from a cell's side are counted in these parts of the pitch, outwards.
const PARTS: f32 = 50.0;
/// The part of a set of distances that stands for the side itself.
const AT_SIDE: i32 = 4;

/// The distances from a cell's side, up to `reach` parts, at which an edge runs along it, as bits.
fn edges_beside(
    frame: &Frame,
    grid: &Grid,
    [column, row]: [i32; 2],
    (is_upright, is_far): Side,
    reach: i32,
) -> u32 {
    let (normal, cell, along, lane, limit) = match is_upright {
        true => (grid.x, column, grid.y, row, frame.width() as f32),
        false => (grid.y, row, grid.x, column, frame.height() as f32),
    };
    let (origin, outwards) = if is_far {
        (normal.at(cell, 1.0), 1.0)
    } else {
        (normal.at(cell, 0.0), -1.0)
    };
    let part = grid.y.pitch / PARTS;

    let lanes: [f32; 6] = array::from_fn(|tap| along.at(lane, 0.38 + 0.048 * tap as f32));

    // A pixel at a time, so that no thin line is missed.
    let first = (-AT_SIDE as f32 * part - 2.0) as i32;
    let last = (reach as f32 * part + 2.0) as i32;
    let (mut profile, mut noise) = (Vec::new(), 0.0);
    for distance in first..=last {
        let at = origin + outwards * distance as f32;
        if !(0.0..limit).contains(&at) {
            // The end of the picture is an edge too.
            profile.push([Rgb([-255.0; 3]); 6]);
            break;
        }
        let taps = lanes.map(|lane| match is_upright {
            true => Rgb::at(frame, pixel(at, lane)),
            false => Rgb::at(frame, pixel(lane, at)),
        });
        profile.push(taps);
        noise += taps[2].distance(taps[3]).min(12.0);
    }
    let threshold = 4.5 + 1.2 * noise / profile.len() as f32;
    let span = 2 + (part / 2.0) as usize;
    let mut edges = 0;
    for (index, taps) in profile.iter().enumerate().skip(1) {
        let before = &profile[index.saturating_sub(span)];
        let steps: [Rgb; 6] = array::from_fn(|tap| taps[tap] - before[tap]);
        let mean = steps.iter().fold(Rgb::default(), |sum, &step| sum + step) * (1.0 / 6.0);
        // Writing makes steps too, but not along most of a line.
        let is_shared = |step: &&Rgb| step.dot(mean) > 0.2 * mean.dot(mean);
        if mean.dot(mean) > threshold * threshold && steps.iter().filter(is_shared).count() >= 4 {
            let distance = (first + index as i32) as f32 - span as f32 / 2.0;
            edges |= 1 << ((distance / part + AT_SIDE as f32 + 0.5) as i32).clamp(0, 30);
        }
    }
    edges
}

/// Whether a cell, which may lie outside the board, has an edge at each of its sides.
pub(crate) fn is_outlined(frame: &Frame, grid: &Grid, place: [i32; 2]) -> bool {
    SIDES
        .iter()
        .all(|&side| edges_beside(frame, grid, place, side, AT_SIDE) != 0)
}

/// Whether one straight edge runs around the grid, at the same distance on all sides.
pub(crate) fn is_framed(frame: &Frame, grid: &Grid) -> bool {
    let widened = |edges: u32| edges | edges << 1 | edges >> 1;
    let mut common = u32::MAX;
    SIDES.into_iter().all(|side @ (is_upright, is_far)| {
        let outermost = if is_far { 3 } else { 0 };
        let mut straight = u32::MAX;
        (0..4).all(|lane| {
            let place = if is_upright {
                [outermost, lane]
            } else {
                [lane, outermost]
            };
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
        [-0.04, 0.0, 0.04].iter().all(|shift| {
            let y = grid.y.line(row) + shift * grid.y.pitch;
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
    let segments = (1..4).flat_map(|row| (0..4).map(move |column| (row, column)));
    // One may be the pointer, and most of them a pattern of the board itself.
    (2..=6).contains(&segments.filter(is_written).count())
}
