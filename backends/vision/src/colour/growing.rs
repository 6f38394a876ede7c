//! Tells a new tile of the original game while it grows and fades in.
//!
//! Its size and its opacity are always the same share of their final values.

use pilot2048_core::Frame;

use super::palette::Palette;
use crate::{
    grid::{Grid, Place},
    rgb::Rgb,
};

/// From here on the tiles that merged in the same move cover their sample points.
pub(super) const GROWN: f32 = 0.39;

#[derive(Clone, Copy, Debug)]
pub(super) struct NewTile {
    /// From 0 to 1.
    pub growth: f32,
    /// `None` while it is too faint to tell a 2 from a 4.
    pub exponent: Option<u8>,
}

/// The new tile in the middle of a cell, if there is one.
pub(super) fn new_tile(
    frame: &Frame,
    grid: &Grid,
    cell: Place,
    palette: &Palette,
) -> Option<NewTile> {
    let middle = grid.point(cell, 0.5, 0.5);
    let half = grid.x.cell().min(grid.y.cell()) / 2.0;
    let diagonal = |(right, down): (i32, i32), steps: i32| {
        Rgb::from(frame.pixel(middle.x + right * steps, middle.y + down * steps))
    };
    // The outermost place where a diagonal steps down from a lighter square.
    let corner = |direction| {
        let fall = |steps| {
            let [inner, outer] = [steps - 1, steps + 2].map(|steps| diagonal(direction, steps));
            (inner - outer).dot(Rgb([0.5, 0.5, 0.0]))
        };
        let is_corner = |&steps: &i32| fall(steps) >= (12.0 * steps as f32 / half).max(2.0);
        (2..(0.95 * half) as i32 - 3).rev().find(is_corner)
    };
    let slack = 2 + (half / 25.0) as i32;
    let (upper_left, lower_right) = (corner((-1, -1))?, corner((1, 1))?);
    let (upper_right, lower_left) = (corner((1, -1))?, corner((-1, 1))?);
    let corners = [upper_left, lower_right, upper_right, lower_left];
    if corners
        .iter()
        .any(|steps| (steps - upper_left).abs() > slack)
    {
        return None;
    }
    let size = corners.iter().sum::<i32>() as f32 / 4.0 / half;

    // Neighbours cast no glow on a tile's upper left.
    let inside = diagonal((-1, -1), upper_left - 2 - (half * size / 12.0) as i32);
    let outside = diagonal((-1, -1), upper_left + 2);
    let behind = if size < 0.7 { outside } else { palette.empty };
    let glow = behind.distance(palette.empty);
    // Red and green give the opacity, and are nearly the same for both tiles; blue tells which.
    let [two, four] = [0, 1].map(|tile| {
        let (full, seen) = (palette.tiles[tile].0 - behind, inside - behind);
        let opacity = (seen.0[0] + seen.0[1]) / (full.0[0] + full.0[1]).max(1.0);
        (opacity, (seen.0[2] - opacity * full.0[2]).abs())
    });
    let (exponent, (opacity, error), (_, rival_error)) = if two.1 < four.1 {
        (1, two, four)
    } else {
        (2, four, two)
    };
    if (opacity - size).abs() > 0.1 + 2.0 / half || palette.empty_error(behind) > 6.0 {
        return None;
    }
    let is_distinct = size >= 0.17
        && rival_error >= 2.2 + 0.25 * glow
        && rival_error >= 2.5 * error
        && error <= 1.3 + 3.0 * size;
    Some(NewTile {
        growth: opacity,
        exponent: is_distinct.then_some(exponent),
    })
}
