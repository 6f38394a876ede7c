//! A review for the terminal: the moves that mattered most, and the totals.

use pilot2048_analysis::{
    Grade, Review, ReviewedMove,
    wording::{self, percent, whole},
};

use crate::terminal;

const MOST_MOVES: usize = 5;
const MOST_BAD_LUCK: usize = 3;

pub fn text(review: &Review) -> String {
    let mut parts = Vec::new();
    for reviewed in review.worst_moves(MOST_MOVES) {
        parts.extend(bad_move(reviewed));
    }
    if parts.is_empty() && review.moves.iter().any(|one| one.graded.is_some()) {
        parts.push("No move was worse than good.".to_owned());
    }
    let luck = review.worst_luck(MOST_BAD_LUCK).into_iter();
    let luck: Vec<String> = luck.filter_map(bad_luck).collect();
    parts.extend((!luck.is_empty()).then(|| luck.join("\n")));
    parts.extend(review.no_odds_reasons().into_iter().map(str::to_owned));
    parts.push(totals(review));
    parts.join("\n\n")
}

fn bad_move(reviewed: &ReviewedMove) -> Option<String> {
    let ReviewedMove { turn, odds, .. } = reviewed;
    let verdict = wording::verdict(&reviewed.graded?);
    let undone = if turn.is_undone { " (undone)" } else { "" };
    let rows = terminal::known(turn.board.rows());
    let picture = terminal::board(&rows, &terminal::odds(&turn.board, odds));
    let (number, typed) = (reviewed.number, turn.board);
    Some(format!(
        "Move {number}{undone}: {verdict}\n{picture}\n{typed}"
    ))
}

fn bad_luck(reviewed: &ReviewedMove) -> Option<String> {
    let [before, after] = [reviewed.graded?.played_odds, reviewed.odds_after?].map(percent);
    let (number, target) = (reviewed.number, reviewed.odds.target?);
    Some(format!(
        "Bad luck after move {number}: the new tile took the chance of {target} from {before} to {after}"
    ))
}

fn totals(review: &Review) -> String {
    let count = |grade| format!("{grade} {}", whole(review.count(grade) as f64));
    let mut counts = Vec::from(Grade::ALL.map(count));
    let untold = review.untold();
    counts.extend((untold > 0).then(|| format!("unknown {untold}")));
    format!("{}\n{}", wording::headline(review.game), counts.join(", "))
}
