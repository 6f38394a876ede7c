//! Counts the moves, score and time of the game under way, and of the whole run.

use std::time::Duration;

use crate::{
    Decision,
    play::{Halt, Move, Summary, change::BoardChange, explain::Step},
};

#[derive(Default)]
pub(super) struct Scorecard {
    pub game: Tally,
    pub run: Tally,
    /// The largest tile of the games that have ended.
    best_tile: u32,
    /// How many of the games asked for have ended.
    pub games: u32,
}

#[derive(Default)]
pub(super) struct Tally {
    pub summary: Summary,
    has_unknown_points: bool,
    first_key: Option<Duration>,
}

impl Tally {
    fn elapsed(&self, now: Duration) -> Duration {
        now.saturating_sub(self.first_key.unwrap_or(now))
    }

    pub fn ended(&self, halt: &Halt) -> Summary {
        Summary {
            outcome: halt.outcome,
            complete: !self.has_unknown_points,
            reason: halt.reason.clone(),
            ..self.summary.clone()
        }
    }
}

impl Scorecard {
    pub fn start_game(&mut self) {
        self.best_tile = self.run.summary.max_tile;
        self.game = Tally::default();
    }

    pub fn pressed(&mut self, now: Duration) {
        self.game.first_key.get_or_insert(now);
        self.run.first_key.get_or_insert(now);
    }

    /// Adds `change`, which `steps` made, and gives those as moves. `decision` led to the first.
    pub fn count(
        &mut self,
        change: &BoardChange,
        steps: &[Step],
        mut decision: Option<Decision>,
        now: Duration,
    ) -> Vec<Move> {
        let sent = change.response.map(|response| response.attempt.first_sent);
        let (mut number, mut score) = (self.run.summary.moves, self.game.summary.score);
        let moves = steps.iter().map(|step| {
            number += 1;
            score += u64::from(step.score);
            Move {
                number,
                from: step.from,
                direction: step.direction,
                board: step.board,
                decision: decision.take(),
                score,
                elapsed: self.run.elapsed(now),
                response: now.saturating_sub(sent.unwrap_or(now)),
            }
        });
        let moves: Vec<Move> = moves.collect();
        for (tally, best_tile) in [(&mut self.game, 0), (&mut self.run, self.best_tile)] {
            tally.summary.seconds = tally.elapsed(now).as_secs_f64();
            let summary = &mut tally.summary;
            summary.moves += moves.len() as u64;
            summary.score = summary.score.saturating_add_signed(change.score);
            // A game's tiles only grow, so a smaller one means that the person replaced the game.
            summary.max_tile = best_tile.max(change.board.max_tile());
            tally.has_unknown_points |= !change.is_score_known;
            summary.before_new_tile = false;
            summary.board = Some(change.board);
            summary.resyncs += u64::from(change.resync.is_some());
        }
        moves
    }
}
