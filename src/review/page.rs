//! A review as one self-contained page. Its script draws the moves from rows of JSON.

use anyhow::Result;
use pilot2048_core::Board;
use serde_json::{Value, json};

use super::{Review, ReviewedMove, text};
use crate::{coach::Grade, page_file::escaped};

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
        "worstMoves": numbers(review.worst_moves(MOST_MOMENTS)),
        "worstLuck": numbers(review.worst_luck(MOST_BAD_LUCK)),
    });
    Ok(format!(
        include_str!("page.html"),
        signature = SIGNATURE.trim_end(),
        name = escaped(name),
        headline = text::headline(review),
        style = include_str!("page.css"),
        data = serde_json::to_string(&data)?,
        script = include_str!("page.js"),
    ))
}

/// The script's `Row`. Names for the fields would double the size of a long game's page.
fn row(reviewed: &ReviewedMove) -> Value {
    let ReviewedMove { turn, outlook, .. } = reviewed;
    // Rounding must not make a certainty.
    let rounded = |odds: f64| match odds {
        0.0 | 1.0 => odds,
        _ => (odds * ODDS_STEPS).round().clamp(1.0, ODDS_STEPS - 1.0) / ODDS_STEPS,
    };
    json!([
        reviewed.number,
        hex(&turn.board),
        turn.played.map(|direction| direction as u8),
        outlook.best.map(|direction| direction as u8),
        outlook.target,
        outlook.odds.map(|odds| odds.map(rounded)),
        reviewed.verdict.map(|verdict| verdict.grade as u8),
        reviewed
            .odds_after
            .filter(|_| reviewed.is_unlucky())
            .map(rounded),
        u8::from(turn.is_undone) | u8::from(turn.unseen != Some(0)) << 1,
    ])
}

fn hex(board: &Board) -> String {
    let digit = |&exponent: &u8| char::from_digit(exponent.into(), 36);
    board.exponents().iter().filter_map(digit).collect()
}
