//! A review as lines of JSON.

use serde_json::{Map, Value, json};

use super::{Review, ReviewedMove};
use crate::{advice::Values, coach::Grade};

pub fn of_move(reviewed: &ReviewedMove) -> Value {
    let ReviewedMove {
        turn,
        outlook,
        verdict,
        ..
    } = reviewed;
    let mut line = json!({
        "move": reviewed.number,
        "board": turn.board,
        "played": turn.played,
        "best": outlook.best,
        "target": outlook.target,
        "odds": Values::from(outlook.odds),
        "grade": verdict.map(|verdict| verdict.grade),
        "cost": verdict.map(|verdict| verdict.cost()),
        "luck": reviewed.luck(),
    });
    if turn.is_undone {
        line["undone"] = true.into();
    }
    if turn.unseen != Some(0) {
        line["unseen"] = turn.unseen.into();
    }
    line
}

pub fn of_game(review: &Review) -> Value {
    let counts = Grade::ALL.map(|grade| (grade.to_string(), review.count(grade).into()));
    json!({
        "moves": review.game.moves(),
        "score": review.game.score(),
        "max_tile": review.game.end.max_tile(),
        "board": review.game.end,
        "grades": Map::from_iter(counts),
        "untold": review.untold(),
    })
}
