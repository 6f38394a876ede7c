//! Numbers, odds and grades in a player's words.

use crate::{
    Grade, GradedMove, Level, MoveToAvoid, Review, Tally,
    games::{GameRecord, Loaded},
};

/// From these odds up, percentages look alike, and the risk tells more.
const NEARLY_SAFE: f64 = 0.99;
/// A smaller risk than this is beyond what the odds can tell.
const SMALLEST_RISK: f64 = 1e-6;

/// Odds as a percentage. It is never 0% for what is possible, nor 100% for what is not sure.
pub fn percent(odds: f64) -> String {
    match 100.0 * odds {
        ..=0.0 => "0%".to_owned(),
        100.0.. => "100%".to_owned(),
        ..0.1 => "under 0.1%".to_owned(),
        99.9.. => "over 99.9%".to_owned(),
        share @ (..9.5 | 95.0..) => format!("{share:.1}%"),
        share => format!("{share:.0}%"),
    }
}

/// Such as "97% chance of 2048".
pub fn chance(target: u32, odds: f64) -> String {
    let chance = format!("{} chance of {target}", percent(odds));
    match 1.0 - odds {
        lost if lost <= 0.0 || odds < NEARLY_SAFE => chance,
        ..SMALLEST_RISK => format!("{chance} (risk: under {})", risk(SMALLEST_RISK)),
        lost => format!("{chance} (risk: {})", risk(lost)),
    }
}

/// A small risk as a number of games, such as "1 in 3,100", and a large one as a percentage.
pub fn risk(risk: f64) -> String {
    if risk > 1.0 - NEARLY_SAFE {
        return percent(risk);
    }
    let games = 1.0 / risk;
    let step = 10f64.powf(games.log10().floor() - 1.0);
    format!("1 in {}", whole((games / step).round() * step))
}

/// Whose odds those of `level` are, such as "a beginner".
pub fn player(level: Level) -> &'static str {
    match level {
        Level::Beginner => "a beginner",
        Level::Intermediate => "an intermediate player",
        Level::Expert => "an expert",
        Level::Engine => "the engine",
    }
}

/// Such as "left was a blunder: 61% chance of 2048, against 97% for up".
pub fn verdict(graded: &GradedMove) -> String {
    let GradedMove { played, best, .. } = graded;
    match graded.grade {
        Grade::Best => format!("{played} was the best move"),
        Grade::Good => format!("{played} was good; the best was {best}"),
        _ => format!("{played} was {}", loss(graded)),
    }
}

/// Such as "Avoid left, a blunder: 61% chance of 2048, against 97% for up.", and then the reason on
/// a line of its own.
pub fn warning(bad: &MoveToAvoid) -> String {
    let reason = bad.reason.as_ref().map(|reason| format!("\n  {reason}"));
    let (played, loss) = (bad.graded.played, loss(&bad.graded));
    format!("Avoid {played}, {loss}.{}", reason.unwrap_or_default())
}

fn loss(graded: &GradedMove) -> String {
    let GradedMove {
        best,
        target,
        grade,
        ..
    } = graded;
    let article = if *grade == Grade::Inaccuracy {
        "an"
    } else {
        "a"
    };
    let [odds, better] = [graded.played_odds, graded.best_odds].map(percent);
    format!("{article} {grade}: {odds} chance of {target}, against {better} for {best}")
}

/// Such as "best 361, good 568, inaccuracy 6, mistake 2, blunder 1".
pub fn grades(tally: &Tally) -> String {
    if tally.accuracy().is_none() {
        return "no move has a grade".to_owned();
    }
    let count = |grade| format!("{grade} {}", whole(tally.count(grade) as f64));
    Grade::ALL.map(count).join(", ")
}

/// Such as "Accuracy: 81 of 100", if any move has a grade.
pub fn accuracy(tally: &Tally) -> Option<String> {
    Some(format!("Accuracy: {} of 100", tally.accuracy()?.floor()))
}

/// A sentence that names the commonest kind of mistake, if any mistake has a reason.
pub fn commonest_mistake(tally: &Tally) -> Option<String> {
    let (kind, count) = tally.commonest_mistake()?;
    Some(match (count, tally.mistakes()) {
        (_, 1) => format!("Your one mistake was {kind}."),
        (1, _) => format!("No kind of mistake came twice; one was {kind}."),
        (_, all) => format!("Your commonest mistake was {kind} ({count} of {all})."),
    })
}

/// Sentences on whose odds grade a game, what lost it, and what to work on.
pub fn findings(review: &Review) -> Vec<String> {
    let tally = &review.tally;
    if tally.moves() == 0 {
        return Vec::new();
    }
    let mut sentences = vec![format!(
        "The odds and grades are for {}.",
        player(review.level)
    )];
    if tally.mistakes() + tally.count(Grade::Inaccuracy) == 0 {
        sentences.push("No move was worse than good.".to_owned());
    } else if let Some(decisive) = review.decisive_move() {
        sentences.push(format!(
            "Move {} lost the game.",
            whole(decisive.number as f64)
        ));
    } else if review.game.end.is_lost() {
        sentences.push("No single mistake lost the game.".to_owned());
    }
    sentences.extend(commonest_mistake(tally));
    sentences
}

/// Sentences on the moves of a review that were undone, or that have no odds.
pub fn caveats(review: &Review) -> Vec<String> {
    let undone = review.game.turns.iter().filter(|turn| turn.is_undone);
    let undone = match undone.map(|turn| turn.moves()).sum() {
        0 => None,
        1 => Some("One move was undone. It is reviewed, but adds nothing to the score.".to_owned()),
        count => Some(format!(
            "{} moves were undone. They are reviewed, but add nothing to the score.",
            whole(count as f64)
        )),
    };
    let no_odds = review.no_odds_reasons().into_iter().map(str::to_owned);
    undone.into_iter().chain(no_odds).collect()
}

/// Sentences on the file, for the page of its game `number`, from 1.
pub fn about_file(loaded: &Loaded, number: usize) -> Vec<String> {
    let count = loaded.games.len();
    let place = (count > 1).then(|| format!("This is game {number} of the {count} in the file."));
    let damage = (loaded.flaw.as_ref()).map(|flaw| format!("The file is damaged: {flaw:#}."));
    let notes =
        (!loaded.notes.is_empty()).then(|| format!("About the file: {}.", loaded.notes.join("; ")));
    [place, damage, notes].into_iter().flatten().collect()
}

/// Such as "940 moves, score 16,120, largest tile 1024".
pub fn headline(game: &GameRecord) -> String {
    let [moves, score] = [game.moves(), game.score()].map(|count| whole(count as f64));
    let (noun, tile) = (
        if moves == "1" { "move" } else { "moves" },
        game.end.max_tile(),
    );
    let caveat = match game.is_complete() {
        true => "",
        false => {
            ". The record is incomplete: boards are missing, so the moves and the score may be too low"
        }
    };
    format!("{moves} {noun}, score {score}, largest tile {tile}{caveat}")
}

/// Rounded to a whole number, with commas between the thousands.
pub fn whole(value: f64) -> String {
    let mut text = format!("{:.0}", value.abs().round());
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    let sign = if value.round() < 0.0 { "-" } else { "" };
    format!("{sign}{text}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_risks_differ_and_nothing_possible_is_called_sure() {
        for (odds, expected) in [
            (0.0, "0% chance of 2048"),
            (1e-300, "under 0.1% chance of 2048"),
            (0.0004, "under 0.1% chance of 2048"),
            (0.034, "3.4% chance of 2048"),
            (0.614, "61% chance of 2048"),
            (0.97, "97.0% chance of 2048"),
            (0.99, "99.0% chance of 2048 (risk: 1 in 100)"),
            (0.999_903, "over 99.9% chance of 2048 (risk: 1 in 10,000)"),
            (
                1.0 - 1e-9,
                "over 99.9% chance of 2048 (risk: under 1 in 1,000,000)",
            ),
            (1.0, "100% chance of 2048"),
        ] {
            assert_eq!(chance(2048, odds), expected);
        }
    }
}
