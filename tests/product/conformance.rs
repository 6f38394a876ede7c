//! Every built-in implementation passes the conformance check of its trait. So does each example,
//! by the test at its end.

#[path = "../../examples"]
#[allow(dead_code, reason = "each has a `main`")]
mod examples {
    mod own_estimator;
    mod own_heuristic;
    mod own_input;
    mod own_searcher;
    mod own_source;
}

use std::{env, process::Command, sync::LazyLock, thread};

use pilot2048_core::{Config, Limits, Pipeline, Position, Rect, Registry, Slot, conformance};
use pilot2048_vision::ClassicPainter;

use crate::support::{
    Sandbox,
    desktop::Desktop,
    eventually,
    original::{Original, Setup},
    take_turn,
};

/// Holds the config that a test is to check, when it runs in a child process.
const CONFIG_VARIABLE: &str = "PILOT2048_TEST_CONFIG";
const PICTURE: &str = "backends/vision/benches/board.png";

const TAKE_BOTH: &str = "const takeDrags = KeyboardInputManager.prototype.listen;
    KeyboardInputManager.prototype.listen = function () { takeKeys.call(this); takeDrags.call(this); };";

static REGISTRY: LazyLock<Registry> = LazyLock::new(pilot2048::registry);

pub fn pipeline(config_text: &str) -> Pipeline<'static> {
    let mut config = Config::default();
    (config.apply_text(&REGISTRY, "the test", config_text)).unwrap();
    Pipeline::new(&REGISTRY, config)
}

/// All but those that need options to name their code.
fn names(slot: Slot) -> Vec<&'static str> {
    let entries = (REGISTRY.entries(slot)).filter(|entry| !entry.runs_foreign_code);
    let names = Vec::from_iter(entries.map(|entry| entry.name.as_str()));
    assert!(names.len() > 1);
    names
}

#[track_caller]
fn passes(name: &str, report: conformance::Report) {
    if let Err(failure) = report {
        panic!("{name}: {failure}");
    }
}

/// Checks a config's source and input, on a new game.
fn check_screen(config_text: &str) {
    let pipeline = pipeline(config_text);
    let (mut source, mut input) = (pipeline.source().unwrap(), pipeline.input().unwrap());
    let estimator = pipeline.estimator().unwrap();
    source.connect(&Limits::default()).unwrap();
    let mut last = None;
    eventually("the board shows and holds still", || {
        let frame = source.capture(None).unwrap().unwrap();
        let reading = estimator.estimate(&frame, None).unwrap();
        reading.whole_board().is_ok() && last.replace(frame.clone()) == Some(frame)
    });
    passes(config_text, conformance::check_source(&mut *source));
    let report = conformance::check_input_on_screen(&mut *input, &mut *source, &*estimator);
    passes(config_text, report);
}

/// Sources and inputs find their display and folders in the environment, which all tests of one
/// process share. So this runs the current test again, in the environment of `like`. That test must
/// start with `if checked_as_child() { return; }`.
pub fn check_in_child(like: &Command, config_text: &str) {
    let mut child = Command::new(env::current_exe().unwrap());
    for (name, value) in like.get_envs() {
        match value {
            Some(value) => child.env(name, value),
            None => child.env_remove(name),
        };
    }
    child.args(["--exact", thread::current().name().unwrap()]);
    let output = child.env(CONFIG_VARIABLE, config_text).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.contains("ok. 1 passed"), "{text}");
}

/// In a child of [`check_in_child`], does the checks and gives true.
pub fn checked_as_child() -> bool {
    let config_text = env::var(CONFIG_VARIABLE);
    config_text.inspect(|text| check_screen(text)).is_ok()
}

#[test]
fn heuristics_pass() {
    for name in names(Slot::Heuristic) {
        let heuristic = pipeline(&format!("(heuristic: {name})")).heuristic();
        passes(name, conformance::check_heuristic(&*heuristic.unwrap()));
    }
}

#[test]
fn searchers_and_presets_pass() {
    let searchers = names(Slot::Searcher).into_iter();
    let configs = searchers.map(|name| format!("(searcher: {name}, heuristic: Entropy)"));
    for config in configs.chain(REGISTRY.presets().map(|preset| preset.ron.clone())) {
        let mut searcher = pipeline(&config).searcher().unwrap();
        passes(&config, conformance::check_searcher(&mut *searcher));
    }
}

#[test]
fn estimators_pass() {
    let boards = [
        (300, "2 0 0 0/0 0 0 0/0 0 4 0/0 0 0 0"),
        (500, "2048 1024 512 256/16 32 64 128/8 4 2 0/0 0 0 2"),
    ];
    let samples = boards.map(|(pixels, board)| {
        let board: Position = board.parse().unwrap();
        (ClassicPainter::new(pixels).paint(&board, None), board)
    });
    for name in names(Slot::Estimator) {
        let estimator = pipeline(&format!("(estimator: {name})")).estimator();
        passes(
            name,
            conformance::check_estimator(&*estimator.unwrap(), &samples),
        );
    }
}

#[test]
fn sources_and_inputs_without_a_screen_pass() {
    check_screen("(source: Simulator, estimator: ColourSample, input: Simulator)");
    for name in [
        format!("Files(path: {PICTURE:?})"),
        format!("Command(run: [\"cat\", {PICTURE:?}])"),
    ] {
        let mut source = pipeline(&format!("(source: {name})")).source().unwrap();
        passes(&name, conformance::check_source(&mut *source));
    }
    let mut input = pipeline("(input: DryRun)").input().unwrap();
    passes(
        "DryRun",
        conformance::check_input(&mut *input, Rect::new(0, 0, 500, 500)),
    );
}

#[test]
fn the_desktops_source_and_inputs_pass() {
    if checked_as_child() {
        return;
    }
    let keys = ["Up", "Down", "Left", "Right"]
        .map(|key| format!("{}: [\"xdotool\", \"key\", {key:?}]", key.to_lowercase()));
    let command = format!("Command({})", keys.join(", "));
    let desktop = Desktop::start();
    let drags = include_str!("fixtures/swipe-only.js");
    let setup = Setup {
        script: &format!(
            "const takeKeys = KeyboardInputManager.prototype.listen;\n{drags}\n{TAKE_BOTH}"
        ),
        ..Setup::default()
    };
    let _page = Original::open(&desktop, &setup);
    for input in ["Enigo", "Swipe", &command] {
        let config = format!("(source: Xcap, estimator: ColourSample, input: {input})");
        check_in_child(&desktop.command(&[]), &config);
    }
}

#[test]
fn the_browsers_source_and_input_pass() {
    if checked_as_child() {
        return;
    }
    let (_turn, sandbox) = (take_turn(), Sandbox::new());
    let page = Original::serve(&Setup::default());
    let source = format!("Browser(url: {:?}, headless: true)", page.url);
    let config = format!("(source: {source}, estimator: ColourSample, input: Browser)");
    check_in_child(&sandbox.command(&[]), &config);
}
