//! Chains marks into lines of text.

use pilot2048_core::Rect;

use super::marks::Slice;
use crate::order::{pair, sort};

/// The widest gaps in a line, in its heights: a usual space, and those of a typewriter font and
/// of an extended one.
const GAPS: [f32; 3] = [0.7, 1.35, 2.1];
/// From a small letter to a word with both an ascender and a descender.
const MOST_HEIGHT_RATIO: f32 = 2.2;

/// Marks side by side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub rect: Rect,
    pub is_light: bool,
    /// In how many slices it was found. Text is in many, and a chance pattern in few.
    pub sightings: usize,
}

/// All lines of the slices. One text may give several, with slightly different bounds.
pub(crate) fn find(slices: &[Slice]) -> Vec<Line> {
    let mut sighted = Vec::new();
    for slice in slices {
        let mut rects: Vec<_> = GAPS
            .iter()
            .flat_map(|&gap| chain(&slice.marks, gap))
            .collect();
        sort(&mut rects, |rect| {
            pair(rect.width as i32, rect.height as i32)
        });
        sort(&mut rects, |rect| pair(rect.x, rect.y));
        rects.dedup();
        sighted.extend(rects.into_iter().map(|rect| (rect, slice.is_light)));
    }
    sort(&mut sighted, |&(rect, is_light)| {
        pair(is_light.into(), rect.x)
    });

    let mut groups = Vec::<(Vec<Rect>, bool)>::new();
    for (rect, is_light) in sighted {
        let slack = 1 + rect.height / 10;
        let mut recent = (groups.iter_mut().rev())
            .take_while(|group| group.1 == is_light && group.0[0].x.abs_diff(rect.x) <= slack);
        let is_same = |other: Rect| {
            other.y.abs_diff(rect.y) <= slack
                && other.bottom().abs_diff(rect.bottom()) <= slack
                && other.right().abs_diff(rect.right()) <= 2 * slack
        };
        match recent.find(|group| is_same(group.0[0])) {
            Some(group) => group.0.push(rect),
            None => groups.push((vec![rect], is_light)),
        }
    }
    let line = |(mut rects, is_light): (Vec<Rect>, bool)| {
        sort(&mut rects, |rect| {
            pair(rect.height as i32, rect.width as i32)
        });
        Line {
            rect: rects[rects.len() / 2],
            is_light,
            sightings: rects.len(),
        }
    };
    groups.into_iter().map(line).collect()
}

/// The bounds of each chain of marks that are of one height and at most `gap` heights apart.
fn chain(marks: &[Rect], gap: f32) -> Vec<Rect> {
    let (mut open, mut closed) = (Vec::<Rect>::new(), Vec::new());
    for (index, &mark) in marks.iter().enumerate() {
        if index % 32 == 0 {
            let reach =
                |line: &Rect| line.right() + (gap * MOST_HEIGHT_RATIO * line.height as f32) as i32;
            closed.extend(open.extract_if(.., |line| reach(line) < mark.x));
        }
        let goes_on = |line: &&mut Rect| {
            let shared = line.bottom().min(mark.bottom()) - line.y.max(mark.y);
            let low = line.height.min(mark.height) as f32;
            let high = line.height.max(mark.height) as f32;
            // A bit of a broken letter lies within the line; a box's side sticks out at both ends.
            let is_wall = (line.y - mark.y).min(mark.bottom() - line.bottom()) >= 2
                && 3 * mark.width < mark.height
                && line.width > line.height;
            shared as f32 >= 0.65 * low
                && high <= MOST_HEIGHT_RATIO * low
                && (mark.x - line.right()) as f32 <= gap * high
                && !is_wall
        };
        match open.iter_mut().rev().find(goes_on) {
            Some(line) => *line = line.union(mark),
            None => open.push(mark),
        }
    }
    closed.append(&mut open);
    closed
}
