//! What `hint --watch` says: advice on each board and, with odds, a grade for each move.

use std::sync::mpsc::Receiver;

use anyhow::Result;
use pilot2048_core::{Board, Error, ErrorKind, Limits, Notice};
use serde_json::{Value, json};

use super::{counsel::Counsel, drawing};
use crate::{
    advice::Advice,
    cli::{Global, HintArgs},
    coach::{self, Coaching, Outlook, Verdict, wording},
    estimators::takeover_notice,
    games::{Change, Turn},
    output,
    terminal::Panel,
};

pub enum News {
    Board(Board, Change),
    Notice(Notice),
}

/// What is said of the way to a board.
enum Remark {
    /// With its target.
    Graded(Verdict, u32),
    Untold,
    Undo,
}

pub struct Commentator<'a> {
    counsel: Counsel,
    args: &'a HintArgs,
    is_json: bool,
    limits: Limits,
    panel: Option<Panel>,
    takeover: String,
    /// The last board and its odds, by which the next move is graded.
    shown: Option<(Board, Outlook)>,
}

impl<'a> Commentator<'a> {
    pub fn new(
        coaching: &Coaching,
        args: &'a HintArgs,
        flags: &Global,
        limits: Limits,
    ) -> Result<Self> {
        Ok(Self {
            counsel: Counsel::new(coaching, args)?,
            args,
            is_json: flags.json,
            limits,
            panel: Panel::on_terminal().filter(|_| !flags.json),
            takeover: takeover_notice(coaching.pipeline.config())?.unwrap_or_default(),
            shown: None,
        })
    }

    /// Until the news ends, or Ctrl-C.
    pub fn run(mut self, news: Receiver<News>) -> Result<()> {
        let told = news.into_iter().try_for_each(|news| match news {
            News::Board(board, change) => self.tell_board(&board, &change),
            News::Notice(notice) => self.tell_notice(&notice),
        });
        told.or_else(|error| match error.downcast_ref().map(Error::kind) {
            Some(ErrorKind::Interrupted) => Ok(()),
            _ => Err(error),
        })
    }

    fn tell_notice(&mut self, notice: &Notice) -> Result<()> {
        let cleared = self.panel.as_mut().map_or(Ok(()), Panel::clear);
        match notice {
            Notice::FallbackTookOver => log::info!("{}", self.takeover),
            _ => log::warn!("{notice}"),
        }
        cleared
    }

    fn tell_board(&mut self, board: &Board, change: &Change) -> Result<()> {
        let mut remarks = Vec::new();
        match change {
            _ if !self.args.odds => {}
            Change::Moved(turns) => {
                for turn in turns {
                    remarks.push(self.grade(turn)?);
                    remarks.extend((0..turn.unseen.unwrap_or(0)).map(|_| Remark::Untold));
                }
            }
            Change::Undid => remarks.push(Remark::Undo),
            Change::NewGame(_) | Change::Unchanged => {}
        }
        let advice = self.advise(board)?;
        self.shown = advice.outlook.map(|outlook| (*board, outlook));
        if self.is_json {
            let last_moves = self
                .args
                .odds
                .then(|| remarks.iter().map(Remark::json).collect());
            return output::json(&Line { advice, last_moves });
        }
        let lines = remarks.iter().map(Remark::text).chain([drawing(&advice)]);
        let text = lines.collect::<Vec<_>>().join("\n");
        match &mut self.panel {
            Some(panel) => panel.draw(text),
            None => output::line(text),
        }
    }

    fn advise(&mut self, board: &Board) -> Result<Advice> {
        let target = coach::target(board, self.args.target);
        Ok(self.counsel.advise(board, target, &self.limits)?)
    }

    fn grade(&mut self, turn: &Turn) -> Result<Remark> {
        let Some(played) = turn.played else {
            return Ok(Remark::Untold);
        };
        let outlook = match self.shown {
            Some((board, outlook)) if board == turn.board => Some(outlook),
            _ => self.advise(&turn.board)?.outlook,
        };
        let graded = |outlook| {
            Some(Remark::Graded(
                Verdict::new(&outlook, played)?,
                outlook.target,
            ))
        };
        Ok(outlook.and_then(graded).unwrap_or(Remark::Untold))
    }
}

#[derive(serde::Serialize)]
struct Line {
    #[serde(flatten)]
    advice: Advice,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_moves: Option<Vec<Value>>,
}

impl Remark {
    fn text(&self) -> String {
        match self {
            Self::Graded(verdict, target) => {
                format!("Your move: {}", wording::verdict(verdict, *target))
            }
            Self::Untold => "Your move could not be told from the boards".to_owned(),
            Self::Undo => "You took back a move".to_owned(),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Graded(verdict, _) => json!({
                "played": verdict.played,
                "best": verdict.best,
                "grade": verdict.grade,
                "cost": verdict.cost(),
            }),
            Self::Untold => json!({ "played": null }),
            Self::Undo => json!({ "undo": true }),
        }
    }
}
