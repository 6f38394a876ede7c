//! Sets a number alone on a plain tile, which is what the network knows best.

use pilot2048_core::{Frame, Point, Rect};

use crate::rgb::{Rgb, frame_of};

/// The `word` in `frame` on a tile of the colour `paper`, with its width times `stretch`.
pub(crate) fn on_tile(frame: &Frame, word: Rect, paper: Rgb, stretch: f32) -> Option<Frame> {
    let around = word.grown(1);
    let colour = |x: i32, y: i32| {
        let point = Point::new(x, y);
        if around.contains(point) {
            Rgb::at(frame, point)
        } else {
            paper
        }
    };
    let margin = word.height + 4;
    let width = (stretch * word.width as f32) as u32 + 2 * margin;
    frame_of(width, word.height + 2 * margin, |at| {
        let y = word.y + at.y - margin as i32;
        // The mean of the pixels under this one.
        let from = word.x as f32 + (at.x - margin as i32) as f32 / stretch;
        let to = from + 1.0 / stretch;
        let under = (from.floor() as i32..to.ceil() as i32)
            .map(|x| colour(x, y) * (to.min(x as f32 + 1.0) - from.max(x as f32)));
        (under.fold(Rgb::default(), |sum, colour| sum + colour) * stretch).bytes()
    })
}
