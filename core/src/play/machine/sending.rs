//! The way from wanting an action to knowing that it was sent.

use std::time::Duration;

use super::{
    Machine, Phase,
    presses::{Control, Press},
};
use crate::{
    Action, ButtonRole, Decision, Focus, Hosting, SourceKind,
    play::{
        Halt, Notice,
        attempt::Attempt,
        protocol::{Command, Query, Scan},
    },
};

/// Where the focus is unknown, a key without effect may have gone to another window. No further key
/// follows for this long, unless the board changes. Each further one adds as much to the pause.
const UNANSWERED_KEY_PAUSE: Duration = Duration::from_secs(35);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Countdown {
    NotStarted,
    Running { ends: Duration, announced: u64 },
    Over,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Sending {
    Move(Decision),
    /// A further key for the same board.
    Retry(crate::Direction),
    Press(Control),
}

impl Machine {
    /// Counts down from the first board; whether anything may be sent yet.
    pub(super) fn is_counted_down(&mut self) -> bool {
        match self.countdown {
            Countdown::Over => {}
            Countdown::NotStarted => {
                self.commands.push(Command::CheckInput);
                let ends = self.now + self.options.countdown;
                self.countdown = match self.source {
                    SourceKind::Screen => Countdown::Running { ends, announced: 0 },
                    SourceKind::Simulation | SourceKind::Stills => Countdown::Over,
                };
            }
            Countdown::Running { ends, announced } => {
                let left = ends.saturating_sub(self.now).as_secs_f64().ceil() as u64;
                self.countdown = match left {
                    0 => Countdown::Over,
                    announced => Countdown::Running { ends, announced },
                };
                if left != 0 && left != announced {
                    self.notify(Notice::Countdown(left));
                }
            }
        }
        self.countdown == Countdown::Over
    }

    /// Whether, by the latest scan, a key might go to any window.
    pub(super) fn is_focus_unknown(&self) -> bool {
        self.capabilities.types_into_windows && self.dialogs.focus(self.now) == Some(Focus::Unknown)
    }

    /// What to do instead of sending a key, while the last one may have gone to another window.
    pub(super) fn hold_keys(&mut self) -> Option<Query> {
        let keys = (self.tracker.awaited_key()).map_or(1, |(_, attempt)| attempt.sendings);
        let pause = UNANSWERED_KEY_PAUSE * keys as u32;
        (self.unanswered_key).filter(|&sent| self.now < sent + pause)?;
        self.tell_waiting(Some(Notice::KeysHeld(pause.as_secs())));
        Some(match self.possible_outcome().may_end() {
            true => self.scan_or_rest(),
            false => self.rest(),
        })
    }

    pub(super) fn send(&mut self, sending: Sending, action: Action) -> Query {
        if !matches!(action, Action::Click(_))
            && let Some(query) = self.hold_keys()
        {
            return query;
        }
        self.sending = Some(sending);
        let is_press = matches!(sending, Sending::Press(_));
        let to_dialog = is_press && self.dialogs.focus(self.now) == Some(Focus::OnDialog);
        Query::Send { action, to_dialog }
    }

    /// Presses a button or a key, unless an earlier press of it may still take effect.
    pub(super) fn press(&mut self, Press { control, action }: Press) -> Result<Query, Halt> {
        self.waiting.understood_at = self
            .waiting
            .understood_at
            .max(self.now.saturating_sub(super::MESSAGE_DELAY));
        if !self.is_counted_down() || !self.presses.is_due(control, self.now) {
            return Ok(self.scan_or_rest());
        }
        match self.presses.attempt(control).filter(Attempt::is_spent) {
            Some(attempt) => Err(Halt::gave_up(self.no_effect(action, attempt))),
            None => Ok(self.send(Sending::Press(control), action)),
        }
    }

    pub(super) fn on_sent(&mut self, had_focus: bool) -> Query {
        let attempt = Attempt::new(self.now, had_focus);
        let is_probe = self.waiting.has_asked_for_help()
            && self.capabilities.hosting == Hosting::OwnWindow
            && matches!(self.sending, Some(Sending::Retry(_)));
        if !is_probe {
            self.tell_waiting(None);
        }
        self.dialogs.forget(self.now);
        let is_click = matches!(self.sending, Some(Sending::Press(Control::Button(..))));
        if self.capabilities.types_into_windows && !had_focus && !is_click {
            self.unanswered_key = Some(self.now);
        }
        match self.sending.take() {
            Some(Sending::Move(decision)) => return self.on_move_sent(decision, attempt),
            Some(Sending::Retry(direction)) => {
                let notice = if self
                    .tracker
                    .awaited_key()
                    .is_some_and(|(key, _)| key == direction)
                {
                    self.tracker.pressed_again(attempt, !self.owns_window());
                    Notice::Resent(direction)
                } else {
                    self.tracker.pressed_instead(direction, attempt);
                    Notice::OtherKey(direction)
                };
                if !is_probe {
                    self.notify(notice);
                }
            }
            Some(Sending::Press(control)) => {
                self.presses.note(control, attempt);
                self.is_win_answered |=
                    matches!(control, Control::Button(_, ButtonRole::KeepGoing));
                match control {
                    Control::Button(label, _) => self.notify(Notice::Clicked(label)),
                    Control::Window => self.notify(Notice::Escaped),
                    Control::Key | Control::Board => {}
                }
            }
            None => {}
        }
        self.rest()
    }

    pub(super) fn on_withheld(
        &mut self,
        focus: Focus,
        obstacle: Option<String>,
    ) -> Result<Query, Halt> {
        self.sending = None;
        match focus {
            Focus::Elsewhere => self.pause(obstacle),
            // A dialog has opened, or the window has closed; a scan will tell.
            Focus::OnDialog | Focus::Closed | Focus::Unknown => {}
            Focus::OnBoard => {
                let advice = "another window lies over the game's button; move it away";
                self.tell_waiting(Some(Notice::NeedsHelp(advice.to_owned())));
            }
        }
        self.commands
            .push(Command::WaitUntil(self.now + 2 * super::IDLE_REST));
        Ok(self.scan_or_rest())
    }

    pub(super) fn on_scan(&mut self, scan: Scan) -> Query {
        self.dialogs.note(scan, self.now);
        if self.is_focus_unknown() && !std::mem::replace(&mut self.waiting.has_told_of_focus, true)
        {
            self.notify(Notice::FocusUnknown);
        }
        if matches!(self.phase, Phase::Ready) && !self.is_win_open {
            self.dialogs.learn_permanent_buttons(self.place, self.now);
        }
        self.picture()
    }

    pub(super) fn no_effect(&self, action: Action, attempt: Attempt) -> String {
        let times = attempt.sendings;
        let remedy = (self.capabilities.remedy).unwrap_or("check the `input` in the config");
        match action {
            Action::Move(_) if self.owns_window() && self.dialogs.page(self.now).shows() => {
                format!("keys have no effect while {}", self.box_advice())
            }
            Action::Move(direction) => {
                let first = match self.capabilities.hosting {
                    Hosting::Desktop => "Click the game so that it gets the keys".to_owned(),
                    Hosting::OwnWindow => "Close whatever blocks the game".to_owned(),
                    Hosting::Headless(shown) => format!("Run once {shown} to see what blocks it"),
                };
                format!("the {direction} key had no effect {times} times. {first}, or {remedy}")
            }
            Action::Click(_) => format!(
                "a click on the game's button had no effect {times} times: click it yourself and \
                 run again"
            ),
            Action::Restart => format!(
                "no button for a new game can be read, and the restart key had no effect {times} \
                 times: set the game's own as `restart` in the `input` of the config"
            ),
            Action::Dismiss => format!(
                "the game shows a window with no button that can be read, and Escape had no effect \
                 {times} times: close it yourself and run again"
            ),
            Action::KeepGoing => format!(
                "the key to play on had no effect {times} times: set the game's own as \
                 `keep_going` in the `input` of the config"
            ),
        }
    }
}
