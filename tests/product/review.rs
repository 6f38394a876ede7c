//! `review`, and the games that `bench` saves for it.

use std::fs;

use serde_json::{Value, json};

use crate::{
    bench::bench,
    support::{Sandbox, rows},
};

const SITE_FILE: &[u8] = include_bytes!("fixtures/replays/game-verse.vrs");
const PASTED: &[u8] = include_bytes!("fixtures/replays/game-verse-utf8.txt");
const EXPECTED: &str = include_str!("fixtures/replays/game-expected.tsv");
/// A review's figures do not need the deepest search.
const QUICK: &str = "--json --preset fast";

/// A sandbox with these boards in `game.jsonl`.
pub fn with_game(boards: &[&str]) -> Sandbox {
    let header = json!({ "format": "pilot2048-game", "version": 1 });
    let lines = boards.iter().map(|board| json!({ "board": rows(board) }));
    let lines = [header].into_iter().chain(lines);
    let text: String = lines.map(|line| format!("{line}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", text);
    sandbox
}

#[test]
fn a_replay_gives_a_line_for_each_move_and_then_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.vrs", SITE_FILE);
    let run = sandbox.enter("review game.vrs --json").exits(0);
    let pasted = sandbox.run_with_input(&["review", "-", "--json"], PASTED);
    assert_eq!(pasted.exits(0).stdout, run.stdout);

    let expected: Vec<Vec<&str>> = (EXPECTED.lines().skip(1))
        .map(|line| line.split('\t').collect())
        .collect();
    let mut moves = run.lines();
    let game = moves.pop().unwrap();
    for (at, line) in moves.iter().enumerate() {
        let found = json!([line["move"], line["board"], line["played"], line["target"]]);
        assert_eq!(
            found,
            json!([at + 1, rows(expected[at][2]), expected[at + 1][1], 2048])
        );
        assert_eq!(line["grade"] == "best", line["played"] == line["best"]);
    }
    assert_eq!(
        json!([game["moves"], game["board"]]),
        json!([40, rows(expected[40][2])])
    );
    assert_eq!(game["score"].to_string(), expected[40][3]);
    for (grade, count) in game["grades"].as_object().unwrap() {
        assert_eq!(
            *count,
            moves.iter().filter(|line| line["grade"] == *grade).count()
        );
    }
}

#[test]
fn a_cut_replay_is_reviewed_up_to_the_move_that_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.vrs", &SITE_FILE[..SITE_FILE.len() - 4]);
    let run = sandbox.enter("review cut.vrs --json").exits(1);
    assert_eq!(
        run.says(&["cut.vrs: move 39: it is cut short"]).last()["moves"],
        38
    );
    sandbox
        .enter("review missing.vrs")
        .exits(1)
        .says(&["missing.vrs"]);
    sandbox.enter("review .").exits(1).says(&["no recording"]);
}

#[test]
fn missing_boards_and_a_move_that_contradicts_its_boards_are_named() {
    let sandbox = Sandbox::new();
    let text = include_str!("fixtures/replays/saved-game-wrong-played.jsonl");
    let review = |text: &str, flags: &[&str]| {
        let args = [&["review", "-", "--preset", "fast"], flags].concat();
        sandbox.run_with_input(&args, text.as_bytes()).exits(0)
    };
    let run = review(text, &["--json"]).says(&["line 10: the move down contradicts"]);
    let (game, mended) = (run.last(), &run.lines()[7]["played"]);
    assert_eq!(
        json!([game["moves"], game["score"], game["complete"], mended]),
        json!([12, 32, true, "up"])
    );

    let lines = Vec::from_iter(text.lines());
    let with_gap = [&lines[..4], &lines[10..]].concat().join("\n");
    assert_eq!(
        review(&with_gap, &["--json"])
            .says(&["line 5", "missing"])
            .last()["complete"],
        false
    );
    assert!(review(&with_gap, &[]).stdout.contains("incomplete"));
}

#[test]
fn moves_without_odds_have_a_best_move_a_reason_and_no_grade() {
    let board = "131072 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0";
    let sandbox = with_game(&[board, "0 0 131072 2/0 0 0 0/0 0 0 0/2 0 0 0"]);
    let lines = sandbox.answers("review game.jsonl");
    let (line, untold) = (&lines[0], &lines[1]["untold"]);
    assert_eq!(
        json!([line["target"], line["grade"], untold]),
        json!([null, null, 0])
    );
    assert!(line["best"].is_string());
    let reason = line["no_odds_reason"].as_str().unwrap();
    let text = sandbox.enter("review game.jsonl").exits(0).stdout;
    assert!(text.contains(reason));
    let hint = sandbox.run(&["hint", board]).exits(0).stdout;
    assert!(
        hint.contains(reason) && hint.matches("illegal").count() == 2,
        "{hint}"
    );
    assert!(hint.contains("> down:  legal"), "{hint}");
}

#[test]
fn a_move_that_risks_the_game_is_a_blunder_and_is_printed_with_its_board() {
    // Up frees the board. After right, a 4 in the corner ends the game, and a 2 hardly helps.
    let board = "2 8 16 0/8 16 32 64/4 2 4 2/2 4 2 4";
    let after_right = "2 2 8 16/8 16 32 64/4 2 4 2/2 4 2 4";
    let sandbox = with_game(&[board, after_right]);
    let line = &sandbox.answers("review game.jsonl")[0];
    assert_eq!(
        json!([line["played"], line["best"]]),
        json!(["right", "up"])
    );
    assert_eq!(line["grade"], "blunder");
    let text = sandbox.enter("review game.jsonl").exits(0).stdout;
    assert!(
        text.starts_with("Move 1: right was a blunder") && text.contains(board),
        "{text}"
    );
}

#[test]
fn a_loss_to_an_unlikely_tile_is_bad_luck_and_no_bad_move() {
    // Up loses for certain. After right, a 2 in the corner would merge and a 4 ends the game.
    let board = "2 4 8 0/8 16 32 64/4 2 8 128/2 4 16 256";
    let sandbox = with_game(&[board, "4 2 4 8/8 16 32 64/4 2 8 128/2 4 16 256"]);
    let line = &sandbox.answers("review game.jsonl")[0];
    let odds = line["level_odds"]["right"].as_f64().unwrap();
    assert_eq!(line["grade"], "best");
    assert!(odds > 0.0 && line["luck"] == -odds, "{line}");
    let text = sandbox.enter("review game.jsonl").exits(0).stdout;
    assert!(
        text.contains("Bad luck after move 1") && text.contains("to 0%"),
        "{text}"
    );
}

#[test]
fn a_harmless_tile_on_a_disordered_board_is_no_bad_luck() {
    // Without playouts, the second board seems to have lost 13 points.
    let boards = [
        "0 0 2 32/2 64 128 8/0 16 1024 4/512 4 32 2",
        "2 32 2 0/2 64 128 8/16 1024 4 0/512 4 32 2",
        "2 32 2 0/4 64 128 0/16 1024 4 8/512 4 32 2",
    ];
    let sandbox = with_game(&boards);
    let line = &sandbox.answers("review game.jsonl")[0];
    assert!(line["luck"].as_f64().unwrap().abs() < 0.05, "{line}");
}

#[test]
fn the_games_of_a_bench_are_saved_and_replace_no_others() {
    let sandbox = Sandbox::new();
    let bench = |flags| bench(&sandbox, &format!("--games 1 {flags}"));
    let reviewed = |file| {
        sandbox
            .enter(&format!("review {file} {QUICK}"))
            .exits(0)
            .last()
    };
    let figures = |line: &Value, score| (line["moves"].as_f64(), line[score].as_f64());

    let results = bench("--save-games all --vs 'Minimax(depth: 1)'").exits(0);
    let files = ["all/seed1-game0.vrs", "all/seed1-game0-rival1.vrs"];
    for (result, file) in results.lines().iter().zip(files) {
        assert_eq!(
            figures(&reviewed(file), "score"),
            figures(result, "mean_score")
        );
    }
    bench("--save-games all").exits(0);
    let other = bench("--save-games all --searcher 'Minimax(depth: 1)'");
    other.exits(1).says(&["nothing is overwritten"]);

    let late = bench("--save-games late --from '64 32 16 8/2 4 8 2/0 0 0 0/0 0 0 2'");
    let result = late.exits(0).says(&[".jsonl"]).last();
    let game = reviewed("late/seed1-game0.jsonl");
    assert_eq!(figures(&game, "score"), figures(&result, "mean_score"));
}

#[test]
fn a_recording_from_the_opening_is_exported_as_a_replay() {
    let sandbox = Sandbox::new();
    let play = "play --source 'Simulator(seed: 3)' --input Simulator --countdown 0";
    let played = sandbox.enter(&format!("{play} --max-moves 25 --record played {QUICK}"));
    let played = played.exits(0).last();
    let review = |args| sandbox.enter(&format!("review {args} {QUICK}"));
    let original = review("played --export game.vrs").exits(0);
    assert_eq!(review("game.vrs").exits(0).stdout, original.stdout);
    for field in ["moves", "score", "board"] {
        assert_eq!(original.last()[field], played[field]);
    }

    let printed = sandbox
        .command(&["review", "played", "--export", "-"])
        .output()
        .unwrap();
    assert_eq!(printed.stdout, sandbox.read("game.vrs"));
    review("played --export game.jsonl").exits(0);
    let saved = sandbox.read("game.jsonl");
    assert!(saved.starts_with(br#"{"format":"pilot2048-game""#));
    assert_eq!(review("game.jsonl").exits(0).stdout, original.stdout);
    review("played --report -").exits(2);
    assert!(!sandbox.path().join("-").exists());
    for game in ["game.vrs", "game.jsonl", "played"] {
        sandbox
            .run(&["hint", game])
            .exits(1)
            .says(&[game, "`pilot2048 review`"]);
    }

    sandbox.write("notes.txt", "mine");
    review("played --export notes.txt")
        .exits(1)
        .says(&["nothing is overwritten"]);
    review("played --report notes.txt").exits(2);
    assert_eq!(sandbox.read("notes.txt"), b"mine");
}

/// The snake's top row is pulled off its edge.
const PULLED_DOWN: [&str; 2] = [
    "4096 2048 1024 512/0 0 2 4/0 0 0 2/0 0 0 0",
    "2 0 0 0/0 0 0 512/0 0 1024 4/4096 2048 2 2",
];

#[test]
fn a_mistake_has_its_reason_and_the_levels_odds_before_the_engines() {
    let sandbox = with_game(&PULLED_DOWN);
    let reason = "Down moves the 4096 out of the top left corner; left does not.";
    let lines = sandbox.answers("review game.jsonl --level expert");
    let (line, game) = (&lines[0], &lines[1]);
    assert_eq!(
        json!([line["level"], line["reason"], line["reason_kind"]]),
        json!(["expert", reason, "corner"])
    );
    assert!(line["level_odds"]["down"].as_f64() < line["odds"]["down"].as_f64());
    assert_eq!(
        json!([
            game["level"],
            game["commonest_mistake"],
            game["decisive_move"]
        ]),
        json!(["expert", "corner", null])
    );
    let text = sandbox.enter("review game.jsonl").exits(0).stdout;
    for phrase in [
        reason,
        "intermediate      engine",
        "for an intermediate player",
    ] {
        assert!(text.contains(phrase), "{text}");
    }

    let hint = format!("hint '{}' --level expert", PULLED_DOWN[0]);
    let avoid = &sandbox.answer(&hint)["avoid"];
    assert_eq!(
        json!([avoid[0]["move"], avoid[0]["reason"]]),
        json!(["down", reason])
    );
    let text = sandbox.enter(&hint).exits(0).stdout;
    assert!(
        text.contains("Avoid down, a ") && text.contains(reason),
        "{text}"
    );

    let engine = &sandbox.answers("review game.jsonl --level engine")[0];
    assert_eq!(engine["level_odds"], engine["odds"]);
    sandbox
        .enter("review game.jsonl --level master")
        .exits(2)
        .says(&["beginner"]);
}

/// Right risks the game at once where up would free the board, and then a 4 ends it.
const THROWN_AWAY: [&str; 2] = [
    "2 8 16 0/8 16 32 64/4 2 4 2/2 4 2 4",
    "4 2 8 16/8 16 32 64/4 2 4 2/2 4 2 4",
];

#[test]
fn several_files_give_a_trend_and_a_bad_one_costs_no_other() {
    let sandbox = with_game(&THROWN_AWAY);
    sandbox.write("later.vrs", SITE_FILE);
    let run = sandbox.enter("review game.jsonl missing.vrs later.vrs --json");
    let lines = run.exits(1).says(&["missing.vrs"]).lines();
    let [lost, later, trend] =
        Vec::from_iter(lines.iter().filter(|line| line.get("move").is_none()))[..]
    else {
        panic!("{lines:?}");
    };
    assert_eq!(
        json!([
            lost["file"],
            lost["decisive_move"],
            later["decisive_move"],
            trend["games"]
        ]),
        json!(["game.jsonl", 1, null, 2])
    );
    assert!(lost["accuracy"].as_f64() < Some(10.0) && later["accuracy"].as_f64() > Some(50.0));
    assert_eq!(
        trend["accuracy_trend"],
        json!({ "earlier": lost["accuracy"], "later": later["accuracy"] })
    );
    let text = sandbox.enter("review game.jsonl later.vrs").exits(0).stdout;
    for phrase in ["Move 1 lost the game.", "All 2 games", "in the later half"] {
        assert!(text.contains(phrase), "{text}");
    }
}

#[test]
fn a_game_of_another_size_is_reviewed_by_the_engine_whatever_the_level() {
    let sandbox = Sandbox::new();
    bench(&sandbox, "--size 2x3 --games 1 --save-games games").exits(0);
    let file = fs::read_dir(sandbox.path().join("games"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let run = sandbox.run(&[
        "review",
        file.to_str().unwrap(),
        "--level",
        "expert",
        "--json",
    ]);
    let lines = run.exits(0).says(&["only for 4x4"]).lines();
    let game = lines.last().unwrap();
    assert_eq!(game["level"], "engine");
    assert!(
        game["accuracy"].as_f64().is_some_and(|mark| mark < 90.0),
        "{game}"
    );
    assert!(lines.iter().any(|line| line["reason"].is_string()));
}

#[test]
fn ungraded_games_do_not_look_flawless_and_mixed_sizes_have_no_trend() {
    let sandbox = Sandbox::new();
    for size in ["2x2", "2x3", "2x5"] {
        bench(
            &sandbox,
            &format!("--size {size} --games 1 --save-games {size}"),
        )
        .exits(0);
    }
    let review = "review 2x2/seed1-game0.vrs 2x3/seed1-game0.vrs 2x5/seed1-game0.vrs";
    let text = sandbox.enter(review).exits(0).stdout;
    assert_eq!(text.matches("no move has a grade").count(), 1, "{text}");
    assert!(
        text.contains("There is no trend") && !text.contains("earlier half"),
        "{text}"
    );
}
