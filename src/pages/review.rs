//! A review as one self-contained page. Its script draws the moves from rows of JSON.

use anyhow::Result;
use pilot2048_analysis::{Grade, Review, ReviewedMove, wording};
use pilot2048_core::{Direction, Position};
use serde_json::{Value, json};

use super::escaped;

/// How the page begins in every release, which tells it from a page of the user's.
pub const SIGNATURE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="pilot2048 review">
"#;
/// As many as fit beside the board.
const MOST_MOMENTS: usize = 8;
const MOST_BAD_LUCK: usize = 3;
/// Enough to tell a risk of one in a million.
const ODDS_STEPS: f64 = 1e7;

/// `name` is that of the game's file.
pub fn html(review: &Review, name: &str) -> Result<String> {
    let numbers = |moves: Vec<&ReviewedMove>| Vec::from_iter(moves.iter().map(|one| one.number));
    let data = json!({
        "moves": Vec::from_iter(review.moves.iter().map(row)),
        "end": hex(&review.game.end),
        "isLost": review.game.end.is_lost(),
        "counts": Grade::ALL.map(|grade| review.count(grade)),
        "untold": review.untold(),
        "noOddsReasons": review.no_odds_reasons(),
        "worstMoves": numbers(review.worst_moves(MOST_MOMENTS)),
        "worstLuck": numbers(review.worst_luck(MOST_BAD_LUCK)),
    });
    Ok(format!(
        include_str!("review.html"),
        signature = SIGNATURE.trim_end(),
        name = escaped(name),
        headline = wording::headline(review.game),
        style = include_str!("review.css"),
        data = serde_json::to_string(&data)?.replace('<', "\\u003c"),
        script = include_str!("review.js"),
    ))
}

/// The script's `Row`. Names for the fields would double the size of a long game's page.
fn row(reviewed: &ReviewedMove) -> Value {
    let ReviewedMove { turn, odds, .. } = reviewed;
    // Rounding must not make a certainty.
    let rounded = |odds: f64| match odds {
        0.0 | 1.0 => odds,
        _ => (odds * ODDS_STEPS).round().clamp(1.0, ODDS_STEPS - 1.0) / ODDS_STEPS,
    };
    json!([
        reviewed.number,
        hex(&turn.board),
        turn.played.map(|direction| direction as u8),
        odds.best.map(|direction| direction as u8),
        odds.target,
        odds.odds.map(|odds| odds.map(rounded)),
        reviewed.graded.map(|graded| graded.grade as u8),
        reviewed
            .odds_after
            .filter(|_| reviewed.is_unlucky())
            .map(rounded),
        u8::from(turn.is_undone) | u8::from(turn.unseen != Some(0)) << 1,
        Direction::ALL.map(|direction| u8::from(turn.board.slide(direction).is_some())),
    ])
}

fn hex(board: &Position) -> String {
    let digit = |&exponent: &u8| char::from_digit(exponent.into(), 36);
    board.exponents().iter().filter_map(digit).collect()
}
