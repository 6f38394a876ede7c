//! What happens to the original game's window while it is played.

use std::fs;

use crate::{
    browser::ABOUT_TO_WIN,
    support::{
        desktop::Desktop,
        eventually,
        original::{Original, Setup},
    },
};

#[test]
fn another_window_takes_the_focus_and_gets_no_key() {
    let desktop = Desktop::start();
    let (_terminal, typed) = desktop.bystander();
    desktop.activate("bystander");
    let page = Original::open(&desktop, &Setup::default());

    let mut pilot = desktop.play(&["--max-moves", "12", "--pace", "600"]);
    for round in 1..=2 {
        pilot.await_lines(4);
        let terminal = desktop.activate("bystander");
        if round == 2 {
            desktop.xdotool(&["windowmove", &terminal, "100", "300"]);
        }
        eventually("the pause", || {
            pilot.log().matches("Paused").count() == round
        });
        desktop.xdotool(&["type", "x"]);
        eventually("the key arrives", || {
            fs::read(&typed).unwrap().len() >= round
        });
        desktop.activate("^2048");
    }
    let summary = page.assert_in_step(&pilot.finish().exits(0).says(&["Going on"]));
    assert_eq!(summary["moves"], 12);
    // The test's own keys show that the window was listening.
    assert_eq!(fs::read_to_string(typed).unwrap(), "xx");
}

#[test]
fn no_key_is_sent_while_alt_is_held() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::default());
    desktop.xdotool(&["keydown", "alt"]);
    let pilot = desktop.play(&["--max-moves", "3"]);
    eventually("the pause", || pilot.log().contains("Paused"));
    desktop.xdotool(&["keyup", "alt"]);
    let run = pilot.finish().exits(0);
    assert_eq!(page.assert_in_step(&run)["moves"], 3);
    assert!(!run.stderr.contains("no effect"), "{}", run.stderr);
}

#[test]
fn every_seventh_key_is_lost() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::scripted(None, "settings.loseEvery = 7;"));
    let run = desktop
        .play(&["--max-moves", "25", "--input", "Enigo(keys: Wasd)"])
        .finish()
        .exits(0);
    let summary = page.assert_in_step(&run);
    assert_eq!(summary["moves"], 25);
    assert_eq!(summary["resyncs"], 0);
    assert!(
        run.stderr.matches("resending").count() >= 4,
        "{}",
        run.stderr
    );
}

#[test]
fn the_window_moves_zooms_and_reloads() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::default());
    let mut pilot = desktop.play(&["--max-moves", "30", "--early"]);
    for change in [
        &["windowmove", &page.window, "500", "60"][..],
        &["windowmove", &page.window, "487", "51"],
        &["key", "--delay", "0", "ctrl+minus", "ctrl+minus"],
        &["key", "F5"],
    ] {
        pilot.await_lines(5);
        desktop.xdotool(change);
    }
    assert_eq!(page.assert_in_step(&pilot.finish().exits(0))["moves"], 30);
    assert_eq!(page.states().len(), 1 + 30 + 1, "the page was loaded twice");
}

/// Wins, clicks "Keep going" and not the button beside it, and plays on.
fn passes_the_win(desktop: &Desktop, browser_flags: &[&str], least_width: u32) {
    let mut setup = Setup::on(ABOUT_TO_WIN);
    setup.browser_flags = browser_flags;
    let page = Original::open(desktop, &setup);
    let geometry = desktop.xdotool(&["getwindowgeometry", "--shell", &page.window]);
    let width = geometry
        .lines()
        .find_map(|line| line.strip_prefix("WIDTH="));
    assert!(
        width.unwrap().parse::<u32>().unwrap() >= least_width,
        "{geometry}"
    );
    let summary = page.assert_in_step(&desktop.play(&["--max-moves", "8"]).finish().exits(0));
    assert_eq!(summary["moves"], 8);
    assert_eq!(summary["max_tile"], 2048);
}

#[test]
fn plays_at_150_percent() {
    passes_the_win(
        &Desktop::with_size("1400x1400"),
        &["--force-device-scale-factor=1.5"],
        950,
    );
}

#[test]
fn plays_with_xft_dpi_192() {
    let desktop = Desktop::with_size("1600x1800");
    desktop.sandbox.write("resources", "Xft.dpi: 192\n");
    let mut xrdb = desktop.program("xrdb");
    xrdb.args(["-nocpp", "-merge"])
        .arg(desktop.sandbox.path().join("resources"));
    assert!(xrdb.status().unwrap().success());
    passes_the_win(&desktop, &[], 1270);
}

#[test]
fn a_dead_display_gives_an_error_and_the_summary() {
    let mut desktop = Desktop::start();
    let _page = Original::open(&desktop, &Setup::default());
    let mut pilot = desktop.play(&[]);
    pilot.await_lines(3);
    desktop.server.end();
    let summary = pilot.finish().exits(1).says(&["the display"]).last();
    assert_eq!(summary["outcome"], "failed");
    assert!(summary["moves"].as_u64().unwrap() >= 3);
}
