//! The heuristic for sizes with no network: it keeps the large tiles in order along a path that
//! winds to and fro from a corner, and the small ones ready to merge.
//!
//! The weights are rounded from those that an evolution strategy found on 4x5.

use std::array;

use pilot2048_core::{Position, PositionHeuristic, Semantics, Size, Stage};

/// Below the most disorderly 8x8 board.
const LOST: f32 = -10_000.0;
/// The exponent of 64. The weights below are for that tile.
const REFERENCE: f32 = 6.0;
/// A tile's worth in the corner. It more than doubles with the tile, so that merging pays.
const WORTH: f32 = 1.5;
const WORTH_GROWTH: f32 = 2.15;
/// The share of that worth which is left after each step along the path.
const STEP_SHARE: f32 = 0.7;
/// The cost of a tile, as a fixed part and a part that grows with its bulk.
const TILE: [f32; 2] = [0.06, 0.3];
/// Taken off in the same way for equal tiles that a move would merge.
const PAIR: [f32; 2] = [0.04, 0.04];
/// The cost of each doubling between neighbours, by the smaller one's bulk.
const GAP: f32 = 0.025;

/// A path starts in any of four corners, along the rows or the columns.
const PATHS: usize = 8;
const EXPONENTS: usize = 32;

pub struct Snake {
    /// For each cell, the share of a tile's worth that it has on each path.
    shares: Vec<[f32; PATHS]>,
    worths: [f32; EXPONENTS],
    tile_costs: [f32; EXPONENTS],
    /// What rises and falls along a line are measured in.
    heights: [f32; EXPONENTS],
    /// For two tiles with nothing between them.
    neighbour_costs: [[f32; EXPONENTS]; EXPONENTS],
}

/// It is 1 for the reference tile. Powers are roots here, which every machine rounds alike.
fn bulk(exponent: usize) -> f32 {
    let relative = exponent as f32 / REFERENCE;
    relative * relative.sqrt()
}

fn power(base: f32, exponent: usize) -> f32 {
    (0..exponent).map(|_| base).product()
}

/// A table that has 0 for an empty cell.
fn of_tiles(value: impl Fn(usize) -> f32) -> [f32; EXPONENTS] {
    array::from_fn(|exponent| if exponent == 0 { 0.0 } else { value(exponent) })
}

/// How many steps along `path` the cell is.
fn steps(size: Size, cell: usize, path: usize) -> usize {
    let (mut place, mut sides) = (
        [cell / size.columns(), cell % size.columns()],
        [size.rows(), size.columns()],
    );
    if path & 4 != 0 {
        place.reverse();
        sides.reverse();
    }
    let from = |axis: usize, is_end: bool| match is_end {
        true => sides[axis] - 1 - place[axis],
        false => place[axis],
    };
    let line = from(0, path & 1 != 0);
    sides[1] * line + from(1, (path & 2 != 0) ^ (line % 2 == 1))
}

impl Snake {
    pub fn new(size: Size) -> Self {
        let shares = |cell| array::from_fn(|path| power(STEP_SHARE, steps(size, cell, path)));
        let worth_of_one = WORTH / power(WORTH_GROWTH, REFERENCE as usize);
        let neighbour_cost = |one: usize, other: usize| match one.abs_diff(other) {
            _ if one == 0 => 0.0,
            0 => -(PAIR[0] + PAIR[1] * bulk(one)),
            doublings => GAP * bulk(one.min(other)) * doublings as f32,
        };
        Self {
            shares: (0..size.cells()).map(shares).collect(),
            worths: of_tiles(|tile| worth_of_one * power(WORTH_GROWTH, tile)),
            tile_costs: of_tiles(|tile| TILE[0] + TILE[1] * bulk(tile)),
            heights: of_tiles(|tile| bulk(tile) * bulk(tile).sqrt()),
            neighbour_costs: array::from_fn(|one| of_tiles(|other| neighbour_cost(one, other))),
        }
    }

    /// The smaller of a line's rises and its falls, and what its neighbours cost.
    #[inline]
    fn line_cost<'a>(&self, first: u8, rest: impl Iterator<Item = &'a u8>) -> f32 {
        let mut last_tile = usize::from(first) % EXPONENTS;
        let first_height = self.heights[last_tile];
        let (mut height, mut slopes, mut neighbours) = (first_height, 0.0, 0.0);
        for tile in rest.map(|&tile| usize::from(tile) % EXPONENTS) {
            slopes += (self.heights[tile] - height).abs();
            neighbours += self.neighbour_costs[last_tile][tile];
            height = self.heights[tile];
            last_tile = std::hint::select_unpredictable(tile == 0, last_tile, tile);
        }
        0.5 * (slopes - (height - first_height).abs()) + neighbours
    }
}

impl PositionHeuristic for Snake {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, LOST)
    }

    fn evaluate(&self, board: &Position) -> f32 {
        let (cells, columns) = (board.exponents(), board.size().columns());
        let (mut worths, mut cost) = ([0.0; PATHS], 0.0);
        for (&tile, shares) in cells.iter().zip(&self.shares) {
            let tile = usize::from(tile) % EXPONENTS;
            for (worth, share) in worths.iter_mut().zip(shares) {
                *worth += self.worths[tile] * share;
            }
            cost += self.tile_costs[tile];
        }
        for row in cells.chunks_exact(columns) {
            cost += self.line_cost(row[0], row[1..].iter());
        }
        for (column, &top) in cells[..columns].iter().enumerate() {
            cost += self.line_cost(top, cells[column + columns..].iter().step_by(columns));
        }
        worths.into_iter().fold(0.0, f32::max) - cost
    }
}
