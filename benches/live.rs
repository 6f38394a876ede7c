//! The speed of live play on the original game in Chromium, with every board held against the page.
//!
//! Its arguments go to `play`: `cargo bench --bench live -- --max-moves 500 --early`. A first
//! argument of `unanimated` or `locking` changes the page.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/support/mod.rs"]
mod support;

use std::{env, fs};

use serde_json::Value;
use support::{
    desktop::Desktop,
    original::{Original, Setup},
};

const UNANIMATED: &str = "document.head.appendChild(document.createElement('style')).textContent =
    '* { animation: none !important; transition: none !important }';";
/// Ignores keys for 450 ms after each move.
const LOCKING: &str = "const { move: unlocked } = GameManager.prototype;
    let lockedUntil = 0;
    GameManager.prototype.move = function (direction) {
      if (performance.now() < lockedUntil) return;
      lockedUntil = performance.now() + 450;
      unlocked.call(this, direction);
    };";
/// A speed is given for each run of this many moves, to show whether it is steady.
const LAP: usize = 100;

fn main() {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (script, args) = match &args[..] {
        ["unanimated", rest @ ..] => (UNANIMATED, rest),
        ["locking", rest @ ..] => (LOCKING, rest),
        all => ("", all),
    };
    let desktop = Desktop::start();
    let page = Original::open(
        &desktop,
        &Setup {
            script,
            ..Setup::default()
        },
    );
    let cpu_before = children_cpu_seconds();
    let run = desktop.play(args).finish().exits(0);
    let cpu = children_cpu_seconds() - cpu_before;

    let summary = page.assert_in_step(&run);
    eprint!("{}", run.stderr);
    for game in run.lines().iter().filter(|line| line["game"].is_u64()) {
        println!("{game}");
    }
    let number = |field: &str| summary[field].as_f64().unwrap();
    println!("{summary}");
    println!(
        "{:.2} moves a second, on {:.0}% of a core; all {} boards and scores are the page's own",
        number("moves") / number("seconds"),
        100.0 * cpu / number("seconds"),
        number("moves"),
    );
    let moves = run.lines().into_iter().filter(|line| line["move"].is_u64());
    let times: Vec<f64> = moves.filter_map(|line| line["seconds"].as_f64()).collect();
    let laps = times
        .chunks_exact(LAP)
        .map(|lap| (LAP - 1) as f64 / (lap[LAP - 1] - lap[0]));
    println!("by {LAP} moves: {:.1?}", laps.collect::<Vec<f64>>());
    if let Some(flag) = args.iter().position(|&arg| arg == "--record") {
        check_recording(&desktop, args[flag + 1], &page);
    }
}

fn check_recording(desktop: &Desktop, folder: &str, page: &Original) {
    let replayed = desktop
        .sandbox
        .run(&["replay", folder, "--json"])
        .exits(0)
        .lines();
    let boards = |lines: Vec<Value>| lines.into_iter().map(|mut line| line["board"].take());
    println!("the recording has {} boards", replayed.len());
    assert!(boards(replayed).eq(boards(page.states())));
    println!("it replays to the page's own");
}

/// Of the child processes that have ended, from fields 16 and 17 of `stat`, in ticks of 10 ms.
fn children_cpu_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit(") ").next().unwrap().split(' ');
    after_name
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}
