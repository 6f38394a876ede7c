//! Finds a grid by the colour of its gaps.

use std::ops::Range;

use pilot2048_core::{Frame, Point, Rect, Size};

use super::background::Background;
use crate::{
    grid::{Axis, Grid, MOST_CELLS, Side, pixel},
    order::quantile,
};

/// Close enough that several rows cross even the smallest board clear of its numbers.
const ROW_STEP: usize = 5;
/// Bounds the time on a picture that is all grid. Each costs a scan of its surroundings.
const MOST_TRIES: usize = 600;
const MIN_PITCH: f32 = 16.0;
/// A row through a board crosses three gaps of at least two pixels.
const LEAST_GAP_PIXELS: usize = 6;
/// How far a board's cells may be from square.
const MOST_STRETCH: f32 = 0.15;

/// Every grid whose gaps have the colour of `background`, from the top down. It may have one line
/// more than a board can.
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
            let is_known = |grid: &Grid| {
                grid.x.span().contains(&x.at(0, 0.5))
                    && grid.y.span().contains(&y)
                    && (grid.x.pitch - x.pitch).abs() < x.gap
            };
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
    let middle = x.at(x.cells / 2, 0.5);
    let x = measure(y, middle, |across, along| {
        background.is_at(frame, pixel(along, across))
    })?;
    Some(Grid { x, y })
}

/// The axis at right angles to `known` that includes the position `through`.
fn measure(known: Axis, through: f32, is_background: impl Fn(f32, f32) -> bool) -> Option<Axis> {
    let probes =
        (0..known.cells).flat_map(|cell| [0.1, 0.2, 0.8, 0.9].map(|share| known.at(cell, share)));
    let probes: Vec<_> = probes.collect();
    // An overlay's text and buttons hide over half of a gap.
    let is_gap = |along: i32| {
        let seen = probes
            .iter()
            .filter(|&&across| is_background(across, along as f32));
        along >= 0 && 8 * seen.count() >= 3 * probes.len()
    };
    // Each way, until nothing has changed for longer than a cell.
    let [before, after] = [-1, 1].map(|way: i32| {
        let (mut flags, mut unchanged) = (Vec::new(), 0.0);
        while unchanged < (1.0 + MOST_STRETCH) * known.pitch
            && (flags.len() as f32) < (MOST_CELLS + 2) as f32 * known.pitch
        {
            let flag = is_gap(through as i32 + way * flags.len() as i32 + way.min(0));
            unchanged = if flags.last() == Some(&flag) {
                unchanged + 1.0
            } else {
                0.0
            };
            flags.push(flag);
        }
        flags
    });
    let first = through as i32 - before.len() as i32;
    axes(&runs(before.into_iter().rev().chain(after), first)).find(|axis| {
        (axis.pitch / known.pitch - 1.0).abs() < MOST_STRETCH && axis.span().contains(&through)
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

/// Each longest series of runs that enclose equal cells.
fn axes(runs: &[Range<i32>]) -> impl Iterator<Item = Axis> + use<'_> {
    let mut covered = 0;
    (0..runs.len()).filter_map(move |first| {
        let ends = first + 3..=runs.len().min(first + MOST_CELLS as usize + 2);
        let axis = ends
            .map_while(|end| axis_between(&runs[first..end]))
            .last()?;
        let end = first + axis.cells as usize;
        (end > covered).then(|| {
            covered = end;
            axis
        })
    })
}

/// The cells between the runs, if they are equal. The outer two runs may merge into the background.
fn axis_between(runs: &[Range<i32>]) -> Option<Axis> {
    let cells = || {
        (runs.array_windows().zip(0..))
            .map(|([before, after], cell)| (cell, before.end as f32, after.start as f32))
    };
    let count = (runs.len() - 1) as f32;
    let (mut middle, mut lean, mut side) = (0.0, 0.0, 0.0);
    for (cell, start, end) in cells() {
        middle += (start + end) / 2.0 / count;
        lean += (cell as f32 - (count - 1.0) / 2.0) * (start + end) / 2.0;
        side += (end - start) / count;
    }
    // The slope by least squares.
    let pitch = 12.0 * lean / (count * (count * count - 1.0));
    let axis = Axis {
        start: middle - (count - 1.0) / 2.0 * pitch - side / 2.0,
        pitch,
        gap: pitch - side,
        cells: count as i32,
    };
    let slack = 1.0 + 0.025 * pitch;
    let is_regular = cells().all(|(cell, start, end)| {
        (start - axis.at(cell, 0.0)).abs() <= slack && (end - axis.at(cell, 1.0)).abs() <= slack
    });
    (pitch >= MIN_PITCH && axis.gap < 0.3 * pitch && is_regular).then_some(axis)
}

/// Whether the gaps go on past one of the grid's sides, as those of a larger board do.
pub(super) fn continues(frame: &Frame, background: &Background, grid: &Grid) -> bool {
    Side::ALL.into_iter().any(|side| {
        let (normal, along) = (side.normal(grid), side.along(grid));
        let beyond = side.at(grid, normal.gap + 0.12 * normal.cell());
        let is_background = |&along: &f32| background.is_at(frame, side.pixel(beyond, along));
        let gaps = (0..=along.cells).map(|cell| along.line(cell));
        let cells = (0..along.cells).map(|cell| along.at(cell, 0.5));
        // A message may lie over some of the gaps.
        2 * gaps.filter(is_background).count() as i32 > along.cells + 2
            && 4 * cells.filter(is_background).count() as i32 <= along.cells
    })
}

/// The grid of the board whose outline is within a few pixels of `near`, whatever its size.
pub(super) fn follow(frame: &Frame, background: &Background, near: Rect) -> Option<Grid> {
    let is_square = |size: &Size| {
        let [across, down] = [(near.width, size.columns()), (near.height, size.rows())]
            .map(|(length, cells)| length as f32 / cells as f32);
        (across / down - 1.0).abs() < MOST_STRETCH
    };
    let others = Size::all().filter(|&size| size != Size::STANDARD);
    ([Size::STANDARD].into_iter().chain(others).filter(is_square))
        .filter_map(|size| trace_outline(frame, background, near, size))
        .find(|grid| has_gaps(frame, background, grid))
}

/// Whether the board's gaps are those of `grid`, and it has no others. Moving tiles and messages
/// hide some of them.
fn has_gaps(frame: &Frame, background: &Background, grid: &Grid) -> bool {
    let (mut in_gaps, mut in_halves, mut in_thirds) = (0, 0, 0);
    let is_at = |x, y| i32::from(background.is_at(frame, pixel(x, y)));
    for [column, row] in grid.places() {
        // Towards the border, where a message seldom lies.
        let outer = |cell, axis: Axis| axis.at(cell, if 2 * cell < axis.cells { 0.2 } else { 0.8 });
        in_gaps += i32::from(column > 0) * is_at(grid.x.line(column), outer(row, grid.y));
        in_gaps += i32::from(row > 0) * is_at(outer(column, grid.x), grid.y.line(row));
        let splits = |share: f32| {
            let [x, y] = [(grid.x, column), (grid.y, row)]
                .map(|(axis, cell)| axis.line(cell) + share * axis.pitch);
            is_at(x, outer(row, grid.y)) + is_at(outer(column, grid.x), y)
        };
        in_halves += splits(0.5);
        // Only two cells can stand for six.
        in_thirds += if grid.count() == 4 {
            splits(1.0 / 3.0)
        } else {
            0
        };
    }
    let cells = grid.count() as i32;
    let gaps = 2 * cells - grid.x.cells - grid.y.cells;
    5 * in_gaps >= 3 * gaps && 2 * in_halves.max(in_thirds) < cells
}

/// The grid of `size` whose outline is within a few pixels of `near`.
///
/// It looks only at the border, which moving tiles leave in sight.
pub(super) fn trace_outline(
    frame: &Frame,
    background: &Background,
    near: Rect,
    size: Size,
) -> Option<Grid> {
    let step = 1 + near.width as i32 / 600;
    let reach = 4 * step;
    let deepest = reach + near.width as i32 / (3 * size.columns() as i32);
    // A side's edge and the width of its border, scanning inwards from outside `near`.
    let side = |cells: usize, point: &dyn Fn(f32, i32) -> Point| {
        let scans = [0, 1, 2, 3].map(|scan| {
            let cell = ((scan * (cells - 1) + 1) / 3) as f32;
            let along = (cell + 0.56) / (cells as f32 + 0.12);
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
    let left = side(size.rows(), &|along, depth| {
        Point::new(near.x + depth, at(along).y)
    })?;
    let right = side(size.rows(), &|along, depth| {
        Point::new(near.right() - 1 - depth, at(along).y)
    })?;
    let top = side(size.columns(), &|along, depth| {
        Point::new(at(along).x, near.y + depth)
    })?;
    let bottom = side(size.columns(), &|along, depth| {
        Point::new(at(along).x, near.bottom() - 1 - depth)
    })?;

    let width = near.width.checked_add_signed(-left.0 - right.0)?;
    let height = near.height.checked_add_signed(-top.0 - bottom.0)?;
    let mut borders = [left.1, right.1, top.1, bottom.1];
    let gap = quantile(&mut borders, 0.5);
    let even = borders
        .iter()
        .filter(|&border| (border - gap).abs() <= 1.0 + 0.2 * gap);
    let board = Rect::new(near.x + left.0, near.y + top.0, width, height);
    let grid = Grid::within(board, gap, size);
    (even.count() >= 3 && grid.x.pitch.min(grid.y.pitch) >= MIN_PITCH).then_some(grid)
}
