//! The moves on a board that would be mistakes.

use pilot2048_core::{Direction, Position};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Reason;
use crate::{Grade, GradedMove, MoveOdds};

/// A mistake or a blunder that has not been made yet.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveToAvoid {
    /// The move beside the best one.
    pub graded: GradedMove,
    /// Why it is bad, if there is a clear reason.
    pub reason: Option<Reason>,
}

/// The moves on `board` that its `odds` grade a mistake or a blunder, the worst first.
pub fn moves_to_avoid(board: &Position, odds: &MoveOdds, four_chance: f64) -> Vec<MoveToAvoid> {
    let graded = Direction::ALL.map(|way| GradedMove::new(odds, way));
    let bad = (graded.into_iter().flatten()).filter(|graded| graded.grade >= Grade::Mistake);
    let mut moves = Vec::from_iter(bad.map(|graded| MoveToAvoid {
        graded,
        reason: Reason::find(board, graded.played, graded.best, four_chance),
    }));
    moves.sort_by(|one, other| {
        let (one, other) = (one.graded, other.graded);
        (other.grade.cmp(&one.grade)).then(other.cost().total_cmp(&one.cost()))
    });
    moves
}

impl Serialize for MoveToAvoid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = json!({
            "move": self.graded.played,
            "grade": self.graded.grade,
            "cost": self.graded.cost(),
            "reason": self.reason,
            "reason_kind": self.reason.as_ref().map(|reason| reason.kind),
        });
        fields.serialize(serializer)
    }
}
