use std::{
    num::NonZeroUsize,
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use super::{Report, require, run};
use crate::{Decision, Direction, ErrorKind, Game, Limits, Position, Result, Searcher, Size};

const MOVES: usize = 30;
/// A search should stop within milliseconds. This leaves room for a busy machine.
const STOPPING_TIME: Duration = Duration::from_secs(2);
const OPEN_BOARD: &str = "2 0 0 0/0 8 0 0/0 0 32 0/4 0 0 2";
const EXTREME_BOARDS: [&str; 8] = [
    "0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0",
    "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0",
    "2 2 2 2/2 2 2 2/2 2 2 2/2 2 2 2",
    "2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2",
    "65536 65536 0 0/32768 32768 0 0/0 0 0 0/0 0 0 2",
    "65536 65536 65536 32768/2048 4096 8192 16384/1024 512 256 128/8 16 32 0",
    "131072 65536 32768 16384/1024 2048 4096 8192/512 256 128 64/0 8 16 32",
    "131072 65536 32768 16384/1024 2048 4096 8192/512 256 128 64/4 8 16 32",
];

/// Too large to be solved, which would take long and leave a file.
const OTHER_SIZES: [&str; 4] = ["5x2", "3x4", "5x5", "8x8"];
const MOVES_ON_OTHER_SIZES: usize = 3;

/// Checks that a searcher gives legal moves, repeats itself after `start_game`, and heeds its
/// [`Limits`]. It searches about 150 boards. A search that ends by the clock is not repeatable.
pub fn check_searcher(searcher: &mut dyn Searcher) -> Report {
    run(
        searcher,
        &[
            ("gives legal moves", |it| gives_legal_moves(*it)),
            ("plays or refuses other sizes", |it| plays_other_sizes(*it)),
            ("repeatable", |it| is_repeatable(*it)),
            ("stops when told to", |it| stops(*it)),
        ],
    )
}

fn decide(
    searcher: &mut dyn Searcher,
    board: &Position,
    limits: &Limits,
) -> Result<Option<Decision>> {
    checked(board, searcher.search(board, limits)?)
}

fn checked(board: &Position, decision: Option<Decision>) -> Result<Option<Decision>> {
    let Some(decision) = decision else {
        require!(board.is_lost(), "it gave no move for the board {board}");
        return Ok(None);
    };
    let best = decision.best;
    require!(
        board.slide(best).is_some(),
        "it chose {best}, which is illegal on the board {board}"
    );
    for (direction, value) in Direction::ALL.into_iter().zip(decision.values) {
        require!(
            value.map(f32::is_finite) == board.slide(direction).map(|_| true),
            "it gave {value:?} for {direction} on the board {board}; a legal move needs a finite \
             value, and an illegal one `None`"
        );
    }
    Ok(Some(decision))
}

/// The boards and decisions at the start of one seeded game.
fn play(searcher: &mut dyn Searcher) -> Result<Vec<(Position, Decision)>> {
    searcher.start_game(1);
    let (mut game, mut moves) = (
        Game::new(Size::STANDARD, 1, 0, Game::FOUR_CHANCE),
        Vec::new(),
    );
    while moves.len() < MOVES
        && let Some(decision) = decide(searcher, game.board(), &Limits::default())?
    {
        moves.push((*game.board(), decision));
        game.play(decision.best);
    }
    Ok(moves)
}

fn gives_legal_moves(searcher: &mut dyn Searcher) -> Result<()> {
    let for_advice = Limits {
        threads: NonZeroUsize::new(2),
        in_full: true,
        ..Limits::default()
    };
    for limits in [Limits::default(), for_advice] {
        for board in EXTREME_BOARDS {
            decide(searcher, &board.parse()?, &limits)?;
        }
    }
    play(searcher).map(drop)
}

fn plays_other_sizes(searcher: &mut dyn Searcher) -> Result<()> {
    for size in OTHER_SIZES {
        let mut game = Game::new(size.parse()?, 1, 0, Game::FOUR_CHANCE);
        for _ in 0..MOVES_ON_OTHER_SIZES {
            let Ok(decision) = searcher.search(game.board(), &Limits::default()) else {
                break;
            };
            if let Some(decision) = checked(game.board(), decision)? {
                game.play(decision.best);
            }
        }
    }
    Ok(())
}

fn is_repeatable(searcher: &mut dyn Searcher) -> Result<()> {
    let first = play(searcher)?;
    plays_as_before(searcher, &first)
}

fn plays_as_before(searcher: &mut dyn Searcher, before: &[(Position, Decision)]) -> Result<()> {
    for ((board, first), (_, second)) in before.iter().zip(play(searcher)?) {
        let [first, second] = [first, &second].map(|it| (it.best, it.values));
        require!(
            first == second,
            "with one seed it gave {first:?}, and then {second:?}, for the board {board}"
        );
    }
    Ok(())
}

fn stops(searcher: &mut dyn Searcher) -> Result<()> {
    let before = play(searcher)?;
    let (mut stopped, mut late) = (Limits::default(), Limits::default());
    stopped.stop = Some(Arc::new(AtomicBool::new(true)));
    late.give_up_at = Some(Instant::now());
    for limits in [stopped, late] {
        let start = Instant::now();
        // A quick search may as well finish.
        match decide(searcher, &OPEN_BOARD.parse()?, &limits) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        let time = start.elapsed();
        require!(
            time < STOPPING_TIME,
            "it went on for {time:.1?}; call `Limits::check` about once a millisecond"
        );
    }
    plays_as_before(searcher, &before)
}
