//! The phase `Covered`. The rules say what a cover means; a picture alone never ends a game.

use std::time::Duration;

use super::{
    MESSAGE_DELAY, Machine, Phase,
    message::Message,
    presses::{Control, Press},
    waiting::{HIDDEN_NOTICE, hidden_reason, shows_tiles},
};
use crate::{
    BoardView, ButtonRole, Focus, Overlay, Position, Reading, Size, SourceKind,
    play::{
        Halt, Notice, Outcome,
        change::BoardChange,
        explain::{Step, bare_step, is_first_win, steps},
        millis,
        protocol::Query,
    },
};

/// A shorter span without a board is an animation.
pub(super) const COVER_DELAY: Duration = millis(600);
/// Games smaller than 4x4 disagree about their goal, so a win may come this many merges sooner.
const LOWER_GOALS: u32 = 2;

/// What may have happened under a cover.
pub(super) struct PossibleOutcome {
    /// All that the key in flight can have made.
    pub unseen: Vec<Step>,
    wins: bool,
    may_lose: bool,
}

impl PossibleOutcome {
    /// Whether the game may have a message to show.
    pub fn may_end(&self) -> bool {
        self.wins || self.may_lose
    }

    /// Whether `view` leaves no doubt that the key in flight has lost the game.
    fn is_lost_in(&self, view: &BoardView) -> bool {
        let mut fitting = self
            .unseen
            .iter()
            .filter(|step| view.fits(&step.board))
            .peekable();
        fitting.peek().is_some_and(|step| !view.fits(&step.from))
            && fitting.all(|step| step.board.is_lost())
    }
}

impl Machine {
    pub(super) fn possible_outcome(&self) -> PossibleOutcome {
        let key = self.tracker.board().zip(self.tracker.awaited_key());
        let unseen = key.map(|(board, (direction, _))| steps(board, direction).collect());
        let unseen: Vec<Step> = unseen.unwrap_or_default();
        let makes_win = unseen
            .first()
            .is_some_and(|s| is_first_win(s.from, s.board));
        PossibleOutcome {
            wins: self.is_win_open || makes_win,
            may_lose: unseen.iter().any(|step| step.board.is_lost()),
            unseen,
        }
    }

    /// Whether a message holds up the game, though its board can be read.
    pub(super) fn is_obstructed(&self) -> bool {
        match self.dialogs.focus(self.now) {
            Some(Focus::OnDialog | Focus::Closed) => true,
            Some(_) => {
                let message = self.dialogs.message(self.place, self.now);
                (message.shows() && self.possible_outcome().may_end())
                    || self.keep_going(&message, None).is_some()
            }
            // Only a scan tells whether the message that was just answered has gone.
            None => {
                matches!(self.phase, Phase::Covered)
                    && self.can_scan()
                    && self.presses.last().is_some()
            }
        }
    }

    /// Whether we closed a message that may have told of the end. Some games then start anew.
    pub(super) fn has_dismissed(&self, possible: &PossibleOutcome) -> bool {
        let closes = |control| match control {
            Control::Button(_, role) => role != ButtonRole::KeepGoing,
            other => other == Control::Window,
        };
        possible.may_end()
            && self
                .presses
                .last()
                .is_some_and(|(control, _)| closes(control))
    }

    pub(super) fn on_cover(&mut self, reading: &Reading) -> Result<Query, Halt> {
        let view = reading.view();
        let overlaid = view.filter(|view| view.overlay.is_some());
        let message = self.dialogs.message(self.place, self.now);
        let is_brief = self.source == SourceKind::Screen && self.hidden_for() < COVER_DELAY;
        if is_brief
            && overlaid.is_none()
            && !message.shows()
            && !matches!(self.phase, Phase::Covered)
        {
            return Ok(self.rest());
        }
        if self.tracker.board().is_some() {
            self.phase = Phase::Covered;
        } else if overlaid.is_some_and(|view| view.overlay_has_buttons) {
            // The game is found, though its own message hides the first board.
            self.is_counted_down();
        }
        let keep_going = self.keep_going(&message, overlaid);
        self.is_win_open |= keep_going.is_some() && !self.possible_outcome().wins;
        let possible = self.possible_outcome();

        if let Some(halt) = self.ending_under(view, &message, &possible, keep_going.is_some()) {
            return Err(halt);
        }
        let has_lasted = self.hidden_for() >= MESSAGE_DELAY;
        let by_key = possible.wins && has_lasted && self.capabilities.has_keep_going_key;
        let closing = message.acknowledgement().filter(|_| possible.may_end());
        let click = keep_going
            .or(closing.map(Press::from))
            .filter(|_| self.capabilities.can_click);
        if let Some(press) = click.or(by_key.then_some(Press::KEEP_GOING)) {
            return self.press(press);
        }
        let is_settling = !message.shows() && view.is_some_and(shows_tiles);
        let delay = if possible.may_end() {
            MESSAGE_DELAY
        } else {
            HIDDEN_NOTICE
        };
        if let Some(press) = self.uncovering_press(delay).filter(|_| !is_settling) {
            return self.press(press);
        }
        let has_box = self.owns_window() && !is_settling && self.dialogs.page(self.now).shows();
        if !message.shows() && !possible.may_end() && !has_box {
            return self.wait_for_board(reading);
        }
        let advice = match has_box && !possible.may_end() {
            true => self.box_advice(),
            false => advice(reading, &message, &possible),
        };
        if !self.is_wait_over(reading, Notice::NeedsHelp(advice.clone())) {
            Ok(self.scan_or_rest())
        } else if possible.may_end() {
            Err(self.end_unseen(&possible))
        } else {
            Err(Halt::gave_up(advice))
        }
    }

    /// A button that plays on, in a game that has its winning tile.
    fn keep_going(&self, message: &Message, view: Option<&BoardView>) -> Option<Press> {
        let button = message.button(ButtonRole::KeepGoing)?;
        let is_win = self.possible_outcome().wins
            || view.is_some_and(|view| view.overlay == Some(Overlay::Won));
        // Long after the win, the button could be that of any window over the board.
        let has_won = !self.is_focus_unknown() && self.tracker.board().is_some_and(may_have_won);
        (is_win || has_won).then_some(button.into())
    }

    /// The game's end, if it is certain without a longer wait.
    fn ending_under(
        &mut self,
        view: Option<&BoardView>,
        message: &Message,
        possible: &PossibleOutcome,
        has_keep_going: bool,
    ) -> Option<Halt> {
        let has_try_again =
            view.is_some_and(|v| v.overlay == Some(Overlay::Over) && v.overlay_has_buttons);
        let Some(board) = self.tracker.board() else {
            // With no move to go by, the original's own button must vouch for its message.
            let is_over = has_try_again && view.is_some_and(|view| view.board().is_none());
            let is_won = has_keep_going && self.options.stop_on_win;
            return (is_over.then_some(Outcome::GameOver))
                .or(is_won.then_some(Outcome::Won))
                .map(Halt::from);
        };
        // A board that our own press has just uncovered is about to be read in the usual way.
        let has_lasted = self.hidden_for() >= MESSAGE_DELAY
            && self.now >= self.presses.last_sent() + HIDDEN_NOTICE;
        let is_closed = self.dialogs.focus(self.now) == Some(Focus::Closed)
            && self.hidden_for() >= HIDDEN_NOTICE;
        let offers_only_restart = has_try_again || message.offers_only_restart();
        let is_lost = possible.may_lose
            && !possible.wins
            && (offers_only_restart
                || (has_lasted && view.is_some_and(|view| possible.is_lost_in(view))));
        let best_tile = possible
            .unseen
            .first()
            .map_or(board, |step| step.board)
            .max_tile();
        let is_target = self
            .options
            .target
            .is_some_and(|target| best_tile >= target);
        let stops_at_win = possible.wins
            && (self.options.stop_on_win || is_target)
            && (has_keep_going || has_lasted);
        if board.is_lost() && !(possible.wins && self.options.stop_on_win) {
            Some(Outcome::GameOver.into())
        } else if is_lost || stops_at_win || (is_closed && possible.may_end()) {
            Some(self.end_unseen(possible))
        } else {
            is_closed.then(|| Halt::gave_up("the game's window has closed"))
        }
    }

    /// Ends the game as the rules say. The move that nobody saw counts, without its new tile unless
    /// only one can have lost the game.
    pub(super) fn end_unseen(&mut self, possible: &PossibleOutcome) -> Halt {
        let mut losing = possible
            .unseen
            .iter()
            .filter(|step| !possible.wins && step.board.is_lost());
        let last_move = match (losing.next(), losing.next()) {
            (Some(only), None) => Some(*only),
            _ => possible
                .unseen
                .first()
                .and_then(|step| bare_step(step.from, step.direction)),
        };
        if let Some(step) = last_move {
            let is_bare = step.board.tile_sum() == step.from.tile_sum();
            let change = BoardChange::moved(step.from, vec![step]);
            self.scorecard
                .count(&change, &change.steps, None, self.waiting.understood_at);
            for tally in [&mut self.scorecard.game, &mut self.scorecard.run] {
                tally.summary.before_new_tile = is_bare;
            }
        }
        let tile = self.scorecard.game.summary.max_tile;
        Halt::from(if !possible.wins {
            Outcome::GameOver
        } else if self.options.target.is_some_and(|target| tile >= target) {
            Outcome::Target
        } else {
            Outcome::Won
        })
    }
}

fn may_have_won(board: Position) -> bool {
    let is_small = board.size().cells() < Size::STANDARD.cells();
    board.max_tile() >= board.size().winning_tile() >> (LOWER_GOALS * u32::from(is_small))
}

/// What is seen, and what the person can do.
fn advice(reading: &Reading, message: &Message, possible: &PossibleOutcome) -> String {
    let seen = match message.shows() {
        true => message.description(),
        false => format!("no button can be read ({})", hidden_reason(reading)),
    };
    if possible.wins {
        format!(
            "the game is won, and {seen}. If it can go on, continue it yourself; if a key does \
             that, set it as `keep_going` in the `input` of the config"
        )
    } else if possible.may_lose {
        format!(
            "the last move may have lost the game, and {seen}. If it did not, uncover the board"
        )
    } else {
        format!("{seen}. Nothing there is safe to click, so close it yourself")
    }
}
