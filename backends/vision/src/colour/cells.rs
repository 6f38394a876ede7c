//! Tells each cell of a grid by its colour.

use std::array;

use pilot2048_core::{Candidates, Cell, Frame, Point};

use super::{
    background::Tint,
    growing::{GROWN, new_tile},
    palette::{GOLDS, Palette, either},
};
use crate::{
    dither::is_dithered,
    grid::{Grid, Place},
    rgb::Rgb,
};

/// How far into a cell its corners are sampled: past a rounded corner, short of the number.
const INSET: f32 = 0.11;
/// The contrast that a number has at least, and compression noise at most.
const INK_CONTRAST: f32 = 14.0;

/// The colours of one cell, with any tint removed.
pub(super) struct Sample {
    /// Upper left, upper right, lower left, lower right.
    corners: [Rgb; 4],
    /// Further in than the upper left corner, where compression blurs other colours into it.
    inner: Rgb,
    /// Above the number, where a merged tile shows before it reaches the corners.
    above_number: Rgb,
    /// The range of brightness around the middle.
    contrast: f32,
}

impl Sample {
    pub fn take(frame: &Frame, grid: &Grid, cell: Place, tint: Option<Tint>) -> Self {
        let untinted = |colour| tint.map_or(colour, |tint| tint.remove_from(colour));
        let colour = |across, down| untinted(Rgb::at(frame, grid.point(cell, across, down)));
        let step = (grid.x.cell() * 0.025).max(1.0) as i32;
        let patch = |middle: Point| {
            let colours: [Rgb; 9] = array::from_fn(|index| {
                let (right, down) = (index as i32 % 3 - 1, index as i32 / 3 - 1);
                Rgb::from(frame.pixel(middle.x + right * step, middle.y + down * step))
            });
            let is_flat = colours.iter().all(|&colour| colour == colours[0]);
            untinted(if is_flat {
                colours[0]
            } else {
                Rgb::median(colours)
            })
        };
        let (mut darkest, mut lightest) = (f32::INFINITY, f32::NEG_INFINITY);
        for step in -10..=10 {
            let offset = 0.5 + 0.018 * step as f32;
            for (across, down) in [(offset, offset), (offset, 1.0 - offset), (offset, 0.5)] {
                let luma = colour(across, down).luma();
                (darkest, lightest) = (darkest.min(luma), lightest.max(luma));
            }
        }
        let far = 1.0 - INSET;
        Self {
            corners: [
                patch(grid.point(cell, INSET, INSET)),
                colour(far, INSET),
                colour(INSET, far),
                colour(far, far),
            ],
            inner: patch(grid.point(cell, 0.24, 0.17)),
            above_number: colour(0.4, 0.22),
            contrast: lightest - darkest,
        }
    }

    /// How far the cell's colour is from any in `palette`.
    pub fn error(&self, palette: &Palette) -> f32 {
        palette
            .tile_error(self.corners[0])
            .min(palette.empty_error(self.corners[0]))
    }

    /// Which corners show no tile.
    fn bare_corners(&self, palette: &Palette) -> [bool; 4] {
        self.corners.map(|colour| {
            let gap_error =
                colour.distance_to_mixtures(palette.board, palette.glowing(palette.board));
            let error = palette.empty_error(colour).min(gap_error);
            error <= 6.0 + palette.tolerance && error < palette.tile_error(colour)
        })
    }

    /// Whether a tile covers one side of the cell and not the other.
    pub fn is_torn(&self, palette: &Palette) -> bool {
        let [upper_left, upper_right, lower_left, lower_right] = self.bare_corners(palette);
        let is_split = upper_left != lower_right && upper_right != lower_left;
        // The corners of a tile that has nearly grown do not all arrive at once.
        is_split
            && (self.corners.iter())
                .any(|&colour| palette.tile_error(colour) < 2.0 * palette.tolerance)
    }

    /// What the cell holds if it is at rest and has a colour of `palette`.
    pub fn at_rest(&self, palette: &Palette, has_overlay: bool) -> Option<Candidates> {
        let colour = self.corners[0];
        let has_ink = self.contrast >= INK_CONTRAST;
        let bare = self.bare_corners(palette);
        let bare_count = bare.iter().filter(|&&is_bare| is_bare).count();
        if bare[0] {
            let is_empty = !has_ink
                && bare_count >= 3
                && palette.empty_error(colour) <= 6.0 + palette.tolerance;
            return is_empty.then(|| Candidates::exactly(0));
        }
        // One corner may be under the pointer, and glow shifts them all.
        let agreeing = self.corners.iter().filter(|&&corner| {
            corner.distance_to_mixtures(colour, palette.glowing(colour))
                <= 20.0 + 2.0 * palette.tolerance
        });
        let is_even = self.inner.distance(colour) <= 1.2 * palette.tolerance;
        let is_tile = has_ink
            && is_even
            && bare_count == 0
            && agreeing.count() >= if has_overlay { 2 } else { 3 };
        palette
            .tiles_near(colour, palette.tolerance)
            .filter(|_| is_tile)
    }
}

/// What one palette makes of a board.
pub(super) struct CellReadings {
    pub cells: Vec<Cell>,
    /// The cells whose new tile is not yet full size.
    pub is_new: Vec<bool>,
    pub merges_may_be_hidden: bool,
}

pub(super) fn read(
    frame: &Frame,
    grid: &Grid,
    samples: &[Sample],
    palette: &Palette,
    has_overlay: bool,
) -> CellReadings {
    let mut is_new = vec![false; samples.len()];
    let mut merges_may_be_hidden = false;
    let mut cells = Vec::from_iter(samples.iter().enumerate().map(|(index, sample)| {
        let place = grid.place(index);
        let at_rest = sample.at_rest(palette, has_overlay);
        let mut cell = Cell::new(grid.cell_at(place), at_rest.unwrap_or(Candidates::ANY));
        cell.sample = Some(grid.point(place, INSET, INSET));
        if !palette.is_classic || has_overlay {
            return cell;
        }
        if cell.candidates.contains(0) {
            if sample.contrast >= 1.5
                && let Some(tile) = new_tile(frame, grid, place, palette)
            {
                // Dithering can pass for the corners of a growing tile.
                if is_dithered(frame, grid.rect()) {
                    cell.candidates = Candidates::ANY;
                    return cell;
                }
                is_new[index] = true;
                merges_may_be_hidden |= tile.growth < GROWN;
                match tile.exponent {
                    Some(exponent) if tile.growth >= GROWN => {
                        cell.candidates = Candidates::exactly(exponent)
                    }
                    exponent => (cell.candidates, cell.growing) = ((0..=2).collect(), exponent),
                }
            }
        } else if sample.above_number.distance(sample.corners[0]) > 14.0
            && palette.tiles_near(sample.above_number, 2.0) == Some(doubled(cell.candidates))
        {
            cell.candidates = either(cell.candidates, doubled(cell.candidates));
        }
        cell
    }));
    if merges_may_be_hidden {
        for (cell, &is_new) in cells.iter_mut().zip(&is_new) {
            if !is_new && !cell.candidates.contains(0) {
                // A merged gold tile also glows on the one that it is about to cover.
                let is_gold = GOLDS
                    .into_iter()
                    .any(|exponent| cell.candidates.contains(exponent));
                let others = if is_gold {
                    (7..=12).collect()
                } else {
                    doubled(cell.candidates)
                };
                cell.candidates = either(cell.candidates, others);
            }
        }
    }
    CellReadings {
        cells,
        is_new,
        merges_may_be_hidden,
    }
}

fn doubled(tiles: Candidates) -> Candidates {
    tiles.iter().map(|exponent| exponent + 1).collect()
}
