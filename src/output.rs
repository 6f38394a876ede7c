//! Standard output for results, standard error for the rest. Neither panics when it is closed.

use std::{
    fmt::{self, Display},
    io::{self, Write},
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use log::{Level, LevelFilter};
use serde::Serialize;

use crate::cli::Global;

/// The reader has seen enough, which is no failure.
#[derive(Debug)]
pub struct ClosedPipe;

impl Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output is closed")
    }
}

impl std::error::Error for ClosedPipe {}

/// Colours are dropped where they would not show.
pub fn line(text: impl Display) -> Result<()> {
    write(anstream::stdout().lock(), format!("{text}\n").as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    raw(serde_json::to_string(value)? + "\n")
}

/// As it is: for cursor movements, which a terminal needs even with colours off, and for data.
pub fn raw(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

fn write(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        other => other.context("cannot write to standard output"),
    }
}

/// An error, which no log level hides.
pub fn complain(message: impl Display) {
    writeln!(io::stderr(), "error: {}", printable(&message.to_string())).ok();
}

/// A file's or a plugin's name must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// On standard error, if that is a terminal.
pub fn progress_bar(length: u64, unit: &'static str, flags: &Global) -> ProgressBar {
    if flags.quiet {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_message(unit);
    bar.tick();
    bar
}

pub fn start_logging(flags: &Global) {
    let level = match (flags.quiet, flags.verbose) {
        (true, _) => LevelFilter::Error,
        (_, 0) => LevelFilter::Info,
        (_, 1) => LevelFilter::Debug,
        _ => LevelFilter::Trace,
    };
    let mut logger = env_logger::Builder::new();
    logger.filter_level(level.min(LevelFilter::Warn));
    logger.filter_module("pilot2048", level);
    // Its failures come back as errors, which are reported once, with a remedy.
    logger.filter_module("enigo", LevelFilter::Off);
    logger.parse_default_env().format(|out, record| {
        let message = printable(&record.args().to_string());
        match record.level() {
            Level::Info => writeln!(out, "{message}"),
            Level::Warn => writeln!(out, "warning: {message}"),
            level => writeln!(out, "{}: {message}", level.as_str().to_lowercase()),
        }
    });
    // A program that embeds the command line may have set its own logger.
    logger.try_init().ok();
}
