//! A review for the terminal: the moves that mattered most, and the totals.

use super::{Review, ReviewedMove};
use crate::{
    bench::summary::whole,
    coach::{
        Grade,
        wording::{self, percent},
    },
    terminal,
};

const MOST_MOVES: usize = 5;
const MOST_BAD_LUCK: usize = 3;

pub fn text(review: &Review) -> String {
    let mut parts = Vec::new();
    for reviewed in review.worst_moves(MOST_MOVES) {
        parts.extend(bad_move(reviewed));
    }
    if parts.is_empty() && !review.moves.is_empty() {
        parts.push("No move was worse than good.".to_owned());
    }
    let luck = review.worst_luck(MOST_BAD_LUCK).into_iter();
    let luck: Vec<String> = luck.filter_map(bad_luck).collect();
    parts.extend((!luck.is_empty()).then(|| luck.join("\n")));
    parts.push(totals(review));
    parts.join("\n\n")
}

fn bad_move(reviewed: &ReviewedMove) -> Option<String> {
    let ReviewedMove { turn, outlook, .. } = reviewed;
    let verdict = wording::verdict(&reviewed.verdict?, outlook.target);
    let undone = if turn.is_undone { " (undone)" } else { "" };
    let rows = terminal::known(turn.board.rows());
    let picture = terminal::board(&rows, &wording::odds_lines(outlook));
    let (number, typed) = (reviewed.number, turn.board);
    Some(format!(
        "Move {number}{undone}: {verdict}\n{picture}\n{typed}"
    ))
}

fn bad_luck(reviewed: &ReviewedMove) -> Option<String> {
    let [before, after] = [reviewed.verdict?.played_odds, reviewed.odds_after?].map(percent);
    let (number, target) = (reviewed.number, reviewed.outlook.target);
    Some(format!(
        "Bad luck after move {number}: the new tile took {target} from {before} to {after}"
    ))
}

/// Such as "940 moves, score 16,120, largest tile 1024".
pub fn headline(review: &Review) -> String {
    let game = review.game;
    let [moves, score] = [game.moves(), game.score()].map(|count| whole(count as f64));
    let (noun, tile) = (
        if moves == "1" { "move" } else { "moves" },
        game.end.max_tile(),
    );
    format!("{moves} {noun}, score {score}, largest tile {tile}")
}

fn totals(review: &Review) -> String {
    let count = |grade| format!("{grade} {}", whole(review.count(grade) as f64));
    let mut counts = Vec::from(Grade::ALL.map(count));
    let untold = review.untold();
    counts.extend((untold > 0).then(|| format!("could not be told {untold}")));
    format!("{}\n{}", headline(review), counts.join(", "))
}
