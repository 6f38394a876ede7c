//! All of the play loop's I/O: carries out what the machine orders, and tells it what happened.

use std::{ops::ControlFlow, time::Duration};

use super::{
    BoardUpdate, Clock, Event, Halt, Notice, Summary,
    machine::Machine,
    planner::Planner,
    protocol::{Command, Observation, Orders, Query, Report, Scan},
    reader::{Picture, ScreenReader},
};
use crate::{Action, Error, Focus, InputSink, Limits, Result, SourceKind};

/// The parts that a run needs to play, and not just to watch.
pub(super) struct Player {
    pub planner: Planner,
    pub input: Box<dyn InputSink>,
}

type Observer<'a> = &'a mut dyn FnMut(Event) -> Result<()>;
/// A run's summary, and the error that ended it.
type Ending = (Summary, Option<Error>);

pub(super) struct Driver {
    machine: Machine,
    reader: ScreenReader,
    player: Option<Player>,
    limits: Limits,
    /// What the machine waits to hear; `None` before the start.
    query: Option<Query>,
    last_picture: Option<Picture>,
}

impl Driver {
    pub fn new(machine: Machine, reader: ScreenReader, player: Option<Player>) -> Self {
        Self {
            limits: machine.options.limits.clone(),
            machine,
            reader,
            player,
            query: None,
            last_picture: None,
        }
    }

    pub fn run(mut self, clock: &dyn Clock, observer: Observer) -> Ending {
        loop {
            match self.advance(clock, observer) {
                ControlFlow::Continue(rest) => clock.sleep(rest),
                ControlFlow::Break(ending) => return ending,
            }
        }
    }

    /// Answers one query and carries out the orders that follow, without sleeping. Gives how long
    /// to rest before the next.
    pub fn advance(
        &mut self,
        clock: &dyn Clock,
        observer: Observer,
    ) -> ControlFlow<Ending, Duration> {
        let answer = match self.query.clone() {
            None => {
                let connected = self.reader.source.connect(&self.limits);
                self.machine.start(clock.now());
                (connected.map_err(Halt::from)).and_then(|()| self.look(false, clock, observer))
            }
            Some(Query::End(summary)) => return ControlFlow::Break((summary, None)),
            Some(Query::Picture { is_effect_due }) => self.look(is_effect_due, clock, observer),
            Some(Query::Scan) => self.scan(),
            Some(Query::Search(board)) => self.search(board, clock),
            Some(Query::Send { action, to_dialog }) => self.send(action, to_dialog),
        };
        let now = match (&answer, &self.last_picture) {
            (Ok(Observation::Picture(_)), Some(picture)) => picture.taken,
            _ => clock.now(),
        };
        let mut orders = (self.machine).step(answer.unwrap_or_else(Observation::Halted), now);
        loop {
            let Orders { commands, query } = orders;
            let mut wake_at = Duration::ZERO;
            // A failure must not swallow the reports that follow it, such as a game's end.
            let done = (commands.into_iter())
                .map(|command| self.execute(command, &mut wake_at, clock, observer));
            match (done.fold(Ok(()), Result::and), self.query.insert(query)) {
                (Err(error), _) => {
                    orders = (self.machine).step(Observation::Halted(error.into()), clock.now());
                }
                (_, Query::End(summary)) => {
                    return ControlFlow::Break((summary.clone(), self.machine.take_error()));
                }
                _ => return ControlFlow::Continue(wake_at.saturating_sub(clock.now())),
            }
        }
    }

    fn player(&mut self) -> Result<&mut Player> {
        (self.player.as_mut()).ok_or_else(|| Error::failed("a run that only watches cannot play"))
    }

    fn execute(
        &mut self,
        command: Command,
        wake_at: &mut Duration,
        clock: &dyn Clock,
        observer: Observer,
    ) -> Result<()> {
        match command {
            Command::CheckInput => self.player()?.input.check()?,
            Command::StartGame(number) => self.player()?.planner.start_game(number.into()),
            Command::Ponder {
                boards,
                time,
                unnoticed,
            } => {
                let limits = self.limits.clone();
                let planner = &mut self.player()?.planner;
                if planner.usual_time >= unnoticed {
                    planner.ponder(boards, time, &limits, clock)?;
                }
            }
            Command::SearchScreen => self.reader.doubts_place = true,
            Command::PauseSource => self.reader.source.pause(),
            Command::WaitUntil(time) => {
                let rest = (self.last_picture.as_ref()).map_or(Duration::ZERO, |last| last.rest);
                *wake_at = time.max(clock.now() + rest).max(*wake_at);
            }
            Command::Report(report) => self.report(&report, observer)?,
        }
        Ok(())
    }

    fn report(&mut self, report: &Report, observer: Observer) -> Result<()> {
        if matches!(report, Report::Saw { moves, .. } if !moves.is_empty()) {
            self.reader.source.board_moved();
        }
        observer(match (report, &self.last_picture) {
            (Report::Pressed(board), _) => Event::Pressed(board),
            (Report::Notice(notice), _) => Event::Notice(notice),
            (Report::GameEnded(summary), _) => Event::GameEnded(summary),
            (Report::GivingUp, Some(Picture { frame, reading, .. })) => {
                // The rest of the screen is private.
                let board = reading.view().and_then(|view| frame.crop(view.rect));
                return board.map_or(Ok(()), |board| observer(Event::GivingUp(&board)));
            }
            (
                Report::Saw {
                    board,
                    moves,
                    early,
                },
                Some(Picture { frame, reading, .. }),
            ) => Event::Saw(BoardUpdate {
                board: *board,
                frame,
                rect: reading.view().map_or(frame.bounds(), |view| view.rect),
                moves,
                early: *early,
                by_fallback: self.reader.has_fallen_back,
            }),
            (Report::GivingUp | Report::Saw { .. }, None) => return Ok(()),
        })
    }

    /// Ctrl-C also ends a program that takes the picture, and that is no failure.
    fn unless_stopped(&self, halt: Halt) -> Halt {
        self.limits.check().err().map_or(halt, Halt::from)
    }

    fn look(
        &mut self,
        is_effect_due: bool,
        clock: &dyn Clock,
        observer: Observer,
    ) -> Result<Observation, Halt> {
        if !is_effect_due {
            self.limits.check()?;
        }
        let had_fallen_back = self.reader.has_fallen_back;
        let picture = (self.reader.look(clock)).map_err(|halt| self.unless_stopped(halt))?;
        if self.reader.has_fallen_back && !had_fallen_back {
            observer(Event::Notice(&Notice::FallbackTookOver))?;
        }
        let picture = self.last_picture.insert(picture);
        Ok(Observation::Picture(picture.reading_on_screen()))
    }

    fn search(&mut self, board: crate::Position, clock: &dyn Clock) -> Result<Observation, Halt> {
        let limits = self.limits.clone();
        let decision = self.player()?.planner.decide(board, &limits, clock)?;
        Ok(Observation::Decided(decision))
    }

    /// This desktop's focus means nothing to an input that does not go through it.
    fn focus(&mut self) -> Result<Focus> {
        if self.player()?.input.types_into_windows() {
            self.reader.source.focus(self.reader.board_in_view())
        } else {
            Ok(Focus::Unknown)
        }
    }

    fn scan(&mut self) -> Result<Observation, Halt> {
        let focus = self.focus()?;
        let window = match focus {
            Focus::OnBoard | Focus::OnDialog => self.reader.source.window()?,
            _ => None,
        };
        let is_dialog_alone = focus == Focus::OnDialog && window.is_some();
        let buttons = match focus {
            Focus::Elsewhere | Focus::Closed => Ok(Vec::new()),
            _ => self.reader.buttons(window),
        };
        Ok(Observation::Scan(Scan {
            focus,
            obstacle: self.reader.source.obstacle(),
            buttons: buttons.map_err(|halt| self.unless_stopped(halt))?,
            is_dialog_alone,
        }))
    }

    /// The one way to the keyboard and the mouse. The focus is asked at the last moment.
    fn send(&mut self, action: Action, to_dialog: bool) -> Result<Observation, Halt> {
        self.limits.check()?;
        let focus = self.focus()?;
        let mut reaches_game = match focus {
            Focus::OnBoard => !to_dialog,
            Focus::OnDialog => to_dialog,
            // Nothing on the screen says that these keys would reach the game.
            Focus::Unknown if matches!(action, Action::Restart | Action::Dismiss) => {
                !self.player()?.input.types_into_windows()
            }
            Focus::Unknown => true,
            Focus::Elsewhere | Focus::Closed => false,
        };
        if let (Action::Click(point), Focus::OnBoard | Focus::OnDialog) = (action, focus) {
            let window = self.reader.source.window()?;
            reaches_game &= window.is_none_or(|window| window.takes_click(point));
        }
        if !reaches_game {
            return Ok(Observation::Withheld(focus, self.reader.source.obstacle()));
        }
        let is_screen = self.reader.source.kind() == SourceKind::Screen;
        let board = self.reader.board_in_view().filter(|_| is_screen);
        let Player { planner, input } = self.player()?;
        if let Some(board) = board {
            input.aim_at(board);
        }
        input.send(action)?;
        planner.forget();
        Ok(Observation::Sent {
            had_focus: focus != Focus::Unknown,
        })
    }
}
