//! Tries each part of the pipeline, sending no key.

use std::process::ExitCode;

use anyhow::Result;
use pilot2048_core::{
    Board, Config, Focus, Frame, Limits, Pipeline, Rect, Registry, ScreenSource, Slot, SourceKind,
};
use serde::Serialize;

use super::{status, tables};
use crate::{cli::Global, estimators::Estimators, output, settings, terminal};

const SCREEN_PERMISSION: &str = if cfg!(target_os = "macos") {
    "allow this terminal under System Settings > Privacy & Security > Screen Recording"
} else {
    "unlock the screen; on Wayland, play a web page with `--url`, or use a `Command` source"
};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Health {
    Ok,
    Warning,
    Failed,
    Skipped,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    status: Health,
    /// What was found and, unless all is well, what to do.
    detail: String,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn note(&mut self, check: &'static str, status: Health, detail: impl ToString) {
        let detail = detail.to_string();
        self.0.push(Finding {
            check,
            status,
            detail,
        });
    }

    fn judge(&mut self, check: &'static str, result: Result<String, impl ToString>) {
        match result {
            Ok(detail) => self.note(check, Health::Ok, detail),
            Err(error) => self.note(check, Health::Failed, error),
        }
    }
}

pub fn run(registry: &Registry, flags: &Global) -> Result<ExitCode> {
    let mut findings = Findings::default();
    let config = settings::resolve(registry, flags).and_then(|config| try_search(registry, config));
    findings.judge("config", config.as_ref().map(describe));
    let has_bad_config = config.is_err();
    // With a wrong config, the defaults still tell about this machine.
    let pipeline = Pipeline::new(registry, config.or_else(|_| settings::defaults(registry))?);
    examine_screen(&pipeline, &mut findings);
    let input = pipeline.input().and_then(|mut input| input.check());
    let name = pipeline.config().spec(Slot::Input)?.name();
    findings.judge(
        "input",
        input.map(|()| format!("{name} is ready; no key was sent")),
    );
    examine_tables(pipeline.config(), &mut findings);

    for finding in &findings.0 {
        let word = ["ok", "warning", "FAILED", "skipped"][finding.status as usize];
        let line = format!("{word:8} {:11} {}", finding.check, finding.detail);
        match flags.json {
            true => output::json(finding)?,
            false => output::line(output::printable(&line))?,
        }
    }
    let is_healthy = findings
        .0
        .iter()
        .all(|finding| finding.status != Health::Failed);
    Ok(if has_bad_config {
        ExitCode::from(2)
    } else {
        status(is_healthy)
    })
}

fn try_search(registry: &Registry, config: Config) -> pilot2048_core::Result<Config> {
    let board: Board = "2 4 8 16/4 8 16 32/8 16 32 64/0 2 4 8".parse()?;
    Pipeline::new(registry, config.clone())
        .searcher()?
        .search(&board, &Limits::default())?;
    Ok(config)
}

fn describe(config: &Config) -> String {
    Slot::ALL.map(|slot| config.ron(slot)).join(", ")
}

fn examine_screen(pipeline: &Pipeline, findings: &mut Findings) {
    let captured = pipeline
        .source()
        .and_then(|mut source| Ok((source.capture(None)?, source)));
    let uses_display = pipeline.config().ron(Slot::Source) == "Xcap";
    match (&captured, uses_display) {
        (_, false) => findings.note("display", Health::Skipped, "this source needs none"),
        (Ok(_), _) => findings.note("display", Health::Ok, display_name()),
        (Err(error), _) => findings.note("display", Health::Failed, error),
    }
    let (frame, mut source) = match captured {
        Ok((Some(frame), source)) => (frame, source),
        other => {
            match other {
                Err(_) if uses_display => {
                    findings.note("capture", Health::Skipped, "needs a display")
                }
                Err(error) => findings.note("capture", Health::Failed, error),
                Ok(_) => findings.note("capture", Health::Failed, "the source has no picture"),
            }
            for check in ["permission", "board", "focus"] {
                findings.note(check, Health::Skipped, "needs a capture");
            }
            return;
        }
    };
    findings.note(
        "capture",
        Health::Ok,
        format!("{}x{} pixels", frame.width(), frame.height()),
    );
    let board = find_board(pipeline, &frame);
    match (
        frame.is_black(),
        // `Xcap` has asked macOS itself.
        board.is_ok() || uses_display || !cfg!(target_os = "macos"),
    ) {
        (true, _) => findings.judge(
            "permission",
            Err(format!("the capture is all black: {SCREEN_PERMISSION}")),
        ),
        (false, true) => findings.note("permission", Health::Ok, "the capture shows the screen"),
        (false, false) => findings.note(
            "permission",
            Health::Warning,
            format!("without it a capture shows only the wallpaper: {SCREEN_PERMISSION}"),
        ),
    }
    let place = board
        .as_ref()
        .map_or(frame.to_screen(frame.bounds()), |(place, _)| *place);
    findings.judge("board", board.map(|(_, text)| text));
    examine_focus(source.as_mut(), place, findings);
}

fn find_board(pipeline: &Pipeline, frame: &Frame) -> Result<(Rect, String), String> {
    let reading = Estimators::new(pipeline).and_then(|estimators| estimators.read(frame));
    let reading = reading.map_err(|error| error.to_string())?;
    match (reading.view(), reading.whole_board()) {
        (Some(view), board) if board.is_ok() || view.overlay.is_some() => {
            let place @ Rect { x, y, width, .. } = frame.to_screen(view.rect);
            Ok((
                place,
                format!(
                    "{}, {width} wide at {x}, {y}",
                    terminal::typed(&view.rows())
                ),
            ))
        }
        (_, board) => Err(board.err().unwrap_or_default().to_owned()),
    }
}

fn examine_focus(source: &mut dyn ScreenSource, board: Rect, findings: &mut Findings) {
    if source.kind() != SourceKind::Screen {
        return findings.note("focus", Health::Skipped, "this source has no window");
    }
    match source.focus(Some(board)) {
        Ok(Focus::OnBoard | Focus::OnDialog) => {
            findings.note("focus", Health::Ok, "it can be told")
        }
        Ok(Focus::Elsewhere) => {
            findings.note(
                "focus",
                Health::Ok,
                "it can be told; play waits until you click the game",
            );
        }
        Ok(_) => findings.note(
            "focus",
            Health::Warning,
            "it cannot be told, so play only stops after three keys without effect; the full guard \
             needs `--url`, or `Xcap` on Windows, macOS or X11",
        ),
        Err(error) => findings.note("focus", Health::Failed, error),
    }
}

/// Play goes on without tables, so no fault of theirs is a failure.
fn examine_tables(config: &Config, findings: &mut Findings) {
    let examined = tables::examine(config).map_err(|error| error.to_string());
    match examined.and_then(|(folder, tables)| tables::verdict(&folder, &tables)) {
        Ok(detail) => findings.note("tables", Health::Ok, detail),
        Err(detail) => findings.note("tables", Health::Warning, detail),
    }
}

fn display_name() -> String {
    let named = |name| Some(format!("{name}={}", std::env::var(name).ok()?));
    let names: Vec<String> = ["DISPLAY", "WAYLAND_DISPLAY"]
        .into_iter()
        .filter_map(named)
        .collect();
    if names.is_empty() {
        "the desktop".to_owned()
    } else {
        names.join(", ")
    }
}
