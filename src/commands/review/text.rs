//! Reviews for the terminal: the moves that mattered most, the totals, and the trend.

use pilot2048_analysis::{
    Review, ReviewedGame, ReviewedMove, Trend,
    wording::{self, percent, whole},
};

use crate::terminal;

const MOST_MOVES: usize = 5;
const MOST_BAD_LUCK: usize = 3;

pub fn review(review: &Review) -> String {
    let mut parts = Vec::new();
    for reviewed in review.worst_moves(MOST_MOVES) {
        parts.extend(bad_move(reviewed));
    }
    let luck = review.worst_luck(MOST_BAD_LUCK).into_iter();
    let luck: Vec<String> = luck.filter_map(bad_luck).collect();
    parts.extend((!luck.is_empty()).then(|| luck.join("\n")));
    parts.extend(wording::caveats(review));
    parts.push(totals(review));
    parts.join("\n\n")
}

fn bad_move(reviewed: &ReviewedMove) -> Option<String> {
    let ReviewedMove { turn, odds, .. } = reviewed;
    let verdict = wording::verdict(&reviewed.graded?);
    let undone = if turn.is_undone { " (undone)" } else { "" };
    let rows = terminal::known(turn.board.rows());
    let picture = terminal::board(&rows, &terminal::odds(&turn.board, odds));
    let (number, typed) = (whole(reviewed.number as f64), turn.board);
    let reason = reviewed
        .reason
        .as_ref()
        .map_or(String::new(), |reason| format!("\n{reason}"));
    Some(format!(
        "Move {number}{undone}: {verdict}{reason}\n{picture}\n{typed}"
    ))
}

fn bad_luck(reviewed: &ReviewedMove) -> Option<String> {
    let [before, after] = [reviewed.odds_played()?, reviewed.odds_after?].map(percent);
    let (number, target) = (whole(reviewed.number as f64), reviewed.odds.target?);
    Some(format!(
        "Bad luck after move {number}: the new tile took the chance of {target} from {before} to {after}"
    ))
}

fn totals(review: &Review) -> String {
    let mut grades = wording::grades(&review.tally);
    if let untold @ 1.. = review.untold() {
        grades += &format!(", unknown {untold}");
    }
    let mut lines = vec![wording::headline(review.game), grades];
    lines.extend(wording::accuracy(&review.tally));
    lines.extend(wording::findings(review));
    lines.join("\n")
}

/// A line for each game, and then what they show together.
pub fn trend(trend: &Trend) -> String {
    let row = |[accuracy, mistakes, score, tile, level, name]: [&str; 6]| {
        format!("{accuracy:>8} {mistakes:>9} {score:>10} {tile:>8}  {level:<13} {name}")
    };
    let game = |game: &ReviewedGame| {
        let tally = &game.tally;
        let accuracy = tally.accuracy().map(|mark| mark.floor().to_string());
        let mistakes = tally.accuracy().map(|_| whole(tally.mistakes() as f64));
        row([
            &accuracy.unwrap_or_else(|| "-".to_owned()),
            &mistakes.unwrap_or_else(|| "-".to_owned()),
            &whole(game.score as f64),
            &game.max_tile.to_string(),
            game.level.name(),
            &game.name,
        ])
    };
    let mut lines = vec![
        format!("\nAll {} games", trend.games.len()),
        row(["accuracy", "mistakes", "score", "tile", "level", "game"]),
    ];
    lines.extend(trend.games.iter().map(game));
    if let Some([earlier, later]) = trend.accuracy_trend() {
        let [earlier, later] = [earlier, later].map(f64::floor);
        lines.push(format!(
            "Your accuracy was {earlier} in the earlier half of the games, and {later} in the later half."
        ));
    }
    lines.extend(wording::commonest_mistake(&trend.tally()));
    if !trend.has_one_size() {
        lines.push("There is no trend, because the games differ in size.".to_owned());
    } else if trend
        .games
        .iter()
        .any(|game| game.level != trend.games[0].level)
    {
        lines.push(
            "The games are graded at different levels. --level grades them all alike.".to_owned(),
        );
    }
    lines.join("\n")
}
