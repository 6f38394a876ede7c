//! Every decision of the play loop, as a state machine without I/O.

mod cover;
mod dialog;
mod message;
mod moves;
mod presses;
mod profile;
mod restart;
mod scorecard;
mod sending;
mod unblock;
mod waiting;

use std::{borrow::Cow, mem, time::Duration};

use self::{
    cover::COVER_DELAY,
    dialog::Dialogs,
    moves::Pacing,
    presses::Presses,
    profile::GameProfile,
    restart::Restart,
    scorecard::Scorecard,
    sending::{Countdown, Sending},
    waiting::Waiting,
};
use super::{
    Halt, Notice, Outcome, PlayOptions,
    debounce::Debounce,
    millis,
    protocol::{Command, Observation, Orders, Query, Report},
    tracker::{Tracked, Tracker},
};
use crate::{BoardView, Hosting, Reading, Rect, SourceKind};

/// Keys are dead from a game's winning or last move on, and its message shows within this time.
const MESSAGE_DELAY: Duration = millis(3_000);
/// The rest between pictures while an effect is due, and at other times.
const EAGER_REST: Duration = millis(4);
const IDLE_REST: Duration = millis(40);
const EAGER_TIME: Duration = millis(600);

#[derive(Debug)]
enum Phase {
    /// No board of this game has been believed yet.
    Finding,
    /// The screen shows the believed board, and the next move is ours.
    Ready,
    /// A key is out; the tracker holds which, and since when.
    MoveInFlight,
    /// The board has not been understood for a while, or a message stands before it.
    Covered,
    /// A game has ended, and another is asked for.
    Restarting(Restart),
    Finished(Halt),
}

/// What the input can do besides moves, and where.
#[derive(Clone, Copy, Default)]
pub(super) struct Capabilities {
    pub has_keep_going_key: bool,
    pub has_restart_key: bool,
    pub can_dismiss: bool,
    pub can_click: bool,
    /// Whether its keys go to whichever window has the focus.
    pub types_into_windows: bool,
    pub hosting: Hosting,
    /// What to try when moves have no effect.
    pub remedy: Option<&'static str>,
}

pub(super) struct Machine {
    pub options: PlayOptions,
    source: SourceKind,
    capabilities: Capabilities,
    is_watching: bool,
    phase: Phase,
    tracker: Tracker,
    scorecard: Scorecard,
    profile: GameProfile,
    pacing: Pacing,
    waiting: Waiting,
    countdown: Countdown,
    dialogs: Dialogs,
    /// What was pressed since the last move.
    presses: Presses,
    /// What the open [`Query::Send`] is for.
    sending: Option<Sending>,
    /// When a key went out with the focus unknown, if nothing has come of it yet.
    unanswered_key: Option<Duration>,
    /// The first winning tile is made, and the game has not yet gone on past it.
    is_win_open: bool,
    /// Its "Keep going" has been clicked.
    is_win_answered: bool,
    /// Where the board was last seen.
    place: Rect,
    now: Duration,
    commands: Vec<Command>,
}

impl Machine {
    /// Without `capabilities` it watches a person play, and sends nothing.
    pub fn new(
        options: &PlayOptions,
        source: SourceKind,
        capabilities: Option<Capabilities>,
    ) -> Self {
        Self {
            options: options.clone(),
            source,
            capabilities: capabilities.unwrap_or_default(),
            is_watching: capabilities.is_none(),
            phase: Phase::Finding,
            tracker: Tracker::default(),
            scorecard: Scorecard::default(),
            profile: GameProfile::default(),
            pacing: Pacing::default(),
            waiting: Waiting::default(),
            countdown: Countdown::NotStarted,
            dialogs: Dialogs::default(),
            presses: Presses::default(),
            sending: None,
            unanswered_key: None,
            is_win_open: false,
            is_win_answered: false,
            place: Rect::default(),
            now: Duration::ZERO,
            commands: Vec::new(),
        }
    }

    /// The first observation is a picture.
    pub fn start(&mut self, now: Duration) {
        self.now = now;
        self.start_game();
    }

    /// `now` is the time of the observation: for a picture, when it was taken.
    pub fn step(&mut self, observation: Observation, now: Duration) -> Orders {
        self.now = now;
        let next = match observation {
            Observation::Picture(reading) => self.on_picture(&reading),
            Observation::Scan(scan) => Ok(self.on_scan(scan)),
            Observation::Decided(decision) => self.on_decision(decision),
            Observation::Sent { had_focus } => Ok(self.on_sent(had_focus)),
            Observation::Withheld(focus, obstacle) => self.on_withheld(focus, obstacle),
            Observation::Halted(halt) => Err(halt),
        };
        let query = next.unwrap_or_else(|halt| self.on_halt(halt));
        let commands = mem::take(&mut self.commands);
        Orders { commands, query }
    }

    /// The error that ended the run, if one did.
    pub fn take_error(&mut self) -> Option<crate::Error> {
        match &mut self.phase {
            Phase::Finished(halt) => halt.error.take(),
            _ => None,
        }
    }

    fn start_game(&mut self) {
        self.phase = Phase::Finding;
        self.tracker = Tracker::default();
        self.tracker.debounce = self.debounce();
        self.scorecard.start_game();
        self.pacing = Pacing::default();
        self.presses = Presses::default();
        (self.is_win_open, self.is_win_answered) = (false, false);
        self.unanswered_key = None;
        self.waiting.understood_at = self.now;
        if !self.is_watching {
            self.commands.push(Command::StartGame(self.scorecard.games));
        }
    }

    fn debounce(&self) -> Debounce {
        match self.source {
            SourceKind::Stills => Debounce::default(),
            _ if self.is_watching => Debounce::WATCHING,
            SourceKind::Simulation => Debounce::default(),
            SourceKind::Screen => self.profile.debounce(),
        }
    }

    fn on_picture(&mut self, reading: &Reading) -> Result<Query, Halt> {
        if let Phase::Restarting(restart) = &self.phase {
            let restart = restart.clone();
            let reading = self.take_place(reading, |view| restart.shows_in_part(view));
            return self.on_finished_game(&restart, &reading);
        }
        let possible = self.possible_outcome();
        let tracked = match reading.view() {
            Some(view) if view.overlay.is_none() => self.tracker.observe(view, self.now),
            view => {
                self.tracker.lost_sight(self.now);
                view.map_or(Tracked::Unsettled, |view| {
                    self.tracker.observe_overlay(view, self.now)
                })
            }
        };
        let has_overlay = reading.view().is_some_and(|view| view.overlay.is_some());
        let is_understood =
            !has_overlay && matches!(tracked, Tracked::Unchanged | Tracked::Changed(_));
        match tracked {
            Tracked::Changed(change) if change.is_new_game() && self.has_dismissed(&possible) => {
                return Err(self.end_unseen(&possible));
            }
            Tracked::Changed(change) => self.adopt(&change)?,
            Tracked::Predicted(board) => self.commands.push(Command::Ponder {
                boards: vec![board],
                time: None,
                unnoticed: Duration::ZERO,
            }),
            Tracked::Unchanged | Tracked::Unsettled => {}
        }
        let reading = &*self.take_place(reading, |_| true);
        match self.tracker.board().filter(|_| is_understood) {
            board if self.is_watching => Ok(self.watch(board, reading)),
            Some(board) if !self.is_obstructed() => self.on_board(board),
            _ => self.on_cover(reading),
        }
    }

    /// Notes where the board is. A view of another size than the game's counts as no board instead,
    /// if it `is_misread`.
    fn take_place<'a>(
        &mut self,
        reading: &'a Reading,
        is_misread: impl Fn(&BoardView) -> bool,
    ) -> Cow<'a, Reading> {
        match (
            reading.view(),
            self.tracker.board().map(|board| board.size()),
        ) {
            (Some(view), Some(size)) if view.size != size && is_misread(view) => {
                if self.source == SourceKind::Screen && self.hidden_for() >= COVER_DELAY {
                    self.commands.push(Command::SearchScreen);
                }
                if view.board().is_some() {
                    self.waiting.readable_at = self.now;
                }
                return Cow::Owned(Reading::NoBoard(format!(
                    "the game is {size}, but the board looks like {}, so part of it may be hidden",
                    view.size
                )));
            }
            (Some(view), _) => self.place = view.rect,
            (None, _) => {}
        }
        Cow::Borrowed(reading)
    }

    /// Ends the game under way, and the run too unless another game is asked for.
    fn on_halt(&mut self, halt: Halt) -> Query {
        if halt.outcome == Outcome::GaveUp {
            self.report(Report::GivingUp);
        }
        let halt = match mem::replace(&mut self.phase, Phase::Finding) {
            // The first failure matters more than a failure to report it.
            Phase::Finished(earlier) if earlier.reason.is_some() => earlier,
            Phase::Finished(_) | Phase::Restarting(_) => halt,
            _ => match self.end_game(halt) {
                Some(halt) => halt,
                None => return self.picture(),
            },
        };
        let summary = self.scorecard.run.ended(&halt);
        self.phase = Phase::Finished(halt);
        Query::End(summary)
    }

    /// What ends the run, or `None` if the next game is to be started.
    fn end_game(&mut self, halt: Halt) -> Option<Halt> {
        let summary = self.scorecard.game.ended(&halt);
        let has_ended = match halt.outcome {
            Outcome::GameOver | Outcome::Target => true,
            Outcome::Won => !self.options.stop_on_win,
            _ => false,
        };
        // A game that was over before its first key is not one of those asked for.
        if summary.moves > 0 || self.options.games == 1 || !has_ended {
            self.scorecard.games += 1;
            self.report(Report::GameEnded(summary));
        }
        if !has_ended || self.scorecard.games >= self.options.games {
            return Some(halt);
        }
        if self.is_out_of_moves(0) {
            return Some(Outcome::MaxMoves.into());
        }
        self.begin_restart(halt.outcome);
        None
    }

    fn is_out_of_moves(&self, after_more: u64) -> bool {
        let moves = self.scorecard.run.summary.moves;
        (self.options.max_moves).is_some_and(|most| moves + after_more >= most)
    }

    fn report(&mut self, report: Report) {
        self.commands.push(Command::Report(report));
    }

    fn notify(&mut self, notice: Notice) {
        self.report(Report::Notice(notice));
    }

    /// A saved picture is gone once the next is taken, so with those nothing waits for another.
    fn is_before(&self, time: Duration) -> bool {
        self.now < time && self.source != SourceKind::Stills
    }

    fn is_effect_due(&self) -> bool {
        let key = self.tracker.awaited_key().map(|(_, attempt)| attempt);
        let press = self.presses.last().map(|(_, attempt)| attempt);
        (key.into_iter().chain(press)).any(|sent| self.now < sent.last_sent + EAGER_TIME)
    }

    fn picture(&self) -> Query {
        let is_effect_due = self.is_effect_due();
        Query::Picture { is_effect_due }
    }

    /// The next picture, after a pause.
    fn rest(&mut self) -> Query {
        self.rest_until(Duration::MAX)
    }

    fn rest_until(&mut self, latest: Duration) -> Query {
        let rest = [IDLE_REST, EAGER_REST][usize::from(self.is_effect_due())];
        if self.source != SourceKind::Stills {
            (self.commands).push(Command::WaitUntil(latest.min(self.now + rest)));
        }
        self.picture()
    }

    fn can_scan(&self) -> bool {
        self.source != SourceKind::Stills
            && (self.countdown != Countdown::NotStarted || self.owns_window())
    }

    fn scan_or_rest(&mut self) -> Query {
        if self.can_scan() && self.dialogs.is_scan_due(self.now) {
            Query::Scan
        } else {
            self.rest()
        }
    }
}

#[cfg(test)]
mod tests;
