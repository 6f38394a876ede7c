//! What every heuristic must do, built in or loaded.

use std::{
    thread,
    time::{Duration, Instant},
};

use pilot2048_core::{Board, Direction, Game, Heuristic, Stage};

const GAMES: u64 = 24;
const THREADS: usize = 4;
const TIMING: Duration = Duration::from_millis(200);

/// The result of one conformance check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// What was checked.
    pub name: &'static str,
    /// What went wrong, with the board.
    pub failure: Option<String>,
}

/// Runs the conformance checks up to the first that fails. If all pass, also gives the
/// evaluations a second on one thread.
pub fn check(heuristic: &dyn Heuristic) -> (Vec<Check>, Option<f64>) {
    let stage = heuristic.semantics().stage;
    let suite = Suite {
        heuristic,
        boards: played_boards(stage, 0),
    };
    let late = Suite {
        heuristic,
        boards: (0..=12)
            .flat_map(|lift| played_boards(stage, lift))
            .collect(),
    };
    let checks: [(_, &dyn Fn() -> Result<(), String>); 5] = [
        ("finite and not below lost", &|| suite.is_in_range()),
        ("repeatable", &|| suite.is_repeatable()),
        ("the same for any batch size", &|| {
            suite.ignores_batch_size()
        }),
        ("the same on several threads", &|| suite.ignores_threads()),
        ("valid up to 131072", &|| {
            late.is_in_range().and_then(|()| late.is_repeatable())
        }),
    ];
    let mut results = Vec::new();
    for (name, run) in checks {
        let failure = run().err();
        let has_failed = failure.is_some();
        results.push(Check { name, failure });
        if has_failed {
            return (results, None);
        }
    }
    (results, suite.speed())
}

struct Suite<'a> {
    heuristic: &'a dyn Heuristic,
    boards: Vec<Board>,
}

impl Suite<'_> {
    fn values(&self, boards: &[Board], batch: usize) -> Result<Vec<f32>, String> {
        let mut values = vec![f32::NAN; boards.len()];
        for (boards, values) in boards.chunks(batch).zip(values.chunks_mut(batch)) {
            (self.heuristic.evaluate_batch(boards, values)).map_err(|error| error.to_string())?;
        }
        Ok(values)
    }

    fn in_batches_of(&self, batch: usize) -> Result<Vec<f32>, String> {
        self.values(&self.boards, batch)
    }

    fn compare(&self, first: &[f32], second: &[f32], when: &str) -> Result<(), String> {
        match (self.boards.iter().zip(first).zip(second)).find(|((_, a), b)| a != b) {
            Some(((board, a), b)) => Err(format!(
                "it gave {a}, but {b} {when}, for the board {board}"
            )),
            None => Ok(()),
        }
    }

    fn is_in_range(&self) -> Result<(), String> {
        let lost = self.heuristic.semantics().lost;
        if !lost.is_finite() {
            return Err(format!("its `lost` value is {lost}, which is not finite"));
        }
        let mut pairs = self.boards.iter().zip(self.in_batches_of(1)?);
        match pairs.find(|(_, value)| !(lost..=f32::MAX).contains(value)) {
            Some((board, value)) => Err(format!(
                "it gave {value}, with a `lost` value of {lost}, for the board {board}"
            )),
            None => Ok(()),
        }
    }

    fn is_repeatable(&self) -> Result<(), String> {
        let first = self.in_batches_of(1)?;
        let backwards: Vec<Board> = self.boards.iter().rev().copied().collect();
        let mut second = self.values(&backwards, 1)?;
        second.reverse();
        self.compare(&first, &second, "the second time")
    }

    fn ignores_batch_size(&self) -> Result<(), String> {
        let alone = self.in_batches_of(1)?;
        for batch in [2, 3, 7, 16, 31, 64, 257, self.boards.len()] {
            self.compare(
                &alone,
                &self.in_batches_of(batch)?,
                &format!("in a batch of {batch}"),
            )?;
        }
        Ok(())
    }

    fn ignores_threads(&self) -> Result<(), String> {
        let alone = self.in_batches_of(1)?;
        // Long enough for the threads to overlap, even on one core.
        let end = Instant::now() + TIMING;
        let run = |batch: usize| loop {
            self.compare(&alone, &self.in_batches_of(batch)?, "on another thread")?;
            if Instant::now() > end {
                return Ok(());
            }
        };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..THREADS)
                .map(|n| scope.spawn(move || run(1 + 21 * n)))
                .collect();
            let mut results = threads.into_iter().map(|thread| thread.join());
            results.try_for_each(|result| result.unwrap_or(Err("it panicked".to_owned())))
        })
    }

    fn speed(&self) -> Option<f64> {
        let (start, mut evaluated) = (Instant::now(), 0);
        while start.elapsed() < TIMING {
            evaluated += self.in_batches_of(256).ok()?.len();
        }
        Some(evaluated as f64 / start.elapsed().as_secs_f64())
    }
}

/// Live boards of seeded games at `stage`, with every tile above 8 doubled `lift` times. Those
/// that the lift takes beyond any game are left out.
fn played_boards(stage: Stage, lift: u8) -> Vec<Board> {
    let mut boards = Vec::new();
    for number in 0..GAMES {
        let mut game = Game::new(lift.into(), number, Game::FOUR_CHANCE);
        loop {
            let before = *game.board();
            // Half the games keep to one corner, and half go round.
            let mut order = Direction::ALL;
            order.rotate_left((number + game.moves() * (number % 2)) as usize % 4);
            let Some(direction) = order.into_iter().find(|&direction| game.play(direction)) else {
                break;
            };
            let board = match before.slide(direction) {
                Some(slide) if stage == Stage::AfterMove => slide.board,
                _ => before,
            };
            let lifted = board
                .exponents()
                .map(|cell| if cell > 3 { cell + lift } else { cell });
            boards.extend(Board::from_exponents(lifted));
        }
    }
    boards
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_late_boards_hold_every_tile() {
        for stage in [Stage::BeforeMove, Stage::AfterMove] {
            let boards: Vec<Board> = (0..=12)
                .flat_map(|lift| played_boards(stage, lift))
                .collect();
            for exponent in 0..=Board::MAX_EXPONENT {
                assert!(
                    boards
                        .iter()
                        .any(|board| board.exponents().contains(&exponent))
                );
            }
            assert!(!boards.iter().any(Board::is_lost));
        }
    }
}
