//! Analysis of 2048 boards and games: advice, odds, reviews and benchmarks.
//!
//! ```
//! use pilot2048_analysis::Analyser;
//! use pilot2048_core::{Config, Direction, Limits, Registry};
//!
//! let (mut registry, mut config) = (Registry::default(), Config::default());
//! pilot2048_strategies::register(&mut registry);
//! config.apply_text(&registry, "example", "(searcher: Expectimax, heuristic: Learned)")?;
//! let analyser = Analyser::with_odds(&registry, config)?;
//!
//! let board = "1024 1024 8 16/2 4 16 8/4 2 8 16/2 4 16 8".parse()?;
//! let odds = analyser.advise(&board, Some(2048), &Limits::default())?.odds;
//! assert_eq!(odds.and_then(|odds| odds.of(Direction::Left)), Some(1.0));
//! # Ok::<(), pilot2048_core::Error>(())
//! ```
//!
//! Nothing here starts a thread or opens a file unless it is given a thread count or a path.

#[cfg(not(target_family = "wasm"))]
pub mod bench;
pub mod boards;
mod coach;
mod defaults;
pub mod games;
mod jsonl;
#[cfg(test)]
#[path = "../../tests/support/mutation.rs"]
mod mutation;
pub mod parallel;
mod picture;
mod reasons;
pub mod recording;
mod review;
pub mod wording;

pub use coach::{Advice, Analyser, ByDirection, Grade, GradedMove, Level, MoveOdds, target};
pub use defaults::{coach_config, default_config, expand_library_path, register, use_coach_player};
pub use parallel::all_cores;
pub use picture::{PictureStatus, PictureSummary};
pub use reasons::{Afterstate, MoveToAvoid, Reason, ReasonKind, moves_to_avoid};
pub use review::{Review, ReviewView, ReviewedGame, ReviewedMove, Tally, Trend};
