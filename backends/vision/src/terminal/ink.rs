//! Tells ink from paper in a small part of the picture, whatever their colours.

use std::{array, ops::Range};

use pilot2048_core::{Frame, Point, Rect};

use crate::rgb::Rgb;

/// The share of a character's contrast from which a pixel belongs to it.
const STROKE: f32 = 0.45;
/// The contrast from which a pixel is ink, however strong the character beside it.
const SURE_INK: f32 = 60.0;
/// The contrast that compression and noise leave in a blank cell, once it is smoothed.
const NOISE: f32 = 13.0;
/// The same in a speck beside a line.
const SPECK: f32 = 26.0;
/// In pixels. A lower block of colour has no room for a number.
const LEAST_BLOCK: u32 = 12;
/// The contrast within which two papers are the same.
pub(super) const SAME_PAPER: f32 = 14.0;

/// A character, or a few that touch.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub rect: Rect,
    /// Of its strongest pixel with the paper.
    pub contrast: f32,
}

/// How unlike two colours look. Hue counts for less than brightness, since JPEG smears it.
pub(super) fn contrast(one: Rgb, other: Rgb) -> f32 {
    let step = one - other;
    let luma = step.luma();
    let weighted = Rgb([luma, 0.3 * (step.0[2] - luma), 0.4 * (step.0[0] - luma)]);
    weighted.dot(weighted).sqrt()
}

pub(super) fn paper_around(frame: &Frame, rect: Rect) -> Rgb {
    Rgb::median::<8>(array::from_fn(|index| {
        let (across, down) = ([0.0, 0.33, 0.67, 0.99][index / 2], [0.0, 0.99][index % 2]);
        Rgb::at(frame, rect.grown(1).point_at(across, down))
    }))
}

/// The contrast of each pixel of an area with its paper.
struct Contrasts {
    area: Rect,
    values: Vec<f32>,
}

impl Contrasts {
    fn of(area: Rect, paper: Rgb, colour: impl Fn(Point) -> Rgb) -> Self {
        let rows = area.y..area.bottom();
        let points = rows.flat_map(|y| (area.x..area.right()).map(move |x| Point::new(x, y)));
        let values = points.map(|point| contrast(colour(point), paper)).collect();
        Self { area, values }
    }

    fn at(&self, x: i32, y: i32) -> f32 {
        self.values[((y - self.area.y) * self.area.width as i32 + x - self.area.x) as usize]
    }

    fn peak(&self) -> f32 {
        self.values.iter().copied().fold(0.0, f32::max)
    }

    /// The pixels for which `is_ink` holds, as one mark for each stretch of columns that have some.
    fn marks(&self, is_ink: impl Fn(i32, i32) -> bool) -> Vec<Mark> {
        let mut marks = Vec::<Mark>::new();
        for x in self.area.x..self.area.right() {
            for y in (self.area.y..self.area.bottom()).filter(|&y| is_ink(x, y)) {
                let (rect, contrast) = (Rect::new(x, y, 1, 1), self.at(x, y));
                match marks.last_mut() {
                    Some(mark) if mark.rect.right() >= x => {
                        *mark = mark.union(Mark { rect, contrast })
                    }
                    _ => marks.push(Mark { rect, contrast }),
                }
            }
        }
        marks
    }

    /// The share of the pixels in these `columns` and `rows` that are paper.
    fn paper_share(&self, columns: Range<i32>, rows: Range<i32>) -> f32 {
        let count = columns.len() * rows.len();
        let values = rows.flat_map(|y| columns.clone().map(move |x| self.at(x, y)));
        values.filter(|&value| value < SPECK).count() as f32 / count.max(1) as f32
    }
}

impl Mark {
    pub fn union(self, other: Self) -> Self {
        Self {
            rect: self.rect.union(other.rect),
            contrast: self.contrast.max(other.contrast),
        }
    }
}

/// The characters whose edges make up `region`, from left to right. A block of colour stands
/// for what is written on it.
pub(super) fn characters(frame: &Frame, region: Rect) -> Vec<Mark> {
    // An edge is noted at the pixel before it.
    let area = Rect::new(region.x, region.y, region.width + 1, region.height + 1);
    let paper = paper_around(frame, region);
    let contrasts = Contrasts::of(area, paper, |point| Rgb::at(frame, point));
    let threshold = (STROKE * contrasts.peak()).min(SURE_INK);
    let is_ink = |x, y| contrasts.at(x, y) > threshold;
    // Ringing may join the edges of two lines of text.
    let rows = (area.y..area.bottom()).filter(|&y| (area.x..area.right()).any(|x| is_ink(x, y)));
    let marks = stripes(rows, 1)
        .into_iter()
        .flat_map(|rows| contrasts.marks(|x, y| rows.contains(&y) && is_ink(x, y)));
    let unblocked = marks.filter_map(|mark @ Mark { rect, .. }| {
        let is_block = rect.height >= LEAST_BLOCK
            && rect.width >= rect.height
            && contrasts.paper_share(rect.x..rect.right(), rect.y..rect.bottom()) < 0.12;
        if is_block {
            of_cell(frame, rect).1
        } else {
            Some(mark)
        }
    });
    unblocked.collect()
}

/// The paper of a cell, and all that is written on it. `inside` lies clear of the cell's lines.
pub(super) fn of_cell(frame: &Frame, inside: Rect) -> (Rgb, Option<Mark>) {
    let paper = Rgb::median::<35>(array::from_fn(|index| {
        let [across, down] =
            [(index % 7, 7.0), (index / 7, 5.0)].map(|(step, steps)| (step as f32 + 0.5) / steps);
        Rgb::at(frame, inside.point_at(across, down))
    }));
    let raw = Contrasts::of(inside, paper, |point| Rgb::at(frame, point));
    // A tile's own colour may not reach the lines.
    let (mut columns, mut rows) = (inside.x..inside.right(), inside.y..inside.bottom());
    for _ in 0..2 {
        let has_paper = |y: &i32| raw.paper_share(columns.clone(), *y..y + 1) > 0.3;
        rows = trimmed(rows, has_paper);
        let has_paper = |x: &i32| raw.paper_share(*x..x + 1, rows.clone()) > 0.15;
        columns = trimmed(columns, has_paper);
    }
    if columns.len().min(rows.len()) < 3 {
        return (
            paper,
            Some(Mark {
                rect: inside,
                contrast: raw.peak(),
            }),
        );
    }
    let area = Rect::new(
        columns.start,
        rows.start,
        columns.len() as u32,
        rows.len() as u32,
    );
    // The ringing of a JPEG cancels out over a few pixels, and a stroke does not.
    let smooth = Contrasts::of(area, paper, |point| {
        let near = (0..9).map(|index| Point::new(point.x + index % 3 - 1, point.y + index / 3 - 1));
        let colours = near.map(|near| {
            if area.contains(near) {
                Rgb::at(frame, near)
            } else {
                paper
            }
        });
        colours.fold(Rgb::default(), |sum, colour| sum + colour) * (1.0 / 9.0)
    });
    let (peak, raw) = (
        smooth.peak(),
        Contrasts::of(area, paper, |point| Rgb::at(frame, point)),
    );
    let threshold = (STROKE * raw.peak()).min(SURE_INK);
    let mut marks = raw.marks(|x, y| raw.at(x, y) > threshold && smooth.at(x, y) > 0.2 * peak);
    // What is left of a line or of the colour beside it.
    marks.retain(|Mark { rect, .. }| {
        let is_at_side = rect.x == area.x || rect.right() == area.right();
        !(is_at_side && rect.width == 1)
    });
    let is_written = |mark: &Mark| peak > if mark.rect.height < 4 { SPECK } else { NOISE };
    (
        paper,
        marks.into_iter().reduce(Mark::union).filter(is_written),
    )
}

/// The bounds of what is written in `area`, at least half as strongly as in `word`.
pub(super) fn beside(frame: &Frame, word: Rect, area: Rect) -> Option<Rect> {
    let paper = paper_around(frame, word.grown(1));
    let [own, other] =
        [word, area].map(|area| Contrasts::of(area, paper, |point| Rgb::at(frame, point)));
    let threshold = own.peak() / 2.0;
    let marks = other.marks(|x, y| other.at(x, y) > threshold);
    marks.into_iter().map(|mark| mark.rect).reduce(Rect::union)
}

/// Joins places that are at most `gap` apart, as the two edges of a thick line are.
pub(super) fn stripes(places: impl Iterator<Item = i32>, gap: i32) -> Vec<Range<i32>> {
    let mut stripes = Vec::<Range<i32>>::new();
    for at in places {
        match stripes.last_mut() {
            Some(stripe) if at - stripe.end <= gap => stripe.end = at + 1,
            _ => stripes.push(at..at + 1),
        }
    }
    stripes
}

/// From the first of `range` that passes `test` to the last.
fn trimmed(range: Range<i32>, test: impl Fn(&i32) -> bool) -> Range<i32> {
    let start = range.clone().find(&test).unwrap_or(range.end);
    start
        ..(start..range.end)
            .rfind(test)
            .map_or(start, |last| last + 1)
}
