//! The ways to act on a game on the desktop, other than plain keys under a window manager.

use std::fs;

use crate::support::{
    desktop::{Desktop, spawn},
    eventually,
    original::{Original, Setup},
};

pub const SWIPE_ONLY: &str = include_str!("fixtures/swipe-only.js");

#[test]
fn swipes_play_a_page_that_takes_no_keys() {
    let desktop = Desktop::start();
    let setup = Setup {
        script: SWIPE_ONLY,
        ..Setup::default()
    };
    let page = Original::open(&desktop, &setup);
    let run = desktop.play(&["--input", "Swipe", "--max-moves", "15"]);
    assert_eq!(page.assert_in_step(&run.finish().exits(0))["moves"], 15);
}

#[test]
fn a_shortcut_restarts_the_game() {
    let desktop = Desktop::start();
    let setup = Setup {
        script: "KeyboardInputManager.prototype.bindButtonPress = () => {};
            document.querySelector('.restart-button').remove();
            const { listen } = KeyboardInputManager.prototype;
            KeyboardInputManager.prototype.listen = function () {
              listen.call(this);
              document.onkeydown = (event) => {
                if (event.key === 'F2' && event.ctrlKey && event.shiftKey) this.restart(event);
              };
            };",
        ..Setup::default()
    };
    let page = Original::open(&desktop, &setup);
    let input = r#"Enigo(restart: "Shift+Ctrl+F2")"#;
    let run = desktop.play(&["--input", input, "--games", "2", "--target", "8"]);
    assert_eq!(run.finish().exits(0).last()["outcome"], "target");
    let states = page.states();
    let starts = states.iter().filter(|state| state["moved"] == false);
    assert_eq!(starts.count(), 2);
}

#[test]
fn with_no_window_manager_another_window_gets_no_key_and_its_title_is_not_kept() {
    let desktop = Desktop::without_window_manager();
    let (_terminal, typed) = desktop.bystander();
    let mut game = desktop.program("/usr/games/gnome-2048");
    game.env("GSETTINGS_BACKEND", "memory");
    let _game = spawn(game.env("NO_AT_BRIDGE", "1"));
    let focus = |title| {
        let search = ["search", "--sync", "--onlyvisible", "--name", title];
        desktop.xdotool(&[&search[..], &["windowfocus", "--sync"]].concat());
    };
    focus("2048");
    focus("bystander");

    let pilot = desktop.play(&[
        "--estimator",
        "Digits",
        "--countdown",
        "3",
        "--max-moves",
        "5",
        "--record",
        "game",
        "-vv",
    ]);
    eventually("the pause", || pilot.log().contains("Paused"));
    desktop.xdotool(&["type", "x"]);
    focus("2048");
    let run = pilot.finish().exits(0);
    assert_eq!(run.last()["moves"], 5);
    assert_eq!(fs::read_to_string(typed).unwrap(), "x");

    let recording = fs::read_to_string(desktop.sandbox.path().join("game/recording.jsonl"));
    let written = [recording.unwrap(), run.stdout, run.stderr].concat();
    assert!(written.contains("another window"), "{written}");
    assert!(!written.contains("bystander"), "{written}");
}
