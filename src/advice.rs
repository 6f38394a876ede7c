//! What `hint` says about a board, as a value.

use pilot2048_core::{Board, Decision, Direction, Limits, Pipeline, Result, Searcher, ValueKind};
use serde::{Serialize, Serializer};

use crate::coach::Outlook;

/// Something for each direction; `None` where the move is illegal.
#[derive(Serialize)]
pub struct Values<T = f32> {
    up: Option<T>,
    down: Option<T>,
    left: Option<T>,
    right: Option<T>,
}

impl<T> From<[Option<T>; 4]> for Values<T> {
    fn from([up, down, left, right]: [Option<T>; 4]) -> Self {
        Self {
            up,
            down,
            left,
            right,
        }
    }
}

pub struct Advice {
    pub board: Board,
    /// `None` if no move is left.
    pub decision: Option<Decision>,
    /// Set if odds were asked for.
    pub outlook: Option<Outlook>,
}

impl Advice {
    /// What the values that are losses mean, if there are any.
    pub fn note(&self) -> Option<String> {
        let decision = self.decision?;
        let mut valued = (decision.kinds.into_iter().zip(decision.values))
            .filter_map(|(kind, value)| Some((kind, value?)));
        let is_loss = |kind| matches!(kind, ValueKind::Loss | ValueKind::WorstCaseLoss);
        let (kind, value) = valued.find(|&(kind, _)| is_loss(kind))?;
        let all_lose = is_loss(decision.kinds[decision.best as usize]);
        Some(match (kind, all_lose) {
            (ValueKind::Loss, false) => format!("{value} is the value of a lost game."),
            (ValueKind::Loss, true) => {
                format!(
                    "Each move has {value}, the value of a lost game; the best one lasts longest."
                )
            }
            (_, false) => format!(
                "{value} means that the move loses in the worst case, with every new tile against \
                 you; `--preset strong` weighs the chances instead."
            ),
            (_, true) => format!(
                "{value} means that each move loses in the worst case, with every new tile against \
                 you. The game may well go on: `--preset strong` weighs the chances instead."
            ),
        })
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            board: Board,
            best: Option<Direction>,
            values: Values,
            exact: Values<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            note: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            target: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            odds: Option<Values<f64>>,
        }
        let decision = self.decision;
        let fields = Fields {
            board: self.board,
            best: decision.map(|decision| decision.best),
            values: decision
                .map_or([None; 4], |decision| decision.values)
                .into(),
            exact: decision
                .map_or([None; 4], |decision| decision.exact())
                .into(),
            goal: decision.and_then(|decision| decision.goal),
            note: self.note(),
            target: self.outlook.map(|outlook| outlook.target),
            odds: self.outlook.map(|outlook| outlook.odds.into()),
        };
        fields.serialize(serializer)
    }
}

pub struct Adviser {
    searcher: Box<dyn Searcher>,
}

impl Adviser {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        Ok(Self {
            searcher: pipeline.searcher()?,
        })
    }

    pub fn advise(&mut self, board: &Board, limits: &Limits) -> Result<Advice> {
        let mut limits = limits.clone();
        limits.in_full = true;
        Ok(Advice {
            board: *board,
            decision: self.searcher.search(board, &limits)?,
            outlook: None,
        })
    }
}
