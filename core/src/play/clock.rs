use std::{
    thread,
    time::{Duration, Instant},
};

/// The play loop's time. A simulation supplies its own, to play hours in seconds.
pub trait Clock {
    /// The time since some fixed start.
    fn now(&self) -> Duration;

    /// Lets `duration` pass.
    fn sleep(&self, duration: Duration);
}

pub(super) struct WallClock(Instant);

impl WallClock {
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        thread::sleep(duration);
    }
}
