//! `--record`, and `replay` of what it wrote.

use std::fs;

use serde_json::Value;

use crate::{
    play::{SIMULATED, simulate},
    replay::screenshot,
    support::{
        Finished, Running, Sandbox,
        command_line::words,
        desktop::Desktop,
        original::{Original, Setup},
        rows,
    },
};

const ABOUT_TO_PASS_2048: &str = "2048 2048 4 2/8 16 2 4/2 4 8 2/4 2 4 8";

fn boards(run: &Finished, having: &str) -> Vec<Value> {
    let lines = run
        .lines()
        .into_iter()
        .filter(|line| !line[having].is_null());
    lines.map(|line| line["board"].clone()).collect()
}

#[test]
fn a_browser_game_replays_to_the_same_boards() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::on(ABOUT_TO_PASS_2048));
    let run = desktop
        .play(&["--max-moves", "40", "--early", "--record", "rec"])
        .finish()
        .exits(0);
    assert_eq!(page.assert_in_step(&run)["max_tile"], 4096);

    let sandbox = &desktop.sandbox;
    let replayed = sandbox.enter("replay rec --json").exits(0);
    assert_eq!(boards(&replayed, "file")[0], rows(ABOUT_TO_PASS_2048));
    assert_eq!(boards(&replayed, "file")[1..], boards(&run, "move"));
    let (width, height) = image::image_dimensions(sandbox.path().join("rec/000007.png")).unwrap();
    assert!(
        width.abs_diff(500) < 4 && height.abs_diff(500) < 4,
        "only the board is kept"
    );
}

#[test]
fn it_is_readable_after_a_kill_and_never_overwritten() {
    let sandbox = Sandbox::new();
    let mut pilot =
        Running::start(sandbox.command(&[&SIMULATED[..], &["--record", "rec"]].concat()));
    pilot.await_lines(20);
    pilot.signal("KILL");
    let played = boards(&pilot.finish(), "move");
    let replayed = boards(&sandbox.enter("replay rec --json").exits(0), "file");
    assert_eq!(replayed[1..played.len()], played[..played.len() - 1]);

    for beside in ["rec-2", "rec-3"] {
        let again = simulate(&sandbox, &["--record", "rec/", "--max-moves", "2"]);
        again.exits(0).says(&[beside]);
        assert_eq!(sandbox.answers(&format!("replay {beside}")).len(), 3);
    }
    simulate(&sandbox, &["--record", "."])
        .exits(2)
        .says(&["not empty"]);
    assert_eq!(
        boards(&sandbox.enter("replay rec --json"), "file"),
        replayed
    );
}

#[test]
fn it_holds_no_option_of_a_source_or_an_input_and_no_reason_for_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.png", screenshot(ABOUT_TO_PASS_2048));
    let source = r#"Command(run: ["cat", "secret.png"])"#;
    let fail = r#"["sh", "-c", "echo secret >&2; exit 1"]"#;
    let input = &format!("Command(up: {fail}, down: {fail}, left: {fail}, right: {fail})");
    let flags = format!("--source '{source}' --input '{input}' --countdown 0 --record rec");
    sandbox.enter(&format!("play {flags}")).exits(1);
    let log = sandbox.read_text("rec/recording.jsonl");
    assert!(
        log.contains("game_ended") && !log.contains("secret"),
        "{log}"
    );
}

#[test]
fn games_that_open_alike_stay_apart() {
    let sandbox = Sandbox::new();
    simulate(&sandbox, &["--record", "rec", "--max-moves", "2"]).exits(0);
    let log = sandbox.read_text("rec/recording.jsonl");
    sandbox.write(
        "rec/recording.jsonl",
        log.clone() + log.split_once('\n').unwrap().1,
    );
    let lines = sandbox.answers("review rec");
    assert_eq!((lines.len(), &lines[5]["game"]), (6, &2.into()));
    assert_eq!(lines[..2], lines[3..5]);
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let sandbox = Sandbox::new();
    let flags = words("--record rec --max-moves 600 --games 9");
    let run = sandbox.run_on_full_disk(90 << 10, &[&SIMULATED[..], &flags].concat());
    let run = run.exits(1).says(&["playing on without it"]);
    assert_eq!(run.last()["moves"], 600);

    let replayed = sandbox.answers("replay rec").len();
    assert!((100..600).contains(&replayed), "{replayed}");
}

#[test]
fn a_picture_that_belies_the_log_is_an_error() {
    let sandbox = Sandbox::new();
    simulate(&sandbox, &["--record", "rec", "--max-moves", "3"]).exits(0);
    sandbox.write("rec/000001.png", screenshot(ABOUT_TO_PASS_2048));
    fs::remove_file(sandbox.path().join("rec/000002.png")).unwrap();
    let lines = sandbox.enter("replay rec --json").exits(1).lines();
    let statuses: Vec<&Value> = lines.iter().map(|line| &line["status"]).collect();
    assert_eq!(statuses, ["playing", "error", "error", "playing"]);
}

#[test]
fn a_recording_of_format_1_still_opens() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/recording-1");
    let run = Sandbox::new().run(&["replay", sample, "--json"]).exits(0);
    let replayed = boards(&run, "file");
    assert_eq!(
        (replayed.len(), &replayed[0]),
        (2, &rows(ABOUT_TO_PASS_2048))
    );
    assert_eq!(replayed[1][0][0], 4096);
}
