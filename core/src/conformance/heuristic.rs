use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use super::{Check, Report, require, run};
use crate::{
    Board, Direction, Error, Game, Heuristic, Position, PositionHeuristic, Result, Semantics, Size,
    Stage,
};

const GAMES: u64 = 24;
const THREADS: usize = 4;
/// Long enough for threads to overlap even on one core, and for a steady measure of speed.
const TIMING: Duration = Duration::from_millis(200);
/// About the size that searchers use.
const BATCH: usize = 256;

/// Checks, on some thousand boards, that a heuristic's values are in range and depend on nothing
/// but the board.
pub fn check_heuristic(heuristic: &dyn Heuristic) -> Report {
    let mut checks: Vec<Check<Subject>> = vec![
        ("finite and not below lost", |it| it.is_in_range()),
        ("repeatable", |it| it.is_repeatable()),
        ("the same for any batch size", |it| it.ignores_batch_size()),
        ("the same on several threads", |it| it.ignores_threads()),
        ("valid up to 131072", |it| {
            it.boards = late_boards(it.heuristic.semantics().stage);
            it.is_in_range().and_then(|()| it.is_repeatable())
        }),
    ];
    if other_sizes(heuristic).next().is_some() {
        checks.push(("valid on its other sizes", |it| {
            other_sizes(it.heuristic).try_for_each(|(size, its)| is_valid_on(size, &*its))
        }));
    }
    run(Subject::new(heuristic), &checks)
}

fn other_sizes(
    heuristic: &dyn Heuristic,
) -> impl Iterator<Item = (Size, Arc<dyn PositionHeuristic>)> {
    let sizes = Size::all().filter(|&size| size != Size::STANDARD);
    sizes.filter_map(|size| Some((size, heuristic.for_size(size)?)))
}

/// Whether the values of one game's boards are in range, and the same alone as in a batch.
fn is_valid_on(size: Size, heuristic: &dyn PositionHeuristic) -> Result<()> {
    let Semantics { stage, lost, .. } = heuristic.semantics();
    let boards = boards_of_game(Game::new(size, 0, 1, Game::FOUR_CHANCE), 1, stage);
    let boards = Vec::from_iter(boards.take(BATCH));
    let mut values = vec![f32::NAN; boards.len()];
    heuristic.evaluate_batch(&boards, &mut values)?;
    for (board, value) in boards.iter().zip(values) {
        require!(
            lost.is_finite() && value.is_finite() && value >= lost,
            "it gave {value}, with a `lost` value of {lost}, for the board {board}; both must be \
             finite, and `lost` not the higher"
        );
        let alone = heuristic.evaluate(board);
        require!(
            alone == value,
            "it gave {value}, but {alone} from `evaluate`, for the board {board}"
        );
    }
    Ok(())
}

/// How many boards a heuristic values in a second, on one thread.
pub fn evaluations_per_second(heuristic: &dyn Heuristic) -> Result<f64> {
    let subject = Subject::new(heuristic);
    let (start, mut evaluated) = (Instant::now(), 0);
    while start.elapsed() < TIMING {
        evaluated += subject.in_batches_of(BATCH)?.len();
    }
    Ok(evaluated as f64 / start.elapsed().as_secs_f64())
}

/// Checks that the `values` which `heuristic` gave for `boards` are finite and not below its
/// `lost` value. It is quick enough to guard every call into foreign code.
///
/// # Errors
/// With the board. If `lost` is too high, it values more boards, to suggest one that would do.
pub fn check_values(heuristic: &dyn Heuristic, boards: &[Board], values: &[f32]) -> Result<()> {
    let lost = heuristic.semantics().lost;
    // Without an early exit this runs on vectors.
    let is_sound = |value: &f32| (lost <= *value) & (*value <= f32::MAX);
    if values.iter().fold(true, |all, value| all & is_sound(value)) {
        return Ok(());
    }
    for (board, &value) in boards.iter().zip(values) {
        require!(
            value.is_finite(),
            "it gave {value}, which is not finite, for the board {board}"
        );
        // The search does not use the value of a board that is lost.
        require!(
            value >= lost || board.is_lost(),
            "it gave {value}, below its `lost` value of {lost} (a `lost` of {} would do), for the \
             board {board}",
            low_enough(heuristic, value)
        );
    }
    Ok(())
}

/// A round number below `seen` and below the values of late games, with room for worse boards.
fn low_enough(heuristic: &dyn Heuristic, seen: f32) -> f32 {
    let boards = late_boards(heuristic.semantics().stage);
    let mut values = vec![seen; boards.len()];
    // A failure only leaves fewer values to go by.
    fill(heuristic, &boards, BATCH, &mut values).ok();
    let finite = values.into_iter().filter(|value| value.is_finite());
    let lowest = finite.fold(seen, f32::min);
    // It starts at -10, since a plugin that gives -1 declares its values to be risks.
    let mut powers_of_ten = (1..=f32::MAX_10_EXP).map(|power| -10f64.powi(power) as f32);
    (powers_of_ten.find(|&round| round <= 2.0 * lowest)).unwrap_or(f32::MIN)
}

fn fill(heuristic: &dyn Heuristic, boards: &[Board], batch: usize, into: &mut [f32]) -> Result<()> {
    let mut batches = boards.chunks(batch).zip(into.chunks_mut(batch));
    batches.try_for_each(|(boards, values)| heuristic.evaluate_batch(boards, values))
}

struct Subject<'a> {
    heuristic: &'a dyn Heuristic,
    boards: Vec<Board>,
}

impl<'a> Subject<'a> {
    fn new(heuristic: &'a dyn Heuristic) -> Self {
        let boards = played_boards(heuristic.semantics().stage, 0);
        Self { heuristic, boards }
    }

    fn in_batches_of(&self, batch: usize) -> Result<Vec<f32>> {
        let mut values = vec![f32::NAN; self.boards.len()];
        fill(self.heuristic, &self.boards, batch, &mut values)?;
        Ok(values)
    }

    fn compare(&self, first: &[f32], second: &[f32], when: &str) -> Result<()> {
        for ((board, a), b) in self.boards.iter().zip(first).zip(second) {
            require!(a == b, "it gave {a}, but {b} {when}, for the board {board}");
        }
        Ok(())
    }

    fn is_in_range(&self) -> Result<()> {
        let semantics = self.heuristic.semantics();
        let lost = semantics.lost;
        require!(
            lost.is_finite(),
            "its `lost` value is {lost}, which is not finite"
        );
        require!(
            !semantics.values_are_risks || (lost == -1.0 && !semantics.adds_rewards),
            "its values are risks, so `lost` must be -1, and it must add no rewards"
        );
        check_values(self.heuristic, &self.boards, &self.in_batches_of(1)?)
    }

    fn is_repeatable(&self) -> Result<()> {
        let first = self.in_batches_of(1)?;
        let backwards: Vec<Board> = self.boards.iter().rev().copied().collect();
        let mut second = vec![f32::NAN; first.len()];
        fill(self.heuristic, &backwards, 1, &mut second)?;
        second.reverse();
        self.compare(&first, &second, "the second time")
    }

    fn ignores_batch_size(&self) -> Result<()> {
        let alone = self.in_batches_of(1)?;
        for batch in [2, 3, 7, 16, 31, 64, 257, self.boards.len()] {
            let when = format!("in a batch of {batch}");
            self.compare(&alone, &self.in_batches_of(batch)?, &when)?;
        }
        let evaluate = |board| self.heuristic.evaluate(board);
        let single: Vec<f32> = self.boards.iter().map(evaluate).collect();
        self.compare(&alone, &single, "from `evaluate`")
    }

    fn ignores_threads(&self) -> Result<()> {
        let alone = self.in_batches_of(1)?;
        let end = Instant::now() + TIMING;
        let repeat = |batch: usize| loop {
            self.compare(&alone, &self.in_batches_of(batch)?, "on another thread")?;
            if Instant::now() > end {
                return Ok(());
            }
        };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..THREADS)
                .map(|n| scope.spawn(move || repeat(1 + 21 * n)))
                .collect();
            let results: Vec<_> = threads.into_iter().map(|thread| thread.join()).collect();
            let panicked = |_| Err(Error::failed("it panicked on another thread"));
            (results.into_iter()).try_for_each(|result| result.unwrap_or_else(panicked))
        })
    }
}

/// Live boards with every tile up to the largest.
fn late_boards(stage: Stage) -> Vec<Board> {
    (0..=12)
        .flat_map(|lift| played_boards(stage, lift))
        .collect()
}

/// Live boards of seeded games at `stage`, with every tile above 8 doubled `lift` times. Those
/// that the lift takes beyond any game are left out.
fn played_boards(stage: Stage, lift: u8) -> Vec<Board> {
    let of_game = |number| {
        let game = Game::new(Size::STANDARD, lift.into(), number, Game::FOUR_CHANCE);
        boards_of_game(game, number, stage)
    };
    let lifted = |board: Position| {
        let cells = *board.board()?.exponents();
        Board::from_exponents(cells.map(|cell| if cell > 3 { cell + lift } else { cell })).ok()
    };
    (0..GAMES).flat_map(of_game).filter_map(lifted).collect()
}

/// The live boards at `stage`. A game with an even `number` keeps to one corner, and one with an odd
/// number goes round.
fn boards_of_game(mut game: Game, number: u64, stage: Stage) -> impl Iterator<Item = Position> {
    std::iter::from_fn(move || {
        let before = *game.board();
        let mut order = Direction::ALL;
        order.rotate_left((number + game.moves() * (number % 2)) as usize % 4);
        let direction = order.into_iter().find(|&direction| game.play(direction))?;
        Some(match before.slide(direction) {
            Some(slide) if stage == Stage::AfterMove => slide.board,
            _ => before,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_late_boards_hold_every_tile() {
        for boards in [Stage::BeforeMove, Stage::AfterMove].map(late_boards) {
            let is_held = |tile| boards.iter().any(|it| it.exponents().contains(&tile));
            assert!((0..=Board::MAX_EXPONENT).all(is_held));
            assert!(!boards.iter().any(Board::is_lost));
        }
    }
}
