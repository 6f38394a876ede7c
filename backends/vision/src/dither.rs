//! Recognises dithering, as in a GIF frame or a picture with few colours.

use pilot2048_core::{Frame, Point, Rect};

use crate::rgb::Rgb;

/// The share of pixels that stand out from both neighbours, from which a board is dithered.
/// Thin strokes and lines make up less.
const LEAST_SPECKS: f32 = 0.06;
/// How far such a pixel is from them in colour.
const SPECK_STEP: f32 = 6.0;

pub(crate) fn is_dithered(frame: &Frame, board: Rect) -> bool {
    const SIDE: u16 = 24;
    let share = |step: u16| (f32::from(step) + 0.5) / f32::from(SIDE);
    let is_speck = |index: &u16| {
        // Staggered, so that the probes do not keep step with the pattern.
        let Point { x, y } = board.point_at(share(index % SIDE), share(index / SIDE));
        let (x, y) = (x + i32::from(index % 5), y + i32::from(index % 3));
        let at = |right: i32| Rgb::at(frame, Point::new(x + right, y));
        (at(0) - at(-1)).dot(at(0) - at(1)) > SPECK_STEP * SPECK_STEP
    };
    (0..SIDE * SIDE).filter(is_speck).count() as f32 >= LEAST_SPECKS * f32::from(SIDE * SIDE)
}
