//! One game. Every turn of the loop starts with a fresh picture, so nothing acts on an old one.

use std::time::Duration;

use super::Run;
use crate::{
    Action, Board, BoardView, Decision, Direction, Overlay, Pilot, Result, SourceKind,
    play::{
        Event, Halt, Move, Notice, Outcome, Sighting, Summary,
        explain::steps,
        eyes::Sight,
        hands::Sent,
        millis,
        tracker::{Change, Patience, Tracker, Verdict, WINNING_TILE},
    },
};

/// Keys are dead from the winning move on, and the overlay has faded in after 2.1 s.
pub(super) const OVERLAY_DELAY: Duration = millis(3_000);
/// After a longer search the board is read again before the key.
const STALE_PICTURE: Duration = millis(100);
/// Searching every board that may come costs ten searches, so it is done only where one would
/// delay the key. A careful move has this long between the first glimpse of its tile and the board.
const GROWING_TIME: Duration = millis(10);
const UNNOTICED_SEARCH: Duration = millis(1);
/// How long a key is given to show, on top of the delay that its twin has had.
const LATE_KEY_WAIT: Duration = millis(500);
/// A longer time between a key and its resend was a pause, and tells nothing of the delay.
const LONGEST_KEY_DELAY: Duration = millis(7_000);
/// More resyncs than this with no move between them mean that the keys do something else.
const MOST_RESYNCS_IN_A_ROW: u32 = 20;

struct GameRun<'r, 'a> {
    run: &'r mut Run<'a>,
    tracker: Tracker,
    summary: Summary,
    first_key: Option<Duration>,
    decision: Option<Decision>,
    /// The pace, or the wait for the win overlay.
    next_key_at: Duration,
    late_key_wait: Duration,
    late_keys_until: Duration,
    has_won: bool,
    /// A running mean of the time from a key to its board.
    usual_response: Duration,
    resyncs_in_a_row: u32,
    careful_until_move: u64,
    careful_spell: u64,
}

pub(super) fn play(run: &mut Run) -> Summary {
    let patience = match run.pilot.eyes.kind() {
        SourceKind::Screen => Patience::PLAYING,
        SourceKind::Simulation | SourceKind::Stills => Patience::NONE,
    };
    let mut game = GameRun {
        run,
        tracker: Tracker::new(patience),
        summary: Summary::empty(),
        first_key: None,
        decision: None,
        next_key_at: Duration::ZERO,
        late_key_wait: LATE_KEY_WAIT,
        late_keys_until: Duration::ZERO,
        has_won: false,
        usual_response: Duration::ZERO,
        resyncs_in_a_row: 0,
        careful_until_move: 0,
        careful_spell: 100,
    };
    let Halt { outcome, reason } = loop {
        if let Err(halt) = game.turn() {
            break halt;
        }
    };
    Summary {
        outcome,
        reason,
        ..game.summary
    }
}

impl GameRun<'_, '_> {
    fn turn(&mut self) -> Result<(), Halt> {
        let sight = self.run.look()?;
        let pressed = match sight.reading.view() {
            None => {
                self.tracker.lost_sight();
                self.run.bear_blindness(&sight)?;
                false
            }
            Some(view) if view.overlay.is_some() => {
                self.face_overlay(&sight, view)?;
                false
            }
            Some(view) => self.face_board(&sight, view)?,
        };
        if !pressed {
            self.run.rest(&sight);
        }
        Ok(())
    }

    fn face_overlay(&mut self, sight: &Sight, view: &BoardView) -> Result<(), Halt> {
        self.tracker.lost_sight();
        if let Verdict::Changed(change) = self.tracker.observe_overlay(view) {
            self.adopt(change, sight, view)?;
        }
        if view.overlay == Some(Overlay::Over) {
            return Err(Outcome::GameOver.into());
        }
        if self.run.options.stop_on_win {
            return Err(Outcome::Won.into());
        }
        let Some(button) = view.keep_going else {
            return self.run.bear_blindness(sight);
        };
        self.run.sure_at = sight.taken;
        self.has_won = true;
        self.next_key_at = Duration::ZERO;
        let click = Action::Click(sight.frame.point_to_screen(button));
        self.run.act(click, sight).map(drop)
    }

    /// Whether a new move's key was pressed.
    fn face_board(&mut self, sight: &Sight, view: &BoardView) -> Result<bool, Halt> {
        match self.tracker.observe(view, sight.taken) {
            Verdict::Unsettled => return self.run.bear_blindness(sight).map(|()| false),
            Verdict::Glimpsed(board) => {
                self.run
                    .pilot
                    .thinker
                    .ponder([board], None, &self.run.options.limits)?;
                return self.run.bear_blindness(sight).map(|()| false);
            }
            Verdict::Changed(change) => self.adopt(change, sight, view)?,
            Verdict::Unchanged => {}
        }
        self.run.sure_at = sight.taken;
        match self.run.pilot.hands.attempt().map(|attempt| attempt.action) {
            Some(key @ Action::Move(direction)) => {
                if self.run.act(key, sight)? == Sent::Again {
                    self.tracker.pressed_again();
                    self.run.notify(Notice::Resent(direction))?;
                }
                return Ok(false);
            }
            // The overlay is gone, so the click has done its work.
            Some(_) => drop(self.run.pilot.hands.finish()),
            None => {}
        }
        if self.tracker.has_keys_in_flight() && self.must_wait_until(self.late_keys_until) {
            return Ok(false);
        }
        self.tracker.forget_keys();
        self.make_move(self.tracker.board().unwrap_or_default(), sight)
    }

    /// A saved picture is gone once the next is taken, so with those nothing waits for another.
    fn must_wait_until(&self, time: Duration) -> bool {
        self.run.now() < time && !self.run.shows_stills()
    }

    fn is_first_win(&self, next: Board) -> bool {
        let is_below = |board: Board| board.max_tile() < WINNING_TILE;
        self.summary.board.is_some_and(is_below) && !is_below(next)
    }

    /// Why the game would end at `board`, if not for want of a move.
    fn ending(&self, board: Board, moves_ahead: u64) -> Option<Outcome> {
        let options = self.run.options;
        let tile = board.max_tile();
        if options.target.is_some_and(|target| tile >= target) {
            Some(Outcome::Target)
        } else if options.stop_on_win && (self.has_won || self.is_first_win(board)) {
            Some(Outcome::Won)
        } else {
            self.run
                .is_out_of_moves(moves_ahead)
                .then_some(Outcome::MaxMoves)
        }
    }

    fn make_move(&mut self, board: Board, sight: &Sight) -> Result<bool, Halt> {
        match self.ending(board, 0) {
            Some(Outcome::MaxMoves) if board.is_lost() => {}
            Some(outcome) => return Err(outcome.into()),
            None => {}
        }
        let options = self.run.options;
        let search_began = self.run.now();
        let decision = self.run.pilot.thinker.decide(board, &options.limits)?;
        let decision = decision.ok_or(Outcome::GameOver)?;
        // However long the search took, that was no time without a board.
        self.run.sure_at = self.run.now();
        let direction = decision.best;
        let slide = board.slide(direction).ok_or_else(|| {
            crate::Error::failed(format!(
                "the searcher chose {direction}, illegal on {board}"
            ))
        })?;

        let is_stale = self.run.now() > search_began + STALE_PICTURE;
        if self.must_wait_until(self.next_key_at) || (is_stale && !self.run.shows_stills()) {
            return Ok(false);
        }
        if self.run.act(Action::Move(direction), sight)? != Sent::First {
            return Ok(false);
        }
        let sent = self.run.now();
        self.first_key.get_or_insert(sent);
        self.run.first_key.get_or_insert(sent);
        self.next_key_at = sent + options.pace;
        self.decision = Some(decision);
        // Only a later move checks a board that was accepted early.
        let has_later_move = self.ending(slide.board, 1).is_none();
        let early =
            options.early && has_later_move && self.summary.moves >= self.careful_until_move;
        self.tracker.pressed(direction, early);
        self.run.tell(Event::Pressed(&board))?;

        self.think_ahead(board, direction, sent, early)?;
        Ok(true)
    }

    /// No board shows soon after a key, so that time goes to the search instead of to captures.
    fn think_ahead(
        &mut self,
        from: Board,
        direction: Direction,
        sent: Duration,
        early: bool,
    ) -> Result<()> {
        let Pilot {
            eyes,
            thinker,
            clock,
            ..
        } = &mut self.run.pilot;
        thinker.forget();
        let idle = self.usual_response.mul_f32(0.6);
        if eyes.kind() != SourceKind::Screen || idle < millis(10) {
            return Ok(());
        }
        if thinker.usual_time
            > if early {
                UNNOTICED_SEARCH
            } else {
                GROWING_TIME
            }
        {
            // The rare 4s would double the work, and mostly in vain.
            let likely = |board: &Board| board.tile_sum() == from.tile_sum() + 2;
            let boards = steps(from, direction).map(|step| step.board).filter(likely);
            thinker.ponder(boards, Some(idle), &self.run.options.limits)?;
        }
        clock.sleep((sent + idle).saturating_sub(clock.now()));
        Ok(())
    }

    /// Takes a new board: counts it, tells of it, and works out what must be waited for.
    fn adopt(&mut self, change: Change, sight: &Sight, view: &BoardView) -> Result<(), Halt> {
        let now = sight.taken;
        let mut response = Duration::ZERO;
        if let Some(attempt) = self.run.pilot.hands.finish() {
            response = now.saturating_sub(attempt.first_sent);
            let between_keys = attempt.last_sent - attempt.first_sent;
            self.late_key_wait = LATE_KEY_WAIT + between_keys.min(LONGEST_KEY_DELAY);
            // The cap keeps one stall from delaying the moves after it.
            self.usual_response = (3 * self.usual_response + response.min(millis(400))) / 4;
        }
        self.late_keys_until = now + self.late_key_wait;
        if !self.has_won && self.is_first_win(change.board) {
            self.has_won = true;
            self.next_key_at = now + OVERLAY_DELAY;
        }

        let moves = self.count(&change, now, response);
        if let Some(cause) = change.surprise {
            self.run.notify(Notice::Resynced(cause))?;
            self.turn_careful()?;
        }
        self.run.tell(Event::Saw(Sighting {
            board: change.board,
            frame: &sight.frame,
            rect: view.rect,
            moves: &moves,
            early: change.early,
        }))?;

        self.resyncs_in_a_row = match moves.is_empty() && response > Duration::ZERO {
            true => self.resyncs_in_a_row + 1,
            false => 0,
        };
        if self.resyncs_in_a_row > MOST_RESYNCS_IN_A_ROW && !self.run.shows_stills() {
            let reason = "the board keeps changing, but never as the keys ask: check the `input` \
                in the config, or the game has other rules";
            return Err(self.run.give_up(Halt::gave_up(reason), &sight.frame));
        }
        Ok(())
    }

    /// Adds `change` to this game's summary and to the run's.
    fn count(&mut self, change: &Change, now: Duration, response: Duration) -> Vec<Move> {
        let since = |start: Option<Duration>| now.saturating_sub(start.unwrap_or(now));
        let (mut number, mut score) = (self.run.total.moves, self.summary.score);
        let moves = change.steps.iter().map(|step| {
            number += 1;
            score += u64::from(step.score);
            Move {
                number,
                from: step.from,
                direction: step.direction,
                board: step.board,
                decision: self.decision.take(),
                score,
                elapsed: since(self.run.first_key),
                response,
            }
        });
        let moves: Vec<Move> = moves.collect();
        for (summary, first_key) in [
            (&mut self.summary, self.first_key),
            (&mut self.run.total, self.run.first_key),
        ] {
            summary.moves += moves.len() as u64;
            summary.score = summary.score.saturating_add_signed(change.score);
            summary.max_tile = summary.max_tile.max(change.board.max_tile());
            summary.board = Some(change.board);
            summary.resyncs += u64::from(change.surprise.is_some());
            summary.seconds = since(first_key).as_secs_f64();
        }
        moves
    }

    /// After a mismatch, early moves rest: longer each time, in case they caused it.
    fn turn_careful(&mut self) -> Result<(), Halt> {
        if self.run.options.early && self.summary.moves >= self.careful_until_move {
            self.careful_until_move = self.summary.moves + self.careful_spell;
            self.run.notify(Notice::Careful(self.careful_spell))?;
            self.careful_spell = self.careful_spell.saturating_mul(2);
        }
        Ok(())
    }
}
