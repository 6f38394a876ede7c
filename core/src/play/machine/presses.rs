//! The buttons and keys that are pressed besides moves.

use std::time::Duration;

use crate::{Action, Button, ButtonRole, play::attempt::Attempt};

/// What an action is meant to press. Its place may differ by a pixel from picture to picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Button(&'static str, ButtonRole),
    Key,
    Board,
    /// A dialog as a whole, to close it.
    Window,
}

/// An action that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Press {
    pub control: Control,
    pub action: Action,
}

impl Press {
    pub const KEEP_GOING: Self = Self {
        control: Control::Key,
        action: Action::KeepGoing,
    };
    pub const RESTART: Self = Self {
        control: Control::Key,
        action: Action::Restart,
    };
    pub const DISMISS: Self = Self {
        control: Control::Window,
        action: Action::Dismiss,
    };
}

impl From<Button> for Press {
    fn from(button: Button) -> Self {
        Self {
            control: Control::Button(button.label, button.role),
            action: Action::Click(button.middle()),
        }
    }
}

/// What was pressed at one message. Each control has few tries, so no round of dialogs goes on for ever.
#[derive(Clone, Debug, Default)]
pub(super) struct Presses(Vec<(Control, Attempt)>);

impl Presses {
    pub fn attempt(&self, control: Control) -> Option<Attempt> {
        let found = self.0.iter().find(|(known, _)| *known == control);
        found.map(|&(_, attempt)| attempt)
    }

    pub fn sendings(&self, control: Control) -> usize {
        self.attempt(control).map_or(0, |attempt| attempt.sendings)
    }

    pub fn last_sent(&self) -> Duration {
        self.last()
            .map_or(Duration::ZERO, |(_, last)| last.last_sent)
    }

    pub fn last(&self) -> Option<(Control, Attempt)> {
        self.0.last().copied()
    }

    /// While restarting, the last press that asked for a new game.
    pub fn restart(&self) -> Option<Control> {
        let restarts = |control: &Control| {
            matches!(
                control,
                Control::Key | Control::Button(_, ButtonRole::Restart)
            )
        };
        self.0.iter().map(|&(control, _)| control).rfind(restarts)
    }

    pub fn note(&mut self, control: Control, sending: Attempt) {
        let attempt = self
            .attempt(control)
            .map_or(sending, |a| a.repeated(sending));
        self.0.retain(|(known, _)| *known != control);
        self.0.push((control, attempt));
    }

    /// Whether `control` may be pressed: for the first time, or again since nothing came of it.
    pub fn is_due(&self, control: Control, now: Duration) -> bool {
        let earlier = self.attempt(control).zip(self.last());
        earlier.is_none_or(|(own, (_, last))| now >= last.last_sent + own.wait())
    }
}
