//! Numbers, odds and grades in a player's words.

use crate::{Grade, GradedMove, games::GameRecord};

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

/// Such as "left was a blunder: 61% chance of 2048, against 97% for up".
pub fn verdict(graded: &GradedMove) -> String {
    let GradedMove {
        played,
        best,
        target,
        ..
    } = graded;
    let grade = match graded.grade {
        Grade::Best => return format!("{played} was the best move"),
        Grade::Good => return format!("{played} was good; the best was {best}"),
        Grade::Inaccuracy => "an inaccuracy",
        Grade::Mistake => "a mistake",
        Grade::Blunder => "a blunder",
    };
    let [odds, better] = [graded.played_odds, graded.best_odds].map(percent);
    format!("{played} was {grade}: {odds} chance of {target}, against {better} for {best}")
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
