//! Finds the marks that may be letters, whatever their colour and their paper's.
//!
//! The picture is cut at many levels of brightness. At some of them a letter is one connected
//! region that is darker than the level, or lighter.

use pilot2048_core::Rect;

use super::strip::Greyscale;
use crate::{disjoint_sets::DisjointSets, order};

/// From one level to the next. Legible text spans several.
const LEVEL_STEP: usize = 12;
const LEVELS: usize = 255 / LEVEL_STEP;
/// In pixels: the smallest legible lower-case letter, and a large label at 300%.
const HEIGHTS: std::ops::RangeInclusive<u32> = 4..=140;
/// The share of its bounds that a letter covers: more than a box's rim, and less than its face.
const LETTER_COVER: std::ops::Range<f32> = 0.3..0.75;

/// The marks that are darker than one level, or lighter.
pub(crate) struct Slice {
    pub is_light: bool,
    /// Sorted by their left ends.
    pub marks: Vec<Rect>,
}

/// A picture cut at one level. Each row is dark, light, dark and so on, and ends in an empty run.
#[derive(Default)]
struct Cut {
    /// Where each run of pixels on one side of the level starts. It ends where the next one does.
    starts: Vec<u32>,
    /// The index of each row's first run.
    rows: Vec<usize>,
}

pub(crate) fn slices(grey: &Greyscale) -> Vec<Slice> {
    let mut cuts: [Cut; LEVELS] = Default::default();
    let mut bands = Vec::new();
    for row in grey.rows() {
        for cut in &mut cuts {
            cut.rows.push(cut.starts.len());
            cut.starts.push(0);
        }
        bands.clear();
        bands.extend(row.iter().map(|&level| level / LEVEL_STEP as u8));
        let mut last = 0;
        for (block, bands) in bands.chunks(16).enumerate() {
            // Most of a screen is flat.
            if bands == [last; 16] {
                continue;
            }
            for (x, &band) in (16 * block..).zip(bands) {
                for cut in &mut cuts[band.min(last).into()..band.max(last).into()] {
                    cut.starts.push(x as u32);
                }
                last = band;
            }
        }
        for cut in &mut cuts {
            cut.starts.push(row.len() as u32);
        }
    }
    cuts.into_iter().flat_map(Cut::into_slices).collect()
}

impl Cut {
    /// Joins the runs of one side that touch those of the row above, if only by a corner.
    fn join_rows(&self, sets: &mut DisjointSets, y: usize, side: usize) {
        let (mut upper, mut lower) = (self.rows[y - 1] + side, self.rows[y] + side);
        while upper + 1 < self.rows[y] && lower + 1 < self.rows[y + 1] {
            let span = |run: usize| (self.starts[run], self.starts[run + 1]);
            let (above, below) = (span(upper), span(lower));
            if above.0 <= below.1 && below.0 <= above.1 {
                let (one, other) = (sets.root(upper), sets.root(lower));
                sets.join(one.min(other), one.max(other));
            }
            match above.1 < below.1 {
                true => upper += 2,
                false => lower += 2,
            }
        }
    }

    fn into_slices(mut self) -> [Slice; 2] {
        let height = self.rows.len();
        self.rows.push(self.starts.len());
        let mut sets = DisjointSets::new(self.starts.len());
        for y in 1..height {
            (0..2).for_each(|side| self.join_rows(&mut sets, y, side));
        }
        let mut regions = Vec::<Blob>::new();
        for y in 0..height {
            for run in self.rows[y]..self.rows[y + 1] - 1 {
                let (start, end, root) = (self.starts[run], self.starts[run + 1], sets.root(run));
                // A region's root is its first run, whose start now gives way to the region's number.
                if root == run {
                    self.starts[run] = regions.len() as u32;
                    regions.push(Blob::new(start, y as u32, (run - self.rows[y]) % 2 == 1));
                }
                regions[self.starts[root] as usize].add(start, end, y as u32);
            }
        }
        [false, true].map(|is_light| {
            let of_side = regions.iter().filter(|region| region.is_light == is_light);
            let mut marks: Vec<_> = of_side.filter_map(Blob::as_mark).collect();
            order::sort(&mut marks, |mark| order::pair(mark.x, mark.y));
            Slice { is_light, marks }
        })
    }
}

struct Blob {
    is_light: bool,
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    /// The longest run in its first rows.
    top_run: u32,
    area: u32,
}

impl Blob {
    fn new(x: u32, y: u32, is_light: bool) -> Self {
        Self {
            is_light,
            left: x,
            right: x,
            top: y,
            bottom: y,
            top_run: 0,
            area: 0,
        }
    }

    fn add(&mut self, start: u32, end: u32, y: u32) {
        (self.left, self.right, self.bottom) = (self.left.min(start), self.right.max(end), y + 1);
        self.area += end - start;
        if y < self.top + 3 {
            self.top_run = self.top_run.max(end - start);
        }
    }

    /// Its bounds, unless it is too small, too large, or has the long flat top of a box.
    fn as_mark(&self) -> Option<Rect> {
        let (width, height) = (self.right - self.left, self.bottom - self.top);
        // The m of a wide font has such a top too.
        let is_wide_letter = 2 * width <= 5 * height
            && LETTER_COVER.contains(&(self.area as f32 / (width * height) as f32));
        (HEIGHTS.contains(&height)
            && (1..=16 * height).contains(&width)
            && (2 * self.top_run <= 3 * height || is_wide_letter))
            .then(|| Rect::new(self.left as i32, self.top as i32, width, height))
    }
}
