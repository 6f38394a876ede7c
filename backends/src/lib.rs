//! Screen sources, board estimators and input sinks for pilot2048.

mod arbiter;
mod browser;
mod buttons;
mod classic;
mod colour;
mod command;
#[cfg(feature = "desktop")]
mod desktop;
mod digits;
mod draw;
mod dry_run;
mod files;
mod grid;
mod keys;
mod network;
#[cfg(not(feature = "desktop"))]
mod no_desktop;
mod picture;
mod reasons;
mod rgb;
mod simulator;
mod swipe;
#[cfg(test)]
mod testing;
mod text;
#[doc(hidden)]
pub mod training;

use pilot2048_core::Registry;

pub use browser::find_browser;
pub use draw::annotate;
pub use files::Files;
pub use picture::{encode_png, is_picture, load_picture, read_picture};

/// Adds this crate's sources, estimators and input sinks to `registry`.
pub fn register(registry: &mut Registry) {
    #[cfg(feature = "desktop")]
    desktop::register(registry);
    #[cfg(not(feature = "desktop"))]
    no_desktop::register(registry);
    browser::register(registry);
    files::register(registry);
    simulator::register(registry);
    command::register(registry);
    dry_run::register(registry);
    colour::register(registry);
    digits::register(registry);
}
