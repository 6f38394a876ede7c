//! How `hint` takes its boards.

use std::io::Write;

use serde_json::{Value, json};

use crate::{
    replay::screenshot,
    support::{Running, Sandbox, rows},
};

const K: &str = "8192 2048 1024 4/512 128 32 2/8 4 0 0/2 0 0 0";
const CLASSIC: &str = "64 16 8 2/4 2 0 0/0 0 0 0/0 0 2 0";

fn boards(lines: Vec<Value>) -> Vec<Value> {
    lines
        .into_iter()
        .map(|mut line| line["board"].take())
        .collect()
}

#[test]
fn gives_the_best_move_and_null_for_illegal_ones() {
    let board = "2 8 128 8/0 4 64 0/0 0 2 0/0 0 0 0";
    let args = ["hint", board, "--json", "--searcher", "Minimax(depth: 1)"];
    let hint = Sandbox::new().run(&args).exits(0).last();
    assert_eq!(hint["board"], rows(board));
    assert_eq!(hint["values"]["up"], Value::Null);
    assert!((hint["values"]["down"].as_f64().unwrap() + 8.5625).abs() < 1e-4);

    // Only `down` is legal on the first, and on the others every move but one is a loss.
    for (board, best) in [
        ("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", "down"),
        (
            "8 32 2 8/32 16 2 4/2 4 64 256/65536 32768 8192 4096",
            "down",
        ),
        ("65536 32768 8192 4096/2 4 64 256/32 16 2 4/8 32 2 8", "up"),
        (
            "8 32 2 65536/32 16 4 32768/2 2 64 8192/8 4 256 4096",
            "right",
        ),
    ] {
        let run = Sandbox::new().run(&["hint", board, "--json", "--searcher", "Expectimax"]);
        assert_eq!(run.exits(0).last()["best"], best, "{board}");
    }
}

#[test]
fn it_is_the_coach_unless_a_player_is_chosen() {
    let sandbox = Sandbox::new();
    // In played games, right makes 2048 in 68%, and the default player's move in 12%.
    let board = "4 4 32 8/4 64 16 1024/2 128 256 8/0 16 2 16";
    let hint = |flags| {
        sandbox
            .enter(&format!("hint '{board}' --json {flags}"))
            .exits(0)
    };
    let coach = hint("--odds").last();
    assert!(
        coach["best"] == "right" && coach["odds"]["right"].is_number(),
        "{coach}"
    );
    assert_eq!(hint("").last(), coach);

    sandbox.write("config.ron", include_str!("../../config.ron"));
    for run in [hint(""), hint("--config config.ron")] {
        assert_eq!((run.last(), &*run.stderr), (coach.clone(), ""));
    }
    for flags in [
        "--preset classic",
        "--searcher Minimax",
        "--heuristic Entropy",
    ] {
        let classic = hint(flags).last();
        assert!(
            classic["best"] == "down" && classic.get("odds").is_none(),
            "{classic}"
        );
    }

    sandbox.write("config.ron", "(searcher: Minimax(depth: 2))");
    let own = hint("").says(&["config.ron", "differs"]);
    assert!(own.last().get("odds").is_none() && own.stderr.lines().count() == 1);
    assert_eq!(hint("--odds").last(), coach);
}

#[test]
fn small_risks_are_shown_as_a_number_of_games() {
    let text = Sandbox::new()
        .run(&["hint", CLASSIC, "--preset", "fast"])
        .exits(0)
        .stdout;
    assert!(
        text.contains(" 1 in ") && text.contains("risk of losing") && !text.contains("0.0"),
        "{text}"
    );
}

#[test]
fn takes_a_board_however_the_shell_delivers_it() {
    let words = "- 2 - - - - - - - - - - - - - 4";
    for board in [
        vec![words],
        words.split(' ').collect(),
        vec!["-,2,-,-/-,-,-,-/-,-,-,-/-,-,-,4"],
        vec!["0 2 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 4\n"],
        vec![",2,,", ",,,", ",,,", ",,,4"],
    ] {
        let run = Sandbox::new().run(&[&["hint"], &board[..], &["--json"]].concat());
        assert_eq!(run.exits(0).last()["board"], rows(words), "{board:?}");
    }
}

#[test]
fn a_lost_board_is_no_error() {
    let run = Sandbox::new().enter("--json hint '2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2'");
    let hint = run.exits(0).last();
    assert_eq!(hint["best"], Value::Null);
    assert_eq!(
        hint["values"],
        json!({ "up": null, "down": null, "left": null, "right": null })
    );
}

#[test]
fn an_empty_board_is_not_called_lost() {
    let run = Sandbox::new().enter("hint '0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0'");
    assert!(run.exits(0).stdout.contains("no tiles"));
}

#[test]
fn goes_on_past_bad_lines_and_numbers_them() {
    let good = "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2";
    let bad = good.replace('2', "3");
    let text = format!("\u{feff}{good}\r\n;;;\r\n{bad}\r{}\n", "2 ".repeat(9000));
    let input = [text.as_bytes(), b"\xff\xfe\n", good.as_bytes()].concat();
    let lines = Sandbox::new()
        .run_with_input(&["hint", "-", "--json"], &input)
        .exits(1)
        .lines();
    let numbers: Vec<Option<u64>> = lines.iter().map(|line| line["line"].as_u64()).collect();
    assert_eq!(numbers, [None, Some(3), Some(4), None]);
    assert_eq!(
        (&lines[0]["board"], &lines[3]["board"]),
        (&rows(good), &rows(good))
    );
    assert!(lines[2]["error"].as_str().unwrap().contains("4096 bytes"));
}

#[test]
fn a_missing_picture_is_named() {
    Sandbox::new()
        .enter("hint shot.png")
        .exits(1)
        .says(&["shot.png"]);
}

#[test]
fn takes_the_notations_that_players_exchange() {
    let sandbox = Sandbox::new();
    let spellings = include_bytes!("fixtures/boards/boards.txt");
    let run = sandbox
        .run_with_input(&["hint", "-", "--json"], spellings)
        .exits(0);
    assert_eq!((boards(run.lines()), &*run.stderr), (vec![rows(K); 8], ""));

    let utf16 = format!("\u{feff}{}", K.replace('/', "\r\n"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        include_bytes!("fixtures/boards/board-boxed.txt"),
        &utf16[..],
    ] {
        sandbox.write("board.txt", text);
        for name in ["-", "board.txt"] {
            let input = if name == "-" { text } else { b"" };
            let run = sandbox.run_with_input(&["hint", name, "--json"], input);
            assert_eq!(boards(run.exits(0).lines()), [rows(K)]);
        }
    }

    let exponents = "[[13, 11, 10, 2], [9, 7, 5, 1], [3, 2, 0, 0], [1, 0, 0, 0]]";
    sandbox
        .run(&["hint", exponents])
        .exits(1)
        .says(&["--exponents"]);
    let run = sandbox.run(&["hint", exponents, "--exponents", "--json"]);
    assert_eq!(run.exits(0).last()["board"], rows(K));
}

#[test]
fn seventeen_fields_get_a_warning_with_the_other_reading() {
    let line = b"2,2,2,0,0,0,4,0,0,0,0,0,0,0,0,8,\n";
    let run = Sandbox::new().run_with_input(&["hint", "-", "--json"], line);
    let other = "2 2 0 0/0 4 0 0/0 0 0 0/0 0 8 0";
    let hint = run.exits(0).says(&["line 1", "17 fields", other]).last();
    assert_eq!(hint["board"], rows("2 2 2 0/0 0 4 0/0 0 0 0/0 0 0 8"));
    assert!(hint["warning"].as_str().unwrap().contains(other));
}

#[test]
fn answers_each_board_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut running = Running::start(sandbox.command(&["hint", "-", "--json"]));
    for text in [
        "2 2/2 2 2",
        "dba2975132001000",
        &K.replace('/', "\n"),
        "2 3/0 0",
    ] {
        writeln!(running.process.0.stdin.as_ref().unwrap(), "{text}").unwrap();
        running.await_lines(1);
    }
    let expected = [Value::Null, rows(K), rows(K), Value::Null];
    assert_eq!(boards(running.finish().exits(1).lines()), expected);
}

#[test]
fn takes_a_piped_picture_and_names_what_it_cannot_read() {
    let sandbox = Sandbox::new();
    let png = screenshot(CLASSIC);
    let warned = [b"[Warning] Multiple displays were found.\n", &png[..]].concat();
    for (name, bytes) in [("-", &png), ("/dev/stdin", &png), ("-", &warned)] {
        let run = sandbox.run_with_input(&["hint", name, "--json"], bytes);
        assert_eq!(boards(run.exits(0).lines()), [rows(CLASSIC)]);
    }
    for (name, bytes, cause) in [
        (
            "book.xlsx",
            &b"PK\x03\x04\x14\0\n\n2\n"[..],
            "neither a picture nor text",
        ),
        ("photo", b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        ("shot.png", K.as_bytes(), "not a PNG"),
        ("notes.txt", b"\n", "holds no board"),
    ] {
        sandbox.write(name, bytes);
        let run = sandbox.run(&["hint", name]).exits(1).says(&[name, cause]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
}

#[cfg(feature = "desktop")]
#[test]
fn takes_a_board_or_a_picture_from_the_clipboard() {
    use crate::support::{desktop, eventually};

    let files = Sandbox::new();
    files
        .enter("hint --clipboard")
        .exits(1)
        .says(&["clipboard", "display"]);
    let desktop = desktop::Desktop::start();
    let hint = || desktop.pilot(&["hint", "--clipboard", "--json"]).finish();
    assert!(
        hint()
            .exits(1)
            .stdout
            .contains("neither text nor a picture")
    );
    for (kind, content, board) in [
        (
            "UTF8_STRING",
            K.replace('/', "\r\n").replace(' ', "\t").into_bytes(),
            K,
        ),
        ("image/png", screenshot(CLASSIC), CLASSIC),
    ] {
        files.write("copied", content);
        let mut copy = desktop.program("xclip");
        copy.args(["-quiet", "-selection", "clipboard", "-t", kind]);
        let _owner = desktop::spawn(copy.arg(files.path().join("copied")));
        eventually(kind, || boards(hint().lines()) == [rows(board)]);
    }
}
