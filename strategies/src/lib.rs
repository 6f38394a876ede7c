//! Searchers and heuristics for pilot2048. [`register`] makes them available to a config.
//!
//! ```
//! use pilot2048_core::{Config, Direction, Limits, Pipeline, Registry};
//!
//! let mut registry = Registry::default();
//! pilot2048_strategies::register(&mut registry);
//! let mut config = Config::default();
//! config.apply_text(&registry, "example", "(searcher: Minimax(depth: 2), heuristic: Entropy)")?;
//! let mut searcher = Pipeline::new(&registry, config).searcher()?;
//!
//! let board = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0".parse()?;
//! let decision = searcher.search(&board, &Limits::default())?;
//! assert_eq!(decision.map(|decision| decision.best), Some(Direction::Down));
//! # Ok::<(), pilot2048_core::Error>(())
//! ```

mod cells;
mod heuristics;
pub mod levels;
pub mod odds;
mod packed;
mod presets;
mod rng;
mod search;
mod solver;
mod symmetry;
#[cfg(feature = "tables")]
pub mod tables;
#[cfg(feature = "train")]
pub mod train;

use pilot2048_core::Registry;

pub use self::solver::Solver;
pub use self::symmetry::Symmetric;

/// Adds this crate's searchers, heuristics and presets to `registry`.
pub fn register(registry: &mut Registry) {
    search::register(registry);
    #[cfg(feature = "tables")]
    tables::endgame::register(registry);
    heuristics::register(registry);
    presets::register(registry);
    levels::register(registry);
}
