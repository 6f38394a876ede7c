//! The default pipeline, through xcap and enigo, on a real X server.

use pilot2048_core::Position;

use crate::support::{
    desktop::Desktop,
    eventually,
    original::{Original, Setup},
};

/// Any move but left or right would lose, so the first one wins.
pub const ABOUT_TO_WIN: &str = "1024 1024 4 2/8 16 2 4/2 4 8 2/4 2 4 8";

#[test]
fn plays_the_original_through_the_win_overlay() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::on(ABOUT_TO_WIN));
    let run = desktop.play(&["--max-moves", "110"]).finish().exits(0);

    let summary = page.assert_in_step(&run);
    assert_eq!(summary["outcome"], "max_moves");
    assert_eq!(summary["moves"], 110);
    assert_eq!(summary["score"], page.states().last().unwrap()["score"]);
    assert_eq!(summary["max_tile"], 2048);
    assert_eq!(summary["resyncs"], 0);
}

#[test]
fn keeps_track_of_tiles_above_2048_until_the_game_is_over() {
    let desktop = Desktop::start();
    let page = Original::open(
        &desktop,
        &Setup::on("2048 2048 512 256/32 64 128 1024/256 512 16 64/128 1024 256 8"),
    );
    let summary = page.assert_in_step(&desktop.play(&[]).finish().exits(0));

    assert_eq!(summary["outcome"], "game_over");
    assert_eq!(summary["max_tile"], 4096);
    assert_eq!(page.states().last().unwrap()["over"], true);
}

#[test]
fn sends_no_key_to_a_board_that_colour_cannot_tell() {
    let desktop = Desktop::start();
    let page = Original::open(
        &desktop,
        &Setup::on("8192 4096 4 2/0 0 0 0/0 0 0 0/0 0 0 2"),
    );
    let run = desktop.play(&["--fallback-estimator", "None"]).finish();
    let run = run.exits(1).says(&["above 2048"]);
    assert_eq!((run.stderr.lines().count(), page.states().len()), (1, 1));
    let saved = run.stderr.rsplit(" is in ").next().unwrap();
    let (width, height) = image::image_dimensions(saved.trim_end_matches([')', '\n'])).unwrap();
    assert!(width.max(height) <= 510, "more than the board is saved");
}

#[test]
fn a_black_or_boardless_screen_gets_one_message() {
    let desktop = Desktop::start();
    let run = desktop.play(&[]).finish().exits(1).says(&["all black"]);
    assert_eq!(run.stderr.lines().count(), 1);

    desktop
        .program("xsetroot")
        .args(["-solid", "#bbada0"])
        .status()
        .unwrap();
    let run = desktop.play(&[]).finish().exits(1).says(&["board"]);
    assert_eq!(run.stderr.lines().count(), 1);
    let mut files = std::fs::read_dir(desktop.sandbox.path()).unwrap().flatten();
    assert!(!files.any(|file| file.path().extension() == Some("png".as_ref())));
}

#[test]
fn the_demo_plays_its_own_page_in_a_browser() {
    let desktop = Desktop::start();
    let run = desktop
        .pilot(&["demo", "--json", "--max-moves", "25"])
        .finish()
        .exits(0);
    assert!(!run.stderr.contains("simulated"), "{}", run.stderr);
    assert_eq!(run.last()["moves"], 25);
    assert_eq!(run.last()["resyncs"], 0);
    eventually("the browser closes", || {
        desktop
            .xdotool(&["search", "--name", "pilot2048 demo"])
            .is_empty()
    });
}

#[test]
fn the_demo_page_has_any_size() {
    let args = [
        "demo",
        "--headless",
        "--json",
        "--size",
        "3x5",
        "--max-moves",
        "25",
    ];
    let desktop = Desktop::start();
    let summary = desktop.pilot(&args).finish().exits(0).last();
    let board: Position = serde_json::from_value(summary["board"].clone()).unwrap();
    assert_eq!(board.size().to_string(), "3x5");
    assert_eq!(
        (&summary["moves"], &summary["resyncs"]),
        (&25.into(), &0.into())
    );
}

#[test]
fn plays_a_second_game_after_try_again_and_a_third_after_its_target() {
    let desktop = Desktop::start();
    let page = Original::open(
        &desktop,
        &Setup::on("2 2 512 256/32 64 128 1024/256 512 16 64/128 1024 256 8"),
    );
    let run = desktop
        .play(&["--games", "2", "--max-moves", "15"])
        .finish()
        .exits(0);
    assert_eq!(page.assert_in_step(&run)["moves"], 15);
    assert_eq!(page.games_started(), 2);

    let run = desktop
        .play(&["--games", "2", "--target", "32"])
        .finish()
        .exits(0);
    assert!(run.last()["outcome"] == "target" && page.games_started() == 3);
}
