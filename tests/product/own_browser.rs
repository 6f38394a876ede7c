//! `--url`: the original game in a browser that the program opens itself.

mod websites;

use std::{fs, net::TcpListener};

use crate::{
    browser::ABOUT_TO_WIN,
    inputs::SWIPE_ONLY,
    support::{
        Running, Sandbox,
        desktop::Desktop,
        eventually,
        original::{Original, Setup},
        send_signal, take_turn,
    },
};

fn headless(sandbox: &Sandbox, url: &str, args: &[&str]) -> Running {
    let args = [&["--url", url, "--headless", "--json"], args].concat();
    Running::start(sandbox.command(&args))
}

/// The ids and command lines of the processes that use a profile in `sandbox`.
fn browser_processes(sandbox: &Sandbox) -> Vec<(u32, String)> {
    let profiles = sandbox.path().join("data/browser");
    let process = |entry: fs::DirEntry| {
        let command = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        let id = entry.file_name().to_str()?.parse().ok()?;
        (command.contains(profiles.to_str()?)).then_some((id, command))
    };
    let entries = fs::read_dir("/proc").unwrap().flatten();
    entries.filter_map(process).collect()
}

/// Plays `moves` moves with no display, and stops with Ctrl-C. Gives the largest tile.
fn plays_and_resumes(setup: &Setup, moves: usize) -> u64 {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let page = Original::serve(setup);
    let play = || headless(&sandbox, &page.url, &["--preset", "strong"]);
    let mut pilot = play();
    pilot.await_lines(moves);
    pilot.signal("INT");
    let first = page.assert_in_step(&pilot.finish().exits(0));
    println!("{first}");
    assert_eq!(first["score"], page.states().last().unwrap()["score"]);
    assert_eq!(browser_processes(&sandbox), []);

    let states_before = page.states().len();
    let mut pilot = play();
    pilot.await_lines(3);
    pilot.signal("INT");
    let second = pilot.finish().exits(0).last();
    eventually("the page reports its last move", || {
        page.states().last().unwrap()["board"] == second["board"]
    });
    assert_eq!(page.states()[states_before]["board"], first["board"]);
    first["max_tile"].as_u64().unwrap()
}

#[test]
fn plays_past_the_win_with_no_display_and_resumes_after_ctrl_c() {
    assert_eq!(plays_and_resumes(&Setup::on(ABOUT_TO_WIN), 30), 2048);
}

#[test]
#[ignore = "takes ten minutes or more"]
fn a_long_game_reaches_16384_and_resumes() {
    // A move adds 2.2 to the sum of the tiles.
    assert_eq!(plays_and_resumes(&Setup::default(), 7_800), 16384);
}

#[test]
fn plays_on_under_a_window_that_has_the_focus_and_gets_no_key() {
    let desktop = Desktop::start();
    let (_terminal, typed) = desktop.bystander();
    let page = Original::serve(&Setup::default());
    let mut pilot = desktop.play(&["--url", &page.url, "--max-moves", "60", "--pace", "80"]);
    pilot.await_lines(1);
    let terminal = desktop.activate("bystander");
    desktop.xdotool(&["windowmove", &terminal, "0", "0"]);
    desktop.xdotool(&["windowsize", &terminal, "100%", "100%"]);
    let moves_before = page.states().len();
    pilot.await_lines(59);
    assert_eq!(desktop.xdotool(&["getactivewindow"]), terminal);
    desktop.xdotool(&["type", "x"]);

    assert_eq!(page.assert_in_step(&pilot.finish().exits(0))["moves"], 60);
    assert!(moves_before < 40, "it was covered too late to tell");
    // The test's own key shows that the window was listening.
    assert_eq!(fs::read_to_string(typed).unwrap(), "x");
}

#[test]
fn plays_on_while_its_window_is_minimised() {
    let desktop = Desktop::start();
    let page = Original::serve(&Setup::default());
    let mut pilot = desktop.play(&["--url", &page.url, "--pace", "80"]);
    pilot.await_lines(1);
    let window = desktop.activate("^2048");
    desktop.xdotool(&["windowminimize", "--sync", &window]);
    pilot.await_lines(page.states().len() + 20);
    let shown = desktop.xdotool(&["search", "--onlyvisible", "--name", "^2048"]);
    assert_eq!(shown, "");
    pilot.signal("INT");
    page.assert_in_step(&pilot.finish().exits(0));
}

#[test]
fn swipes_a_late_board_below_the_fold_and_answers_an_alert() {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let script = format!(
        "{SWIPE_ONLY}
        document.body.style.paddingTop = '1500px';
        document.body.style.opacity = 0;
        setTimeout(() => document.body.style.opacity = 1, 5000);
        let swipes = 0;
        addEventListener('pointerup', () => ++swipes === 5 && setTimeout(alert, 0, 'Well done'));"
    );
    let page = Original::serve(&Setup::scripted(None, &script));
    let args = ["--input", "Browser(swipe: true)", "--max-moves", "10"];
    let run = headless(&sandbox, &page.url, &args).finish().exits(0);
    assert_eq!(page.assert_in_step(&run.says(&["Well done"]))["moves"], 10);
}

#[test]
fn no_browser_outlives_a_kill_even_if_its_page_objects() {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let page = Original::serve(&Setup::scripted(
        None,
        "onbeforeunload = (event) => event.preventDefault();",
    ));
    let mut pilot = headless(&sandbox, &page.url, &[]);
    pilot.await_lines(3);
    let processes = browser_processes(&sandbox);
    let with = |flag| (processes.iter()).any(|(_, command)| command.contains(flag));
    assert!(with("--remote-debugging-pipe") && !with("--remote-debugging-port"));
    pilot.signal("KILL");
    eventually("it ends", || browser_processes(&sandbox).is_empty());
}

#[test]
fn a_closed_or_crashed_page_gives_one_error_and_the_summary() {
    let desktop = Desktop::start();
    let page = Original::serve(&Setup::default());
    let close = || {
        desktop.activate("^2048");
        desktop.xdotool(&["key", "ctrl+w"]);
    };
    let crash = || {
        let processes = browser_processes(&desktop.sandbox).into_iter();
        let renderers = processes.filter(|(_, command)| command.contains("--type=renderer"));
        renderers.for_each(|(id, _)| send_signal(id, "KILL"));
    };
    for (end, word) in [(&close as &dyn Fn(), "closed"), (&crash, "crashed")] {
        let mut pilot = desktop.play(&["--url", &page.url, "--pace", "200"]);
        pilot.await_lines(2);
        end();
        let run = pilot.finish().exits(1).says(&[word]);
        assert_eq!(run.stderr.matches("error: ").count(), 1, "{run:?}");
        assert_eq!(run.last()["outcome"], "failed");
    }
}

#[test]
fn a_missing_browser_or_page_gives_one_error_and_the_summary() {
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!(
        "http://me:secret@{}/?secret#secret",
        listener.local_addr().unwrap()
    );
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for (browser, complaint) in [
        (Some("no-such-browser"), "names no program"),
        (Some("false"), "does not start"),
        (None, "cannot load"),
    ] {
        let mut command = sandbox.command(&["--url", &url, "--headless", "--json"]);
        command.envs(browser.map(|name| ("PILOT2048_BROWSER", name)));
        let run = Running::start(command).finish().exits(1).says(&[complaint]);
        assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
        assert!(!format!("{run:?}").contains("secret"), "{run:?}");
        assert_eq!(run.last()["outcome"], "failed");
    }
}

#[test]
fn wrong_usage_opens_no_browser() {
    let sandbox = Sandbox::new();
    for (args, complaint) in [
        (&["--url", "chrome://settings"][..], "https://"),
        (&["--headless"], "needs --url"),
        (&["--input", "Browser"], "needs the `Browser` source"),
        (&["demo", "--url", "file:///game.html"], "its own page"),
        (
            &["--url", "file:///game.html", "--input", "Swipe"],
            "needs the input `Browser`",
        ),
    ] {
        sandbox.run(args).exits(2).says(&[complaint]);
    }
    assert!(!sandbox.path().join("data").exists());
}

#[test]
fn on_wayland_the_demo_asks_for_no_permission() {
    let desktop = Desktop::start();
    let mut demo = desktop.command(&["demo", "--json", "--max-moves", "10"]);
    // Enough for us to take it for Wayland, while the browser still finds the X server.
    demo.env("WAYLAND_DISPLAY", "wayland-none");
    let demo = Running::start(demo).finish().exits(0);
    assert_eq!(demo.says(&["a browser of our own"]).last()["moves"], 10);
}
