//! Finds the grid of a game that draws no empty cells, from one tile and the frame around the board.

use pilot2048_core::Frame;

use super::lattice::Proposal;
use crate::grid::{Axis, Grid, outline::is_framed};

/// From one gap that is tried to the next, as a share of the tile. A frame then fits several.
const GAP_STEP: f32 = 0.025;
/// Wider gaps are tried than are accepted, so that the middle of those that fit is the true one.
const GAP_STEPS: u8 = 14;
/// With a gap of a third of the tile, a corner tile of a 5x5 board would fit too.
const WIDEST_GAP: f32 = 0.23;

/// The grid that has the first cell of `tile` as one of its own, and lies in the middle of a frame.
///
/// One tile does not tell the gap, so each is tried in each of the sixteen places.
pub(super) fn proposal(frame: &Frame, tile: &Grid) -> Option<Proposal> {
    let grid_with = |step: f32, [column, row]: [i32; 2]| {
        let gap = step * GAP_STEP * tile.y.cell();
        let [x, y] = [tile.x, tile.y].map(|axis| Axis {
            pitch: axis.cell() + gap,
            gap,
            ..axis
        });
        Grid { x, y }.shifted(-column, -row)
    };
    (0..16).find_map(|cell| {
        let place = [cell % 4, cell / 4];
        let steps = (0..=GAP_STEPS).map(f32::from);
        let mut fitting = steps.filter(|&step| is_framed(frame, &grid_with(step, place)));
        let narrowest = fitting.next()?;
        let step = (narrowest + fitting.next_back().unwrap_or(narrowest)) / 2.0;
        (step * GAP_STEP <= WIDEST_GAP).then(|| Proposal {
            grid: grid_with(step, place),
            places: vec![place],
        })
    })
}
