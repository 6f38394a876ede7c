//! `play` and `demo` on the simulator.

use pilot2048_core::{Direction, Game, Position, Size};
use serde_json::from_value;

use crate::{
    browser::ABOUT_TO_WIN,
    support::{Finished, Running, Sandbox},
};

pub const SIMULATED: [&str; 8] = [
    "play",
    "--json",
    "--source",
    "Simulator(seed: 7)",
    "--input",
    "Simulator",
    "--searcher",
    "Minimax(depth: 2)",
];

pub fn simulate(sandbox: &Sandbox, args: &[&str]) -> Finished {
    sandbox.run(&[&SIMULATED, args].concat())
}

#[test]
fn a_whole_game_read_from_pixels_is_the_seeded_game() {
    let run = simulate(&Sandbox::new(), &[]).exits(0);
    let mut lines = run.lines();
    let summary = lines.pop().unwrap();
    let mut game = Game::new(Size::STANDARD, 7, 0, Game::FOUR_CHANCE);
    for line in lines {
        assert!(game.play(from_value::<Direction>(line["direction"].clone()).unwrap()));
        assert_eq!(
            from_value::<Position>(line["board"].clone()).unwrap(),
            *game.board()
        );
    }
    assert!(game.board().is_lost());
    assert_eq!(summary["outcome"], "game_over");
    assert_eq!(summary["moves"], game.moves());
    assert_eq!(summary["score"], game.score());
    assert_eq!(summary["max_tile"], game.board().max_tile());
    assert_eq!(summary["resyncs"], 0);
}

#[test]
fn every_game_of_a_run_has_the_size_that_was_asked_for() {
    for (flags, size, games) in [
        (["--size", "2x2"], "2x2", 2),
        (["--size", "3x2"], "3x2", 2),
        (["--source", r#"Simulator(size: "2x4")"#], "2x4", 2),
        (
            ["--source", r#"Simulator(board: "256 256 8/2 4 2/4 2 4")"#],
            "3x3",
            2,
        ),
        (["--size", "8x8"], "8x8", 1),
    ] {
        let limits = ["--games", "2", "--max-moves", "300"];
        let run = simulate(&Sandbox::new(), &[&flags[..], &limits].concat()).exits(0);
        let lines = run.lines();
        for line in &lines {
            let board = from_value::<Position>(line["board"].clone()).unwrap();
            assert_eq!(board.size(), size.parse().unwrap());
        }
        let ended = lines.iter().filter(|line| line["game"].is_u64());
        assert_eq!((ended.count(), &run.last()["resyncs"]), (games, &0.into()));
    }
    let conflict = ["--source", r#"Simulator(board: "2 0/0 2", size: "3x3")"#];
    (simulate(&Sandbox::new(), &conflict).exits(2)).says(&["`board` is 2x2"]);
}

#[test]
fn tiles_are_followed_beyond_the_largest_that_can_be_read() {
    let board = "131072 131072 131072 131072 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 2";
    let source = format!("Simulator(board: {board:?})");
    let args = [
        "--source",
        &source,
        "--searcher",
        "Random",
        "--max-moves",
        "60",
    ];
    let summary = simulate(&Sandbox::new(), &args).exits(0).last();
    assert!(summary["max_tile"].as_u64() > Some(131_072));
    assert_eq!(
        (&summary["moves"], &summary["resyncs"]),
        (&60.into(), &0.into())
    );
}

#[test]
fn passes_the_win_overlay_or_stops_there() {
    let source = format!("Simulator(board: {ABOUT_TO_WIN:?})");
    for (on_win, outcome, moves) in [("continue", "max_moves", 5), ("stop", "won", 1)] {
        let args = ["--source", &source, "--max-moves", "5", "--on-win", on_win];
        let summary = simulate(&Sandbox::new(), &args).exits(0).last();
        assert_eq!(summary["outcome"], outcome);
        assert_eq!(summary["moves"], moves);
        assert_eq!(summary["max_tile"], 2048);
    }
}

#[test]
fn ctrl_c_ends_it_with_the_summary() {
    let sandbox = Sandbox::new();
    let mut pilot = Running::start(sandbox.command(&[&SIMULATED[..], &["--pace", "50"]].concat()));
    pilot.await_lines(3);
    pilot.signal("INT");
    let run = pilot.finish().exits(0);
    assert_eq!(run.last()["outcome"], "interrupted");
    assert_eq!(run.last()["moves"], run.lines().len() - 1);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let sandbox = Sandbox::new();
    let mut pilot = Running::start(sandbox.command(&[&SIMULATED[..], &["--pace", "50"]].concat()));
    pilot.await_lines(1);
    pilot.close_output();
    assert_eq!(pilot.finish().exits(0).stderr, "");
}

#[test]
fn no_display_gets_one_message() {
    let run = Sandbox::new()
        .run(&[])
        .exits(1)
        .says(&["no display", "demo"]);
    assert_eq!((run.stderr.lines().count(), run.stdout.as_str()), (1, ""));
}

#[test]
fn without_a_display_the_demo_is_simulated() {
    let run = Sandbox::new()
        .run(&["demo", "--max-moves", "20"])
        .exits(0)
        .says(&["simulated"]);
    let closing = run.stdout.split("Move limit reached").nth(1).unwrap();
    assert!(
        closing.contains("20 moves") && closing.contains("--preset strong"),
        "{closing}"
    );
}

#[test]
fn games_restart_only_when_over_or_at_their_target() {
    for (args, outcome) in [(&[][..], "game_over"), (&["--target", "64"], "target")] {
        let run = simulate(&Sandbox::new(), &[args, &["--games", "3"]].concat()).exits(0);
        let games: Vec<_> = run
            .lines()
            .into_iter()
            .filter(|line| line["game"].is_u64())
            .collect();
        assert_eq!(games.len(), 3);
        for game in &games {
            let board = from_value::<Position>(game["board"].clone()).unwrap();
            assert_eq!(game["outcome"], outcome);
            assert!(if args.is_empty() {
                board.is_lost()
            } else {
                board.max_tile() == 64
            });
        }
        let total: u64 = games
            .iter()
            .map(|game| game["score"].as_u64().unwrap())
            .sum();
        assert_eq!(run.last()["score"], total);
        assert_eq!(run.last()["resyncs"], 0);
    }
}

#[test]
fn the_strong_presets_read_and_play_through_65536_and_131072() {
    let source = r#"Simulator(board: "65536 32768 16384 16384/2 4 8 16/0 0 0 2/0 0 0 0")"#;
    for preset in ["fast", "strong"] {
        let args = [
            "--preset",
            preset,
            "--source",
            source,
            "--input",
            "Simulator",
        ];
        let run = Sandbox::new().run(&[&args[..], &["--json", "--max-moves", "60"]].concat());
        let summary = run.exits(0).last();
        assert_eq!(summary["max_tile"], 131_072);
        assert_eq!(summary["resyncs"], 0);
    }
}
