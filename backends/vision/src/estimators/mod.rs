//! The two estimators. Neither knows the other: both are built from `colour`, which finds a board by
//! its palette, and `glyphs`, which reads the number in a cell.

mod colour_sample;
mod digits;
#[cfg(test)]
mod tests;

use pilot2048_core::Registry;

/// So many tiles may seem to hold no number because a pointer or a finger is on them.
const MOST_OBSCURED: usize = 2;

/// Adds the estimators `ColourSample` and `Digits` to `registry`.
pub fn register(registry: &mut Registry) {
    colour_sample::register(registry);
    digits::register(registry);
}
