//! Finds the board and keeps it in view, capturing as little of the screen as it can.

use std::{mem, time::Duration};

use super::{Clock, Halt, Outcome, longer_side, millis};
use crate::{
    BoardView, Button, Frame, GameWindow, Reading, Rect, Result, ScreenSource, SourceKind,
    StateEstimator,
};

/// Sliding tiles can hide the grid for this long; only then is the whole screen searched.
const ANIMATION: Duration = millis(350);
/// A shorter spell without a whole board is an animation, and no reason to change estimators.
const FALLBACK_DELAY: Duration = millis(500);

const BLACK_CAPTURE: &str =
    "the capture is all black; unlock the screen, and allow this program to record it";

/// Reads `frame` with `estimator`, and asks `fallback` too if that gives no whole board. `hint` is
/// as for [`StateEstimator::estimate`].
///
/// Returns the better reading, and whether it is the fallback's. A whole board is best. If neither
/// has one, the first reading is kept if it shows the game's message, if the rules can settle its
/// doubts, or if it knows more cells.
///
/// # Errors
/// Those of the estimators.
pub fn read_with_fallback(
    estimator: &dyn StateEstimator,
    fallback: Option<&dyn StateEstimator>,
    frame: &Frame,
    hint: Option<Rect>,
) -> Result<(Reading, bool)> {
    let first = estimator.estimate(frame, hint)?;
    let Some(fallback) = fallback.filter(|_| first.whole_board().is_err()) else {
        return Ok((first, false));
    };
    let second = fallback.estimate(frame, hint)?;
    let known = |reading: &Reading| reading.view().map(BoardView::known_cells);
    let is_useful = |view: &BoardView| view.overlay.is_some() || view.is_clear();
    let keeps_first = second.whole_board().is_err()
        && (first.view().is_some_and(is_useful) || known(&first) > known(&second));
    Ok((if keeps_first { first } else { second }, !keeps_first))
}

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
    /// Whether the next picture must not rely on that.
    pub doubts_place: bool,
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
            doubts_place: false,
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
        let is_doubted = mem::take(&mut self.doubts_place);
        let is_lost =
            is_doubted || (self.missing_since).is_some_and(|since| started - since >= ANIMATION);
        let expected =
            (self.board).filter(|_| !is_lost && self.source.kind() != SourceKind::Stills);
        let region = expected.map(|board| board.grown(longer_side(board) / 16));
        let frame = self.source.capture(region)?.ok_or(Outcome::SourceEnded)?;
        let taken = clock.now();
        let hint = expected.map(|board| frame.to_pixels(board));
        let mut reading = self.read(&frame, hint, taken)?;
        if let Some(view) = reading.view() {
            self.board = Some(frame.to_screen(view.rect));
            self.missing_since = None;
        } else {
            self.missing_since.get_or_insert(started);
            if frame.is_black() {
                reading = Reading::NoBoard(BLACK_CAPTURE.to_owned());
            }
        }
        let rest = match expected.is_none() && (is_doubted || self.missing_since.is_some()) {
            true => (4 * (clock.now() - started)).clamp(millis(200), millis(1_000)),
            false => Duration::ZERO,
        };
        Ok(Picture {
            frame,
            reading,
            taken,
            rest,
        })
    }

    fn read(&mut self, frame: &Frame, hint: Option<Rect>, now: Duration) -> Result<Reading> {
        let is_due = self.fallback_due.is_some_and(|due| now >= due)
            || self.source.kind() != SourceKind::Screen;
        let fallback = self.fallback.as_deref().filter(|_| is_due);
        let (reading, by_fallback) = read_with_fallback(&*self.estimator, fallback, frame, hint)?;
        let is_whole = reading.whole_board().is_ok();
        // The game's message hides tiles only for a while, which is no reason to change estimators.
        let has_overlay = reading.view().is_some_and(|view| view.overlay.is_some());
        if let Some(fallback) = (self.fallback).take_if(|_| by_fallback && is_whole && !has_overlay)
        {
            (self.estimator, self.has_fallen_back) = (fallback, true);
        }
        self.fallback_due =
            (!is_whole && !has_overlay).then(|| self.fallback_due.unwrap_or(now + FALLBACK_DELAY));
        Ok(reading)
    }

    /// The buttons that a click would reach in `window`. Where windows cannot be told, only the
    /// board's surroundings count as the game's.
    pub fn buttons(&mut self, window: Option<GameWindow>) -> Result<Vec<Button>, Halt> {
        let around = |board: Rect| GameWindow::new(board.grown(longer_side(board) / 2));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Candidates, Cell, Overlay};

    impl StateEstimator for Reading {
        fn estimate(&self, _: &Frame, _: Option<Rect>) -> Result<Reading> {
            Ok(self.clone())
        }
    }

    /// A board of 2s, whose first cells may hold what `doubts` says.
    fn seen(doubts: &[Candidates], overlay: Option<Overlay>) -> Reading {
        let held = |cell| doubts.get(cell).copied().unwrap_or(Candidates::exactly(1));
        let cells = (0..16).map(|cell: usize| Cell::new(Rect::default(), held(cell)));
        let view = BoardView::new(Rect::default(), crate::Size::STANDARD, cells.collect());
        BoardView { overlay, ..view }.into()
    }

    #[test]
    fn the_fallback_wins_with_a_whole_board_or_where_the_first_reading_is_of_less_use() {
        let (whole, none) = (seen(&[], None), Reading::NoBoard(String::new()));
        let [one_hidden, two_hidden] =
            [1, 2].map(|count| seen(&[Candidates::ANY; 2][..count], None));
        let large_tile = seen(&[(12..=17).collect()], None);
        let message = seen(&[Candidates::ANY; 16], Some(Overlay::Over));
        let frame = Frame::from_rgba(1, 1, vec![0; 4]).unwrap();
        for (first, second, by_fallback) in [
            (&whole, &whole, false),
            (&none, &whole, true),
            (&large_tile, &whole, true),
            (&message, &whole, true),
            (&none, &one_hidden, true),
            (&two_hidden, &one_hidden, true),
            (&one_hidden, &two_hidden, false),
            (&one_hidden, &none, false),
            (&large_tile, &one_hidden, false),
            (&message, &one_hidden, false),
        ] {
            let expected = if by_fallback { second } else { first };
            let read = read_with_fallback(first, Some(second), &frame, None).unwrap();
            assert_eq!(read, (expected.clone(), by_fallback));
        }
    }
}
