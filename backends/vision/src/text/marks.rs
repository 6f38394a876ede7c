//! Finds the marks that may be letters, whatever their colour and their paper's.
//!
//! The picture is cut at many levels of brightness. At some of them a letter is one connected
//! region that is darker than the level, or lighter.

use pilot2048_core::Rect;

use super::strip::Shades;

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

/// A stretch of one row on one side of a level. It ends where the next begins.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    /// An earlier run of the same region, or itself.
    parent: u32,
}

/// A picture cut at one level. Each row is dark, light, dark and so on, and ends in an empty run.
#[derive(Default)]
struct Cut {
    runs: Vec<Run>,
    /// The index of each row's first run.
    rows: Vec<usize>,
}

pub(crate) fn slices(shades: &Shades) -> Vec<Slice> {
    let mut cuts: [Cut; LEVELS] = Default::default();
    let mut bands = Vec::new();
    for row in shades.rows() {
        for cut in &mut cuts {
            cut.rows.push(cut.runs.len());
            cut.begin_run(0);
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
                    cut.begin_run(x);
                }
                last = band;
            }
        }
        cuts.iter_mut().for_each(|cut| cut.begin_run(row.len()));
    }
    cuts.into_iter().flat_map(Cut::into_slices).collect()
}

impl Cut {
    fn begin_run(&mut self, start: usize) {
        let (start, parent) = (start as u32, self.runs.len() as u32);
        self.runs.push(Run { start, parent });
    }

    fn root(&mut self, mut run: usize) -> usize {
        loop {
            let parent = self.runs[run].parent as usize;
            if parent == run {
                return run;
            }
            self.runs[run].parent = self.runs[parent].parent;
            run = parent;
        }
    }

    /// Joins the runs of one side that touch those of the row above, if only by a corner.
    fn join_rows(&mut self, y: usize, side: usize) {
        let (mut upper, mut lower) = (self.rows[y - 1] + side, self.rows[y] + side);
        while upper + 1 < self.rows[y] && lower + 1 < self.rows[y + 1] {
            let span = |run: usize| (self.runs[run].start, self.runs[run + 1].start);
            let (above, below) = (span(upper), span(lower));
            if above.0 <= below.1 && below.0 <= above.1 {
                let (one, other) = (self.root(upper), self.root(lower));
                self.runs[one.max(other)].parent = one.min(other) as u32;
            }
            *if above.1 < below.1 {
                &mut upper
            } else {
                &mut lower
            } += 2;
        }
    }

    fn into_slices(mut self) -> [Slice; 2] {
        let height = self.rows.len();
        self.rows.push(self.runs.len());
        for y in 1..height {
            (0..2).for_each(|side| self.join_rows(y, side));
        }
        let mut regions = Vec::<Region>::new();
        for y in 0..height {
            for run in self.rows[y]..self.rows[y + 1] - 1 {
                let (Run { start, parent }, end) = (self.runs[run], self.runs[run + 1].start);
                // From here on, a run's `parent` is the number of its region.
                let region = if parent as usize == run {
                    regions.push(Region::new(start, y as u32, (run - self.rows[y]) % 2 == 1));
                    regions.len() as u32 - 1
                } else {
                    self.runs[parent as usize].parent
                };
                self.runs[run].parent = region;
                regions[region as usize].add(start, end, y as u32);
            }
        }
        [false, true].map(|is_light| {
            let of_side = regions.iter().filter(|region| region.is_light == is_light);
            let mut marks: Vec<_> = of_side.filter_map(Region::as_mark).collect();
            marks.sort_unstable_by_key(|mark| (mark.x, mark.y));
            Slice { is_light, marks }
        })
    }
}

struct Region {
    is_light: bool,
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    /// The longest run in its first rows.
    lid: u32,
    area: u32,
}

impl Region {
    fn new(x: u32, y: u32, is_light: bool) -> Self {
        Self {
            is_light,
            left: x,
            right: x,
            top: y,
            bottom: y,
            lid: 0,
            area: 0,
        }
    }

    fn add(&mut self, start: u32, end: u32, y: u32) {
        (self.left, self.right, self.bottom) = (self.left.min(start), self.right.max(end), y + 1);
        self.area += end - start;
        if y < self.top + 3 {
            self.lid = self.lid.max(end - start);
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
            && (2 * self.lid <= 3 * height || is_wide_letter))
            .then(|| Rect::new(self.left as i32, self.top as i32, width, height))
    }
}
