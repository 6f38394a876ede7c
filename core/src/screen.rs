//! The three traits that touch the game: seeing it, reading it and acting on it.

use crate::{Button, Direction, Frame, Limits, Point, Reading, Rect, Result};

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

/// Whose window shows the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hosting {
    /// The person's, so whatever else shows in it is left to them.
    #[default]
    Desktop,
    /// One that the source opened for the game. A box that blocks the game may be dismissed.
    OwnWindow,
    /// The same, but nobody can see it. This says how to show it, as in "without `--headless`".
    Headless(&'static str),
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
    /// They would go to a dialog that belongs to the board's window.
    OnDialog,
    /// The board's window has closed, so they would go to whichever came next.
    Closed,
}

/// One of the game's own windows, in screen coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameWindow {
    /// Where it is.
    pub area: Rect,
    /// The windows of other programs that lie over it, and would take a click meant for it.
    pub covered_by: Vec<Rect>,
}

impl GameWindow {
    /// A window at `area` with nothing over it.
    pub fn new(area: Rect) -> Self {
        Self {
            area,
            covered_by: Vec::new(),
        }
    }

    /// Whether a click at `point` would reach this window.
    pub fn takes_click(&self, point: Point) -> bool {
        self.area.contains(point) && !self.covered_by.iter().any(|other| other.contains(point))
    }
}

/// Takes pictures of the game.
///
/// ```
/// use pilot2048_core::{Frame, Rect, Result, ScreenSource, conformance};
///
/// struct WhiteScreen;
///
/// impl ScreenSource for WhiteScreen {
///     fn capture(&mut self, _region: Option<Rect>) -> Result<Option<Frame>> {
///         Frame::from_rgba(64, 48, vec![255; 4 * 64 * 48]).map(Some)
///     }
/// }
///
/// conformance::check_source(&mut WhiteScreen).unwrap();
/// ```
pub trait ScreenSource {
    /// A picture of at least `region` (in screen coordinates, clipped to the screen), or of
    /// everything. `None` means that a finite source has ended.
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>>;

    /// Gets ready to capture. It may wait for a person's consent, until `limits` says to stop.
    fn connect(&mut self, limits: &Limits) -> Result<()> {
        let _ = limits;
        Ok(())
    }

    /// Says that no picture is needed for a moment, while tiles slide. A source that receives a
    /// video may stop it until the next capture.
    fn pause(&mut self) {}

    /// What the pictures show.
    fn kind(&self) -> SourceKind {
        SourceKind::Screen
    }

    /// Whose window shows the game.
    fn hosting(&self) -> Hosting {
        Hosting::Desktop
    }

    /// Whether the window that shows the board has the focus. `board` is where the last capture
    /// had it, in screen coordinates; with `None` the question is about the window that last did.
    fn focus(&mut self, board: Option<Rect>) -> Result<Focus> {
        let _ = board;
        Ok(Focus::Unknown)
    }

    /// Says that the board has just made a move, so the window that has the focus is the game's.
    fn board_moved(&mut self) {}

    /// The game's window that had the focus when [`focus`](Self::focus) last said so: the board's
    /// own, or its dialog. `None` where windows cannot be told.
    fn window(&mut self) -> Result<Option<GameWindow>> {
        Ok(None)
    }

    /// Why [`focus`](Self::focus) last said [`Focus::Elsewhere`], as a clause such as
    /// `another window has the focus`. It is recorded, so it must not quote the screen.
    /// In a window of the source's own, it may also say why no board shows.
    fn obstacle(&mut self) -> Option<String> {
        None
    }

    /// The file that the last capture read or failed to read, if it came from one.
    fn file_name(&self) -> Option<String> {
        None
    }
}

/// Reads the board in a picture.
///
/// ```
/// use pilot2048_core::{Frame, Reading, Rect, Result, StateEstimator};
///
/// /// Spares another estimator the work on a black screen.
/// struct SkipBlack(Box<dyn StateEstimator>);
///
/// impl StateEstimator for SkipBlack {
///     fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
///         if frame.is_black() {
///             return Ok(Reading::NoBoard("the screen is black".to_owned()));
///         }
///         self.0.estimate(frame, hint)
///     }
/// }
/// ```
///
/// [`check_estimator`](crate::conformance::check_estimator) tests an implementation.
pub trait StateEstimator {
    /// Finds and reads the board. `hint` is where the last reading had it, in this frame's pixels:
    /// it only saves work, and a board that is no longer there must not be read as if it were.
    /// Without a hint the result depends on `frame` alone.
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading>;

    /// The buttons inside `area`, in this frame's pixels. They may get clicked, so one whose words
    /// are in any doubt must be left out.
    fn buttons(&self, frame: &Frame, area: Rect) -> Vec<Button> {
        let _ = (frame, area);
        Vec::new()
    }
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
    /// Play on after the win, where no button for that is in sight.
    KeepGoing,
    /// Close a finished game's dialog that has no button to read, as Escape does.
    Dismiss,
}

/// Acts on the game.
///
/// ```
/// use pilot2048_core::{Action, InputSink, Rect, Result, conformance};
///
/// struct Print;
///
/// impl InputSink for Print {
///     fn send(&mut self, action: Action) -> Result<()> {
///         println!("{action:?}");
///         Ok(())
///     }
///
///     fn supports(&self, action: Action) -> bool {
///         matches!(action, Action::Move(_))
///     }
/// }
///
/// conformance::check_input(&mut Print, Rect::new(0, 0, 500, 500)).unwrap();
/// ```
pub trait InputSink {
    /// Carries out `action`.
    fn send(&mut self, action: Action) -> Result<()>;

    /// Whether `send` has a way to carry out actions of this kind.
    fn supports(&self, action: Action) -> bool;

    /// Says where the board is, in screen coordinates, before each action. It is for inputs that
    /// move by dragging.
    fn aim_at(&mut self, board: Rect) {
        let _ = board;
    }

    /// What the person can try when moves have no effect, as a clause such as "use another input".
    fn remedy(&self) -> Option<&'static str> {
        None
    }

    /// Whether actions go to whichever window of this desktop has the focus.
    fn types_into_windows(&self) -> bool {
        false
    }

    /// Finds out, without sending anything, whether `send` can work.
    fn check(&mut self) -> Result<()> {
        Ok(())
    }
}
