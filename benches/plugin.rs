//! The cost of the plugin boundary: one heuristic, built in and loaded, under `Expectimax(depth: 4)`.

#[path = "../plugins/examples/snake.rs"]
mod snake;

use std::{path::Path, process::Command, sync::Arc};

use cpu_time::ThreadTime;
use pilot2048_core::{Config, Error, Game, Limits, NoOptions, Pipeline, Result, Size, Slot};

const MOVES: u64 = 4000;

fn main() -> Result<()> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("snake");
    let mut build = Command::new(env!("CARGO"));
    build.args("build --release -p pilot2048-plugins --example snake".split(' '));
    let status = build.arg("--target-dir").arg(&target).status();
    assert!(status.is_ok_and(|status| status.success()));

    let mut registry = pilot2048::registry();
    registry.heuristics.add("Snake", "", |_: NoOptions, _| {
        Ok(Arc::new(
            snake::Snake::from_options("").map_err(Error::config)?,
        ))
    });
    let plugin = format!("Plugin(path: {:?})", target.join("release/examples/snake"));
    let mut searchers = Vec::new();
    for heuristic in ["Snake", &plugin] {
        let mut config = Config::default();
        config.set(&registry, Slot::Searcher, "Expectimax(depth: 4)")?;
        config.set(&registry, Slot::Heuristic, heuristic)?;
        searchers.push(Pipeline::new(&registry, config).searcher()?);
    }

    let mut seconds = [0.0; 2];
    let mut game = Game::new(Size::STANDARD, 1, 0, Game::FOUR_CHANCE);
    for number in 1..=MOVES {
        let mut decisions = [None; 2];
        // Taking turns to go first evens out the caches.
        for side in [number as usize % 2, 1 - number as usize % 2] {
            let start = ThreadTime::now();
            decisions[side] = searchers[side].search(game.board(), &Limits::default())?;
            seconds[side] += start.elapsed().as_secs_f64();
        }
        assert_eq!(decisions[0], decisions[1]);
        if !decisions[0].is_some_and(|decision| game.play(decision.best)) {
            game = Game::new(Size::STANDARD, 1, number, Game::FOUR_CHANCE);
        }
    }
    let [built_in, loaded] = seconds.map(|total| 1000.0 * total / MOVES as f64);
    println!(
        "built in {built_in:.3} ms a move, plugin {loaded:.3} ms: {:.3} times",
        loaded / built_in
    );
    Ok(())
}
