//! Finds the board and keeps it in view, capturing as little of the screen as it can.

use std::time::Duration;

use super::{Clock, Halt, Outcome, millis};
use crate::{
    Button, Frame, GameWindow, Reading, Rect, Result, ScreenSource, SourceKind, StateEstimator,
};

/// Sliding tiles can hide the grid for this long; only then is the whole screen searched.
const ANIMATION: Duration = millis(350);
/// A shorter spell without a whole board is an animation, and no reason to change estimators.
const FALLBACK_DELAY: Duration = millis(500);

const BLACK_CAPTURE: &str = "the capture is all black: unlock the screen and allow screen \
    recording for this terminal; on Wayland, use a `Command` source (`pilot2048 doctor` tells more)";

pub(super) struct Picture {
    pub frame: Frame,
    /// In the frame's pixels.
    pub reading: Reading,
    pub taken: Duration,
    /// How long to rest after it, so that a hidden board does not occupy a core.
    pub rest: Duration,
}

impl Picture {
    pub fn reading_on_screen(&self) -> Reading {
        let mut reading = self.reading.clone();
        if let Reading::Board(view) = &mut reading {
            view.rect = self.frame.to_screen(view.rect);
            for button in [&mut view.keep_going, &mut view.try_again] {
                *button = button.map(|point| self.frame.point_to_screen(point));
            }
        }
        reading
    }
}

pub(super) struct ScreenReader {
    pub source: Box<dyn ScreenSource>,
    estimator: Box<dyn StateEstimator>,
    /// Takes the estimator's place for good, once it reads a board that the estimator cannot.
    pub fallback: Option<Box<dyn StateEstimator>>,
    pub has_fallen_back: bool,
    /// Where on the screen the board was last seen.
    board: Option<Rect>,
    missing_since: Option<Duration>,
    /// When the fallback is next tried: at once for a first board, and never while boards are whole.
    fallback_due: Option<Duration>,
}

impl ScreenReader {
    pub fn new(source: Box<dyn ScreenSource>, estimator: Box<dyn StateEstimator>) -> Self {
        Self {
            source,
            estimator,
            fallback: None,
            has_fallen_back: false,
            board: None,
            missing_since: None,
            fallback_due: Some(Duration::ZERO),
        }
    }

    /// Where the last picture showed the board.
    pub fn board_in_view(&self) -> Option<Rect> {
        self.board.filter(|_| self.missing_since.is_none())
    }

    pub fn look(&mut self, clock: &dyn Clock) -> Result<Picture, Halt> {
        let started = clock.now();
        let is_lost = (self.missing_since).is_some_and(|since| started - since >= ANIMATION);
        let expected =
            (self.board).filter(|_| !is_lost && self.source.kind() != SourceKind::Stills);
        let region = expected.map(|board| board.grown(board.width / 16));
        let frame = self.source.capture(region)?.ok_or(Outcome::SourceEnded)?;
        let taken = clock.now();
        let hint = expected.map(|board| frame.to_pixels(board));
        let mut reading = self.read(&frame, hint, taken)?;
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
        Ok(Picture {
            frame,
            reading,
            taken,
            rest,
        })
    }

    fn read(&mut self, frame: &Frame, hint: Option<Rect>, now: Duration) -> Result<Reading> {
        let reading = self.estimator.estimate(frame, hint)?;
        let has_overlay = reading.view().is_some_and(|view| view.overlay.is_some());
        if reading.whole_board().is_ok() || has_overlay {
            self.fallback_due = None;
            return Ok(reading);
        }
        let due = *self.fallback_due.get_or_insert(now + FALLBACK_DELAY);
        let is_due = now >= due || self.source.kind() != SourceKind::Screen;
        let Some(fallback) = self.fallback.as_ref().filter(|_| is_due) else {
            return Ok(reading);
        };
        let second = fallback.estimate(frame, hint)?;
        if let Some(fallback) = self.fallback.take_if(|_| second.whole_board().is_ok()) {
            (self.estimator, self.has_fallen_back) = (fallback, true);
        }
        let says_more = self.has_fallen_back || reading.view().is_none();
        Ok(if says_more { second } else { reading })
    }

    /// The buttons that a click would reach in `window`. Where windows cannot be told, only the
    /// board's surroundings count as the game's.
    pub fn buttons(&mut self, window: Option<GameWindow>) -> Result<Vec<Button>, Halt> {
        let around = |board: Rect| GameWindow::new(board.grown(board.width / 2));
        let Some(window) = window.or(self.board.map(around)) else {
            return Ok(Vec::new());
        };
        let frame = (self.source.capture(Some(window.area))?).ok_or(Outcome::SourceEnded)?;
        let Some(area) = frame.to_pixels(window.area).intersection(frame.bounds()) else {
            return Ok(Vec::new());
        };
        let mut buttons = self.estimator.buttons(&frame, area);
        for button in &mut buttons {
            button.rect = frame.to_screen(button.rect);
        }
        buttons.retain(|button| window.takes_click(button.middle()));
        Ok(buttons)
    }
}
