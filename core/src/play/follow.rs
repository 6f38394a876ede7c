//! Follows a person's own game, sending nothing.

use super::{
    Event, PlayOptions, clock::WallClock, driver::Driver, machine::Machine, reader::ScreenReader,
};
use crate::{Result, ScreenSource, StateEstimator};

/// Gives `observer` each new board on the screen, with its picture and the moves that the person
/// made. Returns when the source ends or the options' limits say to stop. Of the other options,
/// only the share of 4s applies. `fallback` works as in
/// [`Pilot::with_fallback`](super::Pilot::with_fallback).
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
