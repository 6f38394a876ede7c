//! What `hint --watch` says: advice on each board and, with odds, a grade for each move.

use std::{collections::VecDeque, sync::mpsc::Receiver};

use anyhow::Result;
use pilot2048_analysis::{
    Advice, Analyser, GradedMove, MoveOdds, Reason, Tally,
    games::{BoardChange, Turn},
    wording,
};
use pilot2048_core::{Direction, Error, ErrorKind, Limits, Notice, Position};
use serde_json::{Value, json};

use super::{coach, drawing};
use crate::{
    cli::{Global, HintArgs},
    estimators::takeover_notice,
    output,
    terminal::Panel,
};

/// As many grades as fit one line below the board.
const RECENT_MOVES: usize = 4;

pub enum News {
    Board(Position, BoardChange),
    Notice(Notice),
}

/// What is said of the way to a board.
enum Remark {
    Graded(GradedMove, Option<Reason>),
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
    /// The last moves with their grades, the latest first.
    recent: VecDeque<String>,
    /// The grades of the game under way.
    tally: Tally,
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
            recent: VecDeque::new(),
            tally: Tally::default(),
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
        })?;
        self.sum_up()
    }

    /// Ends a game, and leaves its last board on the screen.
    fn sum_up(&mut self) -> Result<()> {
        let tally = std::mem::take(&mut self.tally);
        self.recent.clear();
        let Some(accuracy) = wording::accuracy(&tally) else {
            return Ok(());
        };
        self.panel = self.panel.take().map(|_| Panel::default());
        let grades = format!("Your moves: {}", wording::grades(&tally));
        let lines = [grades, accuracy]
            .into_iter()
            .chain(wording::commonest_mistake(&tally));
        tell(&Vec::from_iter(lines).join("\n"), self.is_json)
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
            BoardChange::NewGame(_) => self.sum_up()?,
            BoardChange::Unchanged => {}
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
        let drawing = drawing(&advice, self.analyser);
        let Some(panel) = &mut self.panel else {
            let lines = remarks.iter().map(Remark::text).chain([drawing]);
            return output::line(Vec::from_iter(lines).join("\n"));
        };
        remarks
            .iter()
            .for_each(|remark| self.recent.push_front(remark.brief()));
        self.recent.truncate(RECENT_MOVES);
        let mut lines = vec![drawing];
        if !self.recent.is_empty() {
            lines.push(format!(
                "Latest: {}",
                self.recent.make_contiguous().join(", ")
            ));
        }
        lines.extend(remarks.last().map(Remark::text));
        panel.draw(lines.join("\n"))
    }

    fn advise(&mut self, board: &Position) -> Result<Advice> {
        let target = pilot2048_analysis::target(board, self.args.target);
        coach::check_level(self.args.level, self.analyser.level_for(board));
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
        let Some(graded) = GradedMove::new(&odds, played) else {
            return Ok((odds.best).map_or(Remark::Untold, |best| Remark::Ungraded(played, best)));
        };
        let four_chance = self.analyser.pipeline().config().four_chance();
        let reason = Reason::of_mistake(&turn.board, &graded, four_chance);
        self.tally.add(&graded, reason.as_ref());
        Ok(Remark::Graded(graded, reason))
    }
}

/// Says what is no advice on a board. Among lines of JSON, that goes to standard error.
pub fn tell(text: &str, is_json: bool) -> Result<()> {
    if is_json {
        log::info!("{text}");
        return Ok(());
    }
    output::line(format_args!("\n{text}"))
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
            Self::Graded(graded, None) => format!("Your move: {}", wording::verdict(graded)),
            Self::Graded(graded, Some(reason)) => {
                format!("Your move: {}.\n  {reason}", wording::verdict(graded))
            }
            Self::Ungraded(played, best) => format!("Your move: {played}; the best was {best}"),
            Self::Untold => "The boards do not show which move you made".to_owned(),
            Self::Undo => "You took back a move".to_owned(),
        }
    }

    fn brief(&self) -> String {
        match self {
            Self::Graded(graded, _) => format!("{} {}", graded.played, graded.grade),
            Self::Ungraded(played, _) => played.to_string(),
            Self::Untold => "unknown".to_owned(),
            Self::Undo => "undo".to_owned(),
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Graded(graded, reason) => json!({
                "played": graded.played,
                "best": graded.best,
                "grade": graded.grade,
                "cost": graded.cost(),
                "reason": reason,
            }),
            Self::Ungraded(played, best) => {
                json!({ "played": played, "best": best, "grade": null, "cost": null, "reason": null })
            }
            Self::Untold => json!({ "played": null }),
            Self::Undo => json!({ "undo": true }),
        }
    }
}
