//! `bench --from`, `--target` and `--pools`, and losses by tile sum.

use std::collections::BTreeSet;

use pilot2048_core::Position;
use serde_json::json;

use crate::{
    bench::bench,
    support::{Sandbox, command_line::words},
};

/// Both of its moves make 2048.
const SURE: &str = "1024 1024 4 8/16 32 64 128/4 8 16 32/16 32 64 128";
/// Both of its moves lose, at a tile sum just past 1,536.
const DOOMED: &str = "8 8 64 128/32 64 128 256/64 128 256 64/128 256 64 32";

#[test]
fn a_game_starts_from_the_board_and_ends_at_the_target() {
    let args = format!("--games 10 --from '{SURE}' --target 2048");
    let summary = bench(&Sandbox::new(), &args).exits(0).last();
    assert_eq!(summary["moves"], 10);
    assert_eq!(summary["mean_score"], 2048.0);
    assert_eq!(summary["passed"]["share"], 1.0);
    assert_eq!(summary["losses"], json!({}));
}

#[test]
fn a_files_boards_take_turns_and_a_report_gives_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write("starts.txt", format!("{SURE}\r\n\r\n{DOOMED}\r\n"));
    let flags = "--from starts.txt --target 2048 --games 5 --out out.jsonl";
    let summary = bench(&sandbox, flags).exits(0).last();
    assert_eq!(summary["passed"]["share"], 0.6);
    assert_eq!(summary["losses"], json!({"1536": 2}));
    assert_eq!(sandbox.answer("report out.jsonl"), summary);
}

#[test]
fn results_of_another_stage_are_not_resumed() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| bench(&sandbox, &format!("--out out.jsonl {flags}"));
    sandbox.write("starts.txt", format!("{SURE}\n{DOOMED}\n"));
    run("--from starts.txt").exits(0);
    run("--from starts.txt --games 101").exits(0);
    let refused = |args| run(args).exits(2).says(&["another stage", "2 boards"]);
    refused("");
    refused("--from starts.txt --target 4096");
    sandbox.write("starts.txt", format!("{DOOMED}\n{SURE}\n"));
    refused("--from starts.txt");
}

#[test]
fn a_start_that_cannot_be_played_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bad.txt",
        format!("{SURE}\n2 3 0 0/0 0 0 0/0 0 0 0/0 0 0 0\n"),
    );
    sandbox.write("empty.txt", "");
    for (from, cause) in [
        ("bad.txt", "bad.txt:2"),
        ("empty.txt", "has no board"),
        ("missing.txt", "cannot read missing.txt"),
        ("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2", "no legal move"),
        ("0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "no legal move"),
    ] {
        bench(&sandbox, &format!("--from '{from}'"))
            .exits(2)
            .says(&[cause]);
    }
}

#[test]
fn a_pool_has_a_board_of_each_game_that_came_so_far() {
    let sandbox = Sandbox::new();
    let line = "bench --games 30 --searcher 'Expectimax(depth: 1)' --pools pools";
    let lost_before = sandbox.answer(line)["losses"]["0"].as_u64().unwrap_or(0);
    let pool = sandbox.read_text("pools/512.txt");
    assert_eq!(pool.lines().count() as u64, 30 - lost_before);
    for line in pool.lines() {
        let sum = line.parse::<Position>().unwrap().tile_sum();
        assert!((512..516).contains(&sum), "{line}");
    }
    bench(&sandbox, "--from pools/512.txt").exits(0);

    // A run that is killed can leave half a line, and plays some games again when it resumes.
    let sorted = |pool: &str| BTreeSet::from_iter(pool.lines().map(str::to_owned));
    for cut in [1, 2, 9, 100] {
        sandbox.write("pools/512.txt", &pool[..pool.len() - cut]);
        sandbox.enter(line).exits(0);
        let again = sandbox.read_text("pools/512.txt");
        assert_eq!((again.len(), sorted(&again)), (pool.len(), sorted(&pool)));
    }
}

#[test]
fn pools_and_start_boards_of_other_sizes_tell_their_size() {
    let sandbox = Sandbox::new();
    for size in ["3x3", "2x4"] {
        bench(&sandbox, &format!("--size {size} --games 9 --pools pools")).exits(0);
    }
    let from = "--from pools/3x3-32.txt --games 9";
    assert_eq!(bench(&sandbox, from).exits(0).last()["size"], "3x3");
    bench(&sandbox, &format!("{from} --size 2x4"))
        .exits(2)
        .says(&["the games are 2x4", "is 3x3"]);
    let pools = ["3x3", "2x4"].map(|size| sandbox.read_text(&format!("pools/{size}-32.txt")));
    sandbox.write("mixed.txt", pools.concat());
    bench(&sandbox, "--from mixed.txt")
        .exits(2)
        .says(&["is 2x4"]);
}

#[test]
fn a_full_disk_leaves_whole_lines_in_a_pool() {
    let sandbox = Sandbox::new();
    let args = words("bench --searcher 'Expectimax(depth: 1)' --pools pools");
    sandbox.run_on_full_disk(512, &args).exits(1);
    let pool = sandbox.read_text("pools/512.txt");
    assert!(pool.ends_with('\n') && pool.lines().all(|line| line.parse::<Position>().is_ok()));
}
