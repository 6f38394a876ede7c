//! Players and odds on other sizes than 4x4.

use std::fs;

use serde_json::Value;

use crate::support::{Running, Sandbox, command_line::words, eventually};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn strong_makes_the_best_expected_score_of_a_solved_size() {
    let sandbox = Sandbox::new();
    for (size, best) in [("2x2", 66.96), ("3x2", 480.26)] {
        let summary = sandbox.answer(&format!("bench --preset strong --size {size} --games 1000"));
        let error = number(&summary["mean_score"]) - best;
        assert!(error.abs() < 1.5 * number(&summary["ci95"]), "{summary}");
    }
}

#[test]
fn odds_are_exact_for_the_configs_new_tiles() {
    let sandbox = Sandbox::new();
    // After right, only a 4 in the empty cell starts the chain up to 32.
    let hint = "hint '16 8/4 0'";
    let advice = sandbox.answer(hint);
    assert_eq!(advice["target"], 32);
    sandbox.write("twos.ron", "(four_chance: 0)");
    let twos = sandbox.answer(&format!("{hint} --config twos.ron"));
    for direction in ["down", "right"] {
        assert_eq!(twos["odds"][direction], 0.0);
    }
    let best = advice["best"].as_str().unwrap();
    assert!(
        (number(&advice["odds"][best]) - 0.1).abs() < 1e-6,
        "{advice}"
    );
    let made = sandbox.answer(&format!("{hint} --target 16"));
    assert_eq!(made["odds"][best], 1.0);
}

#[test]
fn the_best_move_is_the_one_with_the_highest_exact_odds() {
    let sandbox = Sandbox::new();
    let play = "play --source Simulator --input Simulator --size 2x3 --preset strong --record game";
    sandbox.enter(play).exits(0);
    let lines = sandbox.answers("review game --target 32");
    let moves = Vec::from_iter(
        lines
            .iter()
            .filter(|line| line["played"].is_string() && line["target"].is_u64()),
    );
    assert!(moves.len() > 20);
    for line in moves {
        let all = line["odds"].as_object().unwrap().values();
        let highest = all.filter_map(Value::as_f64).fold(0.0, f64::max);
        let best = number(&line["odds"][line["best"].as_str().unwrap()]);
        assert!(best >= highest - 1e-6, "{line}");
    }
}

#[test]
fn where_there_are_no_odds_the_coach_says_why_and_still_gives_a_move() {
    let sandbox = Sandbox::new();
    for (arguments, reason) in [
        ("'0 0 2 0/4 8 16 2/256 128 32 4'", "this one is 3x4"),
        ("'2 0/0 2' --target 64", "no tile above 32"),
    ] {
        let advice = sandbox.answer(&format!("hint {arguments}"));
        assert!(advice["best"].is_string() && advice["odds"]["up"].is_null());
        let given = advice["no_odds_reason"].as_str().unwrap();
        assert!(given.contains(reason), "{given}");
    }
}

#[test]
fn a_size_is_solved_once_and_again_if_its_file_is_damaged_or_cannot_be_kept() {
    let (sandbox, hint) = (Sandbox::new(), "hint '2 4 0/16 8 2'");
    let first = sandbox.enter(hint).exits(0).says(&["Solving 2x3"]);
    let second = sandbox.enter(hint).exits(0);
    assert_eq!((&second.stdout, &second.stderr[..]), (&first.stdout, ""));

    let name = "data/2x3-0.1.solution";
    let whole = sandbox.read(name);
    sandbox.write(name, &whole[..whole.len() / 2]);
    let mended = sandbox.enter(hint).exits(0).says(&["is damaged"]);
    assert!(mended.stdout == first.stdout && sandbox.read(name) == whole);

    fs::remove_dir_all(sandbox.path().join("data")).unwrap();
    sandbox.write("data", "a file in the folder's place");
    let unkept = sandbox.enter(hint).exits(0).says(&["PILOT2048_DATA_DIR"]);
    assert_eq!(unkept.stdout, first.stdout);
}

#[test]
fn ctrl_c_stops_the_solver_and_leaves_no_solution() {
    let sandbox = Sandbox::new();
    let bench = Running::start(sandbox.command(&words("bench --preset strong --size 3x3")));
    eventually("it solves", || bench.log().contains("Solving 3x3"));
    bench.signal("INT");
    bench.finish().exits(1);
    assert!(!sandbox.path().join("data/3x3-0.1.solution").exists());
}

#[test]
fn a_heuristic_for_4x4_alone_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    crate::plugins::build_faulty(&sandbox, "sound", "");
    for (heuristic, name) in [("Block", "`Block`"), ("Plugin(path: \"sound\")", "sound")] {
        let bench = format!("bench --size 3x4 --heuristic '{heuristic}' --out results");
        sandbox.enter(&bench).exits(2).says(&[name, "3x4"]);
        assert!(!sandbox.path().join("results").exists());
    }
}

#[test]
fn a_preset_that_is_refused_is_named_without_a_line_number() {
    let run = Sandbox::new().enter("bench --size 3x4 --vs beginner");
    run.exits(2).says(&["preset beginner, field", "3x4"]);
}

#[test]
fn endgame_leaves_other_sizes_to_its_inner_searcher() {
    let (sandbox, hint) = (Sandbox::new(), "hint '64 32 8/4 16 2/2 0 0' --searcher");
    let [wrapped, inner] =
        ["Endgame", "Expectimax"].map(|it| sandbox.answer(&format!("{hint} {it}")));
    assert_eq!(wrapped, inner);
}
