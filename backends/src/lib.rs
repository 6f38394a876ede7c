//! Screen sources, board estimators and input sinks for pilot2048.

mod classic;
mod colour;
mod draw;
mod files;
mod grid;
mod picture;
mod rgb;
#[cfg(test)]
mod testing;

use pilot2048_core::Registry;

pub use draw::annotate;
pub use files::Files;
pub use picture::{encode_png, load_picture};

/// Adds this crate's sources, estimators and input sinks to `registry`.
pub fn register(registry: &mut Registry) {
    files::register(registry);
    colour::register(registry);
}
