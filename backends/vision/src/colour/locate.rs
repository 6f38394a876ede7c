//! Finds a grid by the colour of its gaps.

use std::ops::Range;

use pilot2048_core::{Frame, Point, Rect};

use super::background::Background;
use crate::{
    grid::{Axis, Grid, pixel},
    order::quantile,
};

/// Close enough that several rows cross even the smallest board clear of its numbers.
const ROW_STEP: usize = 5;
/// Bounds the time on a picture that is all grid. Each costs a scan of its surroundings.
const MOST_TRIES: usize = 600;
const MIN_PITCH: f32 = 16.0;
/// A row through a board crosses five gaps of at least two pixels.
const LEAST_GAP_PIXELS: usize = 10;

/// Every 4x4 lattice whose gaps have the colour of `background`, from the top down.
pub(super) fn search(frame: &Frame, background: &Background) -> Vec<Grid> {
    let mut grids = Vec::<Grid>::new();
    let mut tried = Vec::<(Axis, f32)>::new();
    let mut tries = 0;
    let pixels = frame.rgba().as_chunks::<4>().0;
    let rows = pixels.chunks_exact(frame.width() as usize);
    let mut matching = vec![false; frame.width() as usize];
    for (y, row) in rows.enumerate().step_by(ROW_STEP) {
        if background.match_row(row, &mut matching) < LEAST_GAP_PIXELS {
            continue;
        }
        let y = y as f32;
        tried.retain(|(x, at)| y - at < x.pitch / 2.0);
        for x in axes(&runs(matching.iter().copied(), 0)) {
            let is_known =
                |grid: &Grid| (grid.x.start - x.start).abs() < 3.0 + x.gap && y < grid.y.line(4);
            let is_same = |(other, _): &(Axis, f32)| (other.start - x.start).abs() < 1.0;
            if !grids.iter().any(is_known) && !tried.iter().any(is_same) {
                tried.push((x, y));
                grids.extend(complete(frame, background, x, y));
                tries += 1;
                if tries == MOST_TRIES {
                    return grids;
                }
            }
        }
    }
    grids
}

/// The grid whose columns are about `x` and whose rows include the position `y`.
fn complete(frame: &Frame, background: &Background, x: Axis, y: f32) -> Option<Grid> {
    let y = measure(x, y, |across, along| {
        background.is_at(frame, pixel(across, along))
    })?;
    let middle = x.at(2, 0.5);
    let x = measure(y, middle, |across, along| {
        background.is_at(frame, pixel(along, across))
    })?;
    Some(Grid { x, y })
}

/// The axis at right angles to `known` that includes the position `through`.
fn measure(known: Axis, through: f32, is_background: impl Fn(f32, f32) -> bool) -> Option<Axis> {
    let reach = 5.0 * known.pitch;
    let first = (through - reach) as i32;
    // An overlay's text and buttons hide over half of a gap.
    let is_gap = (first..(through + reach) as i32).map(|along| {
        let probes =
            (0..4).flat_map(|cell| [0.1, 0.2, 0.8, 0.9].map(|share| known.at(cell, share)));
        along >= 0
            && probes
                .filter(|&across| is_background(across, along as f32))
                .count()
                >= 6
    });
    axes(&runs(is_gap, first)).find(|axis| {
        (axis.pitch / known.pitch - 1.0).abs() < 0.15
            && (axis.line(0)..axis.line(4)).contains(&through)
    })
}

/// The stretches of at least two `true`s, counted from `first`.
pub(super) fn runs(flags: impl Iterator<Item = bool>, first: i32) -> Vec<Range<i32>> {
    let mut runs = Vec::new();
    let mut start = None;
    for (flag, at) in flags.chain([false]).zip(first..) {
        if flag {
            start.get_or_insert(at);
        } else if let Some(start) = start.take()
            && at - start >= 2
        {
            runs.push(start..at);
        }
    }
    runs
}

/// Wherever five runs enclose four equal cells. The outer two may merge into the background.
fn axes(runs: &[Range<i32>]) -> impl Iterator<Item = Axis> + use<'_> {
    runs.array_windows::<5>().filter_map(|runs| {
        let starts = [0, 1, 2, 3].map(|cell| runs[cell].end as f32);
        let ends = [1, 2, 3, 4].map(|cell| runs[cell].start as f32);
        let middles = [0, 1, 2, 3].map(|cell| (starts[cell] + ends[cell]) / 2.0);
        let pitch = (3.0 * (middles[3] - middles[0]) + middles[2] - middles[1]) / 10.0;
        let cell = (ends.iter().sum::<f32>() - starts.iter().sum::<f32>()) / 4.0;
        let axis = Axis {
            start: middles.iter().sum::<f32>() / 4.0 - 1.5 * pitch - cell / 2.0,
            pitch,
            gap: pitch - cell,
        };
        let slack = 1.0 + 0.025 * pitch;
        let is_regular = (0..4).all(|cell| {
            (starts[cell] - axis.at(cell as i32, 0.0)).abs() <= slack
                && (ends[cell] - axis.at(cell as i32, 1.0)).abs() <= slack
        });
        (pitch >= MIN_PITCH && axis.gap < 0.3 * pitch && is_regular).then_some(axis)
    })
}

/// Whether the gaps go on past one of the grid's sides, as those of a larger board do.
pub(super) fn continues(frame: &Frame, background: &Background, grid: &Grid) -> bool {
    let goes_on = |axis: Axis, is_background: &dyn Fn(f32) -> bool| {
        (0..5)
            .filter(|&cell| is_background(axis.line(cell)))
            .count()
            >= 4
            && (0..4)
                .filter(|&cell| is_background(axis.at(cell, 0.5)))
                .count()
                <= 1
    };
    [(-1, 0.88), (4, 0.12)].into_iter().any(|(cell, share)| {
        goes_on(grid.x, &|x| {
            background.is_at(frame, pixel(x, grid.y.at(cell, share)))
        }) || goes_on(grid.y, &|y| {
            background.is_at(frame, pixel(grid.x.at(cell, share), y))
        })
    })
}

/// The grid of the board whose outline is within a few pixels of `near`.
///
/// It looks only at the border, which moving tiles leave in sight.
pub(super) fn trace_outline(frame: &Frame, background: &Background, near: Rect) -> Option<Grid> {
    let step = 1 + near.width as i32 / 600;
    let reach = 4 * step;
    let deepest = reach + near.width as i32 / 12;
    // A side's edge and the width of its border, scanning inwards from outside `near`.
    let side = |point: &dyn Fn(f32, i32) -> Point| {
        let scans = [0.14, 0.38, 0.62, 0.86].map(|along| {
            let is_background = |depth| background.is_at(frame, point(along, depth));
            // Starting inside, so that what lies beyond the edge does not matter.
            let inside = [1, 0, 2, 3, -1, -2]
                .map(|depth| depth * step)
                .into_iter()
                .find(|&depth| is_background(depth))?;
            let edge = (-reach..inside)
                .rev()
                .find(|&depth| !is_background(depth))?
                + 1;
            let cell = (inside..deepest).find(|&depth| !is_background(depth))?;
            Some((edge as f32, (cell - edge) as f32))
        });
        let (mut edges, mut borders): (Vec<_>, Vec<_>) = scans.into_iter().flatten().unzip();
        // A tile that has just merged swells into the border.
        let (edge, border) = (quantile(&mut edges, 0.5), quantile(&mut borders, 1.0));
        (edges.len() >= 3).then_some((edge as i32, border))
    };
    let at = |share| near.point_at(share, share);
    let left = side(&|along, depth| Point::new(near.x + depth, at(along).y))?;
    let right = side(&|along, depth| Point::new(near.right() - 1 - depth, at(along).y))?;
    let top = side(&|along, depth| Point::new(at(along).x, near.y + depth))?;
    let bottom = side(&|along, depth| Point::new(at(along).x, near.bottom() - 1 - depth))?;

    let width = near.width.checked_add_signed(-left.0 - right.0)?;
    let height = near.height.checked_add_signed(-top.0 - bottom.0)?;
    let mut borders = [left.1, right.1, top.1, bottom.1];
    let gap = quantile(&mut borders, 0.5);
    let even = borders
        .iter()
        .filter(|&border| (border - gap).abs() <= 1.0 + 0.2 * gap);
    let board = Rect::new(near.x + left.0, near.y + top.0, width, height);
    let grid = Grid::within(board, gap);
    (even.count() >= 3 && grid.x.pitch.min(grid.y.pitch) >= MIN_PITCH).then_some(grid)
}
