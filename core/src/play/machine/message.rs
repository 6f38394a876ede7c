//! What a message's buttons offer, and which of them are safe to click.

use crate::{Button, ButtonRole, Size, Topic};

/// A message of the game's, as far as its buttons tell.
#[derive(Default)]
pub(super) struct Message {
    /// Whether it has a window of its own.
    pub is_window: bool,
    pub seen: Vec<Button>,
    /// Those that have stopped moving.
    pub steady: Vec<Button>,
}

impl Message {
    pub fn shows(&self) -> bool {
        self.is_window || !self.seen.is_empty()
    }

    /// Whether it is a window without a word to click, such as a table of scores.
    pub fn is_bare_window(&self) -> bool {
        self.is_window && self.seen.is_empty()
    }

    /// Never one that would take up an offer.
    pub fn button(&self, role: ButtonRole) -> Option<Button> {
        let is_wanted = |button: &&Button| button.role == role && button.topic != Topic::Offer;
        self.steady.iter().find(is_wanted).copied()
    }

    pub fn mentions(&self, role: ButtonRole) -> bool {
        self.seen.iter().any(|button| button.role == role)
    }

    /// Its text is not understood, so nobody knows what agreeing would do.
    pub fn is_question(&self) -> bool {
        use ButtonRole::{Agree, Consent, Decline, Dismiss};
        [Agree, Consent, Decline, Dismiss]
            .into_iter()
            .any(|role| self.mentions(role))
            || self.offers_sizes()
    }

    pub fn offers_sizes(&self) -> bool {
        (self.seen.iter()).any(|button| matches!(button.role, ButtonRole::ChooseSize(_)))
    }

    /// Whether it offers a new game and no way back to this one, as a pause menu would.
    pub fn offers_only_restart(&self) -> bool {
        let goes_back =
            |button: &Button| button.role == ButtonRole::KeepGoing || button.label == "Cancel";
        self.button(ButtonRole::Restart).is_some() && !self.seen.iter().any(goes_back)
    }

    /// The button that only closes it. Under other words than a game's result, "OK" may agree.
    pub fn acknowledgement(&self) -> Option<Button> {
        let okay = self
            .button(ButtonRole::Acknowledge)
            .filter(|_| !self.is_question());
        let is_lone_cancel = |button: &Button| button.label == "Cancel" && self.seen.len() == 1;
        okay.or(self.button(ButtonRole::Decline).filter(is_lone_cancel))
            .filter(|button| button.topic == Topic::GameResult)
    }

    /// The buttons that turn it down, and then those that merely close it.
    pub fn dismissals(&self) -> impl Iterator<Item = Button> {
        let buttons = self.steady.iter().copied();
        let closes = |b: &Button| b.label == "Close" && b.role == ButtonRole::Acknowledge;
        (buttons.clone().filter(|b| b.role == ButtonRole::Dismiss)).chain(buttons.filter(closes))
    }

    pub fn takes_closing_for_consent(&self) -> bool {
        (self.seen.iter()).any(|b| b.label == "Close" && b.role == ButtonRole::Consent)
    }

    /// Its "Play" or "Start", unless there is a choice of them.
    pub fn lone_start(&self) -> Option<Button> {
        let starts = self.seen.iter().filter(|b| b.role == ButtonRole::Start);
        self.button(ButtonRole::Start)
            .filter(|_| starts.count() == 1)
    }

    /// The button that says yes to a new game of `size`.
    pub fn agreement(&self, size: Size) -> Option<Button> {
        if self.offers_sizes() {
            // Some menus name the columns first, and GNOME's calls every size but its three "Custom".
            let turned = Size::new(size.columns(), size.rows()).unwrap_or(size);
            let choices = [size, turned].map(ButtonRole::ChooseSize);
            let mut roles = choices.into_iter().chain([ButtonRole::CustomSize]);
            return self.button(roles.find(|&role| self.mentions(role))?);
        }
        let okay = self.button(ButtonRole::Acknowledge);
        let okay = okay.filter(|button| button.label == "OK" && self.is_question());
        self.button(ButtonRole::Agree).or(okay)
    }

    /// What a person would see of it.
    pub fn description(&self) -> String {
        let labels: Vec<String> = self.seen.iter().map(|b| format!("{:?}", b.label)).collect();
        match (labels.is_empty(), self.is_window) {
            (true, true) => "the game shows a window with no button that can be read".to_owned(),
            (true, false) => "no button can be read".to_owned(),
            (false, _) => format!("a message with {} shows", labels.join(" and ")),
        }
    }
}
