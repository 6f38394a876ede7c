//! Gets past what keeps the keys from a game or hides its board, and never agrees to anything.

use std::time::Duration;

use super::{
    Machine, Phase,
    presses::{Control, Press},
};
use crate::{Action, Button, ButtonRole, Hosting, Topic, play::millis};

/// A box gets this long to go before the next way is tried.
const PRESS_GAP: Duration = millis(1_000);
/// Several boxes in a row may have the same button.
const BUTTON_TRIES: usize = 4;
/// Escape opens a menu in some games, and the second one closes that again.
const BLIND_TRIES: usize = 2;
/// Two 4s. A game with more on its board is under way, and "Start" might throw it away.
const OPENING_TILE_SUM: u32 = 8;

impl Machine {
    pub(super) fn owns_window(&self) -> bool {
        self.capabilities.hosting != Hosting::Desktop
    }

    /// The way to try next, from the surest to the least sure; `None` once all have failed.
    pub(super) fn unblocking_press(&self, may_click_board: bool) -> Option<Press> {
        let page = self.dialogs.page(self.now);
        let is_own = self.owns_window();
        let buttons = page.dismissals().filter(|_| is_own).map(Press::from);
        // A frame or a text box may have the focus. A click on a board makes no move.
        let board = may_click_board.then(|| Press {
            control: Control::Board,
            action: Action::Click(self.place.point_at(0.5, 0.5)),
        });
        let escape = (is_own && !page.takes_closing_for_consent()).then_some(Press::DISMISS);
        let start = (page.lone_start()).filter(|button| is_own && self.may_start(button));

        let is_possible = |press: &Press| match press.action {
            Action::Dismiss => self.capabilities.can_dismiss,
            _ => self.capabilities.can_click,
        };
        let tries = |press: &Press| self.presses.sendings(press.control);
        let blind = board
            .into_iter()
            .chain(escape)
            .chain(start.map(Press::from));
        (buttons.filter(|press| tries(press) < BUTTON_TRIES))
            .chain(blind.filter(|press| tries(press) < BLIND_TRIES))
            .filter(is_possible)
            .min_by_key(tries)
    }

    /// The press that may uncover a board which has been hidden for `delay`, if one is due.
    pub(super) fn uncovering_press(&self, delay: Duration) -> Option<Press> {
        let is_due = self.hidden_for() >= delay
            && self.dialogs.has_looked(self.now)
            && self.now >= self.presses.last_sent() + PRESS_GAP;
        self.unblocking_press(false).filter(|_| is_due)
    }

    fn may_start(&self, button: &Button) -> bool {
        let is_untouched = self.scorecard.game.summary.moves == 0;
        let is_opening = (self.tracker.board()).is_none_or(|b| b.tile_sum() <= OPENING_TILE_SUM);
        let is_safe = matches!(self.phase, Phase::Restarting(_))
            || (is_untouched && (is_opening || self.place.contains(button.middle())));
        is_safe && button.topic != Topic::Offer
    }

    /// Whether the window asks for something that only the person may give.
    pub(super) fn asks_for_consent(&self) -> bool {
        self.owns_window() && self.dialogs.page(self.now).mentions(ButtonRole::Consent)
    }

    /// What the person can do about a box in a window of our own.
    pub(super) fn box_advice(&self) -> String {
        let seen = self.dialogs.page(self.now).description();
        match self.capabilities.hosting {
            Hosting::Headless(shown) => format!(
                "{seen}, and nothing there is safe to click. Run once {shown} and answer it \
                 yourself; the browser remembers your answer"
            ),
            _ => format!("{seen}, and nothing there is safe to click. Answer it in the window"),
        }
    }
}
