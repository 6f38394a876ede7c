//! Cuts a line of text out of a picture, at a fixed height and free of its colours.

use pilot2048_core::{Frame, Rect};

use crate::order::quantile;

/// The pixels in a column of a strip.
pub const HEIGHT: usize = 16;
/// The columns for which the network names one character, or none.
pub const STEP: usize = 4;
/// The part of [`HEIGHT`] that the text fills. The rest tells a box's side from a letter.
const TEXT_HEIGHT: f32 = 12.5;
/// Text is widened by this, so that narrow letters get a step each.
const WIDENING: f32 = 1.35;
/// Beside the text, in its heights, so that a faint question mark is seen too.
const MARGIN: f32 = 0.55;

/// The brightness of a picture's pixels, row by row.
pub struct Greyscale {
    width: usize,
    levels: Vec<u8>,
}

impl Greyscale {
    /// Those of `area`, which must lie in the frame and not be empty.
    pub fn of(frame: &Frame, area: Rect) -> Self {
        let (pixels, width) = (frame.rgba().as_chunks::<4>().0, area.width as usize);
        let mut levels = Vec::with_capacity(width * area.height as usize);
        for y in area.y..area.bottom() {
            let row = &pixels[y as usize * frame.width() as usize + area.x as usize..][..width];
            levels.extend(row.iter().map(|&pixel| {
                let packed = u32::from_le_bytes(pixel);
                let [red, green, blue] = [0, 8, 16].map(|shift| packed >> shift & 255);
                ((77 * red + 150 * green + 29 * blue) >> 8) as u8
            }));
        }
        Self { width, levels }
    }

    pub(crate) fn bounds(&self) -> Rect {
        let height = self.levels.len() / self.width;
        Rect::new(0, 0, self.width as u32, height as u32)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.levels.chunks_exact(self.width)
    }

    /// The nearest row that there is.
    fn row(&self, y: i32) -> &[u8] {
        let last = self.levels.len() / self.width - 1;
        &self.levels[(y.max(0) as usize).min(last) * self.width..][..self.width]
    }

    /// The nearest pixel that there is.
    pub(crate) fn at(&self, x: i32, y: i32) -> u8 {
        self.row(y)[(x.max(0) as usize).min(self.width - 1)]
    }

    /// The brightness behind the text in `rect`, and that of its strokes.
    pub(crate) fn paper_and_ink(&self, rect: Rect, is_light: bool) -> (f32, f32) {
        let Some(around) = rect.grown(1).intersection(self.bounds()) else {
            return (0.0, 0.0);
        };
        let columns = around.x as usize..around.right() as usize;
        let levels = |y| {
            self.row(y)[columns.clone()]
                .iter()
                .map(|&level| f32::from(level))
        };
        let mut beside: Vec<_> = levels(rect.y - 1).chain(levels(rect.bottom())).collect();
        let rows = (rect.y..rect.bottom()).step_by(1 + rect.height as usize / 8);
        let mut inside: Vec<_> = rows.flat_map(levels).collect();
        // An underline may fill one of the two rows.
        let (paper, ink) = if is_light { (0.35, 0.96) } else { (0.65, 0.04) };
        (quantile(&mut beside, paper), quantile(&mut inside, ink))
    }
}

/// A line of text as the network sees it.
pub struct Strip {
    /// About 0 on the paper and 1 on a stroke, column by column.
    pub ink: Vec<f32>,
    left: f32,
    column_width: f32,
}

impl Strip {
    /// The text in `rect`, which `is_light` on dark or the reverse.
    pub fn cut(grey: &Greyscale, rect: Rect, is_light: bool) -> Self {
        Self::squeezed(grey, rect, is_light, 1.0)
    }

    /// The same at a `share` of its width, which makes an extended font an ordinary one.
    pub(crate) fn squeezed(grey: &Greyscale, rect: Rect, is_light: bool, share: f32) -> Self {
        let (paper, ink) = grey.paper_and_ink(rect, is_light);
        let gain = if is_light { 1.0 } else { -1.0 } / (ink - paper).abs().max(16.0);
        let height = rect.height as f32;
        let row_height = height / TEXT_HEIGHT;
        let column_width = row_height / (WIDENING * share);
        let columns = ((rect.width as f32 + 2.0 * MARGIN * height) / column_width) as usize;
        let columns = (columns + 1).next_multiple_of(STEP);
        let left = rect.x as f32 + (rect.width as f32 - columns as f32 * column_width) / 2.0;
        let top = rect.y as f32 + (height - HEIGHT as f32 * row_height) / 2.0;

        let first = left.floor() as i32 - 1;
        let mut upright = vec![[0.0; HEIGHT]; (columns as f32 * column_width) as usize + 5];
        for row in 0..HEIGHT {
            for (y, weight) in taps(top, row_height, row) {
                let levels = grey.row(y);
                for (x, column) in (first..).zip(&mut upright) {
                    let level = levels[(x.max(0) as usize).min(levels.len() - 1)];
                    column[row] += weight * f32::from(level);
                }
            }
        }
        let mut ink = Vec::with_capacity(columns * HEIGHT);
        for column in 0..columns {
            let mut sums = [0.0; HEIGHT];
            for (x, weight) in taps(left, column_width, column) {
                for (sum, level) in sums.iter_mut().zip(upright[(x - first) as usize]) {
                    *sum += weight * level;
                }
            }
            ink.extend(sums.map(|level| ((level - paper) * gain).clamp(-0.5, 1.3)));
        }
        Self {
            ink,
            left,
            column_width,
        }
    }

    /// The step, with its fraction, at which a position in the picture lies.
    pub fn step_at(&self, x: f32) -> f32 {
        (x - self.left) / self.column_width / STEP as f32
    }
}

/// The pixels under one of a row of outputs that begins at `start`, with their weights.
fn taps(start: f32, size: f32, output: usize) -> impl Iterator<Item = (i32, f32)> {
    let (middle, width) = (start + (output as f32 + 0.5) * size, size.max(1.0));
    let (from, to) = (middle - width / 2.0, middle + width / 2.0);
    (from.floor() as i32..to.ceil() as i32)
        .map(move |at| (at, (to.min(at as f32 + 1.0) - from.max(at as f32)) / width))
}
