//! Follows a person's own game, sending nothing.

use super::{
    Event, Notice, PlayOptions, clock::WallClock, driver::Driver, machine::Machine,
    reader::ScreenReader,
};
use crate::{Board, Limits, Result, ScreenSource, StateEstimator};

/// Gives `observer` each new board on the screen, and a notice when it has been out of sight for a
/// while. Returns when the source ends or `limits` says to stop.
///
/// # Errors
/// Those of the source, the estimator and `observer`.
pub fn watch(
    source: Box<dyn ScreenSource>,
    estimator: Box<dyn StateEstimator>,
    limits: &Limits,
    mut observer: impl FnMut(Result<Board, Notice>) -> Result<()>,
) -> Result<()> {
    let options = PlayOptions {
        limits: limits.clone(),
        ..PlayOptions::default()
    };
    follow(source, estimator, None, &options, |event| match event {
        Event::Saw(sighting) => observer(Ok(sighting.board)),
        Event::Notice(notice @ Notice::Blind(_)) => observer(Err(notice.clone())),
        _ => Ok(()),
    })
}

/// Like [`watch`], with the events of a [`Pilot`](super::Pilot): each sighting has its picture and
/// the moves that the person made. `fallback` works as in
/// [`Pilot::with_fallback`](super::Pilot::with_fallback). Of `options`, only the limits and the
/// share of 4s apply.
///
/// # Errors
/// Those of the source, the estimators and `observer`.
pub fn follow(
    source: Box<dyn ScreenSource>,
    estimator: Box<dyn StateEstimator>,
    fallback: Option<Box<dyn StateEstimator>>,
    options: &PlayOptions,
    mut observer: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let clock = WallClock::start();
    let machine = Machine::new(options, source.kind(), None);
    let mut reader = ScreenReader::new(source, estimator);
    reader.fallback = fallback;
    let driver = Driver {
        reader,
        player: None,
        clock: &clock,
        limits: &options.limits,
        observer: &mut observer,
        last_picture: None,
    };
    driver.run(machine).1.map_or(Ok(()), Err)
}
