//! The speed of live play on the original game in Chromium, with every board held against the page.
//!
//! Its arguments go to `play`: `cargo bench --bench live -- --max-moves 500 --early`. A first
//! argument of `unanimated` or `locking` changes the page. One of `portal` plays on a bare X server,
//! on GNOME's Wayland, and on X11 under GNOME's compositor, and compares the rates.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/support/mod.rs"]
mod support;

use std::{env, fs};

use serde_json::Value;
use support::{
    Finished, Owned, Running,
    desktop::{Desktop, spawn},
    eventually,
    gnome::Gnome,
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
        ["portal", rest @ ..] => return compare_portal_with_x11(rest),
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
    let laps: Vec<f64> = move_times(&run).chunks_exact(LAP).map(rate).collect();
    println!("by {LAP} moves: {laps:.1?}");
    if let Some(flag) = args.iter().position(|&arg| arg == "--record") {
        check_recording(&desktop, args[flag + 1], &page);
    }
}

fn compare_portal_with_x11(args: &[&str]) {
    let measure = |name: &str, page: &Original, pilot: Running| {
        let run = pilot.finish().exits(0);
        page.assert_in_step(&run);
        eprint!("{}", run.stderr);
        let times = move_times(&run);
        let rate = rate(&times);
        println!(
            "{name}: {rate:.2} moves a second, with {} moves in step",
            times.len()
        );
        rate
    };
    let on_x11 = |name, desktop: &Desktop| {
        let page = Original::open(desktop, &Setup::default());
        measure(name, &page, desktop.play(args))
    };
    let bare = on_x11("X11", &Desktop::start());
    let portal = {
        let gnome = Gnome::start();
        let page = Original::serve(&Setup::default());
        let _browser = gnome.open_in_browser(&page);
        measure("Portal", &page, gnome.play(args))
    };
    println!("Portal has {:.0}% of the X11 rate", 100.0 * portal / bare);

    let desktop = Desktop::without_window_manager();
    let _compositor = start_compositor(&desktop);
    let composited = on_x11("X11 under the same compositor", &desktop);
    println!(
        "Portal has {:.0}% of that rate",
        100.0 * portal / composited
    );
}

/// As in a GNOME session on X11. It delays each frame, as it does on Wayland.
fn start_compositor(desktop: &Desktop) -> Owned {
    let mut mutter = desktop.program("mutter");
    mutter.args(["--x11", "--sm-disable"]);
    mutter.envs([
        ("GSETTINGS_BACKEND", "memory"),
        ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ]);
    let mutter = spawn(mutter.env("XDG_RUNTIME_DIR", desktop.sandbox.path()));
    eventually("the compositor starts", || {
        !(desktop.xdotool(&["search", "--name", "mutter guard window"])).is_empty()
    });
    mutter
}

fn move_times(run: &Finished) -> Vec<f64> {
    let moves = run.lines().into_iter().filter(|line| line["move"].is_u64());
    moves.filter_map(|line| line["seconds"].as_f64()).collect()
}

/// Moves a second.
fn rate(times: &[f64]) -> f64 {
    (times.len() - 1) as f64 / (times[times.len() - 1] - times[0])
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
