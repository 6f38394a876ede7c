//! Follows a person's own game, sending nothing.

use std::time::Duration;

use super::{
    Clock, Halt, Notice,
    clock::WallClock,
    eyes::Eyes,
    millis,
    tracker::{Patience, Tracker, Verdict},
};
use crate::{Board, Error, Limits, Result, ScreenSource, SourceKind, StateEstimator};

const REST: Duration = millis(35);
const BLIND_NOTICE: Duration = millis(1_500);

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
    let clock = WallClock::start();
    let is_live = source.kind() != SourceKind::Stills;
    let mut tracker = Tracker::new(if is_live {
        Patience::WATCHING
    } else {
        Patience::NONE
    });
    let mut eyes = Eyes::new(source, estimator);
    let mut notice_due = Some(BLIND_NOTICE);
    let mut turn = || -> Result<(), Halt> {
        limits.check()?;
        let sight = eyes.look(&clock)?;
        let verdict = match sight.reading.view().filter(|view| view.overlay.is_none()) {
            Some(view) => tracker.observe(view, sight.taken),
            None => {
                tracker.lost_sight();
                Verdict::Unsettled
            }
        };
        if verdict != Verdict::Unsettled {
            let is_news = verdict != Verdict::Unchanged || notice_due.is_none();
            if let Some(board) = tracker.board().filter(|_| is_news) {
                observer(Ok(board))?;
            }
            notice_due = Some(clock.now() + BLIND_NOTICE);
        } else if let Err(reason) = sight.reading.whole_board()
            && notice_due
                .take_if(|due| *due <= sight.taken || !is_live)
                .is_some()
        {
            observer(Err(Notice::Blind(reason.to_owned())))?;
        }
        if is_live {
            clock.sleep(REST.max(sight.rest));
        }
        Ok(())
    };
    loop {
        if let Err(halt) = turn() {
            return halt
                .reason
                .map_or(Ok(()), |reason| Err(Error::failed(reason)));
        }
    }
}
