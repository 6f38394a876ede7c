//! Times the default searcher over whole games: `cargo bench --bench minimax -- [GAMES]`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Duration;

use cpu_time::ThreadTime;
use pilot2048_core::{Game, Size};

fn main() {
    let games = std::env::args().find_map(|word| word.parse().ok());
    let games: u64 = games.unwrap_or(5);
    let mut searcher = common::searcher("Minimax(depth: 6)", "Entropy");
    let (mut total, mut longest) = (Duration::ZERO, Duration::ZERO);
    let (mut moves, mut wins) = (0, 0);
    for number in 0..games {
        let mut game = Game::new(Size::STANDARD, 1, number, Game::FOUR_CHANCE);
        loop {
            let start = ThreadTime::now();
            let Some(decision) = common::decide(&mut *searcher, game.board()) else {
                break;
            };
            let time = start.elapsed();
            (total, longest) = (total + time, longest.max(time));
            game.play(decision.best);
        }
        let largest = game.board().max_tile();
        moves += game.moves() as u32;
        wins += u64::from(largest >= 2048);
        println!(
            "game {number}: score {}, largest tile {largest}",
            game.score()
        );
    }
    let mean = total / moves.max(1);
    println!("{wins} of {games} games reach 2048; {mean:.2?} a move, {longest:.2?} at most");
    assert!(mean <= Duration::from_millis(12) && longest <= Duration::from_millis(250));
}
