//! Finds the board and keeps it in view, capturing as little of the screen as it can.

use std::time::Duration;

use super::{Clock, Halt, Outcome, millis};
use crate::{Focus, Frame, Reading, Rect, Result, ScreenSource, SourceKind, StateEstimator};

/// Sliding tiles can hide the grid for this long; only then is the whole screen searched.
const ANIMATION: Duration = millis(350);

const BLACK_CAPTURE: &str = "the capture is all black: unlock the screen and allow screen \
    recording for this terminal; on Wayland, use a `Command` source (`pilot2048 doctor` tells more)";

pub(super) struct Sight {
    pub frame: Frame,
    pub reading: Reading,
    pub taken: Duration,
    /// How long to rest if it is of no use, so that a hidden board does not occupy a core.
    pub rest: Duration,
}

pub(super) struct Eyes {
    source: Box<dyn ScreenSource>,
    estimator: Box<dyn StateEstimator>,
    /// Where on the screen the board was last seen.
    board: Option<Rect>,
    missing_since: Option<Duration>,
}

impl Eyes {
    pub fn new(source: Box<dyn ScreenSource>, estimator: Box<dyn StateEstimator>) -> Self {
        Self {
            source,
            estimator,
            board: None,
            missing_since: None,
        }
    }

    pub fn kind(&self) -> SourceKind {
        self.source.kind()
    }

    pub fn look(&mut self, clock: &dyn Clock) -> Result<Sight, Halt> {
        let started = clock.now();
        let is_lost = self
            .missing_since
            .is_some_and(|since| started - since >= ANIMATION);
        let expected = self
            .board
            .filter(|_| !is_lost && self.kind() != SourceKind::Stills);
        let region = expected.map(|board| board.grown(board.width / 16));
        let frame = self.source.capture(region)?.ok_or(Outcome::SourceEnded)?;
        let taken = clock.now();
        let hint = expected.map(|board| frame.to_pixels(board));
        let mut reading = self.estimator.estimate(&frame, hint)?;
        let mut rest = Duration::ZERO;
        if let Some(view) = reading.view() {
            self.board = Some(frame.to_screen(view.rect));
            self.missing_since = None;
        } else {
            self.missing_since.get_or_insert(started);
            if frame.is_black() {
                reading = Reading::NoBoard(BLACK_CAPTURE.to_owned());
            }
            if expected.is_none() {
                rest = (4 * (clock.now() - started)).clamp(millis(200), millis(1_000));
            }
        }
        Ok(Sight {
            frame,
            reading,
            taken,
            rest,
        })
    }

    pub fn focus(&mut self) -> Result<Focus> {
        let in_view = self.board.filter(|_| self.missing_since.is_none());
        self.source.focus(in_view)
    }
}
