use std::{
    thread,
    time::{Duration, Instant},
};

use super::{Report, require, run, source::capture};
use crate::{
    Action, Direction, Error, Focus, InputSink, Limits, Position, Rect, Result, ScreenSource,
    SourceKind, StateEstimator,
};

/// Each direction is tried so often, since a wrong move can happen to give the right board.
const ROUNDS: usize = 3;
/// How long a move may take to show on a real screen. It leaves room for a busy machine.
const WAITING_TIME: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Checks that an input is ready, and accepts the four moves and every other action that it says
/// it supports. `board` is where the game is on the screen.
///
/// The actions are really sent, a restart among them, so use a game that you can spare.
pub fn check_input(input: &mut dyn InputSink, board: Rect) -> Report {
    run(
        (input, board),
        &[
            ("ready", |(input, _)| input.check()),
            ("accepts its actions", |it| accepts_actions(it.0, it.1)),
        ],
    )
}

/// Does what [`check_input`] does, and also watches that each move has its effect on the game that
/// `source` shows. The game should be a new one.
pub fn check_input_on_screen(
    input: &mut dyn InputSink,
    source: &mut dyn ScreenSource,
    estimator: &dyn StateEstimator,
) -> Report {
    let subject = Subject {
        input,
        source,
        estimator,
        place: Rect::default(),
    };
    run(
        subject,
        &[
            ("ready", |it| {
                it.source.connect(&Limits::default())?;
                it.input.check()
            }),
            ("makes each move", |it| it.makes_moves()),
            ("accepts its actions", |it| {
                accepts_actions(it.input, it.place)
            }),
        ],
    )
}

fn send(input: &mut dyn InputSink, board: Rect, action: Action) -> Result<()> {
    input.aim_at(board);
    (input.send(action)).map_err(|error| error.at(format_args!("{action:?}")))
}

fn accepts_actions(input: &mut dyn InputSink, board: Rect) -> Result<()> {
    for action in Direction::ALL.map(Action::Move) {
        require!(input.supports(action), "it does not support {action:?}");
        send(input, board, action)?;
    }
    let click = Action::Click(board.point_at(0.5, 0.5));
    for action in [click, Action::KeepGoing, Action::Dismiss, Action::Restart] {
        if input.supports(action) {
            send(input, board, action)?;
        }
    }
    Ok(())
}

struct Subject<'a> {
    input: &'a mut dyn InputSink,
    source: &'a mut dyn ScreenSource,
    estimator: &'a dyn StateEstimator,
    /// Where the board last was on the screen.
    place: Rect,
}

impl Subject<'_> {
    fn makes_moves(&mut self) -> Result<()> {
        let mut board = (self.await_board(|_| true)?)
            .ok_or_else(|| Error::failed("the source shows no board"))?;
        for direction in Direction::ALL.repeat(ROUNDS) {
            let Some(slide) = board.slide(direction) else {
                continue;
            };
            self.guard_other_windows()?;
            send(self.input, self.place, Action::Move(direction))?;
            let follows = |seen: &Position| {
                let mut cells = slide.board.empty_cells();
                cells.any(|cell| {
                    [1, 2]
                        .map(|new| slide.board.with_spawn(cell, new))
                        .contains(seen)
                })
            };
            board = self.await_board(follows)?.ok_or_else(|| {
                Error::failed(format!("the board {board} did not move {direction} once"))
            })?;
        }
        Ok(())
    }

    fn guard_other_windows(&mut self) -> Result<()> {
        if self.input.types_into_windows() {
            let focus = self.source.focus(Some(self.place))?;
            require!(
                self.source.kind() == SourceKind::Screen
                    && matches!(focus, Focus::OnBoard | Focus::Unknown),
                "the game's window does not have the focus, so keys would go to another"
            );
        }
        Ok(())
    }

    fn await_board(&mut self, is_wanted: impl Fn(&Position) -> bool) -> Result<Option<Position>> {
        let start = Instant::now();
        loop {
            let frame = capture(self.source, None)?;
            if let Some(view) = self.estimator.estimate(&frame, None)?.view()
                && let Some(board) = view.board().filter(&is_wanted)
            {
                self.place = frame.to_screen(view.rect);
                return Ok(Some(board));
            }
            if self.source.kind() != SourceKind::Screen || start.elapsed() > WAITING_TIME {
                return Ok(None);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}
