//! Decides what to believe: a state machine without I/O that holds each view against the rules.

use std::{collections::VecDeque, time::Duration};

use super::{
    attempt::Attempt,
    change::{Change, NEW_GAME, Response},
    explain::{
        Fit, Step, WINNING_TILE, awaits_new_tile, bare_step, is_first_win, is_unfinished_move,
        loss_in_reach, path_to, steps, unusual_spawn, with_same_largest_tile,
    },
    millis,
    patience::Patience,
};
use crate::{Board, BoardView, Candidates, Direction, Overlay};

const REMEMBERED_BOARDS: usize = 32;
/// The longest run of unseen moves that is traced; each one multiplies the work.
const TRACED_MOVES: usize = 3;
/// How long a repeated key is given to show, on top of the delay that its twin has had.
const LATE_KEY_WAIT: Duration = millis(500);
/// A longer time between a key and its resend was a pause, and tells nothing of the delay.
const LONGEST_KEY_DELAY: Duration = millis(7_000);
const OWN_MOVE: &str = "a move that this program did not choose";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The picture is changing, doubtful or not yet believed.
    Unsettled,
    /// The key is taking effect, and this board is about to show.
    Glimpsed(Board),
    /// The picture shows the believed board.
    Unchanged,
    Changed(Change),
}

/// Keys that were sent and have not shown their effect.
#[derive(Clone, Copy)]
struct Pending {
    direction: Direction,
    attempt: Attempt,
    /// The sendings that may still arrive.
    keys: usize,
    /// Once the board has changed, the keys that are left are awaited only until then.
    late_until: Option<Duration>,
    /// When a picture first differed from the old board.
    stirred_at: Option<Duration>,
    early: bool,
    /// A tile counts as new only where the cell was empty first. Otherwise it may be the last
    /// move's tile, which goes on growing until the key arrives.
    was_empty: [bool; 16],
    /// Whether the last picture had the tiles in place, and no new one yet.
    awaits_new_tile: bool,
    /// The board whose new tile was last seen growing.
    glimpsed: Option<Board>,
    /// Whether they were also seen before any began to grow. That picture tells their values best,
    /// so it verifies what the last early move took on trust.
    is_verified: bool,
}

/// The picture that has been showing, and what it means if it lasts.
struct Lasting {
    cells: [Candidates; 16],
    since: Duration,
    /// Whether the picture before it had the tiles in place, and no new one yet.
    was_awaited: bool,
    /// Worked out once, since tracing moves is slow.
    meaning: Option<Option<(Change, Duration)>>,
}

pub(super) struct Tracker {
    pub patience: Patience,
    board: Option<Board>,
    /// Earlier boards, newest first, each with the score gained on leaving it.
    history: VecDeque<(Board, i64)>,
    pending: Option<Pending>,
    lasting: Option<Lasting>,
}

impl Tracker {
    pub fn new(patience: Patience) -> Self {
        Self {
            patience,
            board: None,
            history: VecDeque::new(),
            pending: None,
            lasting: None,
        }
    }

    pub fn board(&self) -> Option<Board> {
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
        self.lasting = None;
        self.pending = Some(Pending {
            direction,
            attempt,
            keys: 1,
            late_until: None,
            stirred_at: None,
            early,
            was_empty: board.exponents().map(|exponent| exponent == 0),
            awaits_new_tile: false,
            glimpsed: None,
            is_verified: false,
        });
    }

    pub fn pressed_again(&mut self, attempt: Attempt) {
        if let Some(pending) = &mut self.pending {
            pending.attempt = pending.attempt.repeated(attempt);
            pending.keys += 1;
            pending.early = false;
        }
    }

    /// Takes the keys in flight for lost.
    pub fn forget_keys(&mut self) {
        self.pending = None;
    }

    /// Notes a picture with no board to read.
    pub fn lost_sight(&mut self, now: Duration) {
        if let Some(pending) = &mut self.pending {
            pending.awaits_new_tile = false;
            pending.stirred_at.get_or_insert(now);
        }
        self.lasting = None;
    }

    pub fn observe(&mut self, view: &BoardView, now: Duration) -> Verdict {
        let lasted = self.time_shown(view, now);
        if let Some(verdict) = self.glimpse(view, now) {
            return verdict;
        }
        if !view.is_clear() && (lasted < self.patience.likely || !is_clear_enough(view)) {
            return Verdict::Unsettled;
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
                (true, Fit::None) => return Verdict::Unchanged,
                (false, Fit::One(steps)) if lasted >= self.patience_for(view, board, &steps) => {
                    return self.accept(Change::moved(board, steps), now);
                }
                (false, Fit::None) => {}
                _ => return Verdict::Unsettled,
            }
        }
        if lasted < self.patience.likely {
            return Verdict::Unsettled;
        }
        let known = self
            .lasting
            .as_mut()
            .and_then(|lasting| lasting.meaning.take());
        match known.unwrap_or_else(|| self.meaning(view)) {
            Some((change, patience)) if lasted >= patience => self.accept(change, now),
            meaning => {
                if let Some(lasting) = &mut self.lasting {
                    lasting.meaning = Some(meaning);
                }
                Verdict::Unsettled
            }
        }
    }

    /// A winning or last move that was missed, and shows only through the game's message.
    pub fn observe_overlay(&mut self, view: &BoardView, now: Duration) -> Verdict {
        let ends_so = |board: &Board| match view.overlay {
            Some(Overlay::Won) => board.max_tile() >= WINNING_TILE,
            _ => board.is_lost(),
        };
        let Some(board) = self.board else {
            let first = view.board().filter(ends_so);
            return first.map_or(Verdict::Unsettled, |first| {
                self.accept(Change::jumped(first, 0, None), now)
            });
        };
        // Any wash can pass for a message. Without its button, the tiles alone must tell.
        let has_button = view.keep_going.or(view.try_again).is_some();
        let endings: Vec<Step> = (self.pending.into_iter())
            .flat_map(|pending| steps(board, pending.direction))
            .filter(|step| (ends_so(&step.board) || !has_button) && view.fits(&step.board))
            .collect();
        let may_be_unmoved = (ends_so(&board) || !has_button) && view.fits(&board);
        if matches!(&endings[..], [only] if ends_so(&only.board)) && !may_be_unmoved {
            return self.accept(Change::moved(board, endings), now);
        }
        // The person made the last moves.
        let seen = (view.board()).or_else(|| loss_in_reach(view, board, TRACED_MOVES));
        match seen.filter(|seen| has_button && ends_so(seen) && !ends_so(&board)) {
            Some(seen) => self.accept(Change::jumped(seen, 0, Some(OWN_MOVE)), now),
            None => Verdict::Unsettled,
        }
    }

    /// How long a picture must last that shows our keys to have `made` these moves.
    fn patience_for(&self, view: &BoardView, from: Board, made: &[Step]) -> Duration {
        if self.lasting.as_ref().is_some_and(|shown| shown.was_awaited) {
            let glimpsed = self.pending.and_then(|pending| pending.glimpsed);
            return match glimpsed == made.last().map(|step| step.board) {
                true => Duration::ZERO,
                false => self.patience.unglimpsed,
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
            self.patience.unlikely
        } else {
            self.patience.sudden
        }
    }

    fn time_shown(&mut self, view: &BoardView, now: Duration) -> Duration {
        let cells = view.cells.map(|cell| cell.candidates);
        self.lasting.take_if(|lasting| lasting.cells != cells);
        let is_new = self.lasting.is_none() && self.board.is_some_and(|old| !view.fits(&old));
        if let Some(pending) = self.pending.as_mut().filter(|_| is_new) {
            pending.stirred_at.get_or_insert(now);
        }
        let lasting = self.lasting.get_or_insert(Lasting {
            cells,
            since: now,
            was_awaited: self.pending.is_some_and(|pending| pending.awaits_new_tile),
            meaning: None,
        });
        now.saturating_sub(lasting.since)
    }

    fn glimpse(&mut self, view: &BoardView, now: Duration) -> Option<Verdict> {
        let (from, pending) = (self.board?, self.pending.as_mut()?);
        let mut all_new = true;
        for (was_empty, cell) in pending.was_empty.iter_mut().zip(&view.cells) {
            *was_empty |= cell.candidates.known() == Some(0);
            all_new &= *was_empty || cell.growing.is_none();
        }
        let direction = pending.direction;
        let is_still = view.cells.iter().all(|cell| cell.growing.is_none());
        pending.awaits_new_tile = awaits_new_tile(view, from, direction);
        pending.is_verified = pending.awaits_new_tile && (pending.is_verified || is_still);
        let board = view.foretells(&from, direction).filter(|_| all_new)?;
        pending.glimpsed = Some(board);
        // No later move would check a game's last board.
        if !pending.early || !pending.is_verified || board.is_lost() {
            return Some(Verdict::Glimpsed(board));
        }
        let steps = steps(from, direction).filter(|step| step.board == board);
        let change = Change {
            early: true,
            ..Change::moved(from, steps.collect())
        };
        Some(self.accept(change, now))
    }

    /// What a picture that our keys do not explain means, and how long it must last for that.
    fn meaning(&self, view: &BoardView) -> Option<(Change, Duration)> {
        let Patience { likely, .. } = self.patience;
        let whole = view.board().filter(|board| board.tile_sum() > 0);
        let Some(board) = self.board else {
            return Some((Change::jumped(whole?, 0, None), likely));
        };
        if is_unfinished_move(view, board) {
            // Some games give no new tile with the move that wins.
            let direction = self.pending.map(|pending| pending.direction);
            let bare = direction.and_then(|direction| bare_step(board, direction));
            if let Some(step) =
                bare.filter(|step| whole == Some(step.board) && is_first_win(board, step.board))
            {
                return Some((Change::moved(board, vec![step]), self.patience.unlikely));
            }
            let change = self.traced_from_history(view, whole, "a move with no new tile")?;
            return Some((change, self.patience.unfinished));
        }
        if let Some(seen) = whole {
            if is_opening(seen) && board.tile_sum() > 16 {
                return Some((Change::jumped(seen, 0, Some(NEW_GAME)), likely));
            }
            if let Some(step) = self
                .pending
                .and_then(|p| unusual_spawn(seen, board, p.direction))
            {
                let mut change = Change::moved(board, vec![step]);
                change.surprise = Some("a new tile that the usual rules do not give");
                return Some((change, likely));
            }
        }
        let most = if whole.is_some() { 2 } else { TRACED_MOVES };
        if let Fit::One(steps) = path_to(view, board, &Direction::ALL, most) {
            let traced = Change::moved(board, steps);
            let surprise = Some(OWN_MOVE);
            let change = Change {
                traced: traced.steps,
                ..Change::jumped(traced.board, traced.score, surprise)
            };
            return Some((change, likely));
        }
        let whole = whole.or_else(|| with_same_largest_tile(view, board));
        let change = self.traced_from_history(view, whole, "a change that no move explains")?;
        Some((change, self.patience.unlikely))
    }

    /// An undo, perhaps with moves after it; failing that, the `whole` board as it is.
    fn traced_from_history(
        &self,
        view: &BoardView,
        whole: Option<Board>,
        otherwise: &'static str,
    ) -> Option<Change> {
        let earlier = self.history.iter().scan(0, |undone, &(board, gained)| {
            *undone -= gained;
            Some((board, *undone))
        });
        let undo = earlier.clone().find(|(board, _)| view.fits(board));
        let undo_and_moves = || {
            earlier.take(TRACED_MOVES).find_map(|(board, undone)| {
                let Fit::One(steps) = path_to(view, board, &Direction::ALL, 2) else {
                    return None;
                };
                let traced = Change::moved(board, steps);
                Some((traced.board, undone + traced.score))
            })
        };
        match undo.or_else(undo_and_moves) {
            Some((board, score)) => Some(Change::jumped(board, score, Some("an undo"))),
            None => Some(Change::jumped(whole?, 0, Some(otherwise))),
        }
    }

    fn accept(&mut self, mut change: Change, now: Duration) -> Verdict {
        if let Some(old) = self.board.replace(change.board) {
            self.history.push_front((old, change.score));
            self.history.truncate(REMEMBERED_BOARDS);
        }
        let shown_at = self.lasting.take().map_or(now, |lasting| lasting.since);
        let answered = self.pending.filter(|pending| pending.late_until.is_none());
        change.response = answered.map(|pending| Response {
            attempt: pending.attempt,
            shown_at,
            motion: match change.early {
                // It is still under way.
                true => Duration::MAX,
                false => shown_at.saturating_sub(pending.stirred_at.unwrap_or(shown_at)),
            },
        });
        self.pending = self.pending.and_then(|pending| {
            let delay = pending.attempt.last_sent - pending.attempt.first_sent;
            let keys = pending.keys.saturating_sub(change.steps.len());
            (keys > 0).then_some(Pending {
                keys,
                late_until: Some(now + LATE_KEY_WAIT + delay.min(LONGEST_KEY_DELAY)),
                early: false,
                was_empty: [false; 16],
                awaits_new_tile: false,
                glimpsed: None,
                ..pending
            })
        });
        Verdict::Changed(change)
    }
}

/// Whether a game can start with `board`.
fn is_opening(board: Board) -> bool {
    board.empty_cells().count() >= 14 && board.max_tile() <= 4
}

/// A pointer or a hard glyph spoils a few cells for good; the rules can still tell the board.
fn is_clear_enough(view: &BoardView) -> bool {
    let all = view.cells.iter().map(|cell| cell.candidates);
    let unclear = all.filter(|candidates| !candidates.is_narrow());
    unclear.clone().count() <= 4 && unclear.filter(|cell| cell.contains(0)).count() <= 1
}

#[cfg(test)]
mod tests;
