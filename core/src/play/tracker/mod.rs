//! Decides what to believe: a state machine without I/O that holds each view against the rules.

mod pending;
mod resync;

use std::{collections::VecDeque, time::Duration};

use self::pending::Pending;
use super::{
    attempt::Attempt,
    change::{BoardChange, Response},
    debounce::Debounce,
    explain::{Fit, Step, is_unfinished_move, path_to, steps},
};
use crate::{BoardView, Candidates, Direction, Position, Size};

const REMEMBERED_BOARDS: usize = 32;
/// The longest run of unseen moves that is traced; each one multiplies the work.
const TRACED_MOVES: usize = 3;
/// A pointer on the corner of a cell touches so many. On a small board, a quarter may be unclear.
const MOST_UNCLEAR_CELLS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Tracked {
    /// The picture is changing, doubtful or not yet believed.
    Unsettled,
    /// The key is taking effect, and this board is about to show.
    Predicted(Position),
    /// The picture shows the believed board.
    Unchanged,
    Changed(BoardChange),
}

/// The picture that has been showing, and what it means if it lasts.
struct StableReading {
    size: Size,
    cells: Vec<Candidates>,
    since: Duration,
    /// Whether the picture before it had the tiles in place, and no new one yet.
    was_awaited: bool,
    /// Worked out once, since tracing moves is slow.
    meaning: Option<Option<(BoardChange, Duration)>>,
}

#[derive(Default)]
pub(super) struct Tracker {
    pub debounce: Debounce,
    board: Option<Position>,
    /// How wide its cells last were, in pixels.
    cell_width: u32,
    /// Earlier boards, newest first, each with the score gained on leaving it.
    history: VecDeque<(Position, i64)>,
    pending: Option<Pending>,
    stable: Option<StableReading>,
}

impl Tracker {
    pub fn board(&self) -> Option<Position> {
        self.board
    }

    /// The key that the board has not answered yet.
    pub fn awaited_key(&self) -> Option<(Direction, Attempt)> {
        let pending = self
            .pending
            .filter(|pending| pending.late_until.is_none())?;
        Some((pending.direction, pending.attempt))
    }

    /// Whether a key may still arrive, though the board has changed since it was sent.
    pub fn awaits_late_key(&self, now: Duration) -> bool {
        (self.pending).is_some_and(|pending| pending.late_until.is_some_and(|until| now < until))
    }

    /// Notes a move's first key. With `early`, a growing tile is enough to accept the move.
    pub fn pressed(&mut self, direction: Direction, early: bool, attempt: Attempt) {
        let board = self.board.unwrap_or_default();
        self.stable = None;
        self.pending = Some(Pending::new(board, direction, early, attempt));
    }

    /// Notes a resend. Unless the earlier key `may_be_late`, it takes that one's place.
    pub fn pressed_again(&mut self, attempt: Attempt, may_be_late: bool) {
        if let Some(pending) = &mut self.pending {
            pending.attempt = pending.attempt.repeated(attempt);
            pending.keys += usize::from(may_be_late);
            pending.early = false;
        }
    }

    /// Notes a key for another move, in place of those that had no effect.
    pub fn pressed_instead(&mut self, direction: Direction, attempt: Attempt) {
        let earlier = self.pending.map(|pending| pending.attempt);
        self.pressed(
            direction,
            false,
            earlier.map_or(attempt, |a| a.repeated(attempt)),
        );
    }

    /// Takes the keys in flight for lost.
    pub fn forget_keys(&mut self) {
        self.pending = None;
    }

    /// Notes a picture with no board to read.
    pub fn lost_sight(&mut self, now: Duration) {
        if let Some(pending) = &mut self.pending {
            pending.awaits_new_tile = false;
            pending.first_change_at.get_or_insert(now);
        }
        self.stable = None;
    }

    pub fn observe(&mut self, view: &BoardView, now: Duration) -> Tracked {
        let lasted = self.time_shown(view, now);
        if let Some(board) = self.board.filter(|board| board.size() != view.size) {
            return self.observe_other_size(view, board, lasted, now);
        }
        self.cell_width = cell_width(view);
        if let Some(tracked) = self.predict(view, now) {
            return tracked;
        }
        if !view.is_clear() && (lasted < self.debounce.likely || !is_clear_enough(view)) {
            return Tracked::Unsettled;
        }
        if let Some(board) = self.board {
            let by_our_keys = self.pending.map_or(Fit::None, |pending| {
                path_to(
                    view,
                    board,
                    &[pending.direction],
                    pending.keys.min(TRACED_MOVES),
                )
            });
            match (view.fits(&board), by_our_keys) {
                (true, Fit::None) => return Tracked::Unchanged,
                (false, Fit::One(steps)) if lasted >= self.debounce_for(view, board, &steps) => {
                    return self.accept(BoardChange::moved(board, steps), now);
                }
                (false, Fit::None) => {}
                _ => return Tracked::Unsettled,
            }
        }
        if lasted < self.debounce.likely {
            return Tracked::Unsettled;
        }
        let known = self
            .stable
            .as_mut()
            .and_then(|stable| stable.meaning.take());
        match known.unwrap_or_else(|| self.meaning(view)) {
            Some((change, debounce)) if lasted >= debounce => self.accept(change, now),
            meaning => {
                if let Some(stable) = &mut self.stable {
                    stable.meaning = Some(meaning);
                }
                Tracked::Unsettled
            }
        }
    }

    /// How long a picture must last that shows our keys to have `made` these moves.
    fn debounce_for(&self, view: &BoardView, from: Position, made: &[Step]) -> Duration {
        if self.stable.as_ref().is_some_and(|shown| shown.was_awaited) {
            let predicted = self.pending.and_then(|pending| pending.predicted);
            return match predicted == made.last().map(|step| step.board) {
                true => Duration::ZERO,
                false => self.debounce.unpredicted,
            };
        }
        // A page that let keys pile up may freeze again, in the middle of the next.
        let may_be_frozen = self.pending.is_some_and(
            |Pending {
                 keys, direction, ..
             }| {
                keys > made.len()
                    && steps(from, direction).any(|step| is_unfinished_move(view, step.board))
            },
        );
        if may_be_frozen {
            self.debounce.unlikely
        } else {
            self.debounce.sudden
        }
    }

    fn time_shown(&mut self, view: &BoardView, now: Duration) -> Duration {
        let cells = Vec::from_iter(view.cells.iter().map(|cell| cell.candidates));
        (self.stable).take_if(|stable| stable.size != view.size || stable.cells != cells);
        let is_new = self.stable.is_none() && self.board.is_some_and(|old| !view.fits(&old));
        if let Some(pending) = self.pending.as_mut().filter(|_| is_new) {
            pending.first_change_at.get_or_insert(now);
        }
        let stable = self.stable.get_or_insert(StableReading {
            size: view.size,
            cells,
            since: now,
            was_awaited: self.pending.is_some_and(|pending| pending.awaits_new_tile),
            meaning: None,
        });
        now.saturating_sub(stable.since)
    }

    fn predict(&mut self, view: &BoardView, now: Duration) -> Option<Tracked> {
        let (from, pending) = (self.board?, self.pending.as_mut()?);
        let board = pending.predict(view, from)?;
        // No later move would check a game's last board.
        if !pending.early || !pending.is_verified || board.is_lost() {
            return Some(Tracked::Predicted(board));
        }
        let steps = steps(from, pending.direction).filter(|step| step.board == board);
        let change = BoardChange {
            early: true,
            ..BoardChange::moved(from, steps.collect())
        };
        Some(self.accept(change, now))
    }

    fn accept(&mut self, mut change: BoardChange, now: Duration) -> Tracked {
        if let Some(old) = self.board.replace(change.board) {
            self.history.push_front((old, change.score));
            self.history.truncate(REMEMBERED_BOARDS);
        }
        let shown_at = self.stable.take().map_or(now, |stable| stable.since);
        let answered = self.pending.filter(|pending| pending.late_until.is_none());
        change.response = answered.map(|pending| Response {
            attempt: pending.attempt,
            shown_at,
            motion: match change.early {
                // It is still under way.
                true => Duration::MAX,
                false => shown_at.saturating_sub(pending.first_change_at.unwrap_or(shown_at)),
            },
        });
        self.pending = (self.pending).and_then(|keys| keys.left_after(change.steps.len(), now));
        Tracked::Changed(change)
    }
}

fn cell_width(view: &BoardView) -> u32 {
    view.cells.first().map_or(0, |cell| cell.rect.width)
}

/// A pointer or a hard glyph spoils a few cells for good; the rules can still tell the board.
fn is_clear_enough(view: &BoardView) -> bool {
    let all = view.cells.iter().map(|cell| cell.candidates);
    let unclear = all.filter(|candidates| !candidates.is_narrow());
    unclear.clone().count() <= MOST_UNCLEAR_CELLS.min(view.size.cells() / 4)
        && unclear.filter(|cell| cell.contains(0)).count() <= 1
}

#[cfg(test)]
mod tests;
