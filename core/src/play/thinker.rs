//! Searches ahead while the tiles slide, so that the answer is ready when the board is.

use std::time::{Duration, Instant};

use crate::{Board, Decision, ErrorKind, Limits, Result, Searcher};

pub(super) struct Thinker {
    searcher: Box<dyn Searcher>,
    answers: Vec<(Board, Option<Decision>)>,
    /// A running mean of the time that a search takes.
    pub usual_time: Duration,
}

impl Thinker {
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

    pub fn decide(&mut self, board: Board, limits: &Limits) -> Result<Option<Decision>> {
        if let Some(&(_, answer)) = self.answers.iter().find(|(known, _)| *known == board) {
            return Ok(answer);
        }
        let start = Instant::now();
        let answer = self.searcher.search(&board, limits)?;
        self.usual_time = (3 * self.usual_time + start.elapsed()) / 4;
        self.answers.push((board, answer));
        Ok(answer)
    }

    /// Answers boards that may come, in their order, until `time` is used up.
    pub fn ponder(
        &mut self,
        boards: impl IntoIterator<Item = Board>,
        time: Option<Duration>,
        limits: &Limits,
    ) -> Result<()> {
        let mut limits = limits.clone();
        limits.give_up_at = time.map(|time| Instant::now() + time);
        for board in boards {
            match limits.check().and_then(|()| self.decide(board, &limits)) {
                Err(error) if error.kind() == ErrorKind::Interrupted => break,
                other => other?,
            };
        }
        Ok(())
    }
}
