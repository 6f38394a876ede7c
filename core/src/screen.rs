//! The three traits that touch the game: seeing it, reading it and acting on it.

use crate::{Direction, Frame, Point, Reading, Rect, Result};

/// What a [`ScreenSource`] takes pictures of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceKind {
    /// A real screen, which may be caught in mid-animation.
    Screen,
    /// A simulated game, with no window to type into.
    Simulation,
    /// Saved pictures: each capture gives the next, and none is in mid-animation.
    Stills,
}

/// Whether keys would reach the window that shows the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Focus {
    /// They would.
    OnBoard,
    /// They would go to another window.
    Elsewhere,
    /// The platform cannot tell.
    Unknown,
}

/// Takes pictures of the game.
pub trait ScreenSource {
    /// A picture of at least `region` (in screen coordinates, clipped to the screen), or of
    /// everything. `None` means that a finite source has ended.
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>>;

    /// What the pictures show.
    fn kind(&self) -> SourceKind {
        SourceKind::Screen
    }

    /// Whether the window that shows the board has the focus. `board` is where the last capture
    /// had it, in screen coordinates; with `None` the question is about the window that last did.
    fn focus(&mut self, board: Option<Rect>) -> Result<Focus> {
        let _ = board;
        Ok(Focus::Unknown)
    }

    /// The file that the last capture read or failed to read, if it came from one.
    fn file_name(&self) -> Option<String> {
        None
    }
}

/// Reads the board in a picture.
pub trait StateEstimator {
    /// Finds and reads the board. `hint` is where the last reading had it, in this frame's pixels:
    /// it only saves work, and a board that is no longer there must not be read as if it were.
    /// Without a hint the result depends on `frame` alone.
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading>;
}

/// Something to do to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Press the key for a move.
    Move(Direction),
    /// Click at a point in screen coordinates.
    Click(Point),
    /// Start a new game, where no button for that is in sight.
    Restart,
}

/// Acts on the game.
pub trait InputSink {
    /// Carries out `action`.
    fn send(&mut self, action: Action) -> Result<()>;

    /// Whether actions go to whichever window of this desktop has the focus.
    fn types_into_windows(&self) -> bool {
        false
    }

    /// Finds out, without sending anything, whether `send` can work.
    fn check(&mut self) -> Result<()> {
        Ok(())
    }
}
