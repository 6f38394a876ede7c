//! The speed of `--url --headless` beside the desktop's, on the original game, with every board held
//! against the page.
//!
//! Its arguments go to both runs of `play`: `cargo bench --bench browser -- --max-moves 500`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/product/support/mod.rs"]
mod support;

use std::env;

use support::{
    Finished,
    desktop::Desktop,
    original::{Original, Setup},
};

fn main() {
    let given: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let usual = ["--preset", "fast", "--max-moves", "300"].into_iter();
    let args: Vec<&str> = usual.chain(given.iter().map(String::as_str)).collect();
    let desktop = Desktop::start();

    let page = Original::open(&desktop, &Setup::default());
    let on_desktop = rate("desktop", &page, desktop.play(&args).finish());
    drop(page);

    let page = Original::serve(&Setup::default());
    let args = [&["--url", &page.url, "--headless"], &args[..]].concat();
    let in_browser = rate("--url", &page, desktop.play(&args).finish());
    println!("{:.2} times the desktop's rate", in_browser / on_desktop);
}

fn rate(name: &str, page: &Original, run: Finished) -> f64 {
    let summary = page.assert_in_step(&run.exits(0));
    let number = |field: &str| summary[field].as_f64().unwrap();
    let rate = number("moves") / number("seconds");
    println!("{name}: {rate:.2} moves a second, all the page's own; {summary}");
    rate
}
