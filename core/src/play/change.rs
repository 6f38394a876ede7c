//! A new board that the tracker believes, and how it came about.

use std::time::Duration;

use super::{attempt::Attempt, explain::Step};
use crate::Position;

pub(super) const NEW_GAME: &str = "a new game";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BoardChange {
    pub board: Position,
    /// The moves that our keys made.
    pub steps: Vec<Step>,
    /// The score gained or, by an undo, lost.
    pub score: i64,
    /// Whether the rules tell all of it.
    pub is_score_known: bool,
    /// What happened, if our keys and the rules do not explain it.
    pub resync: Option<&'static str>,
    pub early: bool,
    /// The moves that the person made.
    pub traced: Vec<Step>,
    /// How the board answered our key, if one was awaited.
    pub response: Option<Response>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Response {
    pub attempt: Attempt,
    /// When the new board was first seen, which may be before it was believed.
    pub shown_at: Duration,
    /// How long other pictures showed between the old board and the new.
    pub motion: Duration,
}

impl BoardChange {
    pub fn is_new_game(&self) -> bool {
        self.resync == Some(NEW_GAME)
    }

    pub fn moved(from: Position, steps: Vec<Step>) -> Self {
        Self {
            board: steps.last().map_or(from, |step| step.board),
            score: steps.iter().map(|step| i64::from(step.score)).sum(),
            is_score_known: true,
            steps,
            resync: None,
            early: false,
            traced: Vec::new(),
            response: None,
        }
    }

    /// A board that came about in some unknown way, and so with an unknown score.
    pub fn unexplained(board: Position, cause: &'static str) -> Self {
        Self {
            is_score_known: false,
            ..Self::jumped(board, 0, Some(cause))
        }
    }

    pub fn jumped(board: Position, score: i64, resync: Option<&'static str>) -> Self {
        Self {
            score,
            resync,
            ..Self::moved(board, Vec::new())
        }
    }
}
