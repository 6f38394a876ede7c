mod annotations;
mod grading;
mod labels;
mod recorded;

use std::{path::Path, process::ExitCode};

use anyhow::Result;
use pilot2048_analysis::{PictureSummary, games, recording::Recording};
use pilot2048_backends::Files;
use pilot2048_core::{
    Config, Error, Frame, Pipeline, Reading, Registry, ScreenSource, Slot, SourceKind,
};
use serde::Serialize;

use self::{
    annotations::Annotations,
    grading::{Grader, ReadingGrade},
};
use super::status;
use crate::{
    cli::{Global, ReplayArgs},
    estimators::Estimators,
    output, terminal,
};

/// What one picture gave.
#[derive(Serialize)]
struct Report {
    file: String,
    #[serde(flatten)]
    summary: PictureSummary,
    /// The name of the estimator that read the picture.
    estimator: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<ReadingGrade>,
}

impl Report {
    fn show(&self, flags: &Global) -> Result<()> {
        if flags.json {
            return output::json(self);
        }
        let mut line = format!("{}  {}", self.file, self.summary.status);
        if let Some(rows) = &self.summary.board {
            line += &format!("  {}", terminal::typed(rows));
        }
        if let Some(grade) = self.grade {
            line += &format!("  [{grade}]");
        }
        if let Some(reason) = &self.summary.reason {
            let named = format!("{}: ", self.file);
            line += &format!("  ({})", reason.strip_prefix(&named).unwrap_or(reason));
        }
        output::line(output::printable(&line))
    }
}

/// What happens to each picture once it is read.
struct Session<'a> {
    flags: &'a Global,
    grader: Option<Grader>,
    annotations: Option<Annotations>,
    all_whole: bool,
}

impl Session<'_> {
    fn read_all(&mut self, source: &mut dyn ScreenSource, estimators: &Estimators) -> Result<()> {
        while let Some(capture) = source.capture(None).transpose() {
            let file = source.file_name().unwrap_or_default();
            let read = match capture {
                Ok(frame) => (estimators.read_with_name(&frame))
                    .map(|(reading, estimator)| (frame, reading, estimator)),
                Err(_) if is_game(Path::new(&file)) => Err(Error::failed(games::USE_REVIEW)),
                Err(error) => Err(error),
            };
            self.report(file, read)?;
        }
        Ok(())
    }

    /// `read` has the picture, its reading and the estimator's name.
    fn report(&mut self, file: String, read: Result<(Frame, Reading, &str), Error>) -> Result<()> {
        let mut report = Report {
            file,
            summary: PictureSummary::of(read.as_ref().map(|(_, reading, _)| reading)),
            estimator: None,
            grade: None,
        };
        if let Ok((frame, reading, estimator)) = read {
            report.estimator = Some(estimator.to_owned());
            if let Some(annotations) = &mut self.annotations {
                annotations.write(&report.file, &frame, &reading)?;
            }
        }
        report.grade = self.grader.as_mut().map(|grader| grader.grade(&report));
        self.all_whole &= report.summary.reason.is_none();
        report.show(self.flags)
    }
}

/// Even a damaged game counts if it has the extension, since `review` can say what is wrong with it.
fn is_game(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && (extension.eq_ignore_ascii_case("vrs") || games::is_game_file(path))
}

pub fn run(
    registry: &Registry,
    mut config: Config,
    args: &ReplayArgs,
    flags: &Global,
) -> Result<ExitCode> {
    // Both flags ask how one estimator does by itself.
    if args.expect.is_some() || flags.slot(Slot::Estimator).is_some() {
        config.set_fallback_estimator(registry, "None")?;
    }
    let pipeline = Pipeline::new(registry, config);
    let estimators = Estimators::new(&pipeline)?;
    let mut session = Session {
        flags,
        grader: args.expect.as_deref().map(Grader::open).transpose()?,
        annotations: args
            .annotate
            .as_deref()
            .map(Annotations::create)
            .transpose()?,
        all_whole: true,
    };
    if args.paths.is_empty() {
        let mut source = pipeline.source()?;
        if source.kind() != SourceKind::Stills {
            Err(Error::config(
                "name the pictures or folders: pilot2048 replay PATH...",
            ))?;
        }
        session.read_all(source.as_mut(), &estimators)?;
    }
    for paths in args
        .paths
        .chunk_by(|a, b| !Recording::is_in(a) && !Recording::is_in(b))
    {
        let replayed = match Recording::is_in(&paths[0]) {
            true => recorded::replay(registry, &pipeline, &paths[0], &mut session),
            false => (Files::open(paths).map_err(Into::into))
                .and_then(|mut files| session.read_all(&mut files, &estimators)),
        };
        // An input that fails as a whole is one more bad file.
        match replayed.map_err(anyhow::Error::downcast::<Error>) {
            Ok(()) => {}
            Err(Ok(error)) => session.report(paths[0].display().to_string(), Err(error))?,
            Err(Err(fatal)) => return Err(fatal),
        }
    }
    match session.grader {
        Some(grader) => grader.finish(&args.paths, flags).map(status),
        None => Ok(status(session.all_whole)),
    }
}
