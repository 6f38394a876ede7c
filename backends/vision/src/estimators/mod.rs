//! The two estimators. Neither knows the other: both are built from `colour`, which finds a board by
//! its palette, and `glyphs`, which reads the number in a cell.

mod colour_sample;
mod digits;
#[cfg(test)]
mod tests;

use pilot2048_core::{Button, Frame, Rect, Registry};

use crate::colour::PaletteMatcher;

/// So many tiles may seem to hold no number because a pointer or a finger is on them.
const MOST_OBSCURED: usize = 2;

/// Adds the estimators `ColourSample` and `Digits` to `registry`.
pub fn register(registry: &mut Registry) {
    colour_sample::register(registry);
    digits::register(registry);
}

/// The buttons in `area`. Those of the original's overlay count even where their words cannot be read.
fn buttons(matcher: &PaletteMatcher, frame: &Frame, area: Rect) -> Vec<Button> {
    let by_words = crate::buttons::read(frame, area);
    let mut buttons = matcher.overlay_buttons(frame);
    buttons.retain(|button| {
        let is_read = (by_words.iter()).any(|read| button.rect.contains(read.middle()));
        area.contains(button.middle()) && !is_read
    });
    buttons.extend(by_words);
    buttons
}
