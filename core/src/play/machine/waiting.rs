//! How long the machine bears a screen that tells it nothing, and what it says meanwhile.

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
const BLIND_LIMIT: Duration = millis(30_000);
/// A readable board that is not yet believed gets longer, since each change restarts its wait.
const RESTLESS_LIMIT: Duration = millis(90_000);
/// The limit before the first board, unless the countdown is longer.
const FIRST_BOARD_LIMIT: Duration = millis(2_000);
/// A shorter spell without a board is an ordinary animation, and worth no word.
pub(super) const BLIND_NOTICE: Duration = millis(1_500);

#[derive(Default)]
pub(super) struct Waiting {
    /// When the board was last understood, or its window last lacked the focus.
    pub sure_at: Duration,
    readable_at: Duration,
    /// What the person was told that the run waits for.
    told: Option<Notice>,
    pub has_told_of_guard: bool,
}

impl Waiting {
    /// Whether the person was waiting to hear of a board, as they now do.
    pub fn take_told(&mut self) -> bool {
        self.told.take().is_some()
    }
}

pub(super) fn blindness(reading: &Reading) -> String {
    let restless = "the board does not come to rest on a position that a game can reach";
    reading.whole_board().err().unwrap_or(restless).to_owned()
}

impl Machine<'_> {
    pub(super) fn blind_for(&self) -> Duration {
        self.now.saturating_sub(self.waiting.sure_at)
    }

    /// Says once what the run waits for, or with `None` that the wait is over. Whether it is news.
    pub(super) fn tell_waiting(&mut self, waiting: Option<Notice>) -> bool {
        let kind = |notice: &Option<Notice>| notice.as_ref().map(mem::discriminant);
        let is_news = kind(&waiting) != kind(&self.waiting.told);
        if is_news {
            self.waiting.told.clone_from(&waiting);
            self.notify(waiting.unwrap_or(Notice::Resumed));
        }
        is_news
    }

    /// The person is in another window, and may stay as long as they like.
    pub(super) fn pause(&mut self, obstacle: Option<String>) {
        self.waiting.sure_at = (self.waiting.sure_at).max(self.now.saturating_sub(BLIND_NOTICE));
        if let (true, Some(obstacle)) = (self.tell_waiting(Some(Notice::Paused)), obstacle) {
            self.notify(Notice::Obstacle(obstacle));
        }
    }

    /// Bears a picture that leads to no action, saying `notice` after a while. Whether time is up.
    pub(super) fn is_wait_over(&mut self, reading: &Reading, notice: Notice) -> bool {
        if self.countdown == Countdown::NotStarted {
            return self.is_wait_for_first_board_over(reading);
        }
        if self.blind_for() >= BLIND_NOTICE {
            let away = (self.dialogs.survey(self.now)).filter(|s| s.focus == Focus::Elsewhere);
            if let Some(survey) = away {
                self.pause(survey.obstacle.clone());
                return false;
            }
            // Before the survey, the cause may yet prove to be the focus.
            if !self.can_survey() || self.dialogs.survey(self.now).is_some() {
                self.tell_waiting(Some(notice.clone()));
            }
        }
        let is_settling = matches!(notice, Notice::Blind(_))
            && (reading.view())
                .is_some_and(|view| view.overlay.is_none() && BoardView::is_clear(view));
        self.has_waited(BLIND_LIMIT, is_settling)
    }

    fn is_wait_for_first_board_over(&mut self, reading: &Reading) -> bool {
        if let (Reading::NoBoard(reason), true) = (reading, self.options.wait_for_board) {
            self.waiting.sure_at = self.now;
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
            sure_at,
            readable_at,
            ..
        } = self.waiting;
        let end = (sure_at.max(readable_at) + limit).min(sure_at + limit.max(RESTLESS_LIMIT));
        self.now >= end && self.source != crate::SourceKind::Stills
    }

    pub(super) fn bear_blindness(&mut self, reading: &Reading) -> Result<Query, Halt> {
        if self.is_wait_over(reading, Notice::Blind(blindness(reading))) {
            return Err(Halt::gave_up(blindness(reading)));
        }
        Ok(self.survey_or_rest())
    }

    /// A watcher's turn, with the `board` that the picture shows. It waits for ever.
    pub(super) fn look_on(&mut self, board: Option<Board>, reading: &Reading) -> Query {
        if let Some(board) = board {
            self.waiting.sure_at = self.now;
            if self.waiting.take_told() {
                let (moves, early) = (Vec::new(), false);
                self.report(Report::Saw {
                    board,
                    moves,
                    early,
                });
            }
        } else if let Err(reason) = reading.whole_board()
            && !self.is_before(self.waiting.sure_at + BLIND_NOTICE)
        {
            self.tell_waiting(Some(Notice::Blind(reason.to_owned())));
        }
        self.rest()
    }
}
