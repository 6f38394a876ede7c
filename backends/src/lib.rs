//! Screen sources and input sinks for pilot2048. [`register`] makes them available to a config.

mod browser;
mod command;
#[cfg(feature = "desktop")]
mod desktop;
mod dry_run;
mod files;
mod keys;
#[cfg(not(feature = "desktop"))]
mod no_desktop;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod portal;
mod simulator;
mod swipe;
#[cfg(feature = "desktop")]
mod window_input;

use pilot2048_core::Registry;

pub use browser::find_browser;
pub use files::Files;

/// Adds this crate's sources and input sinks to `registry`.
pub fn register(registry: &mut Registry) {
    #[cfg(feature = "desktop")]
    desktop::register(registry);
    #[cfg(all(feature = "desktop", target_os = "linux"))]
    portal::register(registry);
    #[cfg(not(feature = "desktop"))]
    no_desktop::register(registry);
    browser::register(registry);
    files::register(registry);
    simulator::register(registry);
    command::register(registry);
    dry_run::register(registry);
}
