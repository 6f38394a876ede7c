//! What a picture means that the key in flight does not explain by itself.

use std::time::Duration;

use super::{TRACED_MOVES, Tracked, Tracker, cell_width};
use crate::{
    BoardView, Direction, Overlay, Position,
    play::{
        change::{BoardChange, NEW_GAME},
        debounce::Debounce,
        explain::{
            Fit, Step, bare_step, has_won, is_first_win, is_opening, is_unfinished_move, is_within,
            loss_in_reach, path_to, shows_part_of, steps, unusual_spawn, with_same_largest_tile,
        },
    },
};

const OWN_MOVE: &str = "a move that this program did not choose";
/// Cells whose widths differ by no more than one part in so many can be the same board's.
const SAME_WIDTH: u32 = 10;

impl Tracker {
    /// A winning or last move that was missed, and shows only through the game's message.
    pub fn observe_overlay(&mut self, view: &BoardView, now: Duration) -> Tracked {
        let ends_so = |board: &Position| match view.overlay {
            Some(Overlay::Won) => has_won(*board),
            _ => board.is_lost(),
        };
        let Some(board) = self.board else {
            let first = view.board().filter(ends_so);
            return first.map_or(Tracked::Unsettled, |first| {
                self.accept(BoardChange::jumped(first, 0, None), now)
            });
        };
        if view.size != board.size() {
            return Tracked::Unsettled;
        }
        // Any wash can pass for a message. Without its button, the tiles alone must tell.
        let has_button = view.overlay_has_buttons;
        let endings: Vec<Step> = (self.pending.into_iter())
            .flat_map(|pending| steps(board, pending.direction))
            .filter(|step| (ends_so(&step.board) || !has_button) && view.fits(&step.board))
            .collect();
        let may_be_unmoved = (ends_so(&board) || !has_button) && view.fits(&board);
        if matches!(&endings[..], [only] if ends_so(&only.board)) && !may_be_unmoved {
            return self.accept(BoardChange::moved(board, endings), now);
        }
        // The person made the last moves.
        let seen = (view.board()).or_else(|| loss_in_reach(view, board, TRACED_MOVES));
        match seen.filter(|seen| has_button && ends_so(seen) && !ends_so(&board)) {
            Some(seen) => self.accept(BoardChange::unexplained(seen, OWN_MOVE), now),
            None => Tracked::Unsettled,
        }
    }

    /// No move changes a board's size, so `view` is a misreading of `board` or shows another game.
    pub(super) fn observe_other_size(
        &mut self,
        view: &BoardView,
        board: Position,
        lasted: Duration,
        now: Duration,
    ) -> Tracked {
        if let Some(pending) = &mut self.pending {
            pending.awaits_new_tile = false;
        }
        let moved = (self.pending.into_iter()).flat_map(|pending| steps(board, pending.direction));
        let mut expected = moved.map(|step| step.board).chain([board]);
        // A small opening often looks like some part of an open board, but its cells are larger.
        let is_partial = cell_width(view).abs_diff(self.cell_width) <= self.cell_width / SAME_WIDTH
            && expected.any(|board| shows_part_of(view, &board));
        let Some(seen) = (view.board()).filter(|seen| seen.tile_sum() > 0 && !is_partial) else {
            return Tracked::Unsettled;
        };
        // A smaller board may yet be part of this one, after moves that were not seen.
        let debounce = match (is_opening(seen), is_within(view.size, board.size())) {
            (true, false) => self.debounce.likely,
            (true, true) | (false, false) => self.debounce.unlikely,
            (false, true) => self.debounce.unfinished,
        };
        let change = match is_opening(seen) {
            _ if lasted < debounce => return Tracked::Unsettled,
            true => BoardChange::jumped(seen, 0, Some(NEW_GAME)),
            false => BoardChange::unexplained(seen, "a change to a board of another size"),
        };
        let tracked = self.accept(change, now);
        self.history.clear();
        self.cell_width = cell_width(view);
        tracked
    }

    /// What a picture that our keys do not explain means, and how long it must last for that.
    pub(super) fn meaning(&self, view: &BoardView) -> Option<(BoardChange, Duration)> {
        let Debounce { likely, .. } = self.debounce;
        let whole = view.board().filter(|board| board.tile_sum() > 0);
        let Some(board) = self.board else {
            return Some((BoardChange::jumped(whole?, 0, None), likely));
        };
        if is_unfinished_move(view, board) {
            // Some games give no new tile with the move that wins.
            let direction = self.pending.map(|pending| pending.direction);
            let bare = direction.and_then(|direction| bare_step(board, direction));
            if let Some(step) =
                bare.filter(|step| whole == Some(step.board) && is_first_win(board, step.board))
            {
                return Some((
                    BoardChange::moved(board, vec![step]),
                    self.debounce.unlikely,
                ));
            }
            let change = self.traced_from_history(view, whole, "a move with no new tile")?;
            return Some((change, self.debounce.unfinished));
        }
        if let Some(seen) = whole {
            if is_opening(seen) && board.tile_sum() > 16 {
                return Some((BoardChange::jumped(seen, 0, Some(NEW_GAME)), likely));
            }
            if let Some(step) = self
                .pending
                .and_then(|p| unusual_spawn(seen, board, p.direction))
            {
                let mut change = BoardChange::moved(board, vec![step]);
                change.resync = Some("a new tile that the usual rules do not give");
                return Some((change, likely));
            }
        }
        let most = if whole.is_some() { 2 } else { TRACED_MOVES };
        if let Fit::One(steps) = path_to(view, board, &Direction::ALL, most) {
            let traced = BoardChange::moved(board, steps);
            let resync = Some(OWN_MOVE);
            let change = BoardChange {
                traced: traced.steps,
                ..BoardChange::jumped(traced.board, traced.score, resync)
            };
            return Some((change, likely));
        }
        let direction = self.pending.map(|pending| pending.direction);
        if let Some(step) = direction.and_then(|direction| unusual_merge(view, board, direction)) {
            let mut change = BoardChange::moved(board, vec![step]);
            change.resync = Some("a merge that the usual rules do not give");
            change.is_score_known = matches!(step.board.tile_sum() - board.tile_sum(), 2 | 4);
            return Some((change, likely));
        }
        let whole = whole.or_else(|| with_same_largest_tile(view, board));
        let change = self.traced_from_history(view, whole, "a change that no move explains")?;
        Some((change, self.debounce.unlikely))
    }

    /// An undo, perhaps with moves after it; failing that, the `whole` board as it is.
    fn traced_from_history(
        &self,
        view: &BoardView,
        whole: Option<Position>,
        otherwise: &'static str,
    ) -> Option<BoardChange> {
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
                let traced = BoardChange::moved(board, steps);
                Some((traced.board, undone + traced.score))
            })
        };
        match undo.or_else(undo_and_moves) {
            Some((board, score)) => Some(BoardChange::jumped(board, score, Some("an undo"))),
            None => Some(BoardChange::unexplained(whole?, otherwise)),
        }
    }
}

/// The move as a game with other merges makes it: all tiles but a new one lie at the edge that they
/// slid to, and they add up to more than before, though not to another game's sum.
fn unusual_merge(view: &BoardView, from: Position, direction: Direction) -> Option<Step> {
    let (board, usual) = (view.board()?, bare_step(from, direction)?);
    let has_slid_but_for = |new: usize| {
        from.size()
            .lines(direction)
            .all(|line| line.is_sorted_by_key(|cell| cell == new || board.exponents()[cell] == 0))
    };
    let is_second_move = steps(from, direction).any(|step| is_unfinished_move(view, step.board));
    let gain = board.tile_sum().checked_sub(from.tile_sum())?;
    let is_move = (1..=from.max_tile() + 4).contains(&gain)
        && (0..from.size().cells())
            .any(|cell| matches!(board.exponents()[cell], 1 | 2) && has_slid_but_for(cell));
    // Merges that keep the sum of the tiles score the same in any order. A new 4 was no merge.
    let score = match gain {
        2 | 4 => {
            let before = from.score_from_twos() + 4 * u64::from(gain == 4);
            u32::try_from(board.score_from_twos().saturating_sub(before)).ok()?
        }
        _ => usual.score,
    };
    (is_move && !is_second_move).then_some(Step {
        board,
        score,
        ..usual
    })
}
