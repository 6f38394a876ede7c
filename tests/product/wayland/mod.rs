//! The default pipeline on GNOME's Wayland, through the real portals.

mod mock_portal;

use std::{thread, time::Duration};

use crate::{
    browser::ABOUT_TO_WIN,
    conformance,
    inputs::SWIPE_ONLY,
    support::{
        Finished, Owned, Running, eventually,
        gnome::{Gnome, Key, PrivateBus},
        original::{Original, Setup},
    },
};

const GAME: &str = "/usr/games/gnome-2048";
/// It opens a window, and is not on the accessibility bus.
const BYSTANDER: &str = "wev";
const KEEP_GOING_BUTTON: &str = "const takeDrags = KeyboardInputManager.prototype.listen;
    KeyboardInputManager.prototype.listen = function () {
      takeDrags.call(this);
      this.bindButtonPress('.keep-playing-button', this.keepPlaying);
    };";
const OPENING: &str = "2 0 0 0/0 4 0 0/0 0 0 0/0 0 0 2";

fn open_game(gnome: &Gnome, board: &str) -> Owned {
    let saved = format!("4 4\n{}\n9000\n", board.replace('/', "\n"));
    (gnome.bus.sandbox).write(".local/share/gnome-2048/saved", saved);
    gnome.open(&mut gnome.program(GAME))
}

/// With one message and the summary.
#[track_caller]
fn assert_ends_with(run: Finished, message: &str) {
    let run = run.exits(1).says(&[message]);
    assert_eq!(run.stderr.matches("error").count(), 1, "{}", run.stderr);
    let summary = run.last();
    assert!(summary["reason"].as_str().unwrap().contains(message));
}

/// Gives another window the focus until `meanwhile` returns. How many of `pilot`'s keys it got.
fn stray_keys(gnome: &Gnome, pilot: &Running, meanwhile: impl FnOnce()) -> usize {
    let told = pilot.log().len();
    let _bystander = gnome.open(&mut gnome.program(BYSTANDER));
    eventually("the pause", || {
        let news = &pilot.log()[told..];
        news.contains("Paused") || news.contains("Waiting")
    });
    meanwhile();
    // The test's own key shows that the window was listening.
    gnome.press(&[Key::X]);
    eventually("the key arrives", || {
        gnome.keys_in(BYSTANDER).contains(&(Key::X as u32))
    });
    gnome.keys_in(BYSTANDER).len() - 1
}

#[test]
fn with_no_flags_it_plays_gnome_2048_through_its_win_dialog() {
    let gnome = Gnome::start();
    let _game = open_game(&gnome, ABOUT_TO_WIN);
    let mut pilot = gnome.bus.pilot(&[]);
    gnome.consent();
    pilot.await_lines(2);
    pilot.signal("INT");
    let run = pilot.finish().exits(0).says(&["Clicked \"Keep playing\""]);
    assert!(run.stdout.contains("2048"), "{}", run.stdout);
    assert_eq!(run.stderr.matches("`Portal`").count(), 1, "{}", run.stderr);
}

#[test]
fn the_accessibility_bus_tells_the_win_dialog_and_a_switch_of_windows() {
    let mut gnome = Gnome::start();
    gnome.start_accessibility();
    let _game = open_game(&gnome, "1024 512 256 128/8 16 32 64/8 0 0 0/0 0 0 0");
    let mut pilot = gnome.play(&["--preset", "fast", "--countdown", "1"]);
    while !pilot.log().contains("Clicked \"Keep playing\"") {
        pilot.await_lines(1);
    }
    pilot.await_lines(2);
    assert!(stray_keys(&gnome, &pilot, || ()) <= 1);
    assert!(pilot.log().contains("another window has the focus"));
    pilot.await_lines(3);

    gnome.end_portal();
    assert_ends_with(pilot.finish(), "stopped sharing");
}

fn switch_windows_with_unknown_focus(meanwhile: impl FnOnce()) {
    let gnome = Gnome::start();
    let _game = open_game(&gnome, OPENING);
    let mut pilot = gnome.play(&["--countdown", "1"]);
    pilot.await_lines(3);
    assert!(stray_keys(&gnome, &pilot, meanwhile) <= 1);
    pilot.signal("INT");
    pilot.finish().exits(0);
}

#[test]
fn where_the_focus_is_unknown_another_window_gets_at_most_one_key() {
    switch_windows_with_unknown_focus(|| ());
}

#[test]
#[ignore = "it waits for half a minute"]
fn where_the_focus_is_unknown_another_window_gets_at_most_one_key_in_30_seconds() {
    switch_windows_with_unknown_focus(|| thread::sleep(Duration::from_secs(30)));
}

#[test]
fn each_way_of_not_consenting_ends_the_run_clearly() {
    let gnome = Gnome::start();
    let pilot = gnome.bus.pilot(&["--json"]);
    gnome.answer(&[&[Key::Escape]]);
    assert_ends_with(pilot.finish(), "sharing was not allowed");
    gnome.await_no_dialog();

    let pilot = gnome.bus.pilot(&["--json"]);
    gnome.answer(&[&[Key::Alt, Key::S]]);
    assert_ends_with(pilot.finish(), "Allow remote interaction");
    gnome.await_no_dialog();

    let pilot = gnome.bus.pilot(&["--json"]);
    gnome.answer(&[]);
    pilot.signal("INT");
    assert_eq!(pilot.finish().exits(0).last()["outcome"], "interrupted");
}

#[test]
fn watching_needs_no_input_rights_and_is_allowed_once() {
    let gnome = Gnome::start();
    let _game = open_game(&gnome, OPENING);
    for is_first_run in [true, false] {
        let mut watcher = (gnome.bus).pilot(&["hint", "--watch", "--json", "--preset", "classic"]);
        if is_first_run {
            gnome.consent();
        }
        watcher.await_lines(1);
        watcher.signal("INT");
        let board = &watcher.finish().exits(0).last()["board"];
        assert_eq!(board[1][1], 4);
    }

    let doctor = gnome.bus.pilot(&["doctor"]);
    gnome.consent();
    doctor.finish().exits(0).says(&["`Portal`"]);
}

#[test]
fn swipes_and_clicks_hit_their_place_on_a_scaled_monitor() {
    let gnome = Gnome::with_monitor("1500x1500", 1.5);
    let page = Original::serve(&Setup {
        script: &format!("{SWIPE_ONLY}\n{KEEP_GOING_BUTTON}"),
        ..Setup::on(ABOUT_TO_WIN)
    });
    let _browser = gnome.open_in_browser(&page);
    let pilot = gnome.play(&["--input", "Swipe", "--max-moves", "2"]);
    let run = pilot.finish().exits(0).says(&["Clicked \"Keep going\""]);
    assert_eq!(page.assert_in_step(&run)["moves"], 2);
}

#[test]
fn the_source_and_the_input_pass_the_conformance_checks() {
    if conformance::checked_as_child() {
        return;
    }
    let gnome = Gnome::start();
    let page = Original::serve(&Setup::default());
    let _browser = gnome.open_in_browser(&page);
    let mut like = gnome.program("true");
    like.env("PILOT2048_DATA_DIR", gnome.bus.sandbox.path());
    thread::scope(|scope| {
        scope.spawn(|| gnome.consent());
        let config = "(source: Portal, estimator: ColourSample, input: Portal)";
        conformance::check_in_child(&like, config);
    });
}

#[test]
#[ignore = "it takes minutes"]
fn the_original_game_stays_in_step_for_300_moves() {
    let gnome = Gnome::start();
    let page = Original::serve(&Setup::default());
    let _browser = gnome.open_in_browser(&page);
    let run = gnome.play(&["--max-moves", "300"]).finish().exits(0);
    println!("{}{}", run.stderr, run.last());
    assert_eq!(page.assert_in_step(&run)["moves"], 300);
}

#[test]
fn a_desktop_without_portals_is_told_what_to_install() {
    let bus = PrivateBus::start();
    assert_ends_with(bus.pilot(&["--json"]).finish(), "xdg-desktop-portal");
    let report = bus.pilot(&["doctor"]).finish().exits(1).stdout;
    assert!(report.contains("--url"), "{report}");
}
