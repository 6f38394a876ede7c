//! The command line's side of the `Browser` source: its flags, and the start and end of its games.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use pilot2048_core::{Config, Pipeline, PlayOptions, Registry, Slot};

use crate::{
    cli::{Global, PlayArgs},
    commands::{play, stop_flag},
};

const NAME: &str = "Browser";
/// How long the last board stays where nobody can be asked to close the window.
const UNATTENDED_LOOK: Duration = Duration::from_secs(3);
/// For the browser's start, the page's download, and a game's splash screen.
const LOADING_TIME: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Makes `config` play `url`. A `Browser` input that it has already keeps its options.
pub fn choose(
    registry: &Registry,
    config: &mut Config,
    url: &str,
    headless: bool,
) -> pilot2048_core::Result<()> {
    let source = format!("{NAME}(url: {url:?}, headless: {headless})");
    config.set(registry, Slot::Source, &source)?;
    match config.spec(Slot::Input)?.name() {
        NAME => Ok(()),
        _ => config.set(registry, Slot::Input, NAME),
    }
}

/// `play`, with no countdown where there is no window to click, and a look at the game's end.
pub fn play(pipeline: &Pipeline, mut args: PlayArgs, flags: &Global) -> Result<ExitCode> {
    let config = pipeline.config();
    if config.spec(Slot::Source)?.name() != NAME {
        return play::run(pipeline, &args, flags);
    }
    if config.spec(Slot::Input)?.name() != NAME && pipeline.input()?.types_into_windows() {
        // The source refuses to vouch for the desktop's focus; hear that before a window opens.
        pipeline.source()?.focus(None)?;
    }
    args.countdown.get_or_insert(Duration::ZERO);
    let status = play::run(pipeline, &args, flags)?;
    if !is_headless(config.ron(Slot::Source)) {
        leave_on_show(pipeline, flags)?;
    }
    Ok(status)
}

/// Lets a page load, and asks nobody to show a game that has no window.
pub fn adapt(options: &mut PlayOptions, config: &Config) {
    if config
        .spec(Slot::Source)
        .is_ok_and(|source| source.name() == NAME)
    {
        options.loading_time = LOADING_TIME;
        options.wait_for_board &= !is_headless(config.ron(Slot::Source));
    }
}

/// `source` is in its shortest RON, which names the option only when it is set, and after the URL.
fn is_headless(source: &str) -> bool {
    let after_url = source.rsplit('"').next().unwrap_or_default();
    after_url.contains("headless")
}

/// The browser lasts as long as `pipeline`, whose sources all show its one page.
fn leave_on_show(pipeline: &Pipeline, flags: &Global) -> Result<()> {
    let (mut source, stop, start) = (pipeline.source()?, stop_flag(), Instant::now());
    let is_attended = io::stdin().is_terminal() && io::stdout().is_terminal() && !flags.json;
    let is_stopped = || stop.load(Ordering::Relaxed);
    if is_attended && !is_stopped() {
        log::info!("Close the game's window, or press Ctrl-C, to end");
    }
    while !is_stopped()
        && (is_attended || start.elapsed() < UNATTENDED_LOOK)
        && source.window().is_ok()
    {
        thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}
