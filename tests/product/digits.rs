//! `--estimator Digits`, with no other setting, on real games.

use std::fs;

use crate::support::{
    Finished,
    desktop::{Desktop, spawn},
    eventually,
    original::{Original, Setup},
    rows,
};

const MID_GAME: &str = "16384 8192 64 32/0 2 8 16/0 0 0 4/0 0 0 2";

/// Plays so many moves without losing track, and returns the run.
fn plays(desktop: &Desktop, countdown: &str, moves: u32) -> Finished {
    let count = moves.to_string();
    let args = ["--countdown", countdown, "--max-moves", &count];
    let pilot = desktop.play(&[&args[..], &["--estimator", "Digits"]].concat());
    let run = pilot.finish().exits(0);
    let summary = run.last();
    println!("{summary}\n{}", run.stderr);
    assert_eq!([&summary["moves"], &summary["resyncs"]], [moves, 0]);
    run
}

fn joins_the_original(board: &str, moves: u32) {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::on(board));
    page.assert_in_step(&plays(&desktop, "0", moves));
}

fn plays_gnome_2048(moves: u32) {
    let desktop = Desktop::start();
    let mut game = desktop.program("/usr/games/gnome-2048");
    let mut game = spawn(
        game.env("GSETTINGS_BACKEND", "memory")
            .env("NO_AT_BRIDGE", "1"),
    );
    desktop.activate("2048");
    let summary = plays(&desktop, "3", moves).last();

    // On quitting it saves its size, a row of tiles a line, and its score.
    desktop.xdotool(&["key", "ctrl+q"]);
    eventually("the game quits", || game.0.try_wait().unwrap().is_some());
    let saved = desktop.sandbox.path().join(".local/share/gnome-2048/saved");
    let saved = fs::read_to_string(saved).unwrap();
    let lines: Vec<&str> = saved.lines().collect();
    assert_eq!(summary["board"], rows(&lines[1..5].join("/")));
    assert_eq!(summary["score"].to_string(), lines[5]);
}

/// From its first move, in a terminal that runs `program`.
fn plays_a_text_game(program: &[&str], moves: u32) {
    let desktop = Desktop::start();
    let mut terminal = desktop.program("xterm");
    terminal.args(["-T", "text game", "-fa", "DejaVuSansMono", "-fs", "14"]);
    let _game = spawn(
        terminal
            .args(["-bg", "black", "-fg", "white", "-e"])
            .args(program),
    );
    desktop.activate("text game");
    plays(&desktop, "3", moves);
}

#[test]
fn thirty_moves_on_2048_in_a_terminal() {
    plays_a_text_game(&["/usr/games/2048"], 30);
}

#[test]
#[ignore = "takes a minute"]
fn two_hundred_moves_on_2048_in_a_terminal() {
    plays_a_text_game(&["/usr/games/2048"], 200);
}

#[test]
#[ignore = "needs the Python package term2048"]
fn two_hundred_moves_on_term2048() {
    // Its flush of the terminal often drops the board that it has just printed.
    let start = "import termios; termios.TCIOFLUSH = termios.TCIFLUSH; \
                 from term2048.ui import start_game; start_game()";
    plays_a_text_game(&["python3", "-c", start], 200);
}

#[test]
#[ignore = "takes a minute"]
fn two_hundred_moves_from_one_tile() {
    joins_the_original("0 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0", 200);
}

#[test]
fn thirty_moves_on_the_original() {
    joins_the_original(MID_GAME, 30);
}

#[test]
fn thirty_moves_on_gnome_2048() {
    plays_gnome_2048(30);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_moves_on_each() {
    joins_the_original(MID_GAME, 200);
    plays_gnome_2048(200);
}
