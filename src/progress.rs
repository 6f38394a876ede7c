//! The bar for slow work that a slot does once, such as solving a board size.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use log::{Level, log_enabled};
use pilot2048_core::Progress;

/// Shows each piece of work on standard error, if that is a terminal and the run is not quiet.
pub fn bar() -> impl Fn(Progress) + Send + Sync {
    let shown = Mutex::new(None);
    move |progress| {
        let mut shown = shown.lock().unwrap_or_else(PoisonError::into_inner);
        if progress.done < progress.total && log_enabled!(Level::Info) {
            let bar = shown.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
                ProgressBar::new(progress.total)
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                    .with_message(progress.task.to_owned())
            });
            bar.set_position(progress.done);
        } else if let Some(bar) = shown.take() {
            bar.finish_and_clear();
        }
    }
}
