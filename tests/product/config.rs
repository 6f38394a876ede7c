//! Configs, flags and their errors.

use crate::support::Sandbox;

const BOARD: &str = "2 2 0 0/0 4 0 0/0 0 8 0/0 0 0 0";

#[test]
fn an_error_names_the_file_line_field_and_valid_names() {
    let sandbox = Sandbox::new();
    for (config, phrases) in [
        (
            "(\n searcher:\n  // why not\n  Minimux,\n)",
            &["line 4", "`searcher`", "Minimux", "Minimax"][..],
        ),
        (
            "(\n\n searcher: Minimax(\n  depth: 0,\n ),\n)",
            &["line 4", "`searcher.depth`", "from 1 to"],
        ),
        (
            "(searcher: Minimax(depth: 99))",
            &["line 1", "depth", "not 99"],
        ),
        (
            "(\n searcher: Minimax(deep: 3))",
            &["line 2", "deep", "depth", "spawns"],
        ),
        (
            "(\n searcher: Minimax(spawns: Threes))",
            &["line 2", "spawns", "TwosAndFours"],
        ),
        (
            "(\n serchar: Minimax)",
            &["line 2", "serchar", "searcher", "heuristic"],
        ),
        ("(\n heuristic: \"Entropy\")", &["line 2", "without quotes"]),
        ("(\n source: Xcap\n input: Enigo)", &["line 3"]),
        (
            "(\n four_chance: 1.5)",
            &["line 2", "four_chance", "0 to 1"],
        ),
        ("(four_chance: NaN)", &["four_chance", "0 to 1"]),
        (
            "(searcher: Endgame(\n\n searcher: Expectimax(\n  nodez: 5)))",
            &["line 4", "nodez", "nodes"],
        ),
        (
            "(searcher: Endgame(searcher: Best))",
            &["`Best`", "Minimax"],
        ),
        (
            r#"(source: Files(path: "C:\Users\me"))"#,
            &["line 1", "C:/Users"],
        ),
        ("(input: Enigo(keys: Emacs))", &["`input.keys`", "Wasd"]),
    ] {
        sandbox.write("bad.ron", config);
        let run = sandbox.run(&["hint", BOARD, "--config", "bad.ron"]);
        run.exits(2).says(&["bad.ron"]).says(phrases);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("deep.ron", format!("(source: {})", "A(".repeat(100_000)));
    for (line, phrase) in [
        ("list --config absent.ron", "absent.ron"),
        ("list --config deep.ron", "deep.ron"),
        ("list --preset best", "classic"),
        ("list --searcher 'Minimax(depth: -1)'", "--searcher"),
        ("list --searcher 'Minimax(depth: 2) extra'", "--searcher"),
        ("play --countdown 1e99", "from 0 to"),
        ("play --source Simulator", "not a real screen"),
        ("play --input Simulator", "source: Simulator"),
        ("--max-moves 3 demo", "after its name"),
    ] {
        sandbox.enter(line).exits(2).says(&[phrase]);
    }
}

#[test]
fn later_layers_win() {
    let sandbox = Sandbox::new();
    let values = |flags: &str| sandbox.answer(&format!("{flags} hint '{BOARD}'"))["values"].take();
    let at_depth = |depth: u32| values(&format!("--searcher 'Minimax(depth: {depth})'"));
    let [one, two, three, six] = [1, 2, 3, 6].map(at_depth);
    assert!(one != two && two != three && three != six && one != six && two != six);
    assert_eq!(values("--heuristic Entropy"), six);

    sandbox.write(
        "config.ron",
        "\u{feff}(\r\n  searcher: Minimax(depth: 1),\r\n)\r\n",
    );
    sandbox.write("other.ron", "(searcher: Minimax(depth: 2))");
    assert_eq!(values(""), one);
    assert_eq!(values("--config other.ron"), two);
    assert_eq!(values("--preset classic --config other.ron"), six);
    assert_eq!(
        values("--searcher 'Minimax(depth: 3)' --preset classic"),
        three
    );
}

#[test]
fn everything_that_list_shows_is_valid_ron_for_its_slot() {
    let sandbox = Sandbox::new();
    let entries = sandbox.answers("list");
    assert!(
        entries
            .iter()
            .any(|e| e["defaults"] == "Minimax(depth: 6, spawns: TwosAndFours)")
    );
    for entry in entries {
        let text = |field: &str| entry[field].as_str().unwrap();
        let value = text(if text("slot") == "preset" {
            "name"
        } else {
            "defaults"
        });
        sandbox
            .run(&["list", &format!("--{}", text("slot")), value])
            .exits(0);
    }
}

#[test]
fn the_configs_of_the_first_release_and_those_for_other_platforms_are_valid() {
    for name in [
        "tests/formats/config-1-default.ron",
        "tests/formats/config-1-options.ron",
        "configs/android.ron",
        "configs/wayland.ron",
    ] {
        let path = format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
        Sandbox::new().run(&["list", "--config", &path]).exits(0);
    }
}

#[test]
fn a_config_reads_alike_however_an_editor_saved_it() {
    let sandbox = Sandbox::new();
    let hint = |flags| sandbox.enter(&format!("hint '{BOARD}' {flags}")).exits(0);
    let text = "// mine\n(\n searcher: Expectimax(depth: 2),\n)\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    for saved in [
        text.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        sandbox.write("mine.ron", saved);
        let expected = hint("--searcher 'Expectimax(depth: 2)'").stdout;
        assert_eq!(hint("--config mine.ron").stdout, expected);
    }
}

#[test]
fn a_flag_that_the_command_ignores_gets_a_warning() {
    let sandbox = Sandbox::new();
    let simulator = format!("Simulator(board: {BOARD:?})");
    sandbox.write("board.ron", format!("(source: {simulator})"));
    let bench = "bench --games 1 --searcher Random --out games";
    let hint = format!("hint '{BOARD}'");
    let source = format!("--source '{simulator}'");
    for (command, flag, warning) in [
        (bench, &*source, "ignores the board"),
        (bench, "--config board.ron", "ignores the board"),
        (bench, "--estimator Digits", "--estimator is ignored"),
        ("report games", "--preset fast", "--preset is ignored"),
        (&hint, "--source Simulator", "--source is ignored"),
    ] {
        assert!(!sandbox.enter(command).exits(0).stderr.contains("warning"));
        let run = sandbox.enter(&format!("{command} {flag}"));
        run.exits(0).says(&[warning]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_overruns_ends_with_its_children() {
    let sandbox = Sandbox::new();
    let source =
        r#"Command(run: ["sh", "-c", "sleep 200 & echo $! > pid; wait"], timeout_ms: 1500)"#;
    sandbox
        .run(&["doctor", "--source", source, "--input", "DryRun"])
        .exits(1);
    let pid = sandbox.read_text("pid");
    // One that has ended has no command line, whether or not it has been reaped.
    let command_line =
        || std::fs::read(format!("/proc/{}/cmdline", pid.trim())).unwrap_or_default();
    crate::support::eventually("the child ends", || command_line().is_empty());
}
