//! Players that are modelled on people, and their odds.
//!
//! ```
//! use pilot2048_core::Direction::{Down, Left};
//! use pilot2048_strategies::levels::{LevelEstimator, Skill};
//!
//! let board = "4096 2048 1024 512/0 0 2 4/0 0 0 2/0 0 0 0".parse()?;
//! let prospects = LevelEstimator::default().prospects(&board, Skill::Intermediate);
//! let odds = prospects.map(|of_move| of_move.map(|it| it.odds(8192)));
//! assert!(odds[Left as usize] > odds[Down as usize]);
//! # Ok::<(), pilot2048_core::Error>(())
//! ```

mod baseline;
mod estimator;
mod features;
mod formation;
mod habit;
mod network;
mod player;
mod searcher;
#[cfg(feature = "train")]
mod train;

use serde::{Deserialize, Serialize};

pub use self::estimator::{LevelEstimator, Prospects};
pub(crate) use self::searcher::register;
#[cfg(feature = "train")]
pub use self::train::Trainer;

/// How well a modelled player plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skill {
    /// It often moves at a glance, and usually ends with 1024.
    Beginner,
    /// It looks ahead, and usually ends with 2048 or 4096.
    #[default]
    Intermediate,
    /// It also sees small risks, and usually ends with 8192.
    Expert,
}

impl Skill {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Expert];
}
