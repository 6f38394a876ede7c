//! `Command` as source and input, `hint --watch` and `doctor`.

use serde_json::Value;

use crate::{
    replay::screenshot,
    support::{
        Finished, Running, Sandbox,
        desktop::Desktop,
        eventually,
        original::{Original, Setup},
        rows,
    },
};

/// Only down is legal.
const BEFORE: &str = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0";
const AFTER: &str = "0 2 0 0/0 0 0 0/0 0 0 0/2 4 8 16";

fn with_commands(source: &str, down: &str) -> (Sandbox, Running) {
    let sandbox = Sandbox::new();
    sandbox.write("game/screen.png", screenshot(BEFORE));
    sandbox.write("game/$HOME; next.png", screenshot(AFTER));
    let others = r#"up: ["false"], left: ["false"], right: ["false"]"#;
    let config = format!("(source: Command({source}), input: Command(down: {down}, {others}))");
    sandbox.write("game/c.ron", config);
    let args = [
        "--config",
        "game/c.ron",
        "--json",
        "--countdown",
        "0",
        "--max-moves",
        "1",
    ];
    let run = Running::start(sandbox.command(&args));
    (sandbox, run)
}

#[test]
fn programs_take_the_picture_and_make_the_move_with_no_shell() {
    let copy = r#"["cp", "$HOME; next.png", "screen.png"]"#;
    let (_sandbox, run) = with_commands(r#"run: ["cat", "screen.png"]"#, copy);
    assert_eq!(run.finish().exits(0).last()["board"], rows(AFTER));
}

#[test]
fn without_knowing_the_focus_it_pauses_after_one_key() {
    let tally = r#"["sh", "-c", "printf k >> keys"]"#;
    let (sandbox, run) = with_commands(r#"run: ["cat", "screen.png"]"#, tally);
    eventually("the pause", || run.log().contains("Paused"));
    run.signal("INT");
    run.finish().exits(0).says(&["cannot tell"]);
    assert_eq!(
        std::fs::read(sandbox.path().join("game/keys")).unwrap(),
        b"k"
    );
}

#[test]
fn a_program_that_fails_is_named_with_the_cause() {
    for (source, status, cause) in [
        (
            r#"run: ["sleep", "60"], timeout_ms: 100"#,
            1,
            "within 100 ms",
        ),
        (
            r#"run: ["cat", "absent.png"]"#,
            1,
            "absent.png: No such file",
        ),
        (
            r#"run: ["no-such-program"]"#,
            1,
            "no program `no-such-program`",
        ),
        (r#"run: ["echo", "hello"]"#, 1, "the output of `echo`:"),
        ("run: []", 2, "must name a program"),
    ] {
        let (_sandbox, run) = with_commands(source, r#"["true"]"#);
        run.finish().exits(status).says(&[cause]);
    }
}

#[test]
fn a_programs_arguments_stay_out_of_the_summary_and_the_doctors_report() {
    let (sandbox, run) = with_commands(r#"run: ["cat", "secret"]"#, r#"["true", "secret"]"#);
    let doctor = sandbox.run(&["doctor", "--config", "game/c.ron"]);
    for output in [run.finish().exits(1).stdout, doctor.exits(1).stdout] {
        assert!(output.contains("`cat` failed"), "{output}");
        assert!(!output.contains("secret"), "{output}");
    }
}

#[test]
fn a_config_that_was_merely_found_runs_no_program() {
    let sandbox = Sandbox::new();
    sandbox.write("config.ron", r#"(source: Command(run: ["touch", "ran"]))"#);
    sandbox.run(&[]).exits(2).says(&["--config"]);
    assert!(
        sandbox
            .run(&["doctor"])
            .exits(2)
            .stdout
            .contains("--config")
    );
    assert!(!sandbox.path().join("ran").exists());
}

#[test]
fn watching_follows_a_persons_moves_and_sends_no_key() {
    let desktop = Desktop::start();
    let page = Original::open(&desktop, &Setup::on(BEFORE));
    let mut watcher = desktop.pilot(&["hint", "--watch", "--json", "--preset", "classic"]);
    watcher.await_lines(1);
    for key in ["Down", "Up", "Down"] {
        desktop.xdotool(&["key", key]);
        watcher.await_lines(1);
    }
    watcher.signal("INT");
    let hints = watcher.finish().exits(0).lines();
    eventually("the page reports", || page.states().len() >= 4);
    let boards = |lines: &[Value]| {
        lines
            .iter()
            .map(|line| line["board"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(boards(&hints), boards(&page.states()));
    assert_eq!(hints[0]["best"], "down");
}

fn status_of(run: &Finished, check: &str) -> Value {
    run.lines()
        .into_iter()
        .find(|line| line["check"] == check)
        .unwrap()["status"]
        .clone()
}

#[test]
fn the_doctor_tells_each_fault_from_health() {
    let run = Sandbox::new().run(&["doctor", "--json"]).exits(1);
    let statuses = ["config", "display", "board", "input"].map(|check| status_of(&run, check));
    assert_eq!(statuses, ["ok", "failed", "skipped", "failed"]);

    let desktop = Desktop::start();
    let run = desktop.pilot(&["doctor", "--json"]).finish().exits(1);
    let statuses = ["display", "permission", "board", "input"].map(|check| status_of(&run, check));
    assert_eq!(statuses, ["ok", "failed", "failed", "ok"]);

    let page = Original::open(&desktop, &Setup::default());
    let run = desktop.pilot(&["doctor", "--json"]).finish().exits(0);
    let statuses = ["capture", "permission", "board", "focus"].map(|check| status_of(&run, check));
    assert_eq!(statuses, ["ok"; 4]);
    assert!(!run.stdout.contains("warning"), "{}", run.stdout);
    assert_eq!(page.states().len(), 1);
}

#[test]
fn a_screen_with_ten_bits_a_colour_is_captured_in_its_true_colours() {
    let desktop = Desktop::with_screen("1280x1000x30");
    let _page = Original::open(&desktop, &Setup::on(BEFORE));
    let mut watcher = desktop.pilot(&[
        "hint",
        "--watch",
        "--json",
        "--preset",
        "classic",
        "--fallback-estimator",
        "None",
    ]);
    watcher.await_lines(1);
    desktop.xdotool(&["key", "Down"]);
    watcher.await_lines(1);
    watcher.signal("INT");
    let hints = watcher.finish().exits(0).lines();
    assert_eq!(hints[0]["board"], rows(BEFORE));
    assert_eq!(hints[1]["board"][3], rows(AFTER)[3]);
}
