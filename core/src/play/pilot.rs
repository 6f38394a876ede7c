use super::{
    Clock, Event, PlayOptions, Summary,
    clock::WallClock,
    driver::{Driver, Player},
    machine::{Capabilities, Machine},
    planner::Planner,
    reader::ScreenReader,
};
use crate::{Action, Error, InputSink, Result, ScreenSource, Searcher, SourceKind, StateEstimator};

/// Plays the game on a screen.
pub struct Pilot {
    reader: ScreenReader,
    player: Player,
    clock: Box<dyn Clock>,
}

impl Pilot {
    /// A pilot of these parts.
    ///
    /// # Errors
    /// If `input` would type into some window while `source` shows no real screen.
    pub fn new(
        source: Box<dyn ScreenSource>,
        estimator: Box<dyn StateEstimator>,
        searcher: Box<dyn Searcher>,
        input: Box<dyn InputSink>,
    ) -> Result<Self> {
        if source.kind() != SourceKind::Screen && input.types_into_windows() {
            return Err(Error::config(
                "the source is not a real screen, so this input would type into some other window; \
                 choose an input that presses no real keys, such as `Simulator` or `DryRun`",
            ));
        }
        Ok(Self {
            reader: ScreenReader::new(source, estimator),
            player: Player {
                planner: Planner::new(searcher),
                input,
            },
            clock: Box::new(WallClock::start()),
        })
    }

    /// Keeps time by `clock` instead of the wall clock.
    #[must_use]
    pub fn with_clock(self, clock: Box<dyn Clock>) -> Self {
        Self { clock, ..self }
    }

    /// Lets `fallback` take over once it reads a whole board where the estimator gives none.
    #[must_use]
    pub fn with_fallback(mut self, fallback: Option<Box<dyn StateEstimator>>) -> Self {
        self.reader.fallback = fallback;
        self
    }

    /// Plays until the options are met or something stops it, and sums up all its games.
    /// An error from `observer` ends the run as [`Outcome::Failed`](super::Outcome::Failed).
    /// The error behind a failed run comes with the summary.
    pub fn play(
        self,
        options: &PlayOptions,
        mut observer: impl FnMut(Event) -> Result<()>,
    ) -> (Summary, Option<Error>) {
        let input = &self.player.input;
        let capabilities = Capabilities {
            has_keep_going_key: input.supports(Action::KeepGoing),
            has_restart_key: input.supports(Action::Restart),
            can_dismiss: input.supports(Action::Dismiss),
            can_click: input.supports(Action::Click(crate::Point::new(0, 0))),
            types_into_windows: input.types_into_windows(),
            hosting: self.reader.source.hosting(),
            remedy: input.remedy(),
        };
        let kind = self.reader.source.kind();
        let machine = Machine::new(options, kind, Some(capabilities));
        Driver::new(machine, self.reader, Some(self.player)).run(&*self.clock, &mut observer)
    }
}
