//! The two estimators. Neither knows the other: both are built from `colour`, which finds a board by
//! its palette, and `glyphs`, which reads the number in a cell.

mod colour_sample;
mod digits;
#[cfg(test)]
mod tests;

use pilot2048_core::{BoardView, Button, Frame, Reading, Rect, Registry};

use crate::colour::PaletteMatcher;
use crate::reasons::{self, Estimate, Reason};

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

/// In cells: how much the margins on opposite sides of a board that fills its picture may differ.
const MOST_UNEVEN: f32 = 0.12;

/// The reading for an estimate. A hint that is the whole picture, as in a recording, says that the
/// picture was cropped to the board.
fn reading(frame: &Frame, hint: Option<Rect>, estimate: Result<Estimate, Reason>) -> Reading {
    reasons::reading(estimate.and_then(|estimate| {
        match hint == Some(frame.bounds()) && leaves_strip(frame, &estimate.view) {
            true => Err(Reason::Partial),
            false => Ok(estimate),
        }
    }))
}

/// Whether the board fills the picture but for a strip, which may be a line of cells that was cut.
fn leaves_strip(frame: &Frame, view: &BoardView) -> bool {
    let (board, picture) = (view.rect, frame.bounds());
    let axes = [
        (
            board.x,
            picture.right() - board.right(),
            board.width,
            view.size.columns(),
        ),
        (
            board.y,
            picture.bottom() - board.bottom(),
            board.height,
            view.size.rows(),
        ),
    ];
    let [across, down] = axes.map(|(before, after, length, cells)| {
        [before, after].map(|margin| margin as f32 * cells as f32 / length as f32)
    });
    across.iter().chain(&down).all(|&margin| margin < 1.0)
        && [across, down]
            .iter()
            .any(|[before, after]| (before - after).abs() > MOST_UNEVEN)
}
