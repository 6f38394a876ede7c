//! A run as the person or a script sees it.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use anyhow::Result;
use log::Level;
use pilot2048_analysis::ByDirection;
use pilot2048_core::{
    BoardUpdate, Direction, Event, Move, Notice, Outcome, Position, Size, Summary,
};
use serde::Serialize;

use crate::{
    cli::Global,
    output,
    terminal::{self, Panel},
};

/// A simulated game would otherwise spend its time drawing.
const REDRAW_INTERVAL: Duration = Duration::from_millis(30);

#[derive(Serialize)]
struct MoveLine {
    #[serde(rename = "move")]
    number: u64,
    direction: Direction,
    values: Option<ByDirection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
    board: Position,
    score: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct GameLine<'a> {
    game: u32,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub struct View<'a> {
    flags: &'a Global,
    panel: Option<Panel>,
    next_redraw: Instant,
    has_several_games: bool,
    games_ended: u32,
    notes: Vec<String>,
    takeover_notice: Option<String>,
    /// Whether the player's values are chances of losing, as they can be only on 4x4.
    has_risks: bool,
}

impl<'a> View<'a> {
    pub fn new(
        flags: &'a Global,
        games: u32,
        takeover_notice: Option<String>,
        has_risks: bool,
    ) -> Self {
        Self {
            flags,
            panel: Panel::on_terminal().filter(|_| !flags.json && !flags.quiet),
            next_redraw: Instant::now(),
            has_several_games: games > 1,
            games_ended: 0,
            notes: Vec::new(),
            takeover_notice,
            has_risks,
        }
    }

    pub fn show(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Saw(update) => self.show_board(&update),
            Event::Notice(Notice::FallbackTookOver) => {
                let notice = self.takeover_notice.take().unwrap_or_default();
                self.log(Level::Info, notice)
            }
            Event::Notice(
                notice @ (Notice::Countdown(_)
                | Notice::Resumed
                | Notice::Careful(_)
                | Notice::Clicked(_)
                | Notice::Escaped
                | Notice::Cooldown),
            ) => self.log(Level::Info, notice),
            Event::Notice(notice) => self.log(Level::Warn, notice),
            Event::GameEnded(summary) if self.has_several_games => {
                self.games_ended += 1;
                let game = self.games_ended;
                match self.flags.json {
                    true => output::json(&GameLine { game, summary }),
                    false => self.above_panel(|| {
                        output::line(format_args!("Game {game}. {}", sentence(summary)))
                    }),
                }
            }
            _ => Ok(()),
        }
    }

    pub fn warn(&mut self, message: &str) -> Result<()> {
        self.log(Level::Warn, message)
    }

    fn log(&mut self, level: Level, message: impl Display) -> Result<()> {
        self.above_panel(|| {
            log::log!(level, "{message}");
            Ok(())
        })
    }

    pub fn finish(&mut self, summary: &Summary, is_default_player: bool) -> Result<()> {
        if let Some(panel) = &mut self.panel {
            panel.clear()?;
        }
        if self.flags.json {
            return output::json(summary);
        }
        match summary.board {
            Some(board) => output::line(terminal::board(&terminal::known(board.rows()), &[]))?,
            // A run that failed before its first board has only its error to tell.
            None if summary.reason.is_some() => return Ok(()),
            None => {}
        }
        let scope = if self.games_ended > 1 {
            "All games. "
        } else {
            ""
        };
        output::line(format_args!("{scope}{}", sentence(summary)))?;
        let is_standard = (summary.board).is_none_or(|board| board.size() == Size::STANDARD);
        if is_default_player && is_standard && summary.reason.is_none() {
            output::line("The default player wins about half its games; try --preset strong")?;
        }
        Ok(())
    }

    fn above_panel(&mut self, write: impl FnOnce() -> Result<()>) -> Result<()> {
        match &mut self.panel {
            Some(panel) => panel.beneath(write),
            None => write(),
        }
    }

    fn show_board(&mut self, update: &BoardUpdate) -> Result<()> {
        let Some(panel) = &mut self.panel else {
            return update
                .moves
                .iter()
                .try_for_each(|made| self.list_move(made));
        };
        if let Some(made) = update.moves.last() {
            self.notes = notes(made, self.has_risks);
        }
        if Instant::now() < self.next_redraw {
            return Ok(());
        }
        self.next_redraw = Instant::now() + REDRAW_INTERVAL;
        panel.draw(terminal::board(
            &terminal::known(update.board.rows()),
            &self.notes,
        ))
    }

    fn list_move(&self, made: &Move) -> Result<()> {
        let &Move {
            number,
            direction,
            board,
            score,
            ..
        } = made;
        if self.flags.json {
            output::json(&MoveLine {
                number,
                direction,
                values: made.decision.map(|decision| decision.values.into()),
                goal: made.decision.and_then(|decision| decision.goal),
                board,
                score,
                seconds: made.elapsed.as_secs_f64(),
            })
        } else if self.flags.quiet {
            Ok(())
        } else {
            output::line(format_args!(
                "{number:>5} {direction:<5} score {score:<7} {board}"
            ))
        }
    }
}

fn notes(made: &Move, has_risks: bool) -> Vec<String> {
    let mut notes = vec![
        String::new(),
        format!("  move  {:>14}", made.number),
        format!("  score {:>14}", made.score),
        format!(
            "  speed {:>6.1} moves/s",
            speed(made.number, made.elapsed.as_secs_f64())
        ),
        String::new(),
        "  the last choice".to_owned(),
    ];
    let has_risks = has_risks && made.board.size() == Size::STANDARD;
    match &made.decision {
        Some(decision) if has_risks && decision.goal.is_none() => {
            notes.extend(terminal::risks(decision))
        }
        Some(decision) => notes.extend(terminal::values(decision)),
        None => {}
    }
    notes
}

fn speed(moves: u64, seconds: f64) -> f64 {
    if seconds > 0.0 {
        moves as f64 / seconds
    } else {
        0.0
    }
}

fn sentence(summary: &Summary) -> String {
    let &Summary {
        moves,
        score,
        max_tile,
        resyncs,
        seconds,
        ..
    } = summary;
    let outcome = match summary.outcome {
        Outcome::GameOver => "Game over",
        Outcome::Won => "Won",
        Outcome::Target => "Target reached",
        Outcome::MaxMoves => "Move limit reached",
        Outcome::Interrupted => "Interrupted",
        Outcome::SourceEnded => "No more pictures",
        Outcome::GaveUp => "Gave up",
        _ => "Failed",
    };
    let mut sentence = format!(
        "{outcome}: score {score}, largest tile {max_tile}, {moves} moves in {seconds:.1} s \
         ({:.1} a second), {resyncs} unexpected boards",
        speed(moves, seconds)
    );
    if !summary.complete {
        sentence += ". The score is incomplete, because the rules do not explain every board";
    }
    if summary.before_new_tile {
        sentence += ". A message hid the last move, so the board is shown before its new tile";
    }
    sentence
}
