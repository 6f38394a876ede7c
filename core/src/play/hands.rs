//! Sends keys and clicks, each only if it would reach the game, and none more than a few times.

use std::time::Duration;

use super::{Halt, eyes::Eyes, millis};
use crate::{Action, Focus, InputSink, Result};

/// How long each sending of one action is given to show. Every resend risks a double move on a
/// page that is merely frozen, so they get rarer.
const WAITS: [Duration; 5] = [
    millis(1_000),
    millis(2_000),
    millis(4_000),
    millis(8_000),
    millis(15_000),
];
/// Without knowing the focus, a key that has no effect may have gone to another window.
const UNGUARDED_SENDINGS: usize = 3;

/// An action that was sent and whose effect is awaited.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub action: Action,
    pub first_sent: Duration,
    pub last_sent: Duration,
    sendings: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sent {
    First,
    Again,
    /// The last sending may still take effect.
    NotYet,
    Unfocused,
}

pub(super) struct Hands {
    input: Box<dyn InputSink>,
    attempt: Option<Attempt>,
    focus: Focus,
}

impl Hands {
    pub fn new(input: Box<dyn InputSink>) -> Self {
        Self {
            input,
            attempt: None,
            focus: Focus::Unknown,
        }
    }

    pub fn check(&mut self) -> Result<()> {
        self.input.check()
    }

    pub fn types_into_windows(&self) -> bool {
        self.input.types_into_windows()
    }

    pub fn attempt(&self) -> Option<Attempt> {
        self.attempt
    }

    /// Ends the wait for an effect.
    pub fn finish(&mut self) -> Option<Attempt> {
        self.attempt.take()
    }

    pub fn focus(&mut self, eyes: &mut Eyes) -> Result<Focus> {
        if self.types_into_windows() {
            self.focus = eyes.focus()?;
        }
        Ok(self.focus)
    }

    /// Sends `action`, or sends it again if its effect is overdue.
    pub fn send(
        &mut self,
        action: Action,
        eyes: &mut Eyes,
        now: impl Fn() -> Duration,
    ) -> Result<Sent, Halt> {
        let earlier = self
            .attempt
            .filter(|earlier| is_same_aim(earlier.action, action));
        if earlier.is_some_and(|earlier| now() < earlier.last_sent + WAITS[earlier.sendings - 1]) {
            return Ok(Sent::NotYet);
        }
        let most = match self.focus(eyes)? {
            Focus::OnBoard => WAITS.len(),
            Focus::Unknown => UNGUARDED_SENDINGS,
            Focus::Elsewhere | Focus::OnDialog | Focus::Closed => return Ok(Sent::Unfocused),
        };
        let sendings = earlier.map_or(0, |earlier| earlier.sendings);
        if sendings >= most {
            return Err(Halt::gave_up(no_effect(action, sendings)));
        }
        self.input.send(action)?;
        let sent = now();
        self.attempt = Some(Attempt {
            action,
            first_sent: earlier.map_or(sent, |earlier| earlier.first_sent),
            last_sent: sent,
            sendings: sendings + 1,
        });
        Ok(if sendings == 0 {
            Sent::First
        } else {
            Sent::Again
        })
    }
}

/// A button's middle may be read a pixel apart from one picture to the next.
fn is_same_aim(earlier: Action, later: Action) -> bool {
    earlier == later || matches!((earlier, later), (Action::Click(_), Action::Click(_)))
}

fn no_effect(action: Action, times: usize) -> String {
    match action {
        Action::Move(direction) => format!(
            "the {direction} key had no effect {times} times: click the game's page so that it \
             gets the keys, check the `input` in the config, or the game has other rules"
        ),
        Action::Click(_) => format!(
            "a click on the game's button had no effect {times} times: click it yourself and \
             run again"
        ),
        Action::Restart | Action::KeepGoing => format!(
            "the restart key had no effect {times} times: set the game's own in the `input` of \
             the config"
        ),
    }
}
