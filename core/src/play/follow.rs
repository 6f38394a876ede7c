//! Follows a person's own game, sending nothing.

use std::{ops::ControlFlow, time::Duration};

use super::{
    Clock, Event, PlayOptions, clock::WallClock, driver::Driver, machine::Machine,
    reader::ScreenReader,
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
    let Watcher(driver) = Watcher::new(source, estimator, fallback, options);
    let (_, error) = driver.run(&WallClock::start(), &mut observer);
    error.map_or(Ok(()), Err)
}

/// Does what [`follow`] does, one picture at a time, for a caller that must not block.
pub struct Watcher(Driver);

impl Watcher {
    /// A watcher of these parts, which work as in [`follow`].
    pub fn new(
        source: Box<dyn ScreenSource>,
        estimator: Box<dyn StateEstimator>,
        fallback: Option<Box<dyn StateEstimator>>,
        options: &PlayOptions,
    ) -> Self {
        let machine = Machine::new(options, source.kind(), None);
        let mut reader = ScreenReader::new(source, estimator);
        reader.fallback = fallback;
        Self(Driver::new(machine, reader, None))
    }

    /// Reads one picture, and tells `observer` what is new. It asks `clock` for the time, and never
    /// sleeps. Returns how long to wait before the next call, or `None` once the run has ended.
    ///
    /// # Errors
    /// Those of the source, the estimators and `observer`. Each ends the run.
    pub fn look(
        &mut self,
        clock: &dyn Clock,
        mut observer: impl FnMut(Event) -> Result<()>,
    ) -> Result<Option<Duration>> {
        match self.0.advance(clock, &mut observer) {
            ControlFlow::Continue(rest) => Ok(Some(rest)),
            ControlFlow::Break((_, error)) => error.map_or(Ok(None), Err),
        }
    }
}
