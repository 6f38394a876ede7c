//! Reads 2048 boards and dialogs in pictures, and draws boards. [`register`] makes the estimators
//! available to a config.

mod arbiter;
mod buttons;
mod classic;
mod colour;
mod digits;
mod draw;
mod grid;
mod network;
mod picture;
mod reasons;
mod rgb;
#[cfg(test)]
mod testing;
mod text;
#[doc(hidden)]
pub mod training;

use pilot2048_core::Registry;

pub use buttons::topic_of;
pub use draw::{ClassicPainter, annotate, paint_buttons};
pub use picture::{
    FORMAT_NAMES, MAX_PREAMBLE_BYTES, decode_picture, encode_png, is_picture, load_picture,
    read_picture,
};

/// Adds this crate's estimators to `registry`.
pub fn register(registry: &mut Registry) {
    colour::register(registry);
    digits::register(registry);
}
