//! How long the machine waits at a screen that tells it nothing, and what it says meanwhile.

use std::{mem, time::Duration};

use super::{Machine, Phase, sending::Countdown};
use crate::{
    BoardView, Focus, Hosting, Position, Reading,
    play::{
        Halt, Notice, millis,
        protocol::{Query, Report},
    },
};

/// How long the board may stay unreadable while its window has the focus.
const HIDDEN_LIMIT: Duration = millis(30_000);
/// A readable board that is not yet believed gets longer, since each change restarts its wait.
const UNSETTLED_LIMIT: Duration = millis(90_000);
/// Where the focus is unknown, a hidden board may only mean that the person is in another window.
const UNKNOWN_FOCUS_LIMIT: Duration = millis(300_000);
/// The limit before the first board, unless the countdown is longer.
const FIRST_BOARD_LIMIT: Duration = millis(2_000);
/// A shorter span without a board is an ordinary animation, and worth no word.
pub(super) const HIDDEN_NOTICE: Duration = millis(1_500);
/// A game's message has shown and been answered by then, so the person is asked no sooner.
const HELP_DELAY: Duration = millis(6_000);

#[derive(Default)]
pub(super) struct Waiting {
    /// When the board was last understood, or its window last lacked the focus.
    pub understood_at: Duration,
    /// When a board last showed that may yet be believed.
    pub readable_at: Duration,
    /// What the person was told that the run waits for.
    told: Option<Notice>,
    pub has_told_of_focus: bool,
}

impl Waiting {
    pub fn has_asked_for_help(&self) -> bool {
        matches!(self.told, Some(Notice::NeedsHelp(_)))
    }

    /// Whether the person was waiting to hear of a board, as they now do.
    pub fn take_told(&mut self) -> bool {
        self.told.take().is_some()
    }
}

/// Whether nothing hides the board, and a game is on it.
pub(super) fn shows_tiles(view: &BoardView) -> bool {
    view.overlay.is_none() && view.is_clear() && !view.fits(&Position::empty(view.size))
}

pub(super) fn hidden_reason(reading: &Reading) -> String {
    let restless = "the board does not come to rest on a position that a game can reach";
    reading.whole_board().err().unwrap_or(restless).to_owned()
}

impl Machine {
    pub(super) fn hidden_for(&self) -> Duration {
        self.now.saturating_sub(self.waiting.understood_at)
    }

    /// Says once what the run waits for, or with `None` that the wait is over.
    pub(super) fn tell_waiting(&mut self, waiting: Option<Notice>) {
        let kind = |notice: &Option<Notice>| notice.as_ref().map(mem::discriminant);
        if kind(&waiting) != kind(&self.waiting.told) {
            self.waiting.told.clone_from(&waiting);
            self.notify(waiting.unwrap_or(Notice::Resumed));
        }
    }

    /// The person is in another window, and may stay as long as they like.
    pub(super) fn pause(&mut self, obstacle: Option<String>) {
        self.waiting.understood_at =
            (self.waiting.understood_at).max(self.now.saturating_sub(HIDDEN_NOTICE));
        let reason = obstacle.unwrap_or("the game's window does not have the focus".to_owned());
        self.tell_waiting(Some(Notice::Paused(reason)));
    }

    /// Waits at a picture that leads to no action, saying `notice` after a while. Whether time is up.
    pub(super) fn is_wait_over(&mut self, reading: &Reading, notice: Notice) -> bool {
        if self.countdown == Countdown::NotStarted && !self.owns_window() {
            return self.is_wait_for_first_board_over(reading);
        }
        let is_hidden = matches!(notice, Notice::BoardHidden(_));
        let is_headless = matches!(self.capabilities.hosting, Hosting::Headless(_));
        if self.hidden_for() >= HIDDEN_NOTICE {
            let away = (self.dialogs.scan(self.now)).filter(|s| s.focus == Focus::Elsewhere);
            if let Some(scan) = away {
                self.pause(scan.obstacle.clone());
                return false;
            }
            let last_sign = self.waiting.understood_at.max(self.presses.last_sent());
            // Before a scan, the cause may yet prove to be the focus, or a button to click.
            let is_due = match is_hidden {
                _ if !self.can_scan() => true,
                true => {
                    self.dialogs.scan(self.now).is_some() && self.now >= last_sign + HIDDEN_NOTICE
                }
                false => self.dialogs.has_looked(self.now) && self.now >= last_sign + HELP_DELAY,
            };
            if is_due && (is_hidden || !is_headless) {
                self.tell_waiting(Some(notice));
            } else if is_due && self.asks_for_consent() && !self.possible_outcome().may_end() {
                return true;
            }
        }
        if self.waits_for_person(reading) {
            let recently = self.now.saturating_sub(HELP_DELAY);
            self.waiting.understood_at = self.waiting.understood_at.max(recently);
        }
        let limit = match is_hidden && self.waiting.has_told_of_focus {
            true => UNKNOWN_FOCUS_LIMIT,
            false => HIDDEN_LIMIT,
        };
        self.has_waited(limit, is_hidden && reading.view().is_some_and(shows_tiles))
    }

    /// A window of our own would close with the run, so it stays while the person may be needed.
    fn waits_for_person(&self, reading: &Reading) -> bool {
        let is_blocked = self.options.wait_for_board
            || self.dialogs.page(self.now).shows()
            || (self.scorecard.run.summary.board.is_some()
                && !reading.view().is_some_and(shows_tiles));
        let is_playing =
            !matches!(self.phase, Phase::Restarting(_)) && !self.possible_outcome().may_end();
        self.capabilities.hosting == Hosting::OwnWindow
            && is_blocked
            && (is_playing || self.asks_for_consent())
    }

    fn is_wait_for_first_board_over(&mut self, reading: &Reading) -> bool {
        if let (Reading::NoBoard(reason), true) = (reading, self.options.wait_for_board) {
            self.waiting.understood_at = self.now;
            self.tell_waiting(Some(Notice::ShowTheGame(reason.clone())));
        }
        let limit = FIRST_BOARD_LIMIT.max(self.options.countdown);
        self.has_waited(limit, reading.whole_board().is_ok())
    }

    fn has_waited(&mut self, limit: Duration, is_settling: bool) -> bool {
        if is_settling {
            self.waiting.readable_at = self.now;
        }
        let Waiting {
            understood_at,
            readable_at,
            ..
        } = self.waiting;
        let end = (understood_at.max(readable_at) + limit)
            .min(understood_at + limit.max(UNSETTLED_LIMIT));
        self.now >= end && self.source != crate::SourceKind::Stills
    }

    pub(super) fn wait_for_board(&mut self, reading: &Reading) -> Result<Query, Halt> {
        let mut reason = hidden_reason(reading);
        let scan = self.dialogs.scan(self.now).filter(|_| self.owns_window());
        if let Some(obstacle) = scan.and_then(|scan| scan.obstacle.as_ref()) {
            reason = format!("no board shows, and {obstacle}");
        }
        if self.is_wait_over(reading, Notice::BoardHidden(reason.clone())) {
            if let Hosting::Headless(shown) = self.capabilities.hosting {
                reason += &format!(". Run once {shown} to see the page, and answer what it asks");
            }
            return Err(Halt::gave_up(reason));
        }
        Ok(self.scan_or_rest())
    }

    /// A watcher's turn, with the `board` that the picture shows. It waits for ever.
    pub(super) fn watch(&mut self, board: Option<Position>, reading: &Reading) -> Query {
        if let Some(board) = board {
            self.waiting.understood_at = self.now;
            if self.waiting.take_told() {
                let (moves, early) = (Vec::new(), false);
                self.report(Report::Saw {
                    board,
                    moves,
                    early,
                });
            }
        } else if let Err(reason) = reading.whole_board()
            && !self.is_before(self.waiting.understood_at + HIDDEN_NOTICE)
        {
            self.tell_waiting(Some(Notice::BoardHidden(reason.to_owned())));
        }
        self.rest()
    }
}
