//! The bundled game, in a browser where that works and simulated where it does not.

mod browser;
mod server;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, bail};
use pilot2048_core::{Config, Pipeline, Registry, Slot, SourceKind};

use self::{browser::Browser, server::Server};
use crate::{
    cli::{Global, PlayArgs},
    commands::{play, stop_flag},
};

const BROWSER_START_LIMIT: Duration = Duration::from_secs(60);
const FIRST_PAINT_LIMIT: Duration = Duration::from_secs(10);
/// Slow enough for the eye to follow.
const TERMINAL_PACE_MS: u64 = 50;

pub fn run(
    registry: &Registry,
    mut config: Config,
    mut args: PlayArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let pipeline = Pipeline::new(registry, config.clone());
    // A wrong config should not cost the opening of a browser.
    pipeline.searcher()?;
    let has_own_simulator = config.spec(Slot::Source)?.name() == "Simulator";
    if !has_own_simulator {
        match open_page(&pipeline) {
            Ok(_browser) => {
                args.countdown.get_or_insert(Duration::ZERO);
                return play::run(&pipeline, &args, flags);
            }
            Err(reason) => log::info!("Playing a simulated game, as {reason}"),
        }
        let seed = SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.subsec_millis());
        config.set(registry, Slot::Source, &format!("Simulator(seed: {seed})"))?;
    }
    config.set(registry, Slot::Input, "Simulator")?;
    if io::stdout().is_terminal() && !flags.json && !flags.quiet {
        args.pace.get_or_insert(TERMINAL_PACE_MS);
    }
    play::run(&Pipeline::new(registry, config), &args, flags)
}

/// The page stays open for as long as the result is kept.
fn open_page(pipeline: &Pipeline) -> Result<Browser> {
    let mut source = pipeline.source()?;
    if source.kind() != SourceKind::Screen {
        bail!("the source is not a real screen");
    }
    if let Err(error) = source.capture(None) {
        log::debug!("{error}");
        bail!("there is no display to capture");
    }
    pipeline.input()?.check()?;
    let server = Server::start(pipeline.config().four_chance())?;
    let mut browser = Browser::open(&server.url)?;
    wait(
        BROWSER_START_LIMIT,
        "the browser did not load the page",
        || browser.check_alive().map(|()| server.is_page_shown()),
    )?;
    let estimator = pipeline.estimator()?;
    wait(
        FIRST_PAINT_LIMIT,
        "the page does not show in a capture",
        || {
            let frame = source.capture(None)?;
            let reading = frame
                .map(|frame| estimator.estimate(&frame, None))
                .transpose()?;
            Ok(reading.is_some_and(|reading| reading.whole_board().is_ok()))
        },
    )?;
    Ok(browser)
}

fn wait(limit: Duration, otherwise: &str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let (start, stop) = (Instant::now(), stop_flag());
    while !is_done()? && !stop.load(Ordering::Relaxed) {
        if start.elapsed() > limit {
            bail!("{otherwise}");
        }
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
