//! Odds and grades in a player's words.

use anstyle::Style;
use pilot2048_core::Direction;

use super::{Grade, Outlook, Verdict};

/// From these odds up, percentages look alike, and the risk tells more.
const NEARLY_SAFE: f64 = 0.99;
/// A smaller risk than this is beyond what the odds can tell.
const SMALLEST_RISK: f64 = 1e-6;

/// Never 0% or 100% for what is still possible.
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

/// Such as "2048 in 97%".
fn chance(target: u32, odds: f64) -> String {
    let (risk, chance) = (1.0 - odds, format!("{target} in {}", percent(odds)));
    if risk <= 0.0 || odds < NEARLY_SAFE {
        return chance;
    }
    let games = 1.0 / risk.max(SMALLEST_RISK);
    let step = 10f64.powf(games.log10().floor() - 1.0);
    let games = crate::bench::summary::whole((games / step).round() * step);
    let under = if risk < SMALLEST_RISK { "under " } else { "" };
    format!("{chance} (risk: {under}1 in {games})")
}

/// A line for each direction, with the best one marked.
pub fn odds_lines(outlook: &Outlook) -> Vec<String> {
    let line = |direction: Direction| {
        let odds = outlook.odds[direction as usize];
        let odds = odds.map_or("illegal".to_owned(), |odds| chance(outlook.target, odds));
        let (name, bold) = (format!("{direction}:"), Style::new().bold());
        match Some(direction) == outlook.best {
            true => format!("{bold}> {name:<6} {odds}{bold:#}"),
            false => format!("  {name:<6} {odds}"),
        }
    };
    Direction::ALL.map(line).into()
}

/// Such as "left was a blunder: 2048 in 61%, against 97% for up".
pub fn verdict(verdict: &Verdict, target: u32) -> String {
    let Verdict { played, best, .. } = verdict;
    let grade = match verdict.grade {
        Grade::Best => return format!("{played} was the best move"),
        Grade::Good => return format!("{played} was good; the best was {best}"),
        Grade::Inaccuracy => "an inaccuracy",
        Grade::Mistake => "a mistake",
        Grade::Blunder => "a blunder",
    };
    let [odds, better] = [verdict.played_odds, verdict.best_odds].map(percent);
    format!("{played} was {grade}: {target} in {odds}, against {better} for {best}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_risks_differ_and_nothing_possible_is_called_sure() {
        for (odds, expected) in [
            (0.0, "2048 in 0%"),
            (0.0004, "2048 in under 0.1%"),
            (0.034, "2048 in 3.4%"),
            (0.614, "2048 in 61%"),
            (0.97, "2048 in 97.0%"),
            (0.99, "2048 in 99.0% (risk: 1 in 100)"),
            (0.999_903, "2048 in over 99.9% (risk: 1 in 10,000)"),
            (
                1.0 - 1e-9,
                "2048 in over 99.9% (risk: under 1 in 1,000,000)",
            ),
            (1.0, "2048 in 100%"),
        ] {
            assert_eq!(chance(2048, odds), expected);
        }
    }
}
