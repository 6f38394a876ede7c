//! The Windows program under Wine. `scripts/test-windows` builds it and runs these.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::support::{Finished, Owned, Running, desktop::Desktop, eventually, rows};

struct Wine {
    desktop: Desktop,
    built: PathBuf,
}

impl Wine {
    fn start() -> Self {
        let built = env::var_os("PILOT2048_WINDOWS_BUILD").expect("use scripts/test-windows");
        let wine = Self {
            desktop: Desktop::start(),
            built: built.into(),
        };
        // Its services would otherwise inherit the first program's output, and keep that open.
        wine.serve("--persistent");
        let mut boot = wine.command("wineboot");
        assert!(boot.stderr(Stdio::null()).status().unwrap().success());
        wine
    }

    fn command(&self, program: &str) -> Command {
        let prefix = self.built.join("wine");
        fs::create_dir_all(&prefix).unwrap();
        let mut command = self.desktop.program(program);
        command.current_dir(self.folder()).envs([
            ("WINEDEBUG", "-all"),
            // It would offer to download .NET and a browser engine.
            ("WINEDLLOVERRIDES", "mscoree,mshtml="),
            ("PILOT2048_DATA_DIR", "data"),
        ]);
        command.env("WINEPREFIX", prefix);
        command
    }

    fn serve(&self, flag: &str) {
        self.command("wineserver").arg(flag).status().unwrap();
    }

    fn folder(&self) -> &Path {
        self.desktop.sandbox.path()
    }

    fn program(&self, name: &str, args: &[&str]) -> Command {
        let mut command = self.command("wine");
        command.arg(self.built.join(name)).args(args);
        command
    }

    /// A window of `game.exe`, whose output goes to the file `log`.
    fn window(&self, args: &[&str], log: &str) -> Owned {
        let log = fs::File::create(self.folder().join(log)).unwrap();
        Owned(self.program("game.exe", args).stdout(log).spawn().unwrap())
    }

    fn lines(&self, name: &str) -> Vec<String> {
        let text = fs::read_to_string(self.folder().join(name)).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    fn pilot(&self, args: &[&str]) -> Running {
        Running::start(self.program("pilot2048.exe", &[args, &["--json"]].concat()))
    }

    fn run(&self, args: &[&str]) -> Finished {
        self.pilot(args).finish()
    }
}

impl Drop for Wine {
    /// Ends only the programs of this prefix.
    fn drop(&mut self) {
        self.serve("--kill");
        self.serve("--wait");
    }
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn plays_under_an_overlay_and_sends_no_key_to_a_second_window() {
    let wine = Wine::start();
    let _game = wine.window(&[], "boards");
    wine.desktop.activate("Win32 2048");
    let _bystander = wine.window(&["Bystander"], "keys");
    wine.desktop.activate("Bystander");
    wine.desktop.activate("Win32 2048");

    let limits = ["--max-moves", "100", "--pace", "400"];
    let mut pilot = wine.pilot(&[&["play", "--input", "Enigo(keys: Wasd)"], &limits[..]].concat());
    pilot.await_lines(50);
    wine.desktop.activate("Bystander");
    let pause = "another window has the focus";
    eventually("the pause", || pilot.log().contains(pause));
    wine.desktop.xdotool(&["type", "x"]);
    eventually("the key arrives", || !wine.lines("keys").is_empty());
    wine.desktop.activate("Win32 2048");
    pilot.await_lines(10);
    wine.desktop.xdotool(&["keydown", "ctrl"]);
    eventually("the pause", || pilot.log().contains("is held"));
    wine.desktop.xdotool(&["keyup", "ctrl"]);

    let run = pilot.finish().exits(0);
    println!("{}{}", run.stderr, run.last());
    let moves = run.lines().into_iter().filter(|line| line["move"].is_u64());
    let seen: Vec<Value> = moves.map(|mut line| line["board"].take()).collect();
    let made: Vec<Value> = wine.lines("boards").iter().map(|line| rows(line)).collect();
    assert_eq!((seen.len(), &seen), (100, &made));
    // The test's own key shows that the window was listening.
    assert_eq!(wine.lines("keys"), [b'X'.to_string()]);
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn loads_a_plugin() {
    let wine = Wine::start();
    fs::copy(
        wine.built.join("lines.dll"),
        wine.folder().join("lines.dll"),
    )
    .unwrap();
    wine.run(&["plugin", "check", "lines"]).exits(0);
    let plugin = ["--heuristic", r#"Plugin(path: "lines")"#];
    let hint = ["hint", "1024 1024 4 2/8 16 2 4/2 4 8 2/4 2 4 8"];
    let search = ["--searcher", "Expectimax(depth: 1)"];
    let answer = wine.run(&[hint, plugin, search].concat()).exits(0).last();
    assert!(answer["best"] == "left" || answer["best"] == "right");
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn builds_and_reads_a_table() {
    let wine = Wine::start();
    (wine.desktop.sandbox).write("config.ron", "(four_chance: 0.11)");
    let board = "8192 4096 512 4/1024 256 32 2/8 4 2 0/2 0 0 2";
    let goal = || wine.run(&["hint", "--searcher", "Endgame", board]).last()["goal"].take();
    assert_eq!(goal(), Value::Null);
    let mut build = wine.pilot(&["tables", "build"]);
    let first = wine.folder().join("data/walls6-32.table");
    eventually("the first table is built", || {
        let ended = build.process.0.try_wait().unwrap();
        assert_eq!(ended, None, "{}", build.log());
        first.exists()
    });
    drop(build);
    assert_eq!(goal(), 32);
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn reports_on_a_running_bench_and_refuses_a_second_writer() {
    let wine = Wine::start();
    let player = ["bench", "--searcher", "Minimax(depth: 3)", "--threads", "1"];
    let bench = [&player[..], &["--games", "1000000", "--out", "results"]].concat();
    let mut running = wine.pilot(&bench);
    eventually("two games end", || wine.lines("results").len() > 2);
    let report = wine.run(&["report", "results"]).exits(0).lines();
    assert!(report[0]["games"].as_u64().unwrap() >= 2);
    wine.run(&bench).exits(1).says(&["another bench"]);
    assert!(running.process.0.try_wait().unwrap().is_none());
}
