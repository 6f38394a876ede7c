//! Searches ahead while the tiles slide, so that the answer is ready when the board is.

use std::time::{Duration, Instant};

use super::Clock;
use crate::{Decision, ErrorKind, Limits, Position, Result, Searcher};

pub(super) struct Planner {
    searcher: Box<dyn Searcher>,
    answers: Vec<(Position, Option<Decision>)>,
    /// A running mean of the time that a search takes.
    pub usual_time: Duration,
}

impl Planner {
    pub fn new(searcher: Box<dyn Searcher>) -> Self {
        Self {
            searcher,
            answers: Vec::new(),
            usual_time: Duration::ZERO,
        }
    }

    pub fn start_game(&mut self, number: u64) {
        self.searcher.start_game(number);
        self.forget();
    }

    pub fn forget(&mut self) {
        self.answers.clear();
    }

    pub fn decide(
        &mut self,
        board: Position,
        limits: &Limits,
        clock: &dyn Clock,
    ) -> Result<Option<Decision>> {
        if let Some(&(_, answer)) = self.answers.iter().find(|(known, _)| *known == board) {
            return Ok(answer);
        }
        let start = clock.now();
        let answer = self.searcher.search(&board, limits)?;
        self.usual_time = (3 * self.usual_time + clock.now().saturating_sub(start)) / 4;
        self.answers.push((board, answer));
        Ok(answer)
    }

    /// Answers boards that may come, in their order, until `time` is used up.
    pub fn ponder(
        &mut self,
        boards: Vec<Position>,
        time: Option<Duration>,
        limits: &Limits,
        clock: &dyn Clock,
    ) -> Result<()> {
        let mut limits = limits.clone();
        // A searcher knows only the wall clock.
        limits.give_up_at = time.map(|time| Instant::now() + time);
        for board in boards {
            match (limits.check()).and_then(|()| self.decide(board, &limits, clock)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                other => other?,
            };
        }
        Ok(())
    }
}
