//! The heuristic for sizes that nothing was learned for: it keeps each row and column in order.

use std::array;

use pilot2048_core::{Position, PositionHeuristic, Semantics, Stage};

/// Below the worst 8x8 board that a game comes to.
const LOST: f32 = -1e8;
/// A tile's weight in its line's order, and its own cost, are its exponent to these powers.
const ORDER_POWER: u32 = 4;
const TILE_POWER: u32 = 3;
const TILE_WEIGHT: i32 = 1;
/// The cost of each tile, whatever its size.
const OCCUPIED: i32 = 12;
/// Taken off for equal tiles that a move would merge.
const PAIR: i32 = 24;

pub struct Monotonicity {
    /// For each exponent.
    order_weights: [i32; 32],
    tile_costs: [i32; 32],
}

impl Monotonicity {
    pub fn new() -> Self {
        let tile_cost = |tile: i32| OCCUPIED * tile.min(1) + TILE_WEIGHT * tile.pow(TILE_POWER);
        Self {
            order_weights: array::from_fn(|tile| (tile as i32).pow(ORDER_POWER)),
            tile_costs: array::from_fn(|tile| tile_cost(tile as i32)),
        }
    }

    /// The smaller of a line's rises and its falls, less its pairs.
    #[inline]
    fn line_cost(&self, first: u8, rest: impl Iterator<Item = u8>) -> i32 {
        let weight = |tile: u8| self.order_weights[usize::from(tile % 32)];
        let (mut rises, mut pairs) = (0, 0);
        let (mut last_weight, mut last_tile) = (weight(first), first);
        for tile in rest {
            rises += (weight(tile) - last_weight).max(0);
            pairs += i32::from((tile == last_tile) & (tile != 0));
            last_weight = weight(tile);
            last_tile = if tile == 0 { last_tile } else { tile };
        }
        let falls = rises + weight(first) - last_weight;
        rises.min(falls) - PAIR * pairs
    }
}

impl PositionHeuristic for Monotonicity {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, LOST)
    }

    fn evaluate(&self, board: &Position) -> f32 {
        let (cells, columns) = (board.exponents(), board.size().columns());
        let tile_cost = |&tile: &u8| self.tile_costs[usize::from(tile % 32)];
        let mut cost: i32 = cells.iter().map(tile_cost).sum();
        for row in cells.chunks_exact(columns) {
            cost += self.line_cost(row[0], row[1..].iter().copied());
        }
        for column in 0..columns {
            let below = cells[column + columns..].iter().step_by(columns);
            cost += self.line_cost(cells[column], below.copied());
        }
        (-cost as f32).max(LOST)
    }
}
