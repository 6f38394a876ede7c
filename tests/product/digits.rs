//! `--estimator Digits`, with no other setting, on real games.

use std::{fs, thread, time::Duration};

use crate::support::{
    desktop::{Desktop, spawn},
    eventually,
    original::{Original, Setup},
    rows,
};

fn joins_the_original_in_mid_game(moves: u32) {
    let desktop = Desktop::start();
    let page = Original::open(
        &desktop,
        &Setup::on("16384 8192 64 32/0 2 8 16/0 0 0 4/0 0 0 2"),
    );
    let pilot = desktop.play(&["--estimator", "Digits", "--max-moves", &moves.to_string()]);
    let summary = page.assert_in_step(&pilot.finish().exits(0));
    println!("{summary}");
    assert_eq!(
        (&summary["moves"], &summary["resyncs"]),
        (&moves.into(), &0.into())
    );
}

fn plays_gnome_2048(moves: u32) {
    let desktop = Desktop::start();
    let mut game = desktop.program("/usr/games/gnome-2048");
    let mut game = spawn(
        game.env("GSETTINGS_BACKEND", "memory")
            .env("NO_AT_BRIDGE", "1"),
    );
    desktop.activate("2048");
    let args = [
        "--estimator",
        "Digits",
        "--countdown",
        "3",
        "--max-moves",
        &moves.to_string(),
    ];
    let run = desktop.play(&args).finish().exits(0);
    let summary = run.last();
    println!("{summary}\n{}", run.stderr);
    assert_eq!(
        (&summary["moves"], &summary["resyncs"]),
        (&moves.into(), &0.into())
    );

    // On quitting it saves its size, a row of tiles a line, and its score.
    thread::sleep(Duration::from_secs(1));
    desktop.xdotool(&["key", "ctrl+q"]);
    eventually("the game quits", || game.0.try_wait().unwrap().is_some());
    let saved = desktop.sandbox.path().join(".local/share/gnome-2048/saved");
    let saved = fs::read_to_string(saved).unwrap();
    let lines: Vec<&str> = saved.lines().collect();
    assert_eq!(summary["board"], rows(&lines[1..5].join("/")));
    assert_eq!(summary["score"].to_string(), lines[5]);
}

#[test]
fn thirty_moves_on_the_original() {
    joins_the_original_in_mid_game(30);
}

#[test]
fn thirty_moves_on_gnome_2048() {
    plays_gnome_2048(30);
}

#[test]
#[ignore = "takes minutes"]
fn two_hundred_moves_on_each() {
    joins_the_original_in_mid_game(200);
    plays_gnome_2048(200);
}
