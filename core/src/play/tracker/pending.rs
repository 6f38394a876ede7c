//! The key in flight, and what the pictures since have shown of its move.

use std::time::Duration;

use crate::{
    BoardView, Direction, Position, Size,
    play::{attempt::Attempt, explain::awaits_new_tile, millis},
};

/// How long a repeated key is given to show, on top of the delay that its twin has had.
const LATE_KEY_WAIT: Duration = millis(500);
/// A longer time between a key and its resend was a pause, and tells nothing of the delay.
const LONGEST_KEY_DELAY: Duration = millis(7_000);

/// Keys that were sent and have not shown their effect.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub direction: Direction,
    pub attempt: Attempt,
    /// The sendings that may still arrive.
    pub keys: usize,
    /// Once the board has changed, the keys that are left are awaited only until then.
    pub late_until: Option<Duration>,
    /// When a picture first differed from the old board.
    pub first_change_at: Option<Duration>,
    pub early: bool,
    /// A tile counts as new only where the cell was empty first. Otherwise it may be the last
    /// move's tile, which goes on growing until the key arrives.
    pub was_empty: [bool; Size::MAX_CELLS],
    /// Whether the last picture had the tiles in place, and no new one yet.
    pub awaits_new_tile: bool,
    /// The board whose new tile was last seen growing.
    pub predicted: Option<Position>,
    /// Whether they were also seen before any began to grow. That picture tells their values best,
    /// so it verifies what the last early move took on trust.
    pub is_verified: bool,
}

impl Pending {
    pub fn new(from: Position, direction: Direction, early: bool, attempt: Attempt) -> Self {
        Self {
            direction,
            attempt,
            keys: 1,
            late_until: None,
            first_change_at: None,
            early,
            was_empty: std::array::from_fn(|cell| from.exponents().get(cell) == Some(&0)),
            awaits_new_tile: false,
            predicted: None,
            is_verified: false,
        }
    }

    /// The board that is about to show, if `view` has its new tile growing.
    pub fn predict(&mut self, view: &BoardView, from: Position) -> Option<Position> {
        let mut all_new = true;
        for (was_empty, cell) in self.was_empty.iter_mut().zip(&view.cells) {
            *was_empty |= cell.candidates.known() == Some(0);
            all_new &= *was_empty || cell.growing.is_none();
        }
        let is_still = view.cells.iter().all(|cell| cell.growing.is_none());
        self.awaits_new_tile = awaits_new_tile(view, from, self.direction);
        self.is_verified = self.awaits_new_tile && (self.is_verified || is_still);
        let board = view.foretells(&from, self.direction).filter(|_| all_new)?;
        self.predicted = Some(board);
        Some(board)
    }

    /// The keys that may still arrive once so many `moves` have shown.
    pub fn left_after(self, moves: usize, now: Duration) -> Option<Self> {
        let delay = self.attempt.last_sent - self.attempt.first_sent;
        (self.keys > moves).then(|| Self {
            keys: self.keys - moves,
            late_until: Some(now + LATE_KEY_WAIT + delay.min(LONGEST_KEY_DELAY)),
            early: false,
            was_empty: [false; Size::MAX_CELLS],
            awaits_new_tile: false,
            predicted: None,
            ..self
        })
    }
}
