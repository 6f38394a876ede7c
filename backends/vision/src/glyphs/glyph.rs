//! Cuts the number out of a cell, at a fixed size and free of its colours.

use std::{array, ops::Range};

use pilot2048_core::{Frame, Rect};

use crate::{order::quantile, rgb::Rgb};

/// The pixels in a row of a glyph.
pub const WIDTH: usize = 48;
/// The rows of a glyph.
pub const HEIGHT: usize = 24;

/// Larger cells are averaged down to at most this many pixels a side.
const MAX_SIDE: u32 = 112;
/// The faintest step in colour that may be ink.
const MIN_STEP: f32 = 3.5;
/// Ink below this contrast is not amplified any further, so that noise stays faint.
const FULL_CONTRAST: f32 = 20.0;

/// The ink in a cell: about 0 where the tile shows and 1 on a stroke, row by row.
pub(crate) type Ink = [f32; WIDTH * HEIGHT];

/// The mark in the middle of a cell.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub ink: Box<Ink>,
    /// Its middle less the cell's, in shares of the cell's width and height.
    pub offset: [f32; 2],
    /// Its right end, as a share of the cell's width.
    pub right: f32,
    /// In the frame's pixels.
    pub height: f32,
    /// How far its colour is from the tile's.
    pub contrast: f32,
    /// In the frame.
    pub bounds: Rect,
    /// Whether it is lighter than the tile.
    pub is_light: bool,
}

impl Glyph {
    /// `None` if the cell is blank.
    pub fn cut(frame: &Frame, cell: Rect) -> Option<Self> {
        let cell = cell.intersection(frame.bounds())?;
        let image = CellImage::of(frame, cell)?;
        // The wider look also meets round borders, so it is only for cells with a blank middle.
        let look = |reach| image.ink_rows(middle_part(image.width, reach), 0.75 * reach);
        let (mut rows, mut threshold) = look(0.25).or_else(|| look(0.36))?;
        let mut columns = image.ink_columns(&rows, threshold)?;
        // Of a short number set to one side, the look has seen only a part.
        if 3 * columns.len() < image.width && 4 * columns.end > 3 * image.width {
            let wider = (columns.start - rows.len().min(columns.start - 1))..columns.end;
            (rows, threshold) = image.ink_rows(wider, 0.25)?;
            columns = image.ink_columns(&rows, threshold)?;
        }
        let middle = |range: &Range<usize>| (range.start + range.end) as f32 / 2.0;
        let (x, y) = (middle(&columns), middle(&rows));

        // The margins let the network see a digit that the columns missed.
        let height = (rows.len() as f32).max(0.1 * image.height as f32);
        let width = (columns.len() as f32 + 0.8 * height).max(2.0 * height);
        let across = Resampler::around(x, width, WIDTH, image.width);
        let down = Resampler::around(y, 1.3 * height, HEIGHT, image.height);
        let (tile, direction, contrast) = image.ink_colour(&columns, &rows);
        let gain = direction * (1.0 / contrast.max(FULL_CONTRAST));

        let mut ink = Box::new([0.0; WIDTH * HEIGHT]);
        let mut line = vec![0.0; image.width];
        for (row, out) in ink.chunks_exact_mut(WIDTH).enumerate() {
            line.fill(0.0);
            for (y, weight) in down.taps(row) {
                let planes = [0, 1, 2].map(|plane| image.row(plane, y));
                for (x, sum) in line.iter_mut().enumerate() {
                    let colour = Rgb([planes[0][x], planes[1][x], planes[2][x]]);
                    *sum += weight * (colour - tile).dot(gain);
                }
            }
            for (column, out) in out.iter_mut().enumerate() {
                let sum: f32 = across
                    .taps(column)
                    .map(|(x, weight)| weight * line[x])
                    .sum();
                *out = sum.clamp(-1.0, 1.5);
            }
        }
        Some(Self {
            ink,
            offset: [x / image.width as f32 - 0.5, y / image.height as f32 - 0.5],
            right: columns.end as f32 / image.width as f32,
            height: (rows.len() * image.scale) as f32,
            contrast,
            bounds: Rect::new(
                cell.x + (columns.start * image.scale) as i32,
                cell.y + (rows.start * image.scale) as i32,
                (columns.len() * image.scale) as u32,
                (rows.len() * image.scale) as u32,
            ),
            is_light: direction.0[0] > 0.0,
        })
    }
}

/// The ink of the mark in a cell; `None` if the cell is blank.
pub fn ink_of(frame: &Frame, cell: Rect) -> Option<Box<Ink>> {
    Glyph::cut(frame, cell).map(|glyph| glyph.ink)
}

/// Maps a stretch of a cell image onto a number of output pixels.
struct Resampler {
    start: f32,
    step: f32,
    limit: usize,
}

impl Resampler {
    fn around(middle: f32, length: f32, outputs: usize, limit: usize) -> Self {
        Self {
            start: middle - length / 2.0,
            step: length / outputs as f32,
            limit,
        }
    }

    /// The image's pixels under an output pixel, with their weights.
    fn taps(&self, output: usize) -> impl Iterator<Item = (usize, f32)> + use<> {
        let middle = self.start + (output as f32 + 0.5) * self.step;
        let width = self.step.max(1.0);
        let (from, to) = (middle - width / 2.0, middle + width / 2.0);
        (from as usize..((to + 1.0) as usize).min(self.limit)).map(move |at| {
            let overlap = to.min(at as f32 + 1.0) - from.max(at as f32);
            (at, overlap.max(0.0) / width)
        })
    }
}

/// A cell's pixels as brightness and two weaker planes of hue, which JPEG blurs.
struct CellImage {
    width: usize,
    height: usize,
    /// The frame's pixels to one of the image's.
    scale: usize,
    planes: [Vec<f32>; 3],
}

impl CellImage {
    fn of(frame: &Frame, cell: Rect) -> Option<Self> {
        let scale = cell.width.min(cell.height).div_ceil(MAX_SIDE) as usize;
        let (width, height) = (cell.width as usize / scale, cell.height as usize / scale);
        if width.min(height) < 12 {
            return None;
        }
        let pixels = frame.rgba().as_chunks::<4>().0;
        let line = |y: usize| {
            &pixels[(cell.y as usize + y) * frame.width() as usize + cell.x as usize..]
                [..width * scale]
        };
        let mut planes = [(); 3].map(|()| vec![0.0; width * height]);
        let mut averaged = vec![[0; 4]; width];
        for y in 0..height {
            let mut colours = line(y * scale);
            if scale > 1 {
                let (upper, lower, half) = (colours, line(y * scale + scale / 2), scale / 2);
                let blocks = upper.chunks_exact(scale).zip(lower.chunks_exact(scale));
                for (out, (upper, lower)) in averaged.iter_mut().zip(blocks) {
                    *out = mean(mean(upper[0], upper[half]), mean(lower[0], lower[half]));
                }
                colours = &averaged;
            }
            let [lumas, blues, reds] = planes
                .each_mut()
                .map(|plane| &mut plane[y * width..][..width]);
            for (((&colour, luma), blueness), redness) in
                colours.iter().zip(lumas).zip(blues).zip(reds)
            {
                let packed = u32::from_le_bytes(colour) as i32;
                let colour @ Rgb([red, _, blue]) =
                    Rgb([0, 8, 16].map(|shift| (packed >> shift & 255) as f32));
                *luma = colour.luma();
                (*blueness, *redness) = (0.3 * (blue - *luma), 0.4 * (red - *luma));
            }
        }
        Some(Self {
            width,
            height,
            scale,
            planes,
        })
    }

    fn row(&self, plane: usize, y: usize) -> &[f32] {
        &self.planes[plane][y * self.width..][..self.width]
    }

    fn colour(&self, x: usize, y: usize) -> Rgb {
        Rgb([0, 1, 2].map(|plane| self.planes[plane][y * self.width + x]))
    }

    /// The squared steps in colour across and down, at `columns` of an inner row.
    #[inline(always)]
    fn steps(&self, y: usize, columns: &Range<usize>) -> impl Iterator<Item = (f32, f32)> {
        let count = columns.len();
        let shifted = |x: usize, y| [0, 1, 2].map(|plane| &self.row(plane, y)[x..][..count]);
        let (left, right) = (shifted(columns.start - 1, y), shifted(columns.start + 1, y));
        let (above, below) = (shifted(columns.start, y - 1), shifted(columns.start, y + 1));

        // Only when it is inlined does the loop around it get vectorised.
        (0..count).map(
            #[inline(always)]
            move |x| {
                (
                    squared_step(&left, &right, x),
                    squared_step(&above, &below, x),
                )
            },
        )
    }

    /// The rows of the mark in `columns` within `reach` of the middle, and the squared step that
    /// counts as its edge. Only upright edges count, which a tile's top and bottom do not have.
    fn ink_rows(&self, columns: Range<usize>, reach: f32) -> Option<(Range<usize>, f32)> {
        let strength = |y| {
            let upright = self
                .steps(y, &columns)
                .map(|(across, down)| if 2.0 * across > down { across } else { 0.0 });
            // The bits of floats that are not negative have their order, and compare faster.
            f32::from_bits(upright.map(f32::to_bits).max().unwrap_or(0))
        };
        let mut strengths = vec![0.0; self.height];
        let core = middle_part(self.height, reach);
        core.clone().for_each(|y| strengths[y] = strength(y));
        let peak = strengths.iter().copied().fold(0.0, f32::max);
        if peak < MIN_STEP * MIN_STEP {
            return None;
        }
        let rest = middle_part(self.height, 0.44).filter(|y| !core.contains(y));
        rest.for_each(|y| strengths[y] = strength(y));
        let threshold = 0.13 * peak;
        let weight = |(y, &strength): (usize, &f32)| match strength > threshold {
            true if core.contains(&y) => strength.sqrt(),
            true => 1e-3,
            false => 0.0,
        };
        let weights = strengths.iter().enumerate().map(weight);
        Some((heaviest_run(weights, 1 + self.height / 40)?, threshold))
    }

    /// The columns of the mark. Only level edges count, which a tile's sides do not have.
    fn ink_columns(&self, rows: &Range<usize>, threshold: f32) -> Option<Range<usize>> {
        let columns = 1..self.width - 1;
        let mut weights = vec![0.0; self.width];
        for y in (rows.start - 1).max(1)..(rows.end + 1).min(self.height - 1) {
            for (weight, (across, down)) in weights[1..].iter_mut().zip(self.steps(y, &columns)) {
                *weight += f32::from(down > threshold && down > 0.8 * across);
            }
        }
        // A line that runs through the whole cell has no ends.
        heaviest_run(weights.into_iter(), 2 + rows.len() * 4 / 5)
            .or(Some(middle_part(self.width, 0.25)))
    }

    /// The tile's colour, the unit step from it towards the ink's, and the length of that way.
    fn ink_colour(&self, columns: &Range<usize>, rows: &Range<usize>) -> (Rgb, Rgb, f32) {
        let clearance = 1 + rows.len() / 10;
        let beside = [
            rows.start.saturating_sub(1 + clearance),
            (rows.end + clearance).min(self.height - 1),
        ];
        let tile = Rgb::median::<18>(array::from_fn(|index| {
            let x = columns.start + (columns.len() - 1) * (index / 2) / 8;
            self.colour(x, beside[index % 2])
        }));
        let stride = 1 + rows.len() / 12;
        let points = rows
            .clone()
            .step_by(stride)
            .flat_map(|y| columns.clone().map(move |x| (x, y)));
        let shifts: Vec<Rgb> = points.map(|(x, y)| self.colour(x, y) - tile).collect();
        // Weighted by their length, so that the cores of strokes outweigh glow and shadow.
        let pull = shifts
            .iter()
            .fold(Rgb::default(), |sum, &shift| sum + shift * shift.dot(shift));
        let direction = pull * (1.0 / pull.dot(pull).sqrt().max(1e-6));
        let mut depths: Vec<f32> = shifts.iter().map(|shift| shift.dot(direction)).collect();
        (tile, direction, quantile(&mut depths, 0.96))
    }
}

#[inline(always)]
fn squared_step(from: &[&[f32]; 3], to: &[&[f32]; 3], x: usize) -> f32 {
    let step = Rgb([
        to[0][x] - from[0][x],
        to[1][x] - from[1][x],
        to[2][x] - from[2][x],
    ]);
    step.dot(step)
}

/// The mean of two pixels, all channels at once.
fn mean(one: [u8; 4], other: [u8; 4]) -> [u8; 4] {
    let (one, other) = (u32::from_le_bytes(one), u32::from_le_bytes(other));
    ((one & other) + (((one ^ other) & 0xfefe_fefe) >> 1)).to_le_bytes()
}

/// The positions within `reach` of the middle, as a share of `length`, less the two ends.
fn middle_part(length: usize, reach: f32) -> Range<usize> {
    let margin = (((0.5 - reach) * length as f32) as usize).max(1);
    margin..length - margin
}

/// The heaviest stretch of positive weights with no more than `max_gap` zeros in a row.
fn heaviest_run(weights: impl Iterator<Item = f32>, max_gap: usize) -> Option<Range<usize>> {
    let mut runs = Vec::<(Range<usize>, f32)>::new();
    for (at, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        match runs.last_mut() {
            Some((run, sum)) if at - run.end <= max_gap => {
                (run.end, *sum) = (at + 1, *sum + weight)
            }
            _ => runs.push((at..at + 1, weight)),
        }
    }
    runs.into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(run, _)| run)
}
