//! Whole games on other people's programs, with no setting made for them.

use std::fs;

use pilot2048_core::Position;
use serde_json::from_value;

use crate::support::{
    Finished, Owned, Running,
    desktop::{Desktop, spawn},
    eventually, fetched,
};

const NEAR_WIN: &str = "1024 512 256 256\n2 4 8 16\n0 0 0 0\n0 0 0 0";
/// No new tile can merge, so every player loses it.
const NEAR_END: &str = "128 256 512 64\n32 64 16 256\n128 16 512 32\n8 32 8 0";

const GNOME_SAVED: &str = ".local/share/gnome-2048/saved";

fn gnome(desktop: &Desktop, board: &str) -> Owned {
    let size = board.parse::<Position>().unwrap().size();
    let (rows, columns) = (size.rows(), size.columns());
    (desktop.sandbox).write(GNOME_SAVED, format!("{rows} {columns}\n{board}\n9000\n"));
    let mut game = desktop.program("/usr/games/gnome-2048");
    spawn(
        game.env("GSETTINGS_BACKEND", "memory")
            .env("NO_AT_BRIDGE", "1"),
    )
}

/// PyPI's `2048`. The system's Python has pygame.
fn pygame(desktop: &Desktop, board: &str) -> Owned {
    let install = "/usr/bin/python3 -m pip install --no-deps 2048==0.3.3 --target package";
    let folder = fetched("pygame-2048", install);
    (desktop.sandbox).write(
        ".local/share/2048/2048.0.state",
        format!("9000\n{board}\n0\n"),
    );
    let mut game = desktop.program("/usr/bin/python3");
    game.args(["-m", "_2048"]).env("PYTHONPATH", folder);
    spawn(game.env("SDL_AUDIODRIVER", "dummy"))
}

/// Starts once the game, which is the only window, has the focus.
fn play(desktop: &Desktop, args: &[&str]) -> Running {
    eventually("the game opens", || {
        !desktop.xdotool(&["getactivewindow"]).is_empty()
    });
    desktop.play(&[&["--countdown", "3"], args].concat())
}

fn plays_past_the_win(start: fn(&Desktop, &str) -> Owned) -> (Desktop, Finished) {
    let desktop = Desktop::start();
    let _game = start(&desktop, NEAR_WIN);
    let player = ["--preset", "fast", "--estimator", "ColourSample"];
    let args = [player, ["--max-moves", "25", "--record", "game"]].concat();
    let run = play(&desktop, &args)
        .finish()
        .exits(0)
        .says(&["Clicked \"Keep playing\""]);
    let summary = run.last();
    assert_eq!(summary["outcome"], "max_moves");
    assert_eq!(summary["max_tile"], 2048);
    (desktop, run)
}

fn plays_a_second_game(desktop: &Desktop, args: &[&str]) {
    let mut pilot = play(desktop, &[&["--games", "2"], args].concat());
    // A run that gives up ends its output, which fails this wait.
    while !pilot.output().contains("\"game\"") {
        pilot.await_lines(1);
    }
    pilot.await_lines(3);
    pilot.signal("INT");
    let run = pilot.finish().exits(0);
    let games: Vec<_> = run
        .lines()
        .into_iter()
        .filter(|line| line["game"].is_u64())
        .collect();
    assert_eq!(games[0]["outcome"], "game_over");
    assert!(games[1]["moves"].as_u64() >= Some(3) && games[1]["max_tile"].as_u64() <= Some(16));
}

#[test]
fn gnome_plays_past_its_win_and_the_recording_names_the_fallback() {
    let (desktop, run) = plays_past_the_win(gnome);
    assert_eq!(run.stderr.matches("Digits took over").count(), 1);
    let log = fs::read_to_string(desktop.sandbox.path().join("game/recording.jsonl")).unwrap();
    assert!(
        log.lines()
            .next()
            .unwrap()
            .contains(r#""estimator":"Digits""#)
    );
    let replayed = desktop.sandbox.run(&["replay", "game", "--json"]).exits(0);
    assert_eq!(replayed.last()["board"], run.last()["board"]);
}

#[test]
fn pygame_plays_past_its_win() {
    plays_past_the_win(pygame);
}

#[test]
fn gnome_gets_a_second_game() {
    let desktop = Desktop::start();
    let _game = gnome(&desktop, NEAR_END);
    plays_a_second_game(&desktop, &[]);
}

/// Plays `board`, which every move must lose, and the next game for a while. Then it asks the game for
/// its own last board.
fn gnome_plays_two_games_in_step(board: &str, moves: u32) {
    let desktop = Desktop::start();
    let mut game = gnome(&desktop, board);
    let args = ["--games", "2", "--max-moves", &moves.to_string()];
    let run = play(&desktop, &args).finish().exits(0);
    let games = run.lines().into_iter().filter(|line| line["game"].is_u64());
    let (games, summary) = (Vec::from_iter(games), run.last());
    assert_eq!(games[0]["outcome"], "game_over");
    assert!(games[1]["moves"].as_u64() >= Some(10) && summary["resyncs"] == 0);
    let last: Position = from_value(summary["board"].clone()).unwrap();
    assert_eq!(last.size(), board.parse::<Position>().unwrap().size());

    eventually("the game saves and quits", || {
        desktop.xdotool(&["key", "ctrl+q"]);
        game.0.try_wait().unwrap().is_some()
    });
    let saved = fs::read_to_string(desktop.sandbox.path().join(GNOME_SAVED)).unwrap();
    let rows = saved.lines().skip(1).take(last.size().rows());
    assert_eq!(last, Vec::from_iter(rows).join("/").parse().unwrap());
}

#[test]
fn gnome_keeps_a_size_that_its_menu_does_not_name() {
    // GNOME names the columns first, so this is its `--size 2x4`.
    gnome_plays_two_games_in_step("8 32\n16 64\n8 32\n0 128", 20);
}

#[test]
#[ignore = "takes a minute"]
fn gnome_keeps_3x3_and_5x5() {
    gnome_plays_two_games_in_step("8 32 8\n16 64 16\n0 128 32", 50);
    let rows = "128 256 512 64 32\n32 64 16 256 8\n128 16 512 32 64\n8 64 128 16 256\n32 8 32 8 0";
    gnome_plays_two_games_in_step(rows, 50);
}

#[test]
fn pygame_gets_a_second_game() {
    let desktop = Desktop::start();
    let _game = pygame(&desktop, NEAR_END);
    plays_a_second_game(&desktop, &[]);
}

#[test]
fn qt_gets_a_second_game() {
    let desktop = Desktop::start();
    let _game = spawn(&mut desktop.program("/usr/games/2048-qt"));
    // It has no saved game to set, and random moves lose soonest.
    plays_a_second_game(&desktop, &["--searcher", "Random"]);
}
