//! Tells a label that stands alone from words in a sentence.

use std::ops::RangeInclusive;

use pilot2048_core::Rect;

use super::Label;
use crate::text::{lines::Line, marks::Slice, strip::Greyscale};

/// Marks within so many of a label's heights belong to its line.
const REACH_BESIDE: f32 = 1.45;
/// So do those within so many of its letters, which is further in a wide font.
const REACH_IN_LETTERS: f32 = 1.6;
/// Lines within so many of its heights belong to its paragraph.
const REACH_ABOVE: f32 = 1.5;
/// Marks with less of the label's contrast than this only show through from behind.
const FAINTEST_BESIDE: f32 = 0.3;
/// Small marks with less than this are specks.
const FAINTEST_PUNCTUATION: f32 = 0.9;
/// A paragraph keeps its colour from line to line; a heading often stands out more.
const CONTRASTS_ABOVE: RangeInclusive<f32> = 0.7..=1.5;

/// The marks that go on with the label's line, to its left and right.
pub(super) fn beside(grey: &Greyscale, slices: &[Slice], label: &Label) -> Vec<Rect> {
    let (rect, height) = (label.line.rect, label.line.rect.height as f32);
    let letter = rect.width as f32 / label.words.len() as f32;
    let reach = (REACH_BESIDE * height).max(REACH_IN_LETTERS * letter);
    let is_neighbour = |mark: Rect, is_light: bool| {
        let gap = (mark.x - rect.right()).max(rect.x - mark.right()) as f32;
        let overhang = (rect.y - mark.y).max(mark.bottom() - rect.bottom()) as f32;
        let protrusion = (rect.x - mark.x).max(mark.right() - rect.right()) as f32;
        let is_near = gap <= reach && overhang <= 0.5 * height;
        // The label's own letters swell a little at some levels.
        if !is_near || protrusion <= 1.0 + 0.15 * height {
            return false;
        }
        let is_punctuation = || {
            is_light == label.line.is_light
                && mark.height.min(mark.width) as f32 >= 0.2 * height
                && contrast(grey, mark, is_light) >= FAINTEST_PUNCTUATION * label.contrast
        };
        if (mark.height as f32) < 0.42 * height && !is_punctuation() {
            return false;
        }
        let is_outside_box = label.outline.is_some_and(|outline| {
            // A pattern behind a sentence may pass for a box, but leaves no more room than a space.
            let side = 2 + rect.height as i32 / 8;
            gap >= 0.7 * height
                && (mark.x >= outline.right() - side || mark.right() <= outline.x + side)
                && ((rect.x - outline.x).abs_diff(outline.right() - rect.right()) as f32)
                    < 0.6 * height
        });
        // Paper between the label and its box is a mark of the other shade, or a taller one.
        let is_paper = (is_light != label.line.is_light && gap < 0.25 * height)
            || (rect.y - mark.y).min(mark.bottom() - rect.bottom()) as f32 > 0.15 * height;
        let is_rim = (rect.x - mark.x).min(mark.right() - rect.right()) as f32 > 0.3 * height;
        !is_outside_box
            && !is_rim
            && !is_paper
            && contrast(grey, mark, is_light) >= FAINTEST_BESIDE * label.contrast
    };
    let in_slice = |slice: &Slice| {
        let marks = slice.marks.iter().copied();
        marks
            .filter(|&mark| is_neighbour(mark, slice.is_light))
            .collect::<Vec<_>>()
    };
    slices.iter().flat_map(in_slice).collect()
}

/// Whether a line of the same size and colour, other than a label, lies just above or below.
pub(super) fn is_in_paragraph(
    grey: &Greyscale,
    lines: &[Line],
    labels: &[Label],
    label: &Label,
) -> bool {
    let (rect, height) = (label.line.rect, label.line.rect.height as f32);
    lines.iter().any(|line| {
        let other = line.rect;
        let gap = (other.y - rect.bottom()).max(rect.y - other.bottom()) as f32;
        line.is_light == label.line.is_light
            && line.sightings > 1
            && (-0.1 * height..=REACH_ABOVE * height.max(other.height as f32)).contains(&gap)
            && (0.55..1.8).contains(&(other.height as f32 / height))
            && other.width > 3 * other.height / 2
            && other.x < rect.right()
            && rect.x < other.right()
            // A true box cuts through no line of text.
            && label.outline.is_none_or(|outline| {
                [0.15, 0.85].iter().any(|&down| outline.contains(other.point_at(0.5, down)))
            })
            && !labels
                .iter()
                .any(|label| label.line.rect.contains(other.point_at(0.5, 0.5)))
            && CONTRASTS_ABOVE.contains(&(contrast(grey, other, line.is_light) / label.contrast))
    })
}

/// How much lighter the ink in `rect` is than its paper if it `is_light`, or else how much darker.
pub(super) fn contrast(grey: &Greyscale, rect: Rect, is_light: bool) -> f32 {
    let (paper, ink) = grey.paper_and_ink(rect, is_light);
    if is_light { ink - paper } else { paper - ink }
}
