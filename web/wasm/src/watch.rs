//! Follows a game in a shared tab or window, one frame at a time.

use std::{cell::Cell, rc::Rc, time::Duration};

use pilot2048_analysis::games::{BoardChange, Follower};
use pilot2048_core::{
    Clock, Direction, Event, Frame, Notice, Pipeline, PlayOptions, Position, Rect, Result,
    ScreenSource, Watcher,
};
use serde::Serialize;

/// The frame that the page has just handed over.
#[derive(Clone, Default)]
struct SharedScreen(Rc<Cell<Option<Frame>>>);

impl ScreenSource for SharedScreen {
    fn capture(&mut self, _region: Option<Rect>) -> Result<Option<Frame>> {
        Ok(self.0.take())
    }
}

/// The time at which the page took the frame. The page also does the waiting.
struct FrameTime(Duration);

impl Clock for FrameTime {
    fn now(&self) -> Duration {
        self.0
    }

    fn sleep(&self, _: Duration) {}
}

pub struct Watch {
    screen: SharedScreen,
    watcher: Watcher,
    follower: Follower,
    /// Why no board is read, for as long as that lasts.
    notice: Option<String>,
}

#[derive(Serialize)]
pub struct Look {
    boards: Vec<SeenBoard>,
    notice: Option<String>,
    wait: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SeenBoard {
    board: Position,
    last_move: Option<LastMove>,
}

#[derive(Serialize)]
struct LastMove {
    board: Position,
    played: Direction,
}

impl Watch {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let screen = SharedScreen::default();
        let (estimator, fallback) = (pipeline.estimator()?, pipeline.fallback_estimator()?);
        let source = Box::new(screen.clone());
        Ok(Self {
            screen,
            watcher: Watcher::new(source, estimator, fallback, &PlayOptions::default()),
            follower: Follower::default(),
            notice: None,
        })
    }

    /// `now` is in milliseconds.
    pub fn look(&mut self, frame: Frame, now: f64) -> Result<Look> {
        self.screen.0.set(Some(frame));
        let mut boards = Vec::new();
        let observer = |event: Event| {
            match event {
                Event::Saw(update) => {
                    let change = self.follower.see(update.board, &[]);
                    boards.push(SeenBoard::new(update.board, &change));
                    self.notice = None;
                }
                // The notices' own sentences speak of the terminal.
                Event::Notice(Notice::BoardHidden(reason) | Notice::ShowTheGame(reason)) => {
                    self.notice = Some(format!("waiting for the board: {reason}"));
                }
                Event::Notice(Notice::Resumed) => self.notice = None,
                _ => {}
            }
            Ok(())
        };
        let time = FrameTime(Duration::from_secs_f64(now / 1000.0));
        let wait = self.watcher.look(&time, observer)?.unwrap_or_default();
        Ok(Look {
            boards,
            notice: self.notice.clone(),
            wait: wait.as_secs_f64() * 1000.0,
        })
    }
}

impl SeenBoard {
    fn new(board: Position, change: &BoardChange) -> Self {
        let turn = match change {
            BoardChange::Moved(turns) => turns.last(),
            _ => None,
        };
        let last_move = turn.and_then(|turn| {
            let (board, played) = (turn.board, turn.played?);
            Some(LastMove { board, played })
        });
        Self { board, last_move }
    }
}
