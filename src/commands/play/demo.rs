//! The bundled game, on the desktop, in a browser of our own, or simulated: the first that works.

use std::{
    env,
    io::{self, IsTerminal},
    process::{Command, ExitCode, Stdio},
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, anyhow, bail};
use pilot2048_core::{Config, Error, Pipeline, Registry, ScreenSource, Slot, SourceKind};

use super::{POLL_INTERVAL, run};
use crate::{
    cli::{Global, PlayArgs},
    commands::{on_all_cores, stop_flag},
    demo::Server,
    settings,
};

const BROWSER_START_LIMIT: Duration = Duration::from_secs(60);
const FIRST_PAINT_LIMIT: Duration = Duration::from_secs(10);
/// Slow enough for the eye to follow.
const TERMINAL_PACE_MS: u64 = 50;

pub fn demo(
    registry: &Registry,
    mut config: Config,
    mut args: PlayArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let pipeline = Pipeline::new(registry, config.clone());
    let has_own_simulator = config.spec(Slot::Source)?.name() == "Simulator";
    if flags.url.is_some() {
        return Err(Error::config("`demo` has its own page; use `play --url`").into());
    }
    if flags.headless || !has_own_simulator {
        // A wrong config should not cost the opening of a browser, nor should one wait for a solve.
        pipeline.searcher_for(config.size(), &on_all_cores())?;
    }
    let server = || Server::start(&config);
    if flags.headless {
        let pipeline = open_in_own_browser(registry, &config, &server()?, true)?;
        return run(&pipeline, args, flags);
    }
    if !has_own_simulator {
        let reason = match open_on_desktop(registry, &pipeline) {
            Ok(_browser) => {
                args.countdown.get_or_insert(Duration::ZERO);
                return run(&pipeline, args, flags);
            }
            Err(reason) => reason,
        };
        let has_display = cfg!(any(windows, target_os = "macos"))
            || is_set("DISPLAY")
            || is_set("WAYLAND_DISPLAY");
        let shown = has_display.then(|| open_in_own_browser(registry, &config, &server()?, false));
        match shown {
            Some(Ok(pipeline)) => {
                log::info!("Playing in a browser of our own, because {reason}");
                return run(&pipeline, args, flags);
            }
            Some(Err(error)) => log::debug!("{error}"),
            None => {}
        }
        log::info!("Playing a simulated game, because {reason}");
        let seed = SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.subsec_millis());
        config.set(registry, Slot::Source, &format!("Simulator(seed: {seed})"))?;
    }
    config.set(registry, Slot::Input, "Simulator")?;
    if io::stdout().is_terminal() && !flags.json && !flags.quiet {
        args.pace.get_or_insert(TERMINAL_PACE_MS);
    }
    run(&Pipeline::new(registry, config), args, flags)
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn open_in_own_browser<'a>(
    registry: &'a Registry,
    config: &Config,
    server: &Server,
    headless: bool,
) -> Result<Pipeline<'a>> {
    let mut config = config.clone();
    settings::choose_browser(registry, &mut config, &server.url, headless)?;
    let pipeline = Pipeline::new(registry, config);
    pipeline.source()?.capture(None)?;
    Ok(pipeline)
}

/// A browser of our own stays open for as long as the result is kept.
fn open_on_desktop(
    registry: &Registry,
    pipeline: &Pipeline,
) -> Result<Option<Box<dyn ScreenSource>>> {
    let mut config = pipeline.config().clone();
    let has_own_browser = pilot2048_backends::find_browser().is_ok() || is_set("PILOT2048_BROWSER");
    if has_own_browser && is_set("WAYLAND_DISPLAY") && config.spec(Slot::Source)?.name() == "Xcap" {
        bail!("a Wayland desktop would first ask you to share the screen");
    }
    let captured = (pipeline.source()).and_then(|mut source| source.capture(None).map(|_| source));
    let mut source = captured.map_err(|error| {
        log::debug!("{error}");
        anyhow!("there is no display that can be captured")
    })?;
    if source.kind() != SourceKind::Screen {
        bail!("the source is not a real screen");
    }
    pipeline.input()?.check()?;
    let server = Server::start(&config)?;
    let browser = if has_own_browser {
        let page = format!("Browser(url: {:?}, speed_up: false)", server.url);
        config.set(registry, Slot::Source, &page)?;
        let mut browser = Pipeline::new(registry, config).source()?;
        browser.capture(None)?;
        Some(browser)
    } else {
        open_in_usual_browser(&server.url)?;
        None
    };
    wait(
        BROWSER_START_LIMIT,
        "the browser did not load the page",
        || Ok(server.is_page_shown()),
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

/// It is the person's browser, so it stays open.
fn open_in_usual_browser(url: &str) -> Result<()> {
    let launchers: &[&[&str]] = if cfg!(target_os = "macos") {
        &[&["open"]]
    } else if cfg!(windows) {
        &[&["rundll32", "url.dll,FileProtocolHandler"]]
    } else {
        &[
            &["firefox", "--new-window"],
            &["firefox-esr", "--new-window"],
        ]
    };
    let launch = |words: &&[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).arg(url).stdin(Stdio::null());
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    };
    let launched = launchers.iter().find_map(launch).map(drop);
    launched.context("no browser was found (Chromium, Chrome, Edge or Firefox)")
}

fn wait(limit: Duration, otherwise: &str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let (start, stop) = (Instant::now(), stop_flag());
    while !is_done()? && !stop.load(Ordering::Relaxed) {
        if start.elapsed() > limit {
            bail!("{otherwise}");
        }
        thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}
