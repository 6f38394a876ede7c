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

mod block;
mod cells;
mod dice;
mod endgame;
mod entropy;
mod expectimax;
mod kernel;
#[doc(hidden)]
pub mod learned;
mod losses;
mod minimax;
mod moves;
#[doc(hidden)]
pub mod odds;
mod presets;
mod random;
mod symmetry;
pub mod tables;

use pilot2048_core::Registry;

/// Adds this crate's searchers, heuristics and presets to `registry`.
pub fn register(registry: &mut Registry) {
    minimax::register(registry);
    expectimax::register(registry);
    endgame::register(registry);
    random::register(registry);
    entropy::register(registry);
    block::register(registry);
    learned::register(registry);
    presets::register(registry);
}
