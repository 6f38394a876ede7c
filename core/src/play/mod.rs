//! The play loop: a pure [`machine`] that decides, and a [`driver`] that does the I/O.

mod attempt;
mod change;
mod clock;
mod debounce;
mod driver;
mod explain;
mod follow;
mod machine;
mod pilot;
mod planner;
mod protocol;
mod reader;
mod report;
mod tracker;

use std::time::Duration;

pub use clock::Clock;
pub use follow::{Watcher, follow};
pub use pilot::Pilot;
pub use reader::read_with_fallback;
pub use report::{BoardUpdate, Event, Move, Notice, Outcome, Summary};

use crate::{Error, ErrorKind, Game, Limits, Rect};

/// How a [`Pilot`] plays. The default is one whole game, at once, through the win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayOptions {
    /// The wait between finding the board and the first key.
    pub countdown: Duration,
    /// Stop once this many moves took effect.
    pub max_moves: Option<u64>,
    /// End a game once it has a tile of this value.
    pub target: Option<u32>,
    /// How many games to play.
    pub games: u32,
    /// The least time from one move's key to the next.
    pub pace: Duration,
    /// Stop at the [winning tile](crate::Size::winning_tile) instead of clicking "Keep going".
    pub stop_on_win: bool,
    /// Move as soon as the new tile can be told.
    pub early: bool,
    /// Ask for a board that is hidden at the start, and wait for it however long it takes.
    pub wait_for_board: bool,
    /// The share of 4s that the searcher expects. A game that plainly differs gets a notice.
    pub four_chance: f64,
    /// For each search. Its stop flag also ends the run.
    pub limits: Limits,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            countdown: Duration::ZERO,
            max_moves: None,
            target: None,
            games: 1,
            pace: Duration::ZERO,
            stop_on_win: false,
            early: false,
            wait_for_board: false,
            four_chance: Game::FOUR_CHANCE,
            limits: Limits::default(),
        }
    }
}

/// Why the loop cannot go on.
#[derive(Debug)]
struct Halt {
    outcome: Outcome,
    reason: Option<String>,
    /// What a part or the observer returned, with [`Outcome::Failed`].
    error: Option<Error>,
}

impl Halt {
    fn gave_up(reason: impl Into<String>) -> Self {
        Self {
            outcome: Outcome::GaveUp,
            reason: Some(reason.into()),
            error: None,
        }
    }
}

impl From<Outcome> for Halt {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            reason: None,
            error: None,
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Interrupted => Outcome::Interrupted.into(),
            _ => Self {
                outcome: Outcome::Failed,
                reason: Some(error.to_string()),
                error: Some(error),
            },
        }
    }
}

/// The measure of a board's surroundings, which do not shrink with a board that is narrow.
fn longer_side(board: Rect) -> u32 {
    board.width.max(board.height)
}

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}
