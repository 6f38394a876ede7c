//! `hint` for typed boards.

use serde_json::{Value, json};

use crate::support::{Sandbox, rows};

#[test]
fn gives_the_best_move_and_null_for_illegal_ones() {
    let board = "2 8 128 8/0 4 64 0/0 0 2 0/0 0 0 0";
    let args = ["hint", board, "--json", "--searcher", "Minimax(depth: 1)"];
    let hint = Sandbox::new().run(&args).exits(0).last();
    assert_eq!(hint["board"], rows(board));
    assert_eq!(hint["values"]["up"], Value::Null);
    assert!((hint["values"]["down"].as_f64().unwrap() + 8.5625).abs() < 1e-4);
    assert!(["down", "left", "right"].contains(&hint["best"].as_str().unwrap()));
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
    let run = Sandbox::new().run(&["--json", "hint", "2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2"]);
    let hint = run.exits(0).last();
    assert_eq!(hint["best"], Value::Null);
    assert_eq!(
        hint["values"],
        json!({ "up": null, "down": null, "left": null, "right": null })
    );
}

#[test]
fn goes_on_past_bad_lines_and_numbers_them() {
    let good = "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2";
    let text = format!("\u{feff}{good}\r\n;;;\r\n2 3\r{}\n", "2 ".repeat(9000));
    let input = [text.as_bytes(), b"\xff\xfe\n", good.as_bytes()].concat();
    let lines = Sandbox::new()
        .run_with_input(&["hint", "-", "--json"], &input)
        .exits(1)
        .lines();
    let numbers: Vec<Option<u64>> = lines.iter().map(|line| line["line"].as_u64()).collect();
    assert_eq!(numbers, [None, Some(3), Some(4), Some(5), None]);
    assert_eq!(
        (&lines[0]["board"], &lines[4]["board"]),
        (&rows(good), &rows(good))
    );
    assert!(lines[2]["error"].as_str().unwrap().contains("4096 bytes"));
}

#[test]
fn a_missing_picture_is_named() {
    Sandbox::new()
        .run(&["hint", "shot.png"])
        .exits(1)
        .says(&["shot.png"]);
}
