mod annotations;
mod grading;
mod labels;

use std::process::ExitCode;

use anyhow::Result;
use pilot2048_backends::Files;
use pilot2048_core::{Error, Overlay, Pipeline, Reading, ScreenSource, SourceKind};
use serde::{Serialize, Serializer};

use self::{
    annotations::Annotations,
    grading::{Grade, Grader},
};
use super::status;
use crate::{
    cli::{Global, ReplayArgs},
    output,
    terminal::{self, Rows},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Playing,
    Won,
    Over,
    None,
    Error,
}

impl Status {
    const ALL: [Self; 5] = [
        Self::Playing,
        Self::Won,
        Self::Over,
        Self::None,
        Self::Error,
    ];

    fn name(self) -> &'static str {
        ["playing", "won", "over", "none", "error"][self as usize]
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// What one picture gave.
#[derive(Serialize)]
struct Finding {
    file: String,
    status: Status,
    board: Option<Rows>,
    /// Why the board is not whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<Grade>,
}

impl Finding {
    fn of(file: String, reading: Result<&Reading, &Error>) -> Self {
        let view = reading.ok().and_then(Reading::view);
        Self {
            file,
            status: match (reading, view.map(|view| view.overlay)) {
                (Err(_), _) => Status::Error,
                (_, None) => Status::None,
                (_, Some(Some(Overlay::Won))) => Status::Won,
                (_, Some(Some(Overlay::Over))) => Status::Over,
                _ => Status::Playing,
            },
            board: view.map(|view| view.rows()),
            reason: match reading {
                Ok(reading) => reading.whole_board().err().map(str::to_owned),
                Err(error) => Some(error.to_string()),
            },
            grade: None,
        }
    }

    fn show(&self, flags: &Global) -> Result<()> {
        if flags.json {
            return output::json(self);
        }
        let mut line = format!("{}  {}", self.file, self.status.name());
        if let Some(rows) = &self.board {
            line += &format!("  {}", terminal::typed(rows));
        }
        if let Some(grade) = self.grade {
            line += &format!("  [{grade}]");
        }
        if let Some(reason) = &self.reason {
            let named = format!("{}: ", self.file);
            line += &format!("  ({})", reason.strip_prefix(&named).unwrap_or(reason));
        }
        output::line(output::printable(&line))
    }
}

pub fn run(pipeline: &Pipeline, args: &ReplayArgs, flags: &Global) -> Result<ExitCode> {
    let estimator = pipeline.estimator()?;
    let mut source = pictures(pipeline, args)?;
    let mut grader = args.expect.as_deref().map(Grader::open).transpose()?;
    let mut annotations = args
        .annotate
        .as_deref()
        .map(Annotations::create)
        .transpose()?;
    let mut all_whole = true;
    while let Some(capture) = source.capture(None).transpose() {
        let file = source.file_name().unwrap_or_default();
        let read = capture.and_then(|frame| Ok((estimator.estimate(&frame, None)?, frame)));
        let mut finding = Finding::of(file, read.as_ref().map(|(reading, _)| reading));
        if let (Some(annotations), Ok((reading, frame))) = (&mut annotations, &read) {
            annotations.write(&finding.file, frame, reading)?;
        }
        finding.grade = grader.as_mut().map(|grader| grader.grade(&finding));
        all_whole &= finding.reason.is_none();
        finding.show(flags)?;
    }
    match grader {
        Some(grader) => grader.finish(flags).map(status),
        None => Ok(status(all_whole)),
    }
}

fn pictures(pipeline: &Pipeline, args: &ReplayArgs) -> Result<Box<dyn ScreenSource>> {
    if !args.paths.is_empty() {
        return Ok(Box::new(Files::open(&args.paths)?));
    }
    let source = pipeline.source()?;
    if source.kind() != SourceKind::Stills {
        return Err(Error::config("name the pictures or folders: pilot2048 replay PATH...").into());
    }
    Ok(source)
}
