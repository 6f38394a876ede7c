//! `tables`, and what the other commands make of the tables.

use std::fs;

use serde_json::Value;

use crate::support::{Running, Sandbox, eventually};

const IN_FORMATION: &str = "8192 4096 512 4/1024 256 32 2/8 4 2 0/2 0 0 2";
const REMEDY: &str = "`pilot2048 tables build`";

#[test]
fn without_tables_each_command_names_the_remedy_once() {
    let sandbox = Sandbox::new();
    let status = sandbox.enter("tables status --json").exits(1);
    let tables = status.says(&[REMEDY]).lines();
    assert!(tables.len() > 1 && tables.iter().all(|table| table["fault"] == "missing"));

    let findings = sandbox.enter("doctor --json --searcher Endgame").last();
    assert_eq!(
        [&findings["check"], &findings["status"]],
        ["tables", "warning"]
    );

    let bench = sandbox.enter("bench --games 2 --searcher Endgame").exits(0);
    assert_eq!(bench.stderr.matches(REMEDY).count(), 1, "{}", bench.stderr);

    let hint = sandbox.run(&["hint", "--searcher", "Endgame", "--json", IN_FORMATION]);
    let hint = hint.exits(0).says(&[REMEDY]).last();
    assert!(hint["best"].is_string());
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("data", "a file");
    sandbox
        .enter("tables build")
        .exits(1)
        .says(&["cannot write", "PILOT2048_DATA_DIR"]);
}

#[test]
fn an_interrupted_build_keeps_its_first_table_and_the_commands_use_it() {
    let sandbox = Sandbox::new();
    sandbox.write("config.ron", "(four_chance: 0.11)");
    let bench = "bench --games 1 --searcher Endgame --out results";
    sandbox.enter(bench).exits(0);

    let first = sandbox.path().join("data/walls6-32.table");
    let build = Running::start(sandbox.command(&["tables", "build"]));
    eventually("the first table is built", || first.exists());
    build.signal("INT");
    build.finish().exits(1).says(&["interrupted", REMEDY]);
    let fault = || sandbox.enter("tables status --json").exits(1).lines()[0]["fault"].clone();
    assert_eq!(fault(), Value::Null);

    let hint = format!("hint --searcher Endgame '{IN_FORMATION}'");
    let drawing = sandbox.enter(&hint).exits(0).stdout;
    assert!(
        drawing.contains('%') && drawing.contains("chance to make a 32"),
        "{drawing}"
    );

    assert_eq!(sandbox.answer(&hint)["goal"], 32);
    sandbox.enter(bench).exits(2).says(&["tables", "changed"]);

    let bytes = fs::read(&first).unwrap();
    assert!(fs::metadata(&first).unwrap().permissions().readonly());
    fs::remove_file(&first).unwrap();
    fs::write(&first, &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(fault(), "damaged");
    assert_eq!(sandbox.answer(&hint)["goal"], Value::Null);
    sandbox.enter(bench).exits(0);
}

#[test]
fn a_full_build_waits_for_another_and_then_says_its_cost() {
    let sandbox = Sandbox::new();
    sandbox.write("data/.lock", "");
    let other = fs::File::open(sandbox.path().join("data/.lock")).unwrap();
    other.lock().unwrap();
    let build = Running::start(sandbox.command(&["tables", "build", "--full"]));
    eventually("it waits", || build.log().contains("another build"));
    drop(other);
    eventually("it starts", || build.log().contains("12 of the tables"));
    build.signal("INT");
    let said = ["CPU min", "MB of disk", "`pilot2048 tables build --full`"];
    build.finish().exits(1).says(&said);
}
