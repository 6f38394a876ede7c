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

/// What the small tiles may add up to: more with each step tidier, and ever.
const SMALL_LIMIT_STEP: u32 = 7;
const MOST_SMALL_LIMIT: u32 = 76;

/// How untidiness is judged.
struct Rule {
    /// The cost in each cell of a 32, a 64, and so on. The last holds for all larger tiles.
    distances: &'static [[u32; 16]],
    /// What the small tiles may add up to in the untidiest positions.
    least_small_limit: u32,
    /// The extra untidiness allowed for each size from 128 that is on the way to the goal. Such
    /// crowded positions are few, and decide most games.
    crowding_allowance: u32,
}

#[rustfmt::skip]
const FIVE_WALLS: Rule = Rule {
    distances: &[
        [0, 0, 0, 5,   0, 0, 0, 4,   0, 1, 1, 4,   5, 5, 5, 8],
        [0, 0, 0, 6,   0, 0, 0, 5,   1, 1, 2, 6,   10, 10, 11, 11],
    ],
    least_small_limit: 24,
    crowding_allowance: 0,
};

#[rustfmt::skip]
const SIX_WALLS: Rule = Rule {
    distances: &[
        [0, 0, 0, 5,   0, 0, 0, 4,   0, 0, 1, 4,   3, 3, 3, 7],
        [0, 0, 0, 7,   0, 0, 0, 5,   0, 0, 2, 6,   7, 7, 7, 11],
        [0, 0, 0, 9,   0, 0, 0, 7,   0, 2, 3, 9,   12, 12, 12, NEVER],
    ],
    least_small_limit: 24,
    crowding_allowance: 0,
};

/// Also lets the tiles grow down the last column, which is safer than below the walls once a 256
/// is to be made. It admits too much to keep whole.
#[rustfmt::skip]
const LOOSE: Rule = Rule {
    distances: &[
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 0,   2, 2, 2, 3],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 1,   5, 5, 4, 5],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 2, 2,   8, 8, 8, 8],
        [0, 0, 0, 0,   0, 0, 0, 1,   0, 2, 2, 3,   12, 12, 12, 12],
        [0, 0, 0, 3,   0, 0, 0, 1,   1, 2, 2, 3,   NEVER, NEVER, NEVER, NEVER],
    ],
    least_small_limit: 40,
    crowding_allowance: 4,
};

impl Rule {
    fn of(formation: Formation) -> &'static Self {
        match (formation.kept_entries, formation.walls) {
            (Some(_), _) => &LOOSE,
            (None, 5) => &FIVE_WALLS,
            (None, _) => &SIX_WALLS,
        }
    }

    fn distance(&self, tile: u8, cell: usize) -> u32 {
        let size = usize::from(tile - LARGEST_SMALL - 1);
        self.distances[size.min(self.distances.len() - 1)][cell]
    }
}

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
    let rule = Rule::of(formation);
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
        let crowding = (7..formation.goal).filter(|tile| placement.cells.contains(tile));
        let allowed = formation.untidiness + rule.crowding_allowance * crowding.count() as u32;
        let Some(spare) = allowed.checked_sub(untidiness) else {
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
                small_limit: (rule.least_small_limit + SMALL_LIMIT_STEP * spare)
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
    let rule = Rule::of(formation);
    let walls = formation.bare_walls();
    let mut placements = vec![Placement {
        cells: *walls.exponents(),
        sum: 0,
        distance: 0,
        twins_cost: 0,
    }];
    for cell in walls.empty_cells() {
        for earlier in placements.clone() {
            for tile in LARGEST_SMALL + 1..=formation.goal {
                let twins = earlier.cells.iter().filter(|&&other| other == tile).count() as u32;
                let mut next = earlier;
                next.cells[cell] = tile;
                next.sum += 1 << tile;
                if tile != formation.goal || !formation.goal_cells().contains(&cell) {
                    next.distance += rule.distance(tile, cell);
                }
                next.twins_cost += 2 * twins * twins;
                if next.sum <= highest_sum
                    && next.twins_cost <= formation.untidiness + rule.crowding_allowance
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
