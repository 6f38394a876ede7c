mod demo;
mod view;

use std::{
    error::Error as _,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use pilot2048_analysis::recording::Recorder;
use pilot2048_core::{
    Config, Event, Frame, Hosting, Pilot, Pipeline, PlayOptions, ScreenSource, Slot,
};

pub use self::demo::demo;
use self::view::View;
use super::{stop_flag, until_stopped};
use crate::{
    cli::{Global, OnWin, PlayArgs},
    estimators::takeover_notice,
    failure, terminal,
};

const COUNTDOWN: Duration = Duration::from_secs(3);
/// How long the last board stays where nobody can be asked to close the window.
const UNATTENDED_LOOK: Duration = Duration::from_secs(3);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub fn run(pipeline: &Pipeline, mut args: PlayArgs, flags: &Global) -> Result<ExitCode> {
    let mut source = pipeline.source()?;
    let hosting = source.hosting();
    if hosting != Hosting::Desktop {
        if pipeline.config().spec(Slot::Input)?.name() != "Browser"
            && pipeline.input()?.types_into_windows()
        {
            // The source refuses to vouch for the desktop's focus; hear that before a window opens.
            source.focus(None)?;
        }
        // There is no window to click.
        args.countdown.get_or_insert(Duration::ZERO);
    }
    let status = play(pipeline, source, &args, flags)?;
    if hosting == Hosting::OwnWindow {
        leave_on_show(pipeline, flags)?;
    }
    Ok(status)
}

fn play(
    pipeline: &Pipeline,
    source: Box<dyn ScreenSource>,
    args: &PlayArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let pilot = Pilot::new(
        source,
        pipeline.estimator()?,
        pipeline.searcher()?,
        pipeline.input()?,
    )?
    .with_fallback(pipeline.fallback_estimator()?);
    let config = pipeline.config();
    let options = options(args, config);
    let create = |folder| Recorder::create(folder, config);
    let mut recorder = args.record.as_deref().map(create).transpose()?;
    let mut view = View::new(
        flags,
        options.games,
        takeover_notice(config)?,
        terminal::has_risks(pipeline),
    );
    let mut last_picture = None;
    let mut recording_failure = None;
    let (summary, failure) = pilot.play(&options, |event| {
        if let Event::GivingUp(frame) = event {
            last_picture = Some(save(frame));
        }
        // A game is worth more than its recording, so it goes on without one.
        if let Some(Err(error)) = recorder.as_mut().map(|recorder| recorder.note(event)) {
            recorder = None;
            recording_failure = Some(format!("{error:#}"));
            view.warn(&format!("{error:#}; playing on without it")).ok();
        }
        view.show(event).map_err(failure::carried)
    });
    let is_default =
        [Slot::Searcher, Slot::Heuristic].map(|slot| config.ron(slot)) == ["Minimax", "Entropy"];
    let shown = view.finish(&summary, is_default);
    match (
        failure.filter(|error| error.source().is_some()),
        summary.reason.or(recording_failure),
        last_picture,
    ) {
        (Some(error), ..) => Err(error.into()),
        (_, None, _) => shown.map(|()| ExitCode::SUCCESS),
        (_, Some(reason), None) => Err(anyhow!(reason)),
        (_, Some(reason), Some(Ok(path))) => Err(anyhow!(
            "{reason} (the last picture of the board is in {})",
            path.display()
        )),
        (_, Some(reason), Some(Err(error))) => Err(anyhow!(
            "{reason} (the last picture could not be saved: {error})"
        )),
    }
}

fn options(args: &PlayArgs, config: &Config) -> PlayOptions {
    let mut options = PlayOptions::default();
    options.countdown = args.countdown.unwrap_or(COUNTDOWN);
    options.max_moves = args.max_moves;
    options.target = args.target;
    options.games = args.games.unwrap_or(1);
    options.pace = Duration::from_millis(args.pace.unwrap_or(0));
    options.stop_on_win = args.on_win == Some(OnWin::Stop);
    options.early = args.early;
    // A script cannot answer, so for it a hidden board is an error.
    options.wait_for_board = io::stdin().is_terminal() && io::stderr().is_terminal();
    options.four_chance = config.four_chance();
    options.limits = until_stopped();
    options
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

/// Saves the picture of a board in a file that only this user can read.
fn save(frame: &Frame) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new()
        .prefix("pilot2048-")
        .suffix(".png")
        .tempfile()?;
    file.write_all(&pilot2048_vision::encode_png(frame)?)?;
    Ok(file.keep()?.1)
}
