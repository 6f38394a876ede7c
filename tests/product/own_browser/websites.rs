//! What real sites do around their game.

use std::{fs, os::unix::fs::symlink, process::Command};

use super::headless;
use crate::support::{
    Finished, Sandbox,
    desktop::Desktop,
    eventually,
    original::{Original, Setup},
    take_turn,
};

macro_rules! page {
    ($name:literal) => {
        include_str!(concat!("../fixtures/pages/", $name, ".js"))
    };
}

/// The first move loses, whichever new tile comes.
const ABOUT_TO_LOSE: &str = "128 256 512 64/32 64 16 256/128 16 512 32/8 32 8 0";

fn serve(board: Option<&str>, script: &str) -> Original {
    Original::serve(&Setup::scripted(board, script))
}

fn run(url: &str, args: &[&str]) -> Finished {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    headless(&sandbox, url, args).finish()
}

#[track_caller]
fn plays_at(page: &Original, url: &str, moves: u64, args: &[&str]) -> Finished {
    let run = run(url, &[&["--max-moves", &moves.to_string()], args].concat()).exits(0);
    assert_eq!(page.assert_in_step(&run)["moves"], moves);
    assert!(!run.stderr.contains("Waiting for you"), "{}", run.stderr);
    run
}

#[track_caller]
fn plays(script: &str, moves: u64) -> (Original, Finished) {
    let page = serve(None, script);
    let run = plays_at(&page, &page.url, moves, &[]);
    (page, run)
}

/// The cookie wall with nothing but "Accept all" to click.
fn wall_without_refusal() -> String {
    page!("consent").replace("\"Reject all\", ", "")
}

#[test]
fn plays_a_desktop_layout_through_a_pop_up_and_an_advert() {
    // One key in between, so that the pop-up and the advert do not meet.
    let advert = page!("advert").replace("20)", "22)");
    let (page, run) = plays(&[page!("narrow"), page!("newtab"), &advert].concat(), 25);
    run.says(&["Closing a pop-up"]);
    assert_eq!(page.told(), ["opened"]);
}

#[test]
fn plays_on_the_desktop_after_an_advert_takes_the_focus() {
    let desktop = Desktop::start();
    let script = &page!("advert").replace("20)", "3)");
    let page = Original::open(&desktop, &Setup::scripted(None, script));
    let run = desktop.play(&["--max-moves", "6"]).finish().exits(0);
    assert_eq!(page.assert_in_step(&run)["moves"], 6);
}

#[test]
fn plays_through_reloads() {
    plays(page!("reload-often"), 16);
}

#[test]
fn plays_a_game_with_one_tile_and_no_empty_cells() {
    plays(page!("bare"), 10);
}

#[test]
fn closes_a_welcome_box() {
    plays(page!("welcome"), 3).1.says(&["Clicked \"Close\""]);
}

#[test]
fn rejects_cookies_and_clicks_a_lone_play() {
    let title = "const title = document.body.appendChild(document.createElement('div'));
        title.style = 'position: fixed; inset: 0; z-index: 900; background: #246; padding: 300px';
        title.innerHTML = '<button style=\"font: 24px sans-serif; padding: 12px 30px\">Play</button>';
        title.firstChild.onclick = () => title.remove();";
    let (page, _) = plays(&[page!("consent"), title].concat(), 3);
    assert_eq!(page.told(), ["answered Reject all"]);
}

#[test]
fn a_headless_run_names_the_buttons_that_it_will_not_click() {
    let page = serve(None, &wall_without_refusal());
    run(&page.url, &[])
        .exits(1)
        .says(&["\"Accept all\"", "without --headless"]);
    assert!(page.told().is_empty());
}

#[test]
fn a_shown_window_waits_for_the_person_to_answer() {
    let desktop = Desktop::start();
    let answer = "addEventListener('keyup', (event) => event.key === 'y' && wall.remove());";
    let page = serve(None, &(wall_without_refusal() + answer));
    let pilot = desktop.play(&["--url", &page.url, "--max-moves", "3"]);
    eventually("it asks", || {
        pilot.log().contains("Answer it in the window")
    });
    desktop.activate("^2048");
    desktop.xdotool(&["key", "y"]);
    assert_eq!(page.assert_in_step(&pilot.finish().exits(0))["moves"], 3);
    assert!(page.told().is_empty());
}

#[test]
fn gets_a_second_game_past_cancel_or_by_reset() {
    for script in [page!("cancel"), page!("reset")] {
        let page = serve(Some(ABOUT_TO_LOSE), script);
        let run = plays_at(&page, &page.url, 4, &["--games", "2"]);
        let first = run
            .lines()
            .into_iter()
            .find(|line| line["game"] == 1)
            .unwrap();
        assert_eq!(first["outcome"], "game_over");
        assert!(
            page.states()
                .iter()
                .any(|state| state["over"] == true && state["board"] == first["board"])
        );
    }
}

#[test]
fn says_that_the_score_is_incomplete_after_an_odd_merge() {
    let page = serve(Some("8 2 2 0/0 0 0 0/0 0 0 0/0 0 0 0"), page!("odd-merge"));
    let summary = run(&page.url, &["--max-moves", "14"]).exits(0).last();
    let states = page.states();
    assert_eq!(
        (&summary["board"], &summary["complete"]),
        (&states[14]["board"], &false.into())
    );
}

#[test]
fn finds_a_game_far_down_in_another_sites_frame_or_in_a_scroller() {
    let sandbox = Sandbox::new();
    let page = serve(None, "document.body.style.paddingTop = '600px';");
    let frame = format!(
        "<p style='height: 2500px'><p><iframe src='{}' width=700 height=700></iframe>",
        page.url
    );
    sandbox.write("portal.html", frame);
    plays_at(
        &page,
        sandbox.path().join("portal.html").to_str().unwrap(),
        8,
        &[],
    );

    let scroller = "document.documentElement.style.overflow = 'hidden';
        document.body.style = 'position: fixed; inset: 0; margin: 0; overflow: auto';
        document.querySelector('.container').style.marginTop = '2500px';";
    plays(scroller, 8);
}

#[test]
fn swipes_by_touch_and_tells_the_page_the_real_time() {
    let script = "addEventListener('keydown', (event) => event.stopPropagation(), true);
        addEventListener('touchend', () => requestAnimationFrame((time) =>
          tell(null, Math.abs(time - performance.now()) < 5000)));";
    let page = serve(None, script);
    plays_at(&page, &page.url, 6, &["--input", "Browser(swipe: true)"]);
    assert!(page.told().len() >= 5 && page.told().iter().all(|told| told == "true"));
}

#[test]
fn passes_a_stale_lock_and_a_403_and_keeps_no_address() {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let profile = sandbox.path().join("data/browser/profile-1");
    fs::create_dir_all(&profile).unwrap();
    symlink("another-host-1", profile.join("SingletonLock")).unwrap();
    let page = serve(None, "");
    let url = page
        .url
        .replace("//", "//me:s3cr3t@")
        .replace("index.html", "check.html?s3cr3t#s3cr3t");
    let args = ["--max-moves", "3", "--record", "game"];
    let run = headless(&sandbox, &url, &args).finish().exits(0);
    assert_eq!(page.assert_in_step(&run)["moves"], 3);
    assert!(!format!("{run:?}").contains("s3cr3t"));
    let found = Command::new("grep")
        .args(["-rl", "s3cr3t"])
        .arg(sandbox.path())
        .output();
    assert_eq!(String::from_utf8_lossy(&found.unwrap().stdout), "");
}

#[test]
fn a_shown_window_says_why_it_has_no_board() {
    let desktop = Desktop::start();
    let page = serve(None, "document.body.style.display = 'none';");
    let pilot = desktop.play(&["--url", &page.url]);
    eventually("it names the cause", || pilot.log().contains("no WebGL"));
    pilot.signal("INT");
    pilot.finish().exits(0);
}
