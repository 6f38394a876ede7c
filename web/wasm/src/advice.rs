//! Advice on a board, with the words that the page shows.

use anyhow::Result;
use pilot2048_analysis::{
    Advice, Analyser, Grade, GradedMove, Level, MoveOdds, moves_to_avoid, target, wording,
};
use pilot2048_core::{Direction, Game, Limits, Position};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    board: Position,
    pub(crate) level: Option<String>,
    target: Option<u32>,
    /// The grades alone need no search, so a warning can come before the next key.
    only_grades: bool,
}

#[derive(Serialize)]
pub(crate) struct Answer {
    best: Option<Direction>,
    target: Option<u32>,
    level: Level,
    moves: [MoveAdvice; 4],
    note: Option<String>,
    hint: Option<Advice>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveAdvice {
    direction: Direction,
    is_legal: bool,
    odds: Option<f64>,
    percent: Option<String>,
    engine_percent: Option<String>,
    grade: Option<Grade>,
    graded_target: Option<u32>,
    chance: Option<String>,
    verdict: Option<String>,
    reason: Option<String>,
}

impl Question {
    pub(crate) fn answer(&self, analyser: &Analyser) -> Result<Answer> {
        let board = &self.board;
        let target = self.target.and_then(|wanted| target(board, Some(wanted)));
        if self.only_grades
            && let Some(odds) = analyser.level_odds(board, target)?
        {
            return Ok(Answer::new(board, odds, None));
        }
        let advice = analyser.advise(board, target, &Limits::default())?;
        let odds = advice.odds.clone().unwrap_or_default();
        Ok(Answer::new(board, odds, Some(advice)))
    }
}

impl Answer {
    fn new(board: &Position, odds: MoveOdds, hint: Option<Advice>) -> Self {
        let to_avoid = moves_to_avoid(board, &odds, Game::FOUR_CHANCE);
        let advise = |direction| {
            let graded = GradedMove::new(&odds, direction);
            let avoided = to_avoid.iter().find(|bad| bad.graded.played == direction);
            MoveAdvice {
                direction,
                is_legal: board.slide(direction).is_some(),
                odds: odds.of(direction),
                percent: odds.of(direction).map(wording::percent),
                engine_percent: odds.odds[direction as usize].map(wording::percent),
                grade: graded.map(|graded| graded.grade),
                graded_target: graded.map(|graded| graded.target),
                chance: graded.map(|graded| wording::chance(graded.target, graded.played_odds)),
                verdict: graded.as_ref().map(wording::verdict),
                reason: avoided.and_then(|bad| Some(bad.reason.as_ref()?.to_string())),
            }
        };
        Self {
            moves: Direction::ALL.map(advise),
            best: odds.best,
            target: odds.target,
            level: odds.level,
            note: odds.no_odds_reason,
            hint,
        }
    }
}
