//! The bundled game, on the desktop, in a browser of our own, or simulated: the first that works.

mod browser;
mod server;

use std::{
    env,
    io::{self, IsTerminal},
    process::ExitCode,
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, anyhow, bail};
use pilot2048_core::{Config, Error, Pipeline, Registry, Slot, SourceKind};

use self::{browser::Browser, server::Server};
use crate::{
    cli::{Global, PlayArgs},
    commands::{play, stop_flag},
    own_browser,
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
    if flags.url.is_some() {
        return Err(Error::config("`demo` has its own page; use `play --url`").into());
    }
    if flags.headless {
        let pipeline = open_in_own_browser(registry, &config, true)?;
        return own_browser::play(&pipeline, args, flags);
    }
    let has_own_simulator = config.spec(Slot::Source)?.name() == "Simulator";
    if !has_own_simulator {
        let reason = match open_on_desktop(&pipeline) {
            Ok(_browser) => {
                args.countdown.get_or_insert(Duration::ZERO);
                return play::run(&pipeline, &args, flags);
            }
            Err(reason) => reason,
        };
        let shown = has_display().then(|| open_in_own_browser(registry, &config, false));
        match shown {
            Some(Ok(pipeline)) => {
                log::info!("Playing in a browser of our own, as {reason}");
                return own_browser::play(&pipeline, args, flags);
            }
            Some(Err(error)) => log::debug!("{error}"),
            None => {}
        }
        log::info!("Playing a simulated game, as {reason}");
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

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn open_in_own_browser<'a>(
    registry: &'a Registry,
    config: &Config,
    headless: bool,
) -> Result<Pipeline<'a>> {
    let (server, mut config) = (Server::start(config.four_chance())?, config.clone());
    own_browser::choose(registry, &mut config, &server.url, headless)?;
    let pipeline = Pipeline::new(registry, config);
    pipeline.source()?.capture(None)?;
    Ok(pipeline)
}

/// The page stays open for as long as the result is kept.
fn open_on_desktop(pipeline: &Pipeline) -> Result<Browser> {
    let captured = (pipeline.source()).and_then(|mut source| source.capture(None).map(|_| source));
    let mut source = captured.map_err(|error| {
        log::debug!("{error}");
        anyhow!("there is no display that can be captured")
    })?;
    if source.kind() != SourceKind::Screen {
        bail!("the source is not a real screen");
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
