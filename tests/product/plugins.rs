//! Real libraries, built as a stranger would build them.

use std::{fs, process::Command};

use crate::support::{Finished, Sandbox};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const BOARD: &str = "4 4 0 0/0 2 0 0/0 0 0 0/0 0 0 32";

/// Runs `script` in the sandbox, and gives its output.
fn shell(sandbox: &Sandbox, script: &str) -> String {
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(sandbox.path());
    command
        .env("PILOT2048", CHECKOUT)
        .env_remove("CARGO_TARGET_DIR");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Makes a plugin and builds it, as `plugin new` says to, with no checkout. Gives the library.
fn build_new(sandbox: &Sandbox, name: &str, language: &str) -> String {
    let run = sandbox.run(&["plugin", "new", name, "--lang", language, "--json"]);
    let made = run.exits(0).last();
    let [build, library] = ["build", "library"].map(|field| made[field].as_str().unwrap());
    let log = shell(sandbox, &format!("CARGO_NET_OFFLINE=true {build} 2>&1"));
    assert!(!log.contains("warning") && !log.contains(CHECKOUT), "{log}");
    let check = sandbox.run(&["plugin", "check", library, "--json"]);
    let check = check.exits(0).last();
    assert_eq!(check["name"], name);
    assert!(check["evaluations_per_second"].as_f64().unwrap() > 0.0);
    library.to_owned()
}

pub fn build_faulty(sandbox: &Sandbox, name: &str, flags: &str) {
    let source = "\"$PILOT2048/tests/product/fixtures/faulty.c\"";
    let include = "-I \"$PILOT2048/plugins/include\"";
    shell(
        sandbox,
        &format!("cc -shared -fPIC {include} {flags} {source} -o lib{name}.so"),
    );
}

fn hint_with(sandbox: &Sandbox, path: &str, options: &str) -> Finished {
    let plugin = format!("Plugin(path: {path:?}, options: {options:?})");
    let player = format!("--heuristic '{plugin}' --searcher Expectimax");
    sandbox.enter(&format!("hint '{BOARD}' --json {player}"))
}

#[test]
fn a_new_plugin_in_c_builds_and_plays() {
    let sandbox = Sandbox::new();
    let plugin = format!("Plugin(path: {:?})", build_new(&sandbox, "my-lines", "c"));
    for searcher in ["Minimax(depth: 2)", "Expectimax(depth: 2)"] {
        let line = format!("bench --games 6 --searcher '{searcher}' --heuristic '{plugin}'");
        assert!(sandbox.answer(&line)["mean_score"].as_f64().unwrap() > 5000.0);
    }
}

#[test]
fn a_new_plugin_replaces_nothing_and_needs_a_plain_name() {
    let sandbox = Sandbox::new();
    let new = |name| sandbox.run(&["plugin", "new", name, "--lang", "c"]);
    sandbox.write("taken/Makefile", "mine");
    new("taken").exits(1).says(&["exists already"]);
    assert_eq!(sandbox.read("taken/Makefile"), b"mine");
    let long = "a".repeat(65);
    for name in [
        "",
        "2048",
        "taken/inner",
        "a b",
        "a\"b",
        "$(id)",
        "é",
        &long,
    ] {
        new(name).exits(2).says(&["start with a letter"]);
    }
    new("pilot2048_plugins").exits(2).says(&["another name"]);
    assert_eq!(fs::read_dir(sandbox.path()).unwrap().count(), 1);
}

#[test]
fn a_new_plugin_in_rust_builds_and_plays_and_a_panic_is_an_error() {
    let sandbox = Sandbox::new();
    let library = build_new(&sandbox, "my-snake", "rust");
    shell(
        &sandbox,
        &format!(
            "cp {library} libsnake.so
        cat \"$PILOT2048/tests/product/fixtures/panicky.rs\" > my-snake/src/lib.rs
        (cd my-snake; cargo build --release)
        cp {library} libpanicky.so"
        ),
    );

    sandbox
        .enter("plugin check snake --options decay=0.25")
        .exits(0);
    let best = |options| hint_with(&sandbox, "snake", options).exits(0).last()["best"].clone();
    assert_ne!(best("corner=top-left"), best("corner=bottom-right"));
    hint_with(&sandbox, "snake", "decay=2")
        .exits(2)
        .says(&["libsnake.so", "between 0 and 1"]);

    let panics = |args: &[&str]| {
        let output = sandbox.command(args).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(stderr.matches("error: ").count(), 1, "{stderr}");
        (
            output.status.code(),
            stderr.lines().last().unwrap().to_owned(),
        )
    };
    let (status, error) = panics(&["bench", "--heuristic", "Plugin(path: \"panicky\")"]);
    assert_eq!(status, Some(1));
    assert!(error.contains("libpanicky.so: it panicked on") && error.contains("the board "));
    let (status, error) = panics(&["plugin", "check", "panicky", "--options", "boo"]);
    assert_eq!(status, Some(1));
    assert!(
        error.ends_with("libpanicky.so: it panicked in `create`: options scare me"),
        "{error}"
    );
}

#[test]
fn a_library_that_cannot_serve_is_named_with_the_cause() {
    let sandbox = Sandbox::new();
    for (name, flags) in [
        ("sound", ""),
        ("nameless", "-DENTRY=other"),
        ("newer", "-DENTRY=pilot2048_heuristic_v2"),
        ("short", "-DSIZE=16"),
        ("null", "-DEVALUATE=NULL"),
        ("unlinked", "'-DSCALE=absent_function()'"),
    ] {
        build_faulty(&sandbox, name, flags);
    }
    let mut bytes = sandbox.read("libsound.so");
    sandbox.write("libcut.so", &bytes[..bytes.len() / 3]);
    // The ELF header's machine, set to RISC-V.
    bytes[18..20].copy_from_slice(&243u16.to_le_bytes());
    sandbox.write("libforeign.so", bytes);
    sandbox.write("libtext.so", "int main() {}\n".repeat(20));

    for (name, options, cause) in [
        ("absent", "", "no such file"),
        ("text", "", "not a dynamic library"),
        ("cut", "", "cut short"),
        ("foreign", "", "another architecture"),
        (
            "nameless",
            "",
            "does not export the symbol `pilot2048_heuristic_v1`",
        ),
        ("newer", "", "ABI version 2"),
        ("short", "", "too short"),
        ("null", "", "`evaluate` in its table is null"),
        ("unlinked", "", "absent_function"),
        (
            "sound",
            "colour",
            "refused the options \"colour\": no such colour",
        ),
        ("sound", "unterminated", "xxxx"),
        ("sound", "stage", "`stage` is 7"),
        ("sound", "infinite-loss", "not finite"),
    ] {
        let run = hint_with(&sandbox, name, options).exits(2);
        let run = run.says(&[&format!("lib{name}.so"), cause]);
        assert_eq!(run.stderr.lines().count(), 1);
    }
}

#[test]
fn a_bad_value_ends_any_search_with_its_board() {
    let sandbox = Sandbox::new();
    // Later versions append fields, so a longer table must load.
    build_faulty(&sandbox, "sound", "-DSIZE=400");
    hint_with(&sandbox, "./libsound.so", "").exits(0);
    for (options, cause) in [
        ("nan", "NaN"),
        ("unwritten", "not finite"),
        (
            "low",
            "below its `lost` value of -100 (a `lost` of -1000 would do)",
        ),
        ("status", "status 5"),
    ] {
        for searcher in ["Minimax(depth: 1)", "Expectimax(depth: 1)"] {
            let plugin = format!("Plugin(path: \"sound\", options: {options:?})");
            let player = format!("--heuristic '{plugin}' --searcher '{searcher}'");
            let run = sandbox.enter(&format!("hint '{BOARD}' {player}"));
            let run = run.exits(1).says(&["libsound.so", cause]);
            let board = run.stderr.split("the board ").nth(1).unwrap();
            let board: pilot2048_core::Position = board.parse().unwrap();
            assert!(board.exponents().contains(&3));
        }
    }
}

#[test]
fn each_conformance_check_catches_its_fault() {
    let sandbox = Sandbox::new();
    build_faulty(&sandbox, "sound", "");
    for (options, failed) in [
        ("low", "not below lost"),
        ("drift", "repeatable"),
        ("batch", "batch size"),
        ("thread", "threads"),
        ("late", "131072"),
    ] {
        let run = sandbox.run(&["plugin", "check", "sound", "--options", options, "--json"]);
        let result = run.exits(1).says(&["sound", "the board"]).last();
        let last = result["checks"].as_array().unwrap().last().unwrap();
        assert!(last["name"].as_str().unwrap().contains(failed), "{result}");
    }
}

#[test]
fn a_config_that_was_merely_found_loads_no_library() {
    let sandbox = Sandbox::new();
    build_faulty(&sandbox, "sound", "");
    sandbox.write(
        "config.ron",
        "(heuristic: Plugin(path: \"sound\"), searcher: Expectimax)",
    );
    sandbox
        .run(&["hint", BOARD])
        .exits(2)
        .says(&["--config config.ron"]);
    sandbox
        .run(&["hint", BOARD, "--config", "config.ron"])
        .exits(0);
    sandbox.write(
        "sub/near.ron",
        "(heuristic: Plugin(path: \"../sound\"), searcher: Expectimax)",
    );
    sandbox
        .run(&["hint", BOARD, "--config", "sub/near.ron"])
        .exits(0);
}
