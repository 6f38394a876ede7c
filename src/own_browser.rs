//! The command line's side of the `Browser` source.

use std::time::Duration;

use pilot2048_core::{Config, PlayOptions, Slot};

const NAME: &str = "Browser";
/// For the browser's start, the page's download, and a game's splash screen.
const LOADING_TIME: Duration = Duration::from_secs(30);

/// Whether `config` plays in a browser of our own.
pub fn is_chosen(config: &Config, slot: Slot) -> bool {
    config.spec(slot).is_ok_and(|spec| spec.name() == NAME)
}

/// Lets a page load, and asks nobody to show a game that has no window.
pub fn adapt(options: &mut PlayOptions, config: &Config) {
    if is_chosen(config, Slot::Source) {
        options.loading_time = LOADING_TIME;
        options.wait_for_board &= !is_headless(config.ron(Slot::Source));
    }
}

/// `source` is in its shortest RON, which names the option only when it is set, and after the URL.
pub fn is_headless(source: &str) -> bool {
    let after_url = source.rsplit('"').next().unwrap_or_default();
    after_url.contains("headless")
}
