//! Tries each part of the pipeline, sending no key.

use std::{
    env,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::Result;
use pilot2048_analysis::default_config;
use pilot2048_core::{
    Config, ErrorKind, Focus, Frame, Limits, Pipeline, Position, Rect, Registry, ScreenSource,
    Size, Slot, SourceKind,
};
use serde::Serialize;

use super::{status, tables};
use crate::{cli::Global, estimators::Estimators, output, settings, terminal};

/// Long enough for a refusal, and too short for the solve of a small board.
const SIZE_TRIAL: Duration = Duration::from_millis(100);
const SCREEN_PERMISSION: &str = if cfg!(target_os = "macos") {
    "Allow this terminal under System Settings > Privacy & Security > Screen Recording"
} else {
    "Unlock the screen, or play a web page with `--url`"
};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Warning,
    Failed,
    Skipped,
}

#[derive(Serialize)]
struct Check {
    check: &'static str,
    status: Status,
    /// What was found and, unless all is well, what to do.
    detail: String,
}

#[derive(Default)]
struct Checks(Vec<Check>);

impl Checks {
    fn add(&mut self, check: &'static str, status: Status, detail: impl ToString) {
        let detail = detail.to_string();
        self.0.push(Check {
            check,
            status,
            detail,
        });
    }

    fn add_result(&mut self, check: &'static str, result: Result<String, impl ToString>) {
        match result {
            Ok(detail) => self.add(check, Status::Ok, detail),
            Err(error) => self.add(check, Status::Failed, error),
        }
    }
}

pub fn run(registry: &Registry, flags: &Global) -> Result<ExitCode> {
    let mut checks = Checks::default();
    let config = settings::resolve(registry, flags).and_then(|config| try_search(registry, config));
    checks.add_result("config", config.as_ref().map(describe));
    let has_bad_config = config.is_err();
    // With a wrong config, the defaults still tell about this machine.
    let pipeline = Pipeline::new(registry, config.or_else(|_| default_config(registry))?);
    // Built before the first capture, so that a desktop that asks for consent asks once for both.
    let input = pipeline.input();
    check_screen(&pipeline, &mut checks);
    let ready = input.and_then(|mut input| input.check());
    let detail = "keys can be sent, but none was";
    checks.add_result("input", ready.map(|()| detail.to_owned()));
    check_tables(pipeline.config(), &mut checks);

    for check in &checks.0 {
        let word = ["ok", "warning", "FAILED", "skipped"][check.status as usize];
        let line = format!("{word:8} {:11} {}", check.check, check.detail);
        match flags.json {
            true => output::json(check)?,
            false => output::line(output::printable(&line))?,
        }
    }
    let is_healthy = checks.0.iter().all(|check| check.status != Status::Failed);
    Ok(match has_bad_config {
        true => ExitCode::from(2),
        false => status(is_healthy),
    })
}

fn try_search(registry: &Registry, config: Config) -> pilot2048_core::Result<Config> {
    let board: Position = "2 4 8 16/4 8 16 32/8 16 32 64/0 2 4 8".parse()?;
    Pipeline::new(registry, config.clone())
        .searcher()?
        .search(&board, &Limits::default())?;
    Ok(config)
}

/// People paste this report in public, and a URL or a command line may hold a password.
fn describe(config: &Config) -> String {
    let shown = |slot| match slot {
        Slot::Source | Slot::Input => config.spec(slot).map_or("", |spec| spec.name()),
        _ => config.ron(slot),
    };
    Slot::ALL.map(shown).join(", ")
}

fn check_screen(pipeline: &Pipeline, checks: &mut Checks) {
    let captured = pipeline.source().and_then(|mut source| {
        let frame = source.capture(None)?;
        let missing = || pilot2048_core::Error::failed("the source has no picture");
        Ok((frame.ok_or_else(missing)?, source))
    });
    let uses_display = pipeline.config().ron(Slot::Source) == "Xcap";
    match uses_display {
        true => checks.add_result("display", captured.as_ref().map(|_| display_name())),
        false => checks.add("display", Status::Skipped, "this source needs no display"),
    }
    let (frame, mut source) = match captured {
        Ok(captured) => captured,
        Err(error) => {
            match uses_display {
                true => checks.add("capture", Status::Skipped, "this needs a display"),
                false => checks.add("capture", Status::Failed, error),
            }
            for check in ["permission", "board", "focus"] {
                checks.add(check, Status::Skipped, "this needs a capture");
            }
            return;
        }
    };
    let size = format!("{}x{} pixels", frame.width(), frame.height());
    checks.add("capture", Status::Ok, size);
    let board = find_board(pipeline, &frame);
    // `Xcap` has asked macOS for the permission itself.
    let may_be_wallpaper = cfg!(target_os = "macos") && board.is_err() && !uses_display;
    let (status, detail) = if frame.is_black() {
        let detail = format!("the capture is all black. {SCREEN_PERMISSION}");
        (Status::Failed, detail)
    } else if may_be_wallpaper {
        let detail = format!("the capture may show only the wallpaper. {SCREEN_PERMISSION}");
        (Status::Warning, detail)
    } else {
        (Status::Ok, "the capture shows the screen".to_owned())
    };
    checks.add("permission", status, detail);
    let place = (board.as_ref()).map_or(frame.to_screen(frame.bounds()), |(place, _)| *place);
    checks.add_result("board", board.map(|(_, text)| text));
    check_focus(source.as_mut(), place, checks);
}

fn find_board(pipeline: &Pipeline, frame: &Frame) -> Result<(Rect, String), String> {
    let reading = Estimators::new(pipeline).and_then(|estimators| estimators.read(frame));
    let reading = reading.map_err(|error| error.to_string())?;
    match (reading.view(), reading.whole_board()) {
        (Some(view), board) if board.is_ok() || view.overlay.is_some() => {
            try_size(pipeline, view.size)?;
            let place @ Rect { x, y, width, .. } = frame.to_screen(view.rect);
            let tiles = terminal::typed(&view.rows());
            Ok((place, format!("{tiles}, {width} wide at {x}, {y}")))
        }
        (_, board) => Err(board.err().unwrap_or_default().to_owned()),
    }
}

/// A heuristic may know only 4x4.
fn try_size(pipeline: &Pipeline, size: Size) -> Result<(), String> {
    let mut limits = Limits::default();
    limits.give_up_at = Some(Instant::now() + SIZE_TRIAL);
    match pipeline.searcher_for(size, &limits) {
        Err(error) if error.kind() == ErrorKind::Config => Err(error.to_string()),
        _ => Ok(()),
    }
}

fn check_focus(source: &mut dyn ScreenSource, board: Rect, checks: &mut Checks) {
    if source.kind() != SourceKind::Screen {
        return checks.add("focus", Status::Skipped, "this source has no window");
    }
    let (status, detail) = match source.focus(Some(board)) {
        Ok(Focus::OnBoard | Focus::OnDialog) => (Status::Ok, "the game has the focus"),
        Ok(Focus::Elsewhere) => (
            Status::Ok,
            "another window has the focus, so play would wait until you click the game",
        ),
        Ok(_) => (
            Status::Warning,
            "it is not known which window has the focus. If you switch windows during play, one \
             key may reach the other window before play pauses. `--url` plays a web page without \
             that risk",
        ),
        Err(error) => return checks.add("focus", Status::Failed, error),
    };
    checks.add("focus", status, detail);
}

/// Play goes on without tables, so no fault of theirs is a failure.
fn check_tables(config: &Config, checks: &mut Checks) {
    if !config.ron(Slot::Searcher).contains("Endgame") {
        return checks.add("tables", Status::Skipped, "this searcher needs no tables");
    }
    let examined = tables::examine(config).map_err(|error| error.to_string());
    match examined.and_then(|(folder, tables)| tables::verdict(&folder, &tables)) {
        Ok(detail) => checks.add("tables", Status::Ok, detail),
        Err(detail) => checks.add("tables", Status::Warning, detail),
    }
}

fn display_name() -> String {
    let named = |name| Some(format!("{name}={}", env::var(name).ok()?));
    let found = ["WAYLAND_DISPLAY", "DISPLAY"].into_iter().find_map(named);
    found.unwrap_or_else(|| "the desktop".to_owned())
}
