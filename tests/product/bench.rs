//! `bench` and `report`.

use std::fs;

use serde_json::Value;

use crate::{
    plugins::build_faulty,
    support::{Finished, Running, Sandbox, command_line::words, eventually},
};

/// A bench of the quickest player, unless `flags` choose another.
pub fn bench(sandbox: &Sandbox, flags: &str) -> Finished {
    sandbox.enter(&format!("bench --json --searcher Random {flags}"))
}

/// Everything but the time.
fn figures(run: Finished) -> Vec<Value> {
    let mut lines = run.exits(0).lines();
    for line in &mut lines {
        assert!(line["cpu_seconds"].take().as_f64().unwrap() > 0.0);
    }
    lines
}

#[test]
fn random_play_averages_1095() {
    let summary = &figures(bench(&Sandbox::new(), "--games 40000"))[0];
    assert!(
        (summary["mean_score"].as_f64().unwrap() - 1095.0).abs() < 15.0,
        "{summary}"
    );
    assert!((4.5..6.0).contains(&summary["ci95"].as_f64().unwrap()));
    assert_eq!(
        (&summary["reached"]["8"], &summary["reached"]["2048"]),
        (&1.0.into(), &0.0.into())
    );
}

#[test]
fn threads_and_shards_do_not_change_the_games() {
    let sandbox = Sandbox::new();
    sandbox.write("deep.ron", "(searcher: Expectimax(depth: 2))");
    let run = |flags: &str| {
        figures(bench(
            &sandbox,
            &format!("--games 11 --vs deep.ron {flags}"),
        ))
    };
    let whole = run("--threads 1");
    assert_eq!(whole[1]["difference"]["beyond_noise"], true);
    assert_eq!(run("--threads 3"), whole);
    assert_ne!(run("--seed 2"), whole);

    for (shard, out, games) in [("1/3", "a", 4), ("2/3", "b", 4), ("3/3", "c", 3)] {
        let part = run(&format!("--shard {shard} --out {out}"));
        assert_eq!(part[0]["games"], games);
    }
    assert_eq!(figures(sandbox.enter("report c a b a --json")), whole);
}

#[test]
fn a_contestant_against_itself_is_within_noise() {
    let lines = figures(bench(&Sandbox::new(), "--games 20 --vs Entropy"));
    let difference = &lines[1]["difference"];
    assert_eq!(
        (&difference["mean"], &difference["beyond_noise"]),
        (&0.0.into(), &false.into())
    );
}

#[test]
fn one_paired_game_tells_nothing() {
    let run = Sandbox::new().enter("bench --searcher Random --games 1 --vs Entropy");
    let text = run.exits(0).stdout;
    assert!(text.contains("1 paired game: too few games"), "{text}");
}

#[test]
fn a_small_boards_summary_has_only_its_own_tiles() {
    let sandbox = Sandbox::new();
    let summary = &figures(bench(&sandbox, "--size 2x2 --games 500"))[0];
    let keys = |field: &str| Vec::from_iter(summary[field].as_object().unwrap().keys().cloned());
    assert_eq!(summary["size"], "2x2");
    assert_eq!(keys("reached"), ["2", "4", "8", "16", "32"]);
    assert_eq!(keys("losses")[..3], ["8", "16", "24"]);
    bench(&sandbox, "--size 2x2 --target 64")
        .exits(2)
        .says(&["2x2", "up to 32"]);
}

#[test]
fn a_game_on_a_large_board_ends_at_a_target() {
    let sandbox = Sandbox::new();
    for (flags, target) in [("", 2048), ("--target 64", 64)] {
        let summary = &figures(bench(&sandbox, &format!("--size 8x8 --games 2 {flags}")))[0];
        assert_eq!(summary["target"], target);
        assert_eq!(summary["passed"]["share"], 1.0);
    }
    let whole = &figures(bench(&sandbox, "--size 5x5 --games 2"))[0];
    assert_eq!(whole["target"], Value::Null);
}

#[test]
fn results_of_different_sizes_are_kept_apart() {
    let sandbox = Sandbox::new();
    let whole = figures(bench(&sandbox, "--size 3x4 --games 9"));
    for (shard, out) in [("1/2", "a"), ("2/2", "b")] {
        for games in [4, 9] {
            let flags = format!("--size 3x4 --games {games} --shard {shard} --out {out}");
            bench(&sandbox, &flags).exits(0);
        }
    }
    bench(&sandbox, "--size 4x3 --out a")
        .exits(2)
        .says(&["size 3x4"]);
    let standard = figures(bench(&sandbox, "--games 9 --out c"));
    let merged = figures(sandbox.enter("report a c b --json"));
    assert_eq!(merged[0], whole[0]);
    assert_eq!(merged[1]["mean_score"], standard[0]["mean_score"]);
    assert_eq!(merged[1]["difference"], Value::Null);

    sandbox.write("small.ron", r#"(size: "3x3")"#);
    bench(&sandbox, "--vs small.ron")
        .exits(2)
        .says(&["3x3", "same games"]);
}

#[test]
fn the_chance_of_a_four_reaches_the_games() {
    let sandbox = Sandbox::new();
    let mean_at = |chance: &str| {
        sandbox.write("config.ron", format!("(four_chance: {chance})"));
        figures(bench(&sandbox, "--games 300"))[0]["mean_score"]
            .as_f64()
            .unwrap()
    };
    // With only 4s, every tile is twice what it is with only 2s.
    assert_eq!(mean_at("1"), 2.0 * mean_at("0"));
}

#[test]
fn resumes_after_a_kill_or_a_cut_at_any_byte() {
    let sandbox = Sandbox::new();
    let flags = "--games 30000 --out out";
    let stored = || fs::read(sandbox.path().join("out")).unwrap_or_default();
    for signal in ["KILL", "INT"] {
        let before = stored().len();
        let endless = words("bench --json --searcher Random --games 10000000 --out out");
        let running = Running::start(sandbox.command(&endless));
        eventually("games are stored", || stored().len() > before + 2000);
        running.signal(signal);
        assert_eq!(running.finish().status, (signal == "INT").then_some(1));
    }
    let kept = stored();
    assert_eq!(
        figures(bench(&sandbox, flags)),
        figures(bench(&sandbox, "--games 30000"))
    );
    assert!(stored().starts_with(&kept));

    let few = "--games 3 --out few";
    let expected = figures(bench(&sandbox, few));
    let whole = sandbox.read("few");
    let line_ends = (0..whole.len()).filter(|&at| whole[at] == b'\n');
    for cut in line_ends
        .flat_map(|end| [end - 30, end, end + 1])
        .chain([0])
    {
        sandbox.write("few", &whole[..cut]);
        assert_eq!(figures(bench(&sandbox, few)), expected, "{cut}");
        assert_eq!(
            figures(sandbox.enter("report few --json")),
            expected,
            "{cut}"
        );
    }
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    build_faulty(&sandbox, "sound", "");
    let plugin = r#"--out out --games 2 --heuristic 'Plugin(path: "sound")'"#;
    bench(&sandbox, plugin).exits(0);
    sandbox.write("notes", "my notes");
    sandbox.write("newer", "{\"format\":\"pilot2048-bench\",\"version\":99}\n");
    let contents = || ["out", "notes", "newer"].map(|name| sandbox.read(name));
    let before = contents();
    for (change, cause) in [
        ("--seed 5", "seed 1"),
        ("--searcher Expectimax", "another config"),
        ("--vs Entropy", "another config"),
        ("--out notes", "header"),
        ("--out newer", "version 99"),
        ("--report out", "not overwritten"),
    ] {
        bench(&sandbox, &format!("{plugin} {change}"))
            .exits(2)
            .says(&[cause]);
    }
    build_faulty(&sandbox, "sound", "-DSCALE=2");
    bench(&sandbox, plugin).exits(2).says(&["changed"]);
    assert_eq!(contents(), before);
    sandbox
        .enter("report out notes")
        .exits(1)
        .says(&["notes", "header"]);
}

#[test]
fn a_librarys_path_is_short_for_its_plugin() {
    let sandbox = Sandbox::new();
    build_faulty(&sandbox, "sound", "");
    let own = "--games 3 --searcher 'Minimax(depth: 1)' --heuristic libsound.so";
    let rivals = r#"--vs ./libsound.so --vs 'Plugin(path: "sound")' --vs Entropy"#;
    let lines = figures(bench(&sandbox, &format!("{own} {rivals}")));
    let is_same = |line: &Value| line["mean_score"] == lines[0]["mean_score"];
    assert_eq!(
        Vec::from_iter(lines.iter().map(is_same)),
        [true, true, true, false]
    );
}

#[test]
fn a_plugin_is_refused_on_another_size_before_a_file_is_made() {
    let sandbox = Sandbox::new();
    build_faulty(&sandbox, "sound", "");
    let flags = "--size 3x4 --searcher 'Expectimax(depth: 1)' --vs libsound.so --out out";
    bench(&sandbox, flags).exits(2).says(&["sound", "3x4"]);
    assert!(!sandbox.path().join("out").exists());
}

#[test]
fn names_stay_text_in_the_page() {
    let sandbox = Sandbox::new();
    let name = "<script>a&b.ron";
    sandbox.write(name, "(searcher: Expectimax(depth: 1))");
    bench(
        &sandbox,
        &format!("--games 1 --vs '{name}' --report page.html"),
    )
    .exits(0);
    let page = sandbox.read_text("page.html");
    assert!(page.contains("&lt;script&gt;a&amp;b.ron") && !page.contains("<script"));
    assert_eq!(page.matches("<svg").count(), 5);
    bench(&sandbox, "--games 1 --shard 2/2 --report page.html").exits(0);
}

#[test]
fn results_of_format_1_still_open_and_resume() {
    let sandbox = Sandbox::new();
    sandbox.write("old", include_bytes!("../formats/bench-1.jsonl"));
    let summary = &figures(sandbox.enter("report old --json"))[0];
    assert_eq!(
        (&summary["games"], &summary["mean_score"]),
        (&4.into(), &1057.0.into())
    );
    let resumed = bench(&sandbox, "--games 6 --out old").says(&["4 of 6"]);
    let mut fresh = figures(bench(&sandbox, "--games 6"));
    // The stored games have no tile sum.
    fresh[0]["losses"] = Value::Null;
    assert_eq!(figures(resumed), fresh);
}

#[test]
fn nested_searchers_are_told_apart_by_their_options_and_not_by_their_spelling() {
    let sandbox = Sandbox::new();
    let run = |inner: &str, out| {
        let flags = format!("--games 1 --searcher 'Endgame(searcher: {inner})' --out {out}");
        bench(&sandbox, &flags)
    };
    let spread = |nodes| format!("Expectimax(\n  margin: 0.1,\n  nodes: {nodes}\n)");
    run(&spread(100), "few").exits(0);
    run(&spread(300), "few").exits(2).says(&["another config"]);
    run("Expectimax(nodes:100,margin:0.10) /* the same */", "few")
        .exits(0)
        .says(&["Resuming"]);
    run(&spread(300), "more").exits(0);
    assert_eq!(figures(sandbox.enter("report few more --json")).len(), 2);
}

#[test]
fn results_of_the_first_releases_endgame_open_but_do_not_resume() {
    let sandbox = Sandbox::new();
    let args = |searcher, out| format!("--games 1 --searcher '{searcher}' --out {out}");
    // The first release gave both the same fingerprint.
    bench(&sandbox, &args("Random", "bare")).exits(0);
    bench(&sandbox, &args("Endgame(searcher: Random)", "new")).exits(0);
    let bare = sandbox.read_text("bare");
    sandbox.write(
        "old",
        bare.replace("\"Random\"", "\"Endgame(searcher: Random)\""),
    );
    bench(&sandbox, &args("Endgame(searcher: Random)", "old"))
        .exits(2)
        .says(&["embedded data"]);
    assert_eq!(figures(sandbox.enter("report old new --json")).len(), 2);
}

#[test]
fn a_report_replaces_only_a_report_and_only_by_a_whole_one() {
    let sandbox = Sandbox::new();
    let args = |page| format!("--games 2 --report {page}");
    let read = |name| sandbox.read_text(name);
    let own = "<!doctype html>\n<title>My page</title>";
    sandbox.write("index.html", own);
    let run = bench(&sandbox, &args("index.html"))
        .exits(2)
        .says(&["not overwritten"]);
    assert_eq!((&*run.stdout, &*read("index.html")), ("", own));

    bench(&sandbox, &args("page.html")).exits(0);
    bench(&sandbox, &args("page.html")).exits(0);
    let old = read("page.html");
    let run = sandbox.run_on_full_disk(2048, &words("bench --searcher Random --report page.html"));
    let run = run.exits(2).says(&["cannot write page.html"]);
    assert_eq!((&*run.stdout, read("page.html")), ("", old));
}
