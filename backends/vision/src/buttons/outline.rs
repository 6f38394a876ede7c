//! Finds the box around a label.

use pilot2048_core::Rect;

use crate::text::strip::Greyscale;

/// The most room above or below a label in its box, in its heights. A tile leaves more.
const MOST_PADDING: f32 = 1.9;
/// The faintest step in brightness that is a box's edge.
pub(super) const EDGE_STEP: u8 = 6;

/// The straight part of the box around `label`: from its upper to its lower edge, and as far
/// as both run.
pub(super) fn around(grey: &Greyscale, label: Rect) -> Option<Rect> {
    let height = label.height as f32;
    let is_edge = |x, y, way: i32| grey.at(x, y - way).abs_diff(grey.at(x, y + way)) >= EDGE_STEP;
    let edge = |from: i32, way: i32| {
        let mut rows = (1..=(MOST_PADDING * height) as i32).map(|step| from + way * step);
        let y = rows.find(|&y| {
            // The ends of a short label may lie under round corners.
            let columns =
                label.x + label.width as i32 / 10..label.right() - label.width as i32 / 10;
            10 * columns.clone().filter(|&x| is_edge(x, y, way)).count() >= 9 * columns.len()
        })?;
        let middle = label.x + label.width as i32 / 2;
        let goes_on = |&x: &i32| is_edge(x, y, way) || is_edge(x, y + way, way);
        let left = (0..middle).rev().take_while(goes_on).last()?;
        let right = (middle..grey.bounds().right()).take_while(goes_on).last()?;
        Some((y, left, right + 1))
    };
    let (top, bottom) = (edge(label.y - 1, -1)?, edge(label.bottom() + 1, 1)?);
    let (left, right) = (top.1.max(bottom.1), top.2.min(bottom.2));
    let imbalance = (label.y - top.0).abs_diff(bottom.0 - label.bottom());
    (imbalance as f32 <= 0.8 * height)
        .then(|| Rect::new(left, top.0, right.abs_diff(left), bottom.0.abs_diff(top.0)))
}
