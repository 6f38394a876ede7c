//! The original game, changed in the ways that other pages differ from it.

use crate::support::{
    desktop::{Desktop, spawn},
    eventually,
    original::{Original, Setup},
};

const NEAR_WIN: &str = "1024 512 256 256/2 4 8 16/0 0 0 0/0 0 0 0";

fn open(desktop: &Desktop, board: Option<&str>, script: &str) -> Original {
    Original::open(desktop, &Setup::scripted(board, script))
}

#[test]
fn a_wash_over_a_live_game_neither_ends_nor_restarts_it() {
    let desktop = Desktop::start();
    let wash = "const { addRandomTile } = GameManager.prototype;
        let tiles = 0;
        GameManager.prototype.addRandomTile = function () {
          addRandomTile.call(this);
          if (++tiles !== 3) return;
          const wash = document.body.appendChild(document.createElement('div'));
          wash.style = 'position: fixed; inset: 0; z-index: 999; background: #ffffff2e';
          setTimeout(() => wash.remove(), 5000);
        };";
    let page = open(&desktop, Some("1024 64 8 2/16 4 2 0/8 2 0 0/0 0 0 0"), wash);
    let run = desktop.play(&["--games", "2", "--max-moves", "8"]);
    let summary = page.assert_in_step(&run.finish().exits(0));
    assert_eq!(summary["outcome"], "max_moves");
    assert_eq!(page.games_started(), 1);
}

#[test]
fn a_restart_that_was_asked_for_is_confirmed() {
    let desktop = Desktop::start();
    let ask_first = "const { restart } = GameManager.prototype;
        GameManager.prototype.restart = function () {
          if (confirm('Throw this game away?')) restart.call(this);
        };";
    let page = open(&desktop, None, ask_first);
    let run = desktop.play(&["--target", "8", "--games", "3"]).finish();
    let run = run.exits(0).says(&["Clicked \"OK\""]);
    let games = run.lines().into_iter().filter(|line| line["game"].is_u64());
    assert_eq!(games.filter(|game| game["outcome"] == "target").count(), 3);
    assert_eq!(page.games_started(), 3);
}

#[test]
fn a_win_that_an_alert_announces_is_passed() {
    let desktop = Desktop::start();
    let announce = "const draw = GameManager.prototype.actuate;
        GameManager.prototype.actuate = function () {
          if (this.won && !this.hasTold) alert('You made it');
          if (this.won) this.hasTold = this.keepPlaying = true;
          draw.call(this);
        };";
    let page = open(&desktop, Some(NEAR_WIN), announce);
    let run = desktop.play(&["--preset", "fast", "--max-moves", "25"]);
    let run = run.finish().exits(0).says(&["Clicked \"OK\""]);
    assert_eq!(page.assert_in_step(&run)["max_tile"], 2048);
}

#[test]
fn a_lone_ok_is_clicked_only_under_a_games_result() {
    for (text, answer) in [
        (
            "You win! Remove ads for 9.99 a month?<br>Your saved card will be charged.",
            "Waiting for you",
        ),
        ("You win!<br>That took 1 move.", "Clicked \"OK\""),
    ] {
        let desktop = Desktop::start();
        let prompt = format!(
            "const {{ move: slide }} = GameManager.prototype;
            GameManager.prototype.move = function (direction) {{
              if (document.querySelector('dialog[open]')) return;
              this.keepPlaying = true;
              slide.call(this, direction);
              if (keys > 1) return;
              document.body.insertAdjacentHTML('beforeend', `<dialog style='font: 20px sans-serif'>
                <p>{text}</p><form method=dialog><button style='font: inherit'>OK</button></form>`);
              document.querySelector('dialog').showModal();
            }};"
        );
        let _page = open(&desktop, Some(crate::browser::ABOUT_TO_WIN), &prompt);
        let pilot = desktop.play(&[]);
        let has_acted = |log: String| log.contains("Clicked") || log.contains("Waiting for you");
        eventually("it answers or asks", || has_acted(pilot.log()));
        pilot.signal("INT");
        let run = pilot.finish().exits(0).says(&[answer]);
        assert_eq!(run.stderr.contains("Clicked"), answer.contains("Clicked"));
    }
}

#[test]
fn a_new_game_in_mid_run_takes_the_summary_over() {
    let desktop = Desktop::start();
    let page = open(&desktop, Some("1024 64 8 2/0 0 0 0/0 0 0 0/0 0 0 0"), "");
    let mut pilot = desktop.play(&["--max-moves", "12", "--pace", "400"]);
    pilot.await_lines(2);
    desktop.xdotool(&["key", "r"]);
    let summary = pilot.finish().exits(0).last();
    let board = page.states().pop().unwrap()["board"].take();
    let rows: [[u64; 4]; 4] = serde_json::from_value(board.clone()).unwrap();
    let largest = rows.into_iter().flatten().max().unwrap();
    assert!(
        largest < 1024 && summary["max_tile"] == largest && summary["board"] == board,
        "{summary}"
    );
}

#[test]
fn keys_without_effect_point_to_swipe() {
    let desktop = Desktop::start();
    let _page = open(&desktop, None, crate::inputs::SWIPE_ONLY);
    desktop.play(&[]).finish().exits(1).says(&["--input Swipe"]);
}

#[test]
fn a_terminal_that_hides_the_game_asks_for_it_and_waits() {
    let desktop = Desktop::start();
    let page = open(&desktop, None, "");
    let mut terminal = desktop.program("xterm");
    terminal.args([
        "-T",
        "in front",
        "-geometry",
        "200x70+0+0",
        "-e",
        "script",
        "-qefc",
    ]);
    terminal.args(["\"$PILOT\" play --countdown 0 --max-moves 3", "said"]);
    terminal.env("PILOT", crate::support::binary());
    let _terminal = spawn(terminal.current_dir(desktop.sandbox.path()));
    let said = || std::fs::read_to_string(desktop.sandbox.path().join("said")).unwrap_or_default();
    eventually("it asks", || said().contains("Bring the game's window"));
    // A script that starts later gives up first.
    desktop.play(&[]).finish().exits(1);
    assert_eq!(page.states().len(), 1);
    desktop.activate("^2048 ready");
    eventually("it plays", || said().contains("Move limit reached"));
    assert_eq!(page.states().len(), 4);
}
