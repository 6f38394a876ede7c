//! How often, and how soon, an action that shows no effect is sent again.

use std::time::Duration;

use super::millis;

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
const SENDINGS_WITHOUT_FOCUS: usize = 3;

/// The sendings of one action whose effect is awaited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attempt {
    pub first_sent: Duration,
    pub last_sent: Duration,
    pub sendings: usize,
    /// Whether the last sending is known to have reached the game's window.
    pub had_focus: bool,
}

impl Attempt {
    pub fn new(sent: Duration, had_focus: bool) -> Self {
        Self {
            first_sent: sent,
            last_sent: sent,
            sendings: 1,
            had_focus,
        }
    }

    /// This attempt with `later` as one more sending.
    pub fn repeated(self, later: Self) -> Self {
        Self {
            first_sent: self.first_sent,
            sendings: self.sendings + 1,
            ..later
        }
    }

    /// How long the last sending may still take effect.
    pub fn wait(&self) -> Duration {
        WAITS[self.sendings.min(WAITS.len()) - 1]
    }

    pub fn due(&self) -> Duration {
        self.last_sent + self.wait()
    }

    pub fn is_spent(&self) -> bool {
        self.sendings >= [SENDINGS_WITHOUT_FOCUS, WAITS.len()][usize::from(self.had_focus)]
    }
}
