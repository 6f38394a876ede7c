//! The phase `Restarting`. This is the only code that can throw a game away.

use std::time::Duration;

use super::{
    MESSAGE_DELAY, Machine, Phase,
    message::Message,
    presses::{Press, Presses},
    waiting::HIDDEN_NOTICE,
};
use crate::{
    BoardView, ButtonRole, Focus, Position, Reading,
    play::{
        Halt, Notice, Outcome,
        explain::{is_opening, shows_part_of},
        millis,
        protocol::Query,
    },
};

/// Under a shorter cover the person may have started a game of their own.
const HIDDEN_RESTART_DELAY: Duration = millis(12_000);

#[derive(Clone, Debug)]
pub(super) struct Restart {
    outcome: Outcome,
    /// What the finished game may look like.
    boards: Vec<Position>,
    /// When its message, if it has one, will have shown.
    message_due: Duration,
}

impl Restart {
    pub fn shows_in_part(&self, view: &BoardView) -> bool {
        self.boards.iter().any(|board| shows_part_of(view, board))
    }
}

impl Machine {
    pub(super) fn begin_restart(&mut self, outcome: Outcome) {
        let unseen = self.possible_outcome().unseen;
        let boards = unseen.iter().flat_map(|step| [step.from, step.board]);
        let may_show_message = outcome != Outcome::Target || self.is_win_open;
        self.phase = Phase::Restarting(Restart {
            outcome,
            boards: boards.chain(self.scorecard.game.summary.board).collect(),
            message_due: self.now + MESSAGE_DELAY * u32::from(may_show_message),
        });
        self.tracker.forget_keys();
        self.presses = Presses::default();
        self.waiting.understood_at = self.now;
    }

    /// Restarts while the screen shows the finished game, and starts to play once it shows another.
    pub(super) fn on_finished_game(
        &mut self,
        restart: &Restart,
        reading: &Reading,
    ) -> Result<Query, Halt> {
        let view = reading.view();
        let is_finished =
            view.is_some_and(|view| restart.boards.iter().any(|board| view.fits(board)));
        let is_bare = |view: &BoardView| view.overlay.is_none() && view.is_clear();
        let message = self.dialogs.message(self.place, self.now);
        let is_other = !is_finished && view.is_some_and(is_bare);
        // A menu over a cell of the finished game can pass for an empty cell. Only a scan tells.
        let may_be_menu = self.can_scan() && !self.dialogs.has_looked(self.now);
        let other = view.filter(|_| is_other).and_then(BoardView::board);
        if other.is_some_and(|board| is_opening(board) || !may_be_menu) && !message.shows() {
            self.profile.learn_restart(&self.presses);
            self.start_game();
            return Ok(self.picture());
        }
        match self.dialogs.focus(self.now) {
            Some(Focus::Closed) => return Err(restart.outcome.into()),
            Some(Focus::Elsewhere) => return self.wait_for_board(reading),
            _ => {}
        }
        let is_in_sight = is_finished && view.is_some_and(|v| v.is_clear() || v.overlay.is_some());
        let is_live = other.is_some_and(|board| match message.offers_sizes() {
            true => is_opening(board),
            false => !board.is_lost(),
        });
        let is_direct = |control| self.profile.direct_restarts.contains(&control);
        // Then what covers the board lies over the next game: the person may have opened it.
        let may_have_begun =
            is_live || (!is_in_sight && self.presses.restart().is_some_and(is_direct));
        if let Some(press) = self
            .answer(&message, may_have_begun)
            .filter(|_| self.capabilities.can_click)
        {
            return self.press(press);
        }
        if message.is_bare_window()
            && self.capabilities.can_dismiss
            && self.dialogs.is_settled(self.now)
        {
            return self.press(Press::DISMISS);
        }
        let is_blocked = !is_in_sight || message.shows() || self.presses.restart().is_some();
        if let Some(press) = self.uncovering_press(HIDDEN_NOTICE).filter(|_| is_blocked) {
            return self.press(press);
        }
        // A key or a permanent button works on any game, so it needs more proof than a message's own.
        let may_guess = !is_other && !may_have_begun && !self.is_focus_unknown();
        if (is_in_sight || may_guess) && !message.is_question() {
            if !is_in_sight && self.hidden_for() < HIDDEN_RESTART_DELAY {
                return Ok(self.scan_or_rest());
            }
            if is_in_sight
                && !message.shows()
                && self.can_press_restart_key()
                && self.dialogs.scan(self.now).is_some()
            {
                self.waiting.understood_at = self.now;
            }
            if let Some(press) = self.permanent_way(restart, is_in_sight) {
                return self.press(press);
            }
        }
        let advice = match self.asks_for_consent() {
            true => self.box_advice(),
            false => format!("{}; start the next game yourself", message.description()),
        };
        if !self.is_wait_over(reading, Notice::NeedsHelp(advice.clone())) {
            return Ok(self.scan_or_rest());
        }
        Err(Halt::gave_up(advice))
    }

    fn can_press_restart_key(&self) -> bool {
        self.capabilities.has_restart_key && !self.is_focus_unknown()
    }

    /// The click on `message` that leads towards a new game.
    fn answer(&self, message: &Message, may_have_begun: bool) -> Option<Press> {
        let size = self.tracker.board().unwrap_or_default().size();
        let confirmation = message
            .agreement(size)
            .filter(|_| self.presses.restart().is_some());
        let button = confirmation.or(message.button(ButtonRole::Restart));
        let button = button.filter(|_| !may_have_begun);
        button.or(message.acknowledgement()).map(Press::from)
    }

    /// The way to restart that is there at any time, once it is plain that no message offers one.
    fn permanent_way(&mut self, restart: &Restart, is_in_sight: bool) -> Option<Press> {
        if !self.is_counted_down() || (self.can_scan() && !self.dialogs.is_settled(self.now)) {
            return None;
        }
        let button = self.dialogs.permanent_restart(self.place, self.now);
        let button = button
            .filter(|_| self.capabilities.can_click)
            .map(Press::from);
        let ways = button
            .into_iter()
            .chain(self.can_press_restart_key().then_some(Press::RESTART));
        let is_known = |press: &Press| Some(press.control) == self.profile.way_to_restart;
        // They take turns. A button that was seen is surer than a key that the game may not have.
        let sendings = |press: &Press| self.presses.sendings(press.control);
        let press = ways.min_by_key(|press| (sendings(press), !is_known(press)))?;
        let last_due = self
            .presses
            .last()
            .map_or(Duration::ZERO, |(_, last)| last.due());
        let is_due = self.now >= last_due && (is_known(&press) || self.now >= restart.message_due);
        // One try is enough for a game that cannot be seen: a second might end the next one.
        let is_allowed = is_in_sight || sendings(&press) == 0;
        if restart.outcome == Outcome::Target && !self.is_win_open && self.presses.last().is_none()
        {
            self.dialogs.learn_permanent_buttons(self.place, self.now);
        }
        (is_due && is_allowed).then_some(press)
    }
}
