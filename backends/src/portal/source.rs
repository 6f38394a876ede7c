//! The source `Portal`.

use std::sync::{Arc, Mutex};

use pilot2048_core::{Focus, Frame, Limits, Rect, Result, ScreenSource};

use super::{
    focus::FocusTracker,
    lock,
    session::{Session, SharedSession},
};

pub(super) struct PortalSource {
    shared: Arc<Mutex<SharedSession>>,
    /// `None` where there is no accessibility bus, or no input that needs the focus.
    tracker: Option<FocusTracker>,
    focus: Focus,
}

impl PortalSource {
    pub fn new(shared: Arc<Mutex<SharedSession>>) -> Self {
        lock(&shared).wants_screen = true;
        Self {
            shared,
            tracker: None,
            focus: Focus::Unknown,
        }
    }
}

impl ScreenSource for PortalSource {
    fn connect(&mut self, limits: &Limits) -> Result<()> {
        let mut shared = lock(&self.shared);
        // Started first, so that it hears which window gets the focus after the consent dialog.
        if shared.wants_input && self.tracker.is_none() {
            let tracker = FocusTracker::start();
            let explain = |error: &_| log::debug!("the accessibility bus is of no use: {error}");
            self.tracker = tracker.inspect_err(explain).ok();
        }
        shared.open(limits).map(drop)
    }

    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        let mut shared = lock(&self.shared);
        let stream = shared.open(&Limits::default())?.stream()?;
        stream.capture(region).map(Some)
    }

    fn pause(&mut self) {
        // The next capture tells of any failure.
        let mut shared = lock(&self.shared);
        if let Ok(stream) = shared.open(&Limits::default()).and_then(Session::stream) {
            stream.pause();
        }
    }

    fn focus(&mut self, board: Option<Rect>) -> Result<Focus> {
        if let Some(tracker) = &self.tracker {
            self.focus = tracker.focus(board.is_some());
        }
        Ok(self.focus)
    }

    fn board_moved(&mut self) {
        if let Some(tracker) = &self.tracker {
            tracker.board_moved();
        }
    }

    fn obstacle(&mut self) -> Option<String> {
        (self.focus == Focus::Elsewhere).then(|| "another window has the focus".to_owned())
    }
}
