//! The best move and the grades for a person, from the prospects of a modelled player.

use std::iter;

use pilot2048_core::{Board, Direction};
use pilot2048_strategies::levels::Prospects;

use super::{
    GradedMove, MoveOdds,
    grade::{INACCURACY, LOWEST_BASE},
};

/// Odds above these no longer show the damage that a move does, since it comes after the target.
const NEARLY_SAFE: f64 = 0.9;
/// The share by which a move must beat the habitual one to be advised. Smaller gains are within the
/// error of the odds, and a person plays on best from a board that looks familiar.
const HABIT_BONUS: f64 = 0.01;

type Moves = [Option<Prospects>; 4];

impl MoveOdds {
    /// Sets the best move, the level's odds and the grades.
    pub(super) fn judge_by(&mut self, moves: &Moves) {
        let Some(target) = self.target.filter(|&tile| tile <= 1 << Board::MAX_EXPONENT) else {
            return;
        };
        let mut tiles = iter::successors(Some(target), |tile| tile.checked_mul(2));
        let unsafe_tile = tiles
            .find(|&tile| highest(moves, tile) <= NEARLY_SAFE)
            .unwrap_or(target);
        let Some((best, of_best)) = best(moves, target, unsafe_tile) else {
            return;
        };
        // As with the engine, no estimate is shown above that of the best move.
        let odds = |of_move: &Prospects, tile| match of_move.odds(tile) {
            1.0 => 1.0,
            odds => odds.min(of_best.odds(tile)),
        };
        let level = self.level;
        let graded = |played: Direction, tile| {
            let both = [odds(&moves[played as usize]?, tile), of_best.odds(tile)];
            // Low odds are too rough to divide by on a board that is nearly lost, but not where the
            // tile is only far off.
            let lowest_base = LOWEST_BASE * (of_best.odds(tile) / of_best.survival()).min(1.0);
            Some(GradedMove::from_odds(
                [played, best],
                tile,
                both,
                lowest_base,
                level,
            ))
        };
        self.best = Some(best);
        self.level_odds = moves.map(|of_move| Some(odds(&of_move?, target)));
        self.graded = Direction::ALL.map(|played| {
            let (near, far) = (graded(played, target)?, graded(played, unsafe_tile)?);
            Some(if far.grade > near.grade { far } else { near })
        });
    }
}

fn highest(moves: &Moves, tile: u32) -> f64 {
    let odds = moves.iter().flatten().map(|of_move| of_move.odds(tile));
    odds.fold(0.0, f64::max)
}

/// Of the moves that are about as good as any for `target`, the best one for `unsafe_tile`. Of doomed
/// moves, the one that lasts longest.
fn best(moves: &Moves, target: u32, unsafe_tile: u32) -> Option<(Direction, Prospects)> {
    let enough = match highest(moves, target) {
        1.0 => 1.0,
        odds => (1.0 - INACCURACY) * odds,
    };
    let worth = |it: &Prospects| it.odds(unsafe_tile) * (1.0 + HABIT_BONUS * it.habitual());
    let legal = (Direction::ALL.into_iter()).filter_map(|way| Some((way, moves[way as usize]?)));
    legal
        .filter(|(_, it)| it.odds(target) >= enough)
        .max_by(|(_, one), (_, other)| {
            (worth(one).total_cmp(&worth(other))).then(one.survival().total_cmp(&other.survival()))
        })
}
