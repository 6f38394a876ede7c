//! The pilot2048 command line, for programs that add implementations of their own.
//!
//! ```no_run
//! let mut registry = pilot2048::registry();
//! registry.add_preset("quick", "Three moves deep", "(searcher: Minimax(depth: 3))");
//! let status = pilot2048::run(&registry);
//! ```
//!
//! The traits and their types are those of [`pilot2048_core`], which is re-exported here.

mod cli;
mod commands;
mod demo;
mod estimators;
mod failure;
#[cfg(test)]
#[path = "../tests/support/mutation.rs"]
mod mutation;
mod output;
mod pages;
mod progress;
mod settings;
mod terminal;

use std::process::ExitCode;

pub use pilot2048_core;
use pilot2048_core::Registry;

use crate::cli::Cli;

/// Every built-in implementation and preset.
pub fn registry() -> Registry {
    let mut registry = Registry::default();
    pilot2048_analysis::register(&mut registry);
    pilot2048_backends::register(&mut registry);
    pilot2048_vision::register(&mut registry);
    pilot2048_strategies::register(&mut registry);
    pilot2048_plugins::register(&mut registry);
    registry.on_progress(progress::bar());
    registry
}

/// Runs the command in this process's arguments, with the names in `registry`.
///
/// It sets up logging, and handles Ctrl-C in the commands that can end early.
pub fn run(registry: &Registry) -> ExitCode {
    let cli = Cli::from_process();
    output::start_logging(&cli.global);
    match commands::run(registry, cli) {
        Ok(status) => status,
        Err(error) if failure::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(failure::message(&error));
            ExitCode::from(if failure::is_usage(&error) { 2 } else { 1 })
        }
    }
}
