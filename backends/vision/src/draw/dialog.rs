//! Paints a plain dialog.

use pilot2048_core::{Frame, Rect};

use super::canvas::Canvas;
use crate::rgb::Rgb;

const LETTER_SIZE: f32 = 20.0;

/// A white picture with a grey button at each place, whose label the estimators can read.
pub fn paint_buttons<'a>(
    width: u32,
    height: u32,
    buttons: impl IntoIterator<Item = (Rect, &'a str)>,
) -> Frame {
    let mut canvas = Canvas::new(width, height, Rgb::hex(0xffffff));
    for (place, label) in buttons {
        canvas.fill(place, Rgb::hex(0xdddddd), 1.0);
        canvas.write(place, label, LETTER_SIZE, Rgb::hex(0x000000));
    }
    canvas.into_frame()
}
