//! Reasons that are about running out of room.

use pilot2048_core::{Direction, Position};

use super::{Comparison, Reason, ReasonKind, afterstate::spawns, places::cell_name};
use crate::wording::percent;

/// How many new tiles ahead the risk is worked out. A person can hardly check more, and each one
/// multiplies the work.
const HORIZON: usize = 4;
/// With more empty cells than this, one more or less is of no account.
const CROWDED: usize = 4;

/// The played move adds at least `least` to the risk of losing soon, and at least doubles it.
pub fn ends_game(moves: &Comparison, least: f64) -> Option<Reason> {
    let (tiles, played, best) = (1..=HORIZON).find_map(|tiles| {
        let [played, best] =
            [&moves.played, &moves.best].map(|after| risk(&after.board, tiles, moves.four_chance));
        (played - best >= least && played >= 2.0 * best).then_some((tiles, played, best))
    })?;
    let bad = match tiles {
        1 => fatal_tile(moves, played)?,
        _ => format!(
            "the risk is {} that one of the next {tiles} new tiles ends the game, even with the \
             safest play",
            percent(played)
        ),
    };
    let good = match (tiles, best > 0.0) {
        (1, false) => "no new tile does".to_owned(),
        _ => format!("the risk is {}", percent(best)),
    };
    Some(moves.contrast(
        ReasonKind::Danger,
        format_args!("{bad}"),
        format_args!("{good}"),
    ))
}

/// A new tile can only end the game by filling the last empty cell.
fn fatal_tile(moves: &Comparison, risk: f64) -> Option<String> {
    let after = &moves.played.board;
    let cell = after.empty_cells().next()?;
    let place = cell_name(after.size(), cell);
    let tile = match [1, 2].map(|tile| after.with_spawn(cell, tile).is_lost()) {
        [true, true] => return Some(format!("any new tile in {place} ends the game")),
        [true, false] => 2,
        _ => 4,
    };
    let chance = percent(risk);
    Some(format!(
        "a new {tile} in {place} ends the game, a risk of {chance}"
    ))
}

/// The least chance that one of the next `tiles` new tiles leaves no move.
fn risk(afterstate: &Position, tiles: usize, four_chance: f64) -> f64 {
    if afterstate.empty_cells().count() > tiles {
        return 0.0;
    }
    let safest = |board: Position| {
        let mut least: f64 = 1.0;
        for slide in Direction::ALL
            .into_iter()
            .filter_map(|way| board.slide(way))
        {
            least = least.min(risk(&slide.board, tiles - 1, four_chance));
            if least == 0.0 {
                break;
            }
        }
        least
    };
    // Summing the chances to survive as well keeps a certain loss at exactly 1.
    let (lost, survived) =
        spawns(afterstate, four_chance).fold((0.0, 0.0), |sums, (board, chance)| {
            let risk = safest(board);
            (sums.0 + chance * risk, sums.1 + chance * (1.0 - risk))
        });
    lost / (lost + survived)
}

pub fn is_crowded(board: &Position) -> bool {
    board.empty_cells().count() <= CROWDED
}

/// The played move leaves few empty cells, and the best one at least half as many again.
pub fn crowds(moves: &Comparison) -> Option<Reason> {
    let [played, best] =
        [&moves.played, &moves.best].map(|after| after.board.empty_cells().count());
    let verb = if played == 1 { "cell is" } else { "cells are" };
    (is_crowded(&moves.played.board) && 2 * best >= 3 * played).then(|| {
        moves.contrast(
            ReasonKind::Crowding,
            format_args!("only {played} {verb} empty for the new tile"),
            format_args!("{best} are"),
        )
    })
}
