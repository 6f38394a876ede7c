//! The files in which other programs keep boards and games, and boards of other sizes.

use serde_json::{Value, json};

use crate::support::{Sandbox, rows};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/fixtures");
const GAME: [&str; 4] = [
    "32 8 2 0/4 4 0 0/2 0 0 0/0 0 0 2",
    "32 8 2 0/8 0 0 0/2 0 0 0/2 0 0 2",
    "32 8 2 2/8 0 0 0/4 0 0 2/0 0 0 0",
    "32 8 4 0/8 0 0 2/4 2 0 0/0 0 0 0",
];
/// These tests are about the boards, so any player will do.
const QUICK: [&str; 3] = ["--json", "--searcher", "Minimax(depth: 1)"];

fn hint(file: &str) -> (Vec<Value>, String) {
    let path = format!("{FIXTURES}/{file}");
    let run = Sandbox::new().run(&[&["hint", &path], &QUICK[..]].concat());
    let run = run.exits(0);
    (run.lines(), run.stderr)
}

fn field(lines: &[Value], name: &str) -> Vec<Value> {
    lines.iter().map(|line| line[name].clone()).collect()
}

#[test]
fn each_kind_of_record_gives_its_game_and_its_boards() {
    let review = |file: &str| {
        let path = format!("{FIXTURES}/records/{file}");
        let run = Sandbox::new().run(&["review", &path, "--json", "--preset", "fast"]);
        run.exits(0).lines()
    };
    let control = review("control.jsonl");
    assert_eq!(field(&control[..3], "played"), ["left", "up", "left"]);
    assert_eq!(field(&control, "board"), GAME.map(rows));
    for file in [
        "boards-a-line.txt",
        "transcript.txt",
        "history.json",
        "transitions.csv",
        "counters-then-cells.txt",
    ] {
        assert_eq!(review(file), control, "{file}");
        let (lines, _) = hint(&format!("records/{file}"));
        assert_eq!(field(&lines, "board"), GAME.map(rows), "{file}");
    }
}

#[test]
fn a_board_is_found_in_a_frame_a_link_or_a_column() {
    let lost = [
        "2 4 8 16/4 8 16 32/2 16 32 128/4 2 8 64",
        "2 4 2 8/8 16 32 4/4 2 64 16/2 8 128 2",
    ];
    for (file, boards, notice) in [
        ("framed.txt", &GAME[..1], Some("2 lines hold no board")),
        ("link.txt", &GAME[..1], None),
        (
            "double-underscore.txt",
            &["0 0 0 2/0 0 4 0/0 2 8 0/32 16 4 2"],
            None,
        ),
        ("runs.csv", &lost, Some("line 1 holds no board")),
    ] {
        let (lines, stderr) = hint(&format!("records/{file}"));
        let expected = Vec::from_iter(boards.iter().map(|board| rows(board)));
        assert_eq!(field(&lines, "board"), expected, "{file}");
        assert_eq!(stderr.lines().count(), notice.iter().len(), "{stderr}");
        assert!(stderr.contains(notice.unwrap_or_default()), "{stderr}");
    }
}

#[test]
fn a_rule_is_no_board_and_a_bad_tile_is_an_error() {
    let sandbox = Sandbox::new();
    let rule = ["-"; 16].join(" ");
    sandbox.write("log.txt", format!("My game\n{rule}\n{}\n", GAME[0]));
    assert_eq!(
        field(&sandbox.answers("hint log.txt"), "board"),
        [rows(GAME[0])]
    );

    sandbox.write("log.txt", GAME.join("\n").replacen("8 0 0 2", "8 0 0 3", 1));
    for command in ["hint log.txt", "review log.txt"] {
        let run = sandbox.enter(command).exits(1);
        run.says(&["line 4", "`3` is not a tile"]);
    }
    sandbox.write("log.txt", "Nothing but words\n");
    for command in ["hint log.txt", "review log.txt"] {
        sandbox.enter(command).exits(1).says(&["16 values"]);
    }
}

#[test]
fn a_typed_board_tells_its_size() {
    for (size, legal) in [
        ("2x4", json!(["right", "up"])),
        ("3x3", json!(["down", "right"])),
        ("3x4", json!(["left", "right", "up"])),
        ("5x5", json!(["left", "up"])),
    ] {
        let (lines, _) = hint(&format!("sizes/{size}.txt"));
        let is_legal = |key: &&str| lines[0]["values"][key].is_number();
        let found = Vec::from_iter(["down", "left", "right", "up"].into_iter().filter(is_legal));
        assert_eq!(json!(found), legal, "{size}");
    }
}

#[test]
fn a_game_of_another_size_is_reviewed_and_exported() {
    let sandbox = Sandbox::new();
    sandbox.write("log.txt", "2 0 2\n0 0 0\n\n4 0 0\n0 0 2\n\n4 0 2\n0 2 0\n");
    let original = sandbox.answers("review log.txt --export game.vrs");
    assert_eq!(field(&original[..2], "played"), ["left", "up"]);
    assert!(sandbox.read("game.vrs").starts_with(b"2x3-1_"));
    assert_eq!(sandbox.answers("review game.vrs"), original);
}

#[test]
fn the_text_that_play_prints_is_a_whole_game() {
    let sandbox = Sandbox::new();
    let play = "play --source Simulator --input Simulator --size 3x4 --max-moves 30";
    let summary = sandbox.enter(&format!("{play} --json")).exits(0).last();
    sandbox.write("log.txt", sandbox.enter(play).exits(0).stdout);
    let game = sandbox.enter("review log.txt --json").exits(0).last();
    // The log begins after the first move.
    assert_eq!(
        (&game["moves"], &game["board"]),
        (&json!(29), &summary["board"])
    );

    for slip in [
        "board 4  2 0 0 0/0 0 0 0/0 0 0 0",
        "score 4 2 0 0 0/0 0 0 0/0 0 0 0",
    ] {
        sandbox.write("slip.txt", slip);
        sandbox
            .enter("hint slip.txt")
            .exits(1)
            .says(&["expected 4 values"]);
    }
}
