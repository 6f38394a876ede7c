//! Counts the moves that expectimax tries a second, four to a node, on the boards of one game.

#[path = "../tests/common/mod.rs"]
mod common;

use cpu_time::ThreadTime;
use pilot2048_core::{Game, Position, Size};

fn main() {
    let mut player = common::searcher("Expectimax(nodes: 2000)", "Block");
    let mut game = Game::new(Size::STANDARD, 1, 0, Game::FOUR_CHANCE);
    let mut boards: Vec<Position> = Vec::new();
    while let Some(decision) = common::decide(&mut *player, game.board()) {
        boards.push(*game.board());
        game.play(decision.best);
    }
    for ron in [
        "Expectimax(depth: 5)",
        "Expectimax(nodes: 60000, margin: 0.1)",
    ] {
        let mut searcher = common::searcher(ron, "Block");
        let start = ThreadTime::now();
        let sample = boards.iter().step_by(boards.len().div_ceil(1500));
        let decisions = sample.filter_map(|board| common::decide(&mut *searcher, board));
        let nodes: u64 = decisions.map(|decision| decision.nodes).sum();
        let millions = 4.0 * nodes as f64 / start.elapsed().as_secs_f64() / 1e6;
        println!("{ron}: {millions:.0} million moves a second");
    }
}
