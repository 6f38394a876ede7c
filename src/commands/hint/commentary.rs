//! What `hint --watch` says: advice on each board and, with odds, a grade for each move.

use std::sync::mpsc::Receiver;

use anyhow::Result;
use pilot2048_analysis::{
    Advice, Analyser, GradedMove, MoveOdds,
    games::{BoardChange, Turn},
    wording,
};
use pilot2048_core::{Direction, Error, ErrorKind, Limits, Notice, Position};
use serde_json::{Value, json};

use super::drawing;
use crate::{
    cli::{Global, HintArgs},
    estimators::takeover_notice,
    output,
    terminal::Panel,
};

pub enum News {
    Board(Position, BoardChange),
    Notice(Notice),
}

/// What is said of the way to a board.
enum Remark {
    Graded(GradedMove),
    /// The move and the best one, where their odds are unknown.
    Ungraded(Direction, Direction),
    Untold,
    Undo,
}

pub struct Commentator<'a> {
    analyser: &'a Analyser<'a>,
    args: &'a HintArgs,
    is_json: bool,
    limits: Limits,
    panel: Option<Panel>,
    takeover: String,
    /// The last board and its odds, by which the next move is graded.
    shown: Option<(Position, MoveOdds)>,
}

impl<'a> Commentator<'a> {
    pub fn new(
        analyser: &'a Analyser<'a>,
        args: &'a HintArgs,
        flags: &Global,
        limits: Limits,
    ) -> Result<Self> {
        Ok(Self {
            analyser,
            args,
            is_json: flags.json,
            limits,
            panel: Panel::on_terminal().filter(|_| !flags.json),
            takeover: takeover_notice(analyser.pipeline().config())?.unwrap_or_default(),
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

    fn tell_board(&mut self, board: &Position, change: &BoardChange) -> Result<()> {
        let mut remarks = Vec::new();
        match change {
            _ if !self.analyser.gives_odds() => {}
            BoardChange::Moved(turns) => {
                for turn in turns {
                    remarks.push(self.grade(turn)?);
                    remarks.extend((0..turn.unseen.unwrap_or(0)).map(|_| Remark::Untold));
                }
            }
            BoardChange::Undid => remarks.push(Remark::Undo),
            BoardChange::NewGame(_) | BoardChange::Unchanged => {}
        }
        let advice = self.advise(board)?;
        self.shown = advice.odds.clone().map(|odds| (*board, odds));
        if self.is_json {
            let last_moves = self
                .analyser
                .gives_odds()
                .then(|| remarks.iter().map(Remark::json).collect());
            return output::json(&Line { advice, last_moves });
        }
        let lines = remarks
            .iter()
            .map(Remark::text)
            .chain([drawing(&advice, self.analyser)]);
        let text = lines.collect::<Vec<_>>().join("\n");
        match &mut self.panel {
            Some(panel) => panel.draw(text),
            None => output::line(text),
        }
    }

    fn advise(&mut self, board: &Position) -> Result<Advice> {
        let target = pilot2048_analysis::target(board, self.args.target);
        Ok(self.analyser.advise(board, target, &self.limits)?)
    }

    fn grade(&mut self, turn: &Turn) -> Result<Remark> {
        let Some(played) = turn.played else {
            return Ok(Remark::Untold);
        };
        let odds = match self.shown.take() {
            Some((board, odds)) if board == turn.board => odds,
            _ => self.advise(&turn.board)?.odds.unwrap_or_default(),
        };
        let ungraded = odds.best.map(|best| Remark::Ungraded(played, best));
        let graded = GradedMove::new(&odds, played).map(Remark::Graded);
        Ok(graded.or(ungraded).unwrap_or(Remark::Untold))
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
            Self::Graded(graded) => format!("Your move: {}", wording::verdict(graded)),
            Self::Ungraded(played, best) => format!("Your move: {played}; the best was {best}"),
            Self::Untold => "The boards do not show which move you made".to_owned(),
            Self::Undo => "You took back a move".to_owned(),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Graded(graded) => json!({
                "played": graded.played,
                "best": graded.best,
                "grade": graded.grade,
                "cost": graded.cost(),
            }),
            Self::Ungraded(played, best) => {
                json!({ "played": played, "best": best, "grade": null, "cost": null })
            }
            Self::Untold => json!({ "played": null }),
            Self::Undo => json!({ "undo": true }),
        }
    }
}
