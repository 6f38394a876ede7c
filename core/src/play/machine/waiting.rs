//! How long the machine waits at a screen that tells it nothing, and what it says meanwhile.

use std::{mem, time::Duration};

use super::{Machine, sending::Countdown};
use crate::{
    Board, BoardView, Focus, Reading,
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

#[derive(Default)]
pub(super) struct Waiting {
    /// When the board was last understood, or its window last lacked the focus.
    pub understood_at: Duration,
    readable_at: Duration,
    /// What the person was told that the run waits for.
    told: Option<Notice>,
    pub has_told_of_focus: bool,
}

impl Waiting {
    /// Whether the person was waiting to hear of a board, as they now do.
    pub fn take_told(&mut self) -> bool {
        self.told.take().is_some()
    }
}

pub(super) fn hidden_reason(reading: &Reading) -> String {
    let restless = "the board does not come to rest on a position that a game can reach";
    reading.whole_board().err().unwrap_or(restless).to_owned()
}

impl Machine<'_> {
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
        if self.countdown == Countdown::NotStarted {
            return self.is_wait_for_first_board_over(reading);
        }
        if self.hidden_for() >= HIDDEN_NOTICE {
            let away = (self.dialogs.scan(self.now)).filter(|s| s.focus == Focus::Elsewhere);
            if let Some(scan) = away {
                self.pause(scan.obstacle.clone());
                return false;
            }
            // Before the scan, the cause may yet prove to be the focus.
            if !self.can_scan() || self.dialogs.scan(self.now).is_some() {
                self.tell_waiting(Some(notice.clone()));
            }
        }
        let is_hidden = matches!(notice, Notice::BoardHidden(_));
        let is_clear = |view: &BoardView| view.overlay.is_none() && view.is_clear();
        let limit = match is_hidden && self.waiting.has_told_of_focus {
            true => UNKNOWN_FOCUS_LIMIT,
            false => HIDDEN_LIMIT,
        };
        self.has_waited(limit, is_hidden && reading.view().is_some_and(is_clear))
    }

    fn is_wait_for_first_board_over(&mut self, reading: &Reading) -> bool {
        if let (Reading::NoBoard(reason), true) = (reading, self.options.wait_for_board) {
            self.waiting.understood_at = self.now;
            self.tell_waiting(Some(Notice::ShowTheGame(reason.clone())));
        }
        let limit = FIRST_BOARD_LIMIT.max(self.options.countdown) + self.options.loading_time;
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
        if self.is_wait_over(reading, Notice::BoardHidden(hidden_reason(reading))) {
            return Err(Halt::gave_up(hidden_reason(reading)));
        }
        Ok(self.scan_or_rest())
    }

    /// A watcher's turn, with the `board` that the picture shows. It waits for ever.
    pub(super) fn watch(&mut self, board: Option<Board>, reading: &Reading) -> Query {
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
