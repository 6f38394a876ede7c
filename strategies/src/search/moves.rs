//! The legal moves at the root of a search.

use pilot2048_core::{Board, Decision, Direction, Slide, ValueKind};

/// A value for each direction; `None` where the move is illegal or not considered.
pub type Values = [Option<f32>; 4];

/// The legal moves and their results, in the order of [`Direction::ALL`].
pub fn legal(board: &Board) -> impl Iterator<Item = (Direction, Slide)> {
    (Direction::ALL.into_iter()).filter_map(|direction| Some((direction, board.slide(direction)?)))
}

/// Each direction's result.
pub fn slides(board: &Board) -> [Option<Slide>; 4] {
    Direction::ALL.map(|direction| board.slide(direction))
}

/// The first of the moves with the highest value.
pub fn best(values: &Values) -> Option<Direction> {
    let valued = Direction::ALL.into_iter().zip(*values);
    let valued = valued.filter_map(|(direction, value)| Some((direction, value?)));
    let best = valued.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(direction, _)| direction)
}

/// The kind of a value that is not a loss.
pub fn kind(is_estimate: bool) -> ValueKind {
    match is_estimate {
        true => ValueKind::Estimate,
        false => ValueKind::Exact,
    }
}

/// The decision for the best of `values`, if there is one.
pub fn decide(values: Values, nodes: u64) -> Option<Decision> {
    let mut decision = Decision::new(best(&values)?, values);
    decision.nodes = nodes;
    Some(decision)
}
