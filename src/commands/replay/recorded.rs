//! Replays a recording: each picture is read again, and held against the log.

use std::path::Path;

use anyhow::Result;
use pilot2048_analysis::recording::{Recording, Shot};
use pilot2048_core::{Candidates, Entry, Error, Pipeline, Position, Reading, Registry, Slot, Spec};
use pilot2048_vision::load_picture;

use super::Session;

/// Reads with the estimator that made the recording, unless the flags choose one.
pub(super) fn replay(
    registry: &Registry,
    pipeline: &Pipeline,
    folder: &Path,
    session: &mut Session,
) -> Result<()> {
    let unreadable = |error| Error::failed(format!("{error:#}"));
    let mut recording = Recording::open(folder).map_err(unreadable)?;
    let flags = session.flags;
    let is_chosen =
        flags.config.is_some() || flags.preset.is_some() || flags.slot(Slot::Estimator).is_some();
    let build = |recorded: &str| {
        let mut config = pipeline.config().clone();
        // A recording may come from anyone.
        let is_harmless =
            |entry: &Entry| !entry.runs_foreign_code && entry.name == Spec::new(recorded).name();
        if !is_chosen && registry.entries(Slot::Estimator).any(is_harmless) {
            config.set(registry, Slot::Estimator, recorded)?;
        }
        let name = config.spec(Slot::Estimator)?.name().to_owned();
        Ok::<_, Error>((Pipeline::new(registry, config).estimator()?, name))
    };
    let ((mut estimator, mut name), mut in_use) = (build(&recording.estimator)?, None);
    let mut before = None;
    while let Some(shot) = recording.next_shot().map_err(unreadable)? {
        if shot.estimator != in_use {
            in_use.clone_from(&shot.estimator);
            (estimator, name) = build(in_use.as_ref().unwrap_or(&recording.estimator))?;
        }
        let path = folder.join(&shot.frame);
        let read = load_picture(&path).and_then(|frame| {
            // The picture is the board, so its place need not be found.
            let mut reading = estimator.estimate(&frame, Some(frame.bounds()))?;
            // What the rules repair never counts as the estimator's accuracy.
            if session.grader.is_none() {
                settle(&mut reading, &shot, before)?;
            }
            Ok((frame, reading, name.as_str()))
        });
        session.report(path.display().to_string(), read)?;
        before = Some(shot.board);
    }
    Ok(())
}

/// Fills in what the picture cannot tell from what play knew by the rules.
fn settle(reading: &mut Reading, shot: &Shot, before: Option<Position>) -> Result<(), Error> {
    let Reading::Board(view) = reading else {
        return Ok(());
    };
    let foretold = || view.foretells(&before?, *shot.moves.last()?);
    let agrees = view.fits(&shot.board) || (shot.early && foretold() == Some(shot.board));
    if !agrees {
        return Err(Error::failed(format!(
            "the picture does not show the logged board {}",
            shot.board
        )));
    }
    for (cell, &exponent) in view.cells.iter_mut().zip(shot.board.exponents()) {
        cell.candidates = Candidates::exactly(exponent);
    }
    view.doubt = None;
    Ok(())
}
