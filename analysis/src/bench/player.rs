//! What chooses a contestant's moves.

use pilot2048_core::{Direction, Limits, Pipeline, Position, Result, Size};

/// Chooses moves for many games in one call, as a neural network does best.
pub trait Policy: Sync {
    /// Its name in messages.
    fn name(&self) -> &str;

    /// A move for each of `boards`. They have one size, and each has a legal move.
    fn moves(&self, boards: &[Position]) -> Result<Vec<Direction>>;
}

/// What plays a contestant's games.
pub enum Player<'a> {
    /// A pipeline's searcher, which plays one game at a time on each thread.
    Searcher(Box<Pipeline<'a>>),
    /// A policy, which plays many games in step on one thread.
    Policy {
        /// It chooses the moves.
        policy: Box<dyn Policy + 'a>,
        /// The chance that a new tile is a 4.
        four_chance: f64,
    },
}

impl Player<'_> {
    /// Refuses a size that it cannot play, and solves one that it plays perfectly, so that neither
    /// happens in a game.
    pub fn prepare(&self, size: Size, limits: &Limits) -> Result<()> {
        match self {
            Self::Searcher(pipeline) => pipeline.searcher_for(size, limits).map(drop),
            Self::Policy { .. } => Ok(()),
        }
    }

    pub(super) fn four_chance(&self) -> f64 {
        match self {
            Self::Searcher(pipeline) => pipeline.config().four_chance(),
            Self::Policy { four_chance, .. } => *four_chance,
        }
    }
}

impl<'a> From<Pipeline<'a>> for Player<'a> {
    fn from(pipeline: Pipeline<'a>) -> Self {
        Self::Searcher(Box::new(pipeline))
    }
}
