//! What the play loop tells its caller.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::{Decision, Direction, Frame, Position, Rect, Size};

/// Why a game or a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// No move is left.
    GameOver,
    /// The winning tile was made, and the options say to stop there or the game offers no way on.
    Won,
    /// The target tile was made.
    Target,
    /// The move limit was reached.
    MaxMoves,
    /// The stop flag was set.
    #[default]
    Interrupted,
    /// A finite source ran out of pictures.
    SourceEnded,
    /// The board could not be seen, or keys had no effect.
    GaveUp,
    /// A part of the pipeline gave an error.
    Failed,
}

/// How a game or a whole run went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Why it ended.
    pub outcome: Outcome,
    /// How many moves took effect.
    pub moves: u64,
    /// The score made, without what the game had before.
    pub score: u64,
    /// False if the board changed in a way whose points are unknown, so that `score` is too low.
    pub complete: bool,
    /// The largest tile made, without that of a game which the person replaced with a new one.
    pub max_tile: u32,
    /// The last board, if one was ever read.
    pub board: Option<Position>,
    /// Whether a message hid the last move, so that `board` lacks that move's new tile.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub before_new_tile: bool,
    /// How often the board was not one that the last key could give.
    pub resyncs: u64,
    /// The time from the first key to the last board.
    pub seconds: f64,
    /// What went wrong, with [`Outcome::GaveUp`] and [`Outcome::Failed`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// A move that took effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Its place in the run, from 1.
    pub number: u64,
    /// The board that it was made on.
    pub from: Position,
    /// The key.
    pub direction: Direction,
    /// The board that it gave, with the new tile.
    pub board: Position,
    /// The search behind it; `None` for a repeated key that arrived late.
    pub decision: Option<Decision>,
    /// The score made in this game so far.
    pub score: u64,
    /// The time since the run's first key.
    pub elapsed: Duration,
    /// The time from its key to this board.
    pub response: Duration,
}

/// A board that the loop now believes, and the picture that showed it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BoardUpdate<'a> {
    /// The board.
    pub board: Position,
    /// The picture.
    pub frame: &'a Frame,
    /// Where the board is in the picture.
    pub rect: Rect,
    /// The moves that led here; none for a game's first board or after a resync.
    pub moves: &'a [Move],
    /// Whether the new tile had only begun to grow.
    pub early: bool,
    /// Whether the fallback estimator read it.
    pub by_fallback: bool,
}

/// Something that the person should know. Its `Display` says it in a sentence.
/// Notices are recorded, so none quotes the screen beyond the fixed labels of buttons.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The first key follows in this many seconds.
    Countdown(u64),
    /// The platform cannot tell which window has the focus.
    FocusUnknown,
    /// A key had no effect while the focus is unknown, so none follows for this many seconds.
    KeysHeld(u64),
    /// Keys would not reach the game, for this reason.
    Paused(String),
    /// The board is hidden or doubtful, for this reason.
    BoardHidden(String),
    /// Play goes on after `Paused` or `BoardHidden`.
    Resumed,
    /// A key had no effect and is sent again.
    Resent(Direction),
    /// A key had no effect, and this one is tried instead.
    OtherKey(Direction),
    /// The board changed in a way that the last key does not explain.
    Resynced(&'static str),
    /// Early moves are off for this many moves.
    Careful(u64),
    /// No board is in sight at the start, for this reason, and the run waits for one.
    ShowTheGame(String),
    /// The game's message waits for the person; this says what is seen and what they can do.
    NeedsHelp(String),
    /// The button with these words was clicked.
    Clicked(&'static str),
    /// Escape was pressed, to close what blocks the game.
    Escaped,
    /// The fallback estimator reads the boards from now on.
    FallbackTookOver,
    /// The game ignores keys for a while after each move, so they are spaced out.
    Cooldown,
    /// No game of this size can make the target.
    TargetTooLarge(Size),
    /// The game's share of 4s is plainly not [`PlayOptions::four_chance`](super::PlayOptions).
    FourShare {
        /// How many new tiles were 4s.
        fours: u64,
        /// How many new tiles were seen.
        tiles: u64,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Countdown(seconds) => write!(f, "Click the game's window: starting in {seconds}"),
            Self::FocusUnknown => f.write_str(
                "pilot2048 cannot tell yet which window has the focus, so it pauses whenever a key \
                 has no effect",
            ),
            Self::KeysHeld(seconds) => write!(
                f,
                "Paused, because a key had no effect and may have gone to another window. Click \
                 the game and make one move to go on. Otherwise it tries again in {seconds} seconds"
            ),
            Self::Paused(reason) => write!(
                f,
                "Paused, because {reason}. Click the game's window to go on, or press Ctrl-C"
            ),
            Self::BoardHidden(reason) => write!(f, "Waiting for the board: {reason}"),
            Self::Resumed => f.write_str("Going on"),
            Self::Resent(direction) => write!(f, "The {direction} key had no effect; resending it"),
            Self::OtherKey(direction) => {
                write!(f, "The last key had no effect; trying {direction}")
            }
            Self::Resynced(cause) => {
                write!(f, "Playing on from the board on screen, after {cause}")
            }
            Self::Careful(moves) => write!(
                f,
                "For the next {moves} moves, pilot2048 waits until the new tile has fully appeared"
            ),
            Self::ShowTheGame(reason) => write!(
                f,
                "Bring the game's window to the front, or press Ctrl-C. Waiting, because {reason}"
            ),
            Self::NeedsHelp(advice) => write!(f, "Waiting for you: {advice}"),
            Self::Clicked(label) => write!(f, "Clicked \"{label}\""),
            Self::Escaped => f.write_str("Pressed Escape, to close what blocks the game"),
            Self::FallbackTookOver => {
                f.write_str("The estimator could not read the board, so the fallback took over")
            }
            Self::Cooldown => {
                f.write_str("The game ignores keys just after a move, so they are now spaced out")
            }
            Self::TargetTooLarge(size) => write!(
                f,
                "No {size} game can make the target, since its largest tile is {}; playing to the end",
                1u32 << size.max_exponent()
            ),
            Self::FourShare { fours, tiles } => write!(
                f,
                "{fours} of this game's {tiles} new tiles were 4s; for better moves, set \
                 `four_chance: {:.2}` in the config",
                *fours as f64 / *tiles as f64
            ),
        }
    }
}

/// A step of the play loop.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The board changed.
    Saw(BoardUpdate<'a>),
    /// A move's first key was sent, chosen for this board.
    Pressed(&'a Position),
    /// Something that the person should know.
    Notice(&'a Notice),
    /// A game ended, by any outcome.
    GameEnded(&'a Summary),
    /// The loop gives up. This is the board's region of the last picture, which showed a board.
    GivingUp(&'a Frame),
}
