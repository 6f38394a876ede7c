//! Finds the grid of a game that draws no empty cells, from one tile and the frame around the board.

use std::ops::Range;

use pilot2048_core::{Frame, Size};

use super::{patches::Patch, proposal::Proposal};
use crate::{
    grid::{Axis, Grid, MOST_CELLS, Side, outline},
    order,
};

/// From one gap that is tried to the next, as a share of the tile.
const GAP_STEP: f32 = 0.004;
/// As a share of the tile. With a gap of a third, a corner tile of a 5x5 board would fit 4x4 too.
pub(super) const WIDEST_GAP: f32 = 0.25;
/// The same if nothing else fits: the tile's patch may then lie inside its rim.
const WIDEST_GAP_WITH_RIM: f32 = 0.42;
/// In pitches.
const WIDEST_BORDER: f32 = 0.4;
/// In tiles: the farthest that the frame lies from one of them.
const REACH: f32 = (1.0 + WIDEST_GAP) * (MOST_CELLS as f32 - 1.0 + WIDEST_BORDER);
/// On each side of the tile, only so many of the longest are tried.
const MOST_LINES: usize = 14;

/// The page and panels around a board make frames too.
const MOST_PROPOSALS: usize = 4;

/// A straight edge on one side of the tile.
struct Line {
    /// From the tile, in pixels.
    distance: f32,
    /// How far it runs past the tile's two ends.
    overhangs: [f32; 2],
}

/// The grids that have the cell of `tile` as one of their own and lie in the middle of a frame,
/// the largest first. The edges of `patches` are right to within `blur` pixels.
pub(super) fn proposals(frame: &Frame, tile: &Grid, patches: &[Patch], blur: f32) -> Vec<Proposal> {
    let sides = Side::ALL.map(|side| lines(frame, tile, side));
    // Rounded corners shorten the lines.
    let spans = |line: &Line, ends: [&Line; 2]| {
        (0..2).all(|end| line.overhangs[end] + 0.8 * tile.y.cell() >= ends[end].distance)
    };
    let mut found = Vec::new();
    for across @ [left, right] in pairs(&sides[0], &sides[1]) {
        for down @ [top, bottom] in pairs(&sides[2], &sides[3]) {
            if across.iter().all(|line| spans(line, down))
                && down.iter().all(|line| spans(line, across))
            {
                let distances = [left, right, top, bottom].map(|line| line.distance);
                found.extend(divide(tile, distances, patches, blur));
            }
        }
    }
    order::sort(&mut found, |found| {
        order::pair(-(found.proposal.grid.count() as i32), found.error as i32)
    });
    // A frame has an inner and an outer edge.
    found.dedup_by_key(|found| found.beside);
    // The sides of other tiles make smaller frames.
    found
        .into_iter()
        .take(MOST_PROPOSALS)
        .map(|found| found.proposal)
        .collect()
}

fn pairs<'a>(ones: &'a [Line], others: &'a [Line]) -> impl Iterator<Item = [&'a Line; 2]> {
    (ones.iter()).flat_map(move |one| others.iter().map(move |other| [one, other]))
}

/// The edges on a side of the tile that are long enough for a frame.
fn lines(frame: &Frame, tile: &Grid, side: Side) -> Vec<Line> {
    let length = side.along(tile).cell();
    let slack = 4.0 + 0.05 * length;
    let edges = |shift: f32, depths: Range<f32>| {
        let mut moved = *tile;
        let along = if side.is_upright {
            &mut moved.y
        } else {
            &mut moved.x
        };
        along.start += shift;
        outline::edges_outside(frame, &moved, side, depths)
    };
    let line = |distance: f32| {
        let overhangs = [-0.5, 0.5].map(|step: f32| {
            let shifts = (1..=2 * REACH as u8).map(|count| f32::from(count) * step * length);
            let holds = |&shift: &f32| !edges(shift, distance - slack..distance + slack).is_empty();
            // One probe may fall into a gap, where the frame is hidden behind tiles.
            let (mut overhang, mut misses) = (0.0, 0);
            for shift in shifts {
                (overhang, misses) = if holds(&shift) {
                    (shift.abs(), 0)
                } else {
                    (overhang, misses + 1)
                };
                if misses == 2 {
                    break;
                }
            }
            overhang
        });
        (overhangs[0] + overhangs[1] >= length).then_some(Line {
            distance,
            overhangs,
        })
    };
    let distances = edges(0.0, -slack..REACH * side.normal(tile).cell());
    let mut lines: Vec<_> = distances.into_iter().filter_map(line).collect();
    order::sort(&mut lines, |line| {
        -order::float(line.overhangs[0] + line.overhangs[1])
    });
    lines.truncate(MOST_LINES);
    lines
}

/// A way to fill a frame with cells.
struct Division {
    /// The cells between the tile and each side.
    beside: [i32; 4],
    border: f32,
    gap: f32,
    /// In pixels: how unequal it leaves the borders, and how far from their cells the other tiles.
    error: f32,
    proposal: Proposal,
}

/// The grid in the frame at these distances from the tile, if only one leaves an even border.
fn divide(tile: &Grid, distances: [f32; 4], patches: &[Patch], blur: f32) -> Option<Division> {
    let side = tile.y.cell();
    let [left, right, top, bottom] = [0, 1, 2, 3].map(|at| Side::ALL[at].at(tile, distances[at]));
    let is_tile = |patch: &&Patch| {
        patch.has_ink
            && (left..right).contains(&patch.middle[0])
            && (top..bottom).contains(&patch.middle[1])
            && patch.is_sized_like([tile.x.cell(), side], 0.1, blur)
    };
    let tiles: Vec<_> = patches.iter().filter(is_tile).collect();
    let slack = 0.04 * side + 1.0 + blur;
    let with_gap = |gap: f32| {
        let pitches = Side::ALL.map(|side| side.normal(tile).cell() + gap);
        let beside = [0, 1, 2, 3].map(|at| ((distances[at] + slack) / pitches[at]) as i32);
        let borders = [0, 1, 2, 3].map(|at| distances[at] - beside[at] as f32 * pitches[at]);
        let border = borders.iter().sum::<f32>() / 4.0;
        let unevenness = (borders.iter()).fold(0.0, |most, own| (own - border).abs().max(most));
        (unevenness <= 0.7 * slack && border <= WIDEST_BORDER * side).then_some(())?;
        let axis = |from: f32, to: f32, cells| {
            Axis::within(
                from + border - gap,
                to - from + 2.0 * (gap - border),
                gap,
                cells,
            )
        };
        let grid = Grid {
            x: axis(left, right, beside[0] + 1 + beside[1]),
            y: axis(top, bottom, beside[2] + 1 + beside[3]),
        };
        let (mut places, mut farthest, mut strays) = (Vec::new(), 0.0f32, 0);
        for patch in &tiles {
            let [(column, across), (row, down)] =
                [(0, grid.x), (1, grid.y)].map(|(index, axis)| {
                    let cell =
                        ((patch.middle[index] - axis.at(0, 0.5)) / axis.pitch).round() as i32;
                    (cell, (patch.middle[index] - axis.at(cell, 0.5)).abs())
                });
            if across.max(down) > slack {
                strays += 1;
            } else if !places.contains(&[column, row]) {
                farthest = farthest.max(across.max(down));
                places.push([column, row]);
            }
        }
        // Tiles that touch may make a patch between them.
        (5 * strays <= places.len() && grid.size().is_some()).then(|| Division {
            beside,
            border,
            gap,
            // A tile in the very middle fits any gap, and most games make it as wide as the border.
            error: unevenness + farthest + 0.02 * (gap - border).abs(),
            proposal: Proposal { grid, places },
        })
    };
    let gaps =
        (0..=(WIDEST_GAP_WITH_RIM / GAP_STEP) as u8).map(|step| f32::from(step) * GAP_STEP * side);
    let mut divisions: Vec<_> = gaps.filter_map(with_gap).collect();
    order::sort(&mut divisions, |division| order::float(division.error));
    let is_narrow = |division: &Division| division.gap <= WIDEST_GAP * side;
    // A 4x4 board with a rim around its tile is likelier than a larger one with an odd border.
    let oddness = |division: &Division| (division.gap - division.border).abs();
    let is_standard = |division: &Division| division.proposal.grid.size() == Some(Size::STANDARD);
    let [standard, narrow] = [&is_standard as &dyn Fn(&Division) -> bool, &is_narrow].map(|test| {
        divisions
            .iter()
            .find(|division| test(division))
            .map(oddness)
    });
    if standard
        .zip(narrow)
        .is_some_and(|(standard, narrow)| standard + 1.0 < narrow)
    {
        divisions.retain(is_standard);
    } else if narrow.is_some() {
        divisions.retain(is_narrow);
    }
    let mut best = Vec::<Division>::new();
    for division in divisions {
        if best.iter().all(|other| other.beside != division.beside) {
            best.push(division);
        }
    }
    if best.len() > 1 {
        best.retain(|division| (division.gap - division.border).abs() <= slack);
    }
    best.pop().filter(|_| best.is_empty())
}
