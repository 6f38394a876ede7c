//! Which positions a table holds: those tidy enough for good play to pass through.
//!
//! A position's untidiness is how much farther its large tiles are from the walls than the same
//! tiles need be, plus a cost for equal ones. The untidier it is, the less its small tiles may add
//! up to. The costs follow how rarely the best play of looser tables put each tile in each cell.

use foldhash::HashMap;
use pilot2048_core::Board;

use super::{
    formation::Formation,
    index::{self, LARGEST_SMALL, Packed},
};
use crate::cells;

const NEVER: u32 = 99;
/// Even the tidiest way to place the large tiles of the largest table is no farther than this.
const MAX_NEEDED_DISTANCE: u32 = 18;
/// How far the free tiles may add up to beyond the goal.
const OVERSHOOT: u32 = 64;

/// What the small tiles may add up to: in the untidiest positions, with each step tidier, and ever.
const LEAST_SMALL_LIMIT: u32 = 24;
const SMALL_LIMIT_STEP: u32 = 7;
const MOST_SMALL_LIMIT: u32 = 76;

/// The cost in each cell of a 32, of a 64, and of a larger tile; beside five walls, then six.
#[rustfmt::skip]
const DISTANCES: [[[u32; 16]; 3]; 2] = [
    [
        [0, 0, 0, 5,   0, 0, 0, 4,   0, 1, 1, 4,   5, 5, 5, 8],
        [0, 0, 0, 6,   0, 0, 0, 5,   1, 1, 2, 6,   10, 10, 11, 11],
        [NEVER; 16],
    ],
    [
        [0, 0, 0, 5,   0, 0, 0, 4,   0, 0, 1, 4,   3, 3, 3, 7],
        [0, 0, 0, 7,   0, 0, 0, 5,   0, 0, 2, 6,   7, 7, 7, 11],
        [0, 0, 0, 9,   0, 0, 0, 7,   0, 2, 3, 9,   12, 12, 12, NEVER],
    ],
];

/// Positions that have the same cells occupied and the same tiles above [`LARGEST_SMALL`].
#[derive(Clone, Copy)]
pub struct Block {
    /// Its positions, with a 2 for each small tile.
    pub key: Packed,
    pub large_sum: u32,
    pub small_count: usize,
    /// It holds the positions whose small tiles add up to at most this.
    pub small_limit: u32,
}

impl Block {
    pub fn len(&self) -> u32 {
        index::below(self.small_count, self.small_limit + 1)
    }

    pub fn highest_sum(&self) -> u32 {
        self.large_sum + self.small_limit
    }
}

/// Large tiles on an otherwise empty board.
#[derive(Clone, Copy)]
struct Placement {
    cells: [u8; 16],
    sum: u32,
    distance: u32,
    twins_cost: u32,
}

/// The blocks of a table, in the order of their keys.
pub fn of(formation: Formation) -> Vec<Block> {
    let highest_sum = (1 << formation.goal) + OVERSHOOT;
    let placements = placements(formation, highest_sum);
    let tiles = |placement: &Placement| {
        let mut tiles = placement.cells;
        tiles.sort_unstable();
        tiles
    };
    let mut least_distances = HashMap::default();
    for placement in &placements {
        let least = least_distances.entry(tiles(placement)).or_insert(u32::MAX);
        *least = placement.distance.min(*least);
    }

    let mut blocks = Vec::new();
    for placement in &placements {
        let untidiness =
            placement.distance - least_distances[&tiles(placement)] + placement.twins_cost;
        let Some(spare) = formation.untidiness.checked_sub(untidiness) else {
            continue;
        };
        let board = Board::from_exponents_unchecked(placement.cells);
        let empty = cells::empty_mask(&board);
        let subsets = std::iter::successors(Some(empty), |&set| Some(set.checked_sub(1)? & empty));
        for small_cells in
            subsets.filter(|small_cells| follows_a_move(!(empty ^ small_cells) as u16))
        {
            let with_smalls =
                cells::bits(small_cells).fold(board, |board, cell| board.with_spawn(cell, 1));
            blocks.push(Block {
                key: Packed::new(&with_smalls),
                large_sum: placement.sum,
                small_count: small_cells.count_ones() as usize,
                small_limit: (LEAST_SMALL_LIMIT + SMALL_LIMIT_STEP * spare)
                    .min(MOST_SMALL_LIMIT)
                    .min(highest_sum - placement.sum),
            });
        }
    }
    blocks.sort_unstable_by_key(|block| block.key.0);
    blocks
}

/// Every placement that might be tidy enough.
fn placements(formation: Formation, highest_sum: u32) -> Vec<Placement> {
    let walls = formation.masked(&Board::default()).unwrap_or_default();
    let mut placements = vec![Placement {
        cells: *walls.exponents(),
        sum: 0,
        distance: 0,
        twins_cost: 0,
    }];
    for cell in walls.empty_cells() {
        for earlier in placements.clone() {
            for tile in LARGEST_SMALL + 1..=formation.goal {
                let size = usize::from(tile - LARGEST_SMALL - 1).min(2);
                let twins = earlier.cells.iter().filter(|&&other| other == tile).count() as u32;
                let mut next = earlier;
                next.cells[cell] = tile;
                next.sum += 1 << tile;
                if tile != formation.goal || !formation.goal_cells().contains(&cell) {
                    next.distance += DISTANCES[formation.walls - 5][size][cell];
                }
                next.twins_cost += 2 * twins * twins;
                if next.sum <= highest_sum
                    && next.twins_cost <= formation.untidiness
                    && next.distance + next.twins_cost <= formation.untidiness + MAX_NEEDED_DISTANCE
                {
                    placements.push(next);
                }
            }
        }
    }
    placements
}

/// Whether a move can leave just these cells occupied.
fn follows_a_move(occupied: u16) -> bool {
    let backed_toward_each_edge = [
        occupied << 4 | 0x000f,
        occupied >> 4 | 0xf000,
        occupied << 1 | 0x1111,
        occupied >> 1 | 0x8888,
    ];
    occupied != u16::MAX && (backed_toward_each_edge.iter()).any(|backed| occupied & !backed == 0)
}
