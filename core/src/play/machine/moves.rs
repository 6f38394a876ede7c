//! The phases `Ready` and `MoveInFlight`: the screen shows a board that is understood.

use std::time::Duration;

use super::{
    MESSAGE_DELAY, Machine, Phase,
    presses::{Press, Presses},
    sending::Sending,
};
use crate::{
    Action, Decision, Direction, Error, Hosting, Position, SourceKind,
    play::{
        Halt, Notice, Outcome,
        attempt::Attempt,
        change::BoardChange,
        explain::{is_first_win, steps},
        millis,
        protocol::{Command, Query, Report},
    },
};

/// After a longer search the board is read again before the key.
const STALE_PICTURE: Duration = millis(100);
/// Searching every board that may come costs ten searches, so it is done only where one would
/// delay the key. A careful move has this long between the first glimpse of its tile and the board.
const GROWING_TIME: Duration = millis(10);
const UNNOTICED_SEARCH: Duration = millis(1);
/// No board shows in this share of an animation, so it goes to the search instead of to captures.
const IDLE_SHARE: f32 = 0.6;
const SHORTEST_IDLE: Duration = millis(10);
/// More resyncs than this with no move between them mean that the keys do something else.
const MOST_RESYNCS_IN_A_ROW: u32 = 20;
/// The first rest of early moves after a mismatch. It doubles each time, in case they caused it.
const FIRST_CAREFUL_MOVES: u64 = 100;
/// With their pauses, these let the person work in another window for about nine minutes.
const UNANSWERED_SENDINGS: usize = 5;
/// In a window of our own no key is late or goes astray, so resends can come sooner and more often.
const OWN_WINDOW_WAIT: Duration = millis(2_000);
const OWN_WINDOW_SENDINGS: usize = 12;
/// Every so many keys for one board, another move is tried.
const OTHER_MOVE_EVERY: usize = 4;
/// The person is asked after this many, once nothing is left to try.
const SENDINGS_BEFORE_HELP: usize = 4;
/// While they answer a page's question, arrow keys are a nuisance.
const QUESTION_WAIT: Duration = millis(15_000);

/// When the next key of one game may go, and how its effect is awaited.
#[derive(Default)]
pub(super) struct Pacing {
    /// The pace, or the wait for the win's message.
    next_key_at: Duration,
    search_began: Duration,
    /// The search behind the key in flight.
    decision: Option<Decision>,
    resyncs_in_a_row: u32,
    careful_until_move: u64,
    last_careful_moves: u64,
}

impl Machine {
    pub(super) fn on_board(&mut self, board: Position) -> Result<Query, Halt> {
        self.waiting.understood_at = self.now;
        if matches!(self.phase, Phase::Covered) && self.presses.last().is_some() {
            // Our press has uncovered the board, so the game had the focus.
            self.unanswered_key = None;
        }
        if let Some((direction, attempt)) = self.tracker.awaited_key() {
            self.phase = Phase::MoveInFlight;
            return self.await_move(direction, attempt);
        }
        self.phase = Phase::Ready;
        if self.tracker.awaits_late_key(self.now) && self.source != SourceKind::Stills {
            return Ok(self.rest());
        }
        self.tracker.forget_keys();
        match self.ending(board, self.is_win_open, 0) {
            Some(Outcome::MaxMoves) if board.is_lost() => {}
            Some(outcome) => return Err(outcome.into()),
            None => {}
        }
        self.pacing.search_began = self.now;
        Ok(Query::Search(board))
    }

    /// Why the game would end at `board`, if not for want of a move.
    fn ending(&self, board: Position, has_won: bool, moves_ahead: u64) -> Option<Outcome> {
        let tile = board.max_tile();
        if self.options.target.is_some_and(|target| tile >= target) {
            Some(Outcome::Target)
        } else if self.options.stop_on_win && has_won {
            Some(Outcome::Won)
        } else {
            (self.is_out_of_moves(moves_ahead)).then_some(Outcome::MaxMoves)
        }
    }

    pub(super) fn on_decision(&mut self, decision: Option<Decision>) -> Result<Query, Halt> {
        let decision = decision.ok_or(Outcome::GameOver)?;
        let (board, direction) = (self.tracker.board().unwrap_or_default(), decision.best);
        if board.slide(direction).is_none() {
            let fault = format!("the searcher chose {direction}, illegal on {board}");
            return Err(Error::failed(fault).into());
        }
        // However long the search took, that was no time without a board.
        self.waiting.understood_at = self.now;
        let is_counted_down = self.is_counted_down();
        if self.must_scan_before(board, direction) {
            return Ok(Query::Scan);
        }
        if self.is_win_open && self.presses.last().is_none() {
            if self.is_before(self.pacing.next_key_at) {
                return Ok(self.scan_or_rest());
            }
            if self.capabilities.has_keep_going_key {
                return self.press(Press::KEEP_GOING);
            }
        }
        let paced = if self.is_win_open {
            Duration::ZERO
        } else {
            self.pacing.next_key_at
        };
        let next_key_at = paced.max(self.profile.cooldown.ends());
        if !is_counted_down {
            return Ok(self.rest());
        }
        if self.is_before(next_key_at) {
            return Ok(self.rest_until(next_key_at));
        }
        let is_stale = self.now > self.pacing.search_began + STALE_PICTURE;
        if is_stale && self.source != SourceKind::Stills && self.pacing.decision != Some(decision) {
            self.pacing.decision = Some(decision);
            return Ok(self.picture());
        }
        Ok(self.send(Sending::Move(decision), Action::Move(direction)))
    }

    /// A message is told by what is new, so the window is scanned before a move that may bring one.
    fn must_scan_before(&self, board: Position, direction: Direction) -> bool {
        let may_end = || {
            steps(board, direction)
                .any(|step| step.board.is_lost() || is_first_win(board, step.board))
        };
        let is_unknown = match self.dialogs.knows_permanent_buttons(self.now) {
            None => true,
            Some(is_recent) => !is_recent && may_end(),
        };
        is_unknown
            && !self.is_win_open
            && self.source == SourceKind::Screen
            && self.dialogs.scan(self.now).is_none()
    }

    pub(super) fn on_move_sent(&mut self, decision: Decision, attempt: Attempt) -> Query {
        let (from, direction) = (self.tracker.board().unwrap_or_default(), decision.best);
        let slid = from.slide(direction).map_or(from, |slide| slide.board);
        self.phase = Phase::MoveInFlight;
        self.scorecard.pressed(self.now);
        self.pacing.next_key_at = self.now + self.options.pace;
        self.pacing.decision = Some(decision);
        // Only a later move checks a board that was accepted early.
        let early = self.options.early
            && self.ending(slid, is_first_win(from, slid), 1).is_none()
            && self.scorecard.game.summary.moves >= self.pacing.careful_until_move;
        self.tracker.pressed(direction, early, attempt);
        self.report(Report::Pressed(from));

        let idle = self.profile.animation.mul_f32(IDLE_SHARE);
        // Without an animation that time is a slow capture's, and each idle would lengthen the next.
        let is_worth_it = self.profile.was_last_move_animated() && idle >= SHORTEST_IDLE;
        if self.source == SourceKind::Screen && is_worth_it {
            self.commands.push(Command::PauseSource);
            // The rare 4s would double the work, and mostly in vain.
            let likely = |board: &Position| board.tile_sum() == from.tile_sum() + 2;
            let boards = steps(from, direction).map(|step| step.board).filter(likely);
            self.commands.push(Command::Ponder {
                boards: boards.collect(),
                time: Some(idle),
                unnoticed: if early {
                    UNNOTICED_SEARCH
                } else {
                    GROWING_TIME
                },
            });
            self.commands.push(Command::WaitUntil(self.now + idle));
        }
        self.picture()
    }

    /// The board still shows as it was before the key.
    fn await_move(&mut self, direction: Direction, attempt: Attempt) -> Result<Query, Halt> {
        let longest_wait = if self.owns_window() {
            OWN_WINDOW_WAIT
        } else {
            attempt.wait()
        };
        if self.now < attempt.last_sent + attempt.wait().min(longest_wait) {
            return Ok(self.rest());
        }
        if let Some(query) = self.hold_keys() {
            return Ok(query);
        }
        // One key may be lost by chance. After two, something is in the way.
        let is_blocked =
            self.source == SourceKind::Screen && (!self.profile.takes_keys || attempt.sendings > 1);
        // A message may have stopped the page before it drew the move.
        let may_end = self.possible_outcome().may_end() && self.dialogs.scan(self.now).is_none();
        if self.can_scan() && (may_end || (is_blocked && !self.dialogs.has_looked(self.now))) {
            return Ok(self.scan_or_rest());
        }
        // Until a win's message is answered, it may have a button there that was not read.
        let may_click_board = attempt.had_focus
            && (!self.is_win_open || self.is_win_answered)
            && !self.dialogs.message(self.place, self.now).shows();
        let press = self
            .unblocking_press(may_click_board)
            .filter(|_| is_blocked);
        if let Some(other) = self.other_move(attempt) {
            return Ok(self.send(Sending::Retry(other), Action::Move(other)));
        }
        // A key follows each press, to tell whether it has helped.
        if let Some(press) = press.filter(|_| self.presses.last_sent() <= attempt.last_sent) {
            return self.press(press);
        }
        let direction = self
            .pacing
            .decision
            .map_or(direction, |decision| decision.best);
        let action = Action::Move(direction);
        let is_spent = match self.owns_window() {
            true => attempt.sendings >= OWN_WINDOW_SENDINGS,
            false if self.unanswered_key.is_some() && !self.is_win_open => {
                attempt.sendings >= UNANSWERED_SENDINGS
            }
            false => attempt.is_spent(),
        };
        let needs_help = press.is_none() && attempt.sendings >= SENDINGS_BEFORE_HELP;
        if is_spent && self.is_win_open {
            return Err(Outcome::Won.into());
        } else if self.capabilities.hosting != Hosting::OwnWindow {
            if is_spent || (needs_help && self.asks_for_consent()) {
                return Err(Halt::gave_up(self.no_effect(action, attempt)));
            }
        } else if needs_help && !self.is_win_open {
            self.tell_waiting(Some(Notice::NeedsHelp(self.no_effect(action, attempt))));
            if self.asks_for_consent() && self.now < attempt.last_sent + QUESTION_WAIT {
                return Ok(self.scan_or_rest());
            }
        }
        Ok(self.send(Sending::Retry(direction), action))
    }

    /// Some games refuse a legal move. So each of the others is tried once, the better first,
    /// while nothing else seems to be in the way.
    fn other_move(&self, attempt: Attempt) -> Option<Direction> {
        let (board, decision) = (self.tracker.board()?, self.pacing.decision?);
        let is_due = (attempt.sendings + 1).is_multiple_of(OTHER_MOVE_EVERY)
            && attempt.had_focus
            && self.presses.last_sent() <= attempt.last_sent
            && !self.possible_outcome().may_end()
            && !self.dialogs.message(self.place, self.now).shows()
            && !self.asks_for_consent();
        let mut others = Vec::from(Direction::ALL);
        others.retain(|&other| is_due && other != decision.best && board.slide(other).is_some());
        let value = |other: Direction| decision.values[other as usize].unwrap_or(f32::MIN);
        others.sort_by(|&one, &other| value(other).total_cmp(&value(one)));
        others.get(attempt.sendings / OTHER_MOVE_EVERY).copied()
    }

    /// Takes a new board: counts it, learns from it, and tells of it.
    pub(super) fn adopt(&mut self, change: &BoardChange) -> Result<(), Halt> {
        let from = self.scorecard.game.summary.board;
        let size = change.board.size();
        let largest = 1 << size.max_exponent();
        let last_size = self.scorecard.run.summary.board.map(|board| board.size());
        if last_size != Some(size) && self.options.target.is_some_and(|tile| tile > largest) {
            self.notify(Notice::TargetTooLarge(size));
        }
        if from.is_some_and(|from| is_first_win(from, change.board)) {
            self.is_win_open = true;
            self.pacing.next_key_at = self.now + MESSAGE_DELAY;
        } else if from.is_some() {
            (self.is_win_open, self.is_win_answered) = (false, false);
        }
        self.waiting.understood_at = self.now;
        if change.response.is_some_and(|r| r.attempt.sendings > 1) && !self.profile.takes_keys {
            self.dialogs.forget_permanent_buttons();
        }
        self.presses = Presses::default();
        self.unanswered_key = None;
        self.dialogs.forget(self.now);
        self.learn(change);

        let steps = if self.is_watching {
            &change.traced
        } else {
            &change.steps
        };
        let decision = self.pacing.decision.take();
        let moves = self.scorecard.count(change, steps, decision, self.now);
        if self.is_watching {
            self.waiting.take_told();
        } else if let Some(cause) = change.resync {
            self.notify(Notice::Resynced(cause));
            self.turn_careful();
        }
        self.report(Report::Saw {
            board: change.board,
            moves,
            early: change.early,
        });

        let is_mismatch = change.steps.is_empty() && change.response.is_some();
        self.pacing.resyncs_in_a_row = (self.pacing.resyncs_in_a_row + 1) * u32::from(is_mismatch);
        if self.pacing.resyncs_in_a_row > MOST_RESYNCS_IN_A_ROW && self.source != SourceKind::Stills
        {
            return Err(Halt::gave_up(
                "the board keeps changing, but never as the keys ask. Either the `input` in the \
                 config sends the wrong keys, or the game has other rules",
            ));
        }
        Ok(())
    }

    fn learn(&mut self, change: &BoardChange) {
        let response = change.response.filter(|_| !change.steps.is_empty());
        let mut notices = Vec::from_iter(response.and_then(|r| self.profile.learn_timing(r)));
        for step in change.steps.iter().chain(&change.traced) {
            notices.extend(self.profile.learn_spawn(step, self.options.four_chance));
        }
        notices.into_iter().for_each(|notice| self.notify(notice));
        self.profile.is_shared |= change.resync.is_some();
        self.tracker.debounce = self.debounce();
    }

    fn turn_careful(&mut self) {
        let moves = self.scorecard.game.summary.moves;
        let span = FIRST_CAREFUL_MOVES.max(self.pacing.last_careful_moves.saturating_mul(2));
        if self.options.early && moves >= self.pacing.careful_until_move {
            self.pacing.careful_until_move = moves + span;
            self.pacing.last_careful_moves = span;
            self.notify(Notice::Careful(span));
        }
    }
}
