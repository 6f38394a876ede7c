//! What `hint` says about a board, as a value.

use pilot2048_core::{Decision, Direction, Position, ValueKind};
use serde::{Serialize, Serializer};

use super::{Grade, Level, MoveOdds};
use crate::MoveToAvoid;

/// A value for each direction, as JSON has it.
#[derive(Serialize)]
pub struct ByDirection<T = f32> {
    up: Option<T>,
    down: Option<T>,
    left: Option<T>,
    right: Option<T>,
}

impl<T> From<[Option<T>; 4]> for ByDirection<T> {
    fn from([up, down, left, right]: [Option<T>; 4]) -> Self {
        Self {
            up,
            down,
            left,
            right,
        }
    }
}

/// Advice on a board. It serialises as the line of `hint --json`.
pub struct Advice {
    /// The board.
    pub board: Position,
    /// The best move and the searcher's values; `None` if no move is left.
    pub decision: Option<Decision>,
    /// Set if the analyser gives odds.
    pub odds: Option<MoveOdds>,
    /// The moves that would be mistakes or blunders, the worst first.
    pub avoid: Vec<MoveToAvoid>,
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
        struct Fields<'a> {
            board: Position,
            best: Option<Direction>,
            values: ByDirection,
            exact: ByDirection<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            note: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            target: Option<Option<u32>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            odds: Option<ByDirection<f64>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            no_odds_reason: Option<&'a str>,
            #[serde(flatten)]
            coaching: Option<Coaching<'a>>,
        }
        #[derive(Serialize)]
        struct Coaching<'a> {
            level: Level,
            level_odds: ByDirection<f64>,
            grades: ByDirection<Grade>,
            avoid: &'a [MoveToAvoid],
        }
        let (decision, odds) = (self.decision, self.odds.as_ref());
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
            target: odds.map(|odds| odds.target),
            odds: odds.map(|odds| odds.odds.into()),
            no_odds_reason: odds.and_then(|odds| odds.no_odds_reason.as_deref()),
            coaching: odds.map(|odds| Coaching {
                level: odds.level,
                level_odds: odds.level_odds.into(),
                grades: odds.graded.map(|graded| Some(graded?.grade)).into(),
                avoid: &self.avoid,
            }),
        };
        fields.serialize(serializer)
    }
}
