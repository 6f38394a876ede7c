//! Which positions a table holds: those tidy enough for good play to pass through.
//!
//! A position's untidiness is how much farther its large tiles are from the walls than the same
//! tiles need be, plus a cost for equal ones. The untidier it is, the less its small tiles may add
//! up to.

use foldhash::HashMap;
use pilot2048_core::Board;

use super::{
    formation::{Formation, Layout},
    index::{self, LARGEST_SMALL, Packed},
};
use crate::cells;

/// Even the tidiest way to place the large tiles of the largest table is no farther than this.
const MAX_NEEDED_DISTANCE: u32 = 18;

/// What the small tiles may add up to: more with each step tidier, and ever.
const SMALL_LIMIT_STEP: u32 = 7;
const MOST_SMALL_LIMIT: u32 = 76;

/// What a table's positions depend on beside its formation.
pub const SHARED_LIMITS: [u32; 3] = [MAX_NEEDED_DISTANCE, SMALL_LIMIT_STEP, MOST_SMALL_LIMIT];

/// Positions that have the same cells occupied and the same tiles above [`LARGEST_SMALL`].
#[derive(Clone, Copy)]
pub struct Block {
    /// Its positions, with a 2 for each small tile.
    pub key: Packed,
    pub large_sum: u16,
    pub small_count: u8,
    /// It holds the positions whose small tiles add up to at most this.
    pub small_limit: u8,
}

impl Block {
    /// What the small tiles add up to in the layer of `sum`, if the block reaches into it.
    #[inline]
    pub fn small_sum(&self, sum: u32) -> Option<u32> {
        let small_sum = sum.checked_sub(self.large_sum.into())?;
        (small_sum <= self.small_limit.into()).then_some(small_sum)
    }
}

/// How many positions `blocks` have in the layers above `sum`, or in all.
pub fn count_above(blocks: &[Block], sum: Option<u32>) -> u64 {
    let count = |block: &Block| {
        let end = u32::from(block.small_limit) + 1;
        let first = sum.map_or(0, |sum| (sum + 1).saturating_sub(block.large_sum.into()));
        let below = |sum| index::below(block.small_count.into(), sum);
        u64::from(below(end) - below(first.min(end)))
    };
    blocks.iter().map(count).sum()
}

/// Large tiles on an otherwise empty board.
#[derive(Clone, Copy)]
struct Placement {
    cells: [u8; 16],
    sum: u32,
    distance: u32,
    twins_cost: u32,
}

/// The blocks of a table, in no order.
pub fn of(formation: &Formation) -> Vec<Block> {
    let blocks = |&layout: &Layout| of_layout(formation, layout);
    formation.layouts.iter().flat_map(blocks).collect()
}

fn of_layout(formation: &Formation, layout: Layout) -> Vec<Block> {
    let rule = formation.tidiness;
    let placements = placements(formation, layout);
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
        let allowed = rule.allowance + rule.crowding_allowance * crowding.count() as u32;
        let Some(spare) = allowed.checked_sub(untidiness) else {
            continue;
        };
        let small_limit = (rule.least_small_limit + SMALL_LIMIT_STEP * spare)
            .min(MOST_SMALL_LIMIT)
            .min(formation.highest_sum() - placement.sum);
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
                large_sum: placement.sum as u16,
                small_count: small_cells.count_ones() as u8,
                small_limit: small_limit as u8,
            });
        }
    }
    blocks
}

/// Every placement that might be tidy enough.
fn placements(formation: &Formation, layout: Layout) -> Vec<Placement> {
    let rule = formation.tidiness;
    let walls = layout.masked(&Board::default());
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
                if tile != formation.goal || layout.goals >> cell & 1 == 0 {
                    let size = usize::from(tile - LARGEST_SMALL - 1);
                    next.distance += rule.distances[size.min(rule.distances.len() - 1)][cell];
                }
                next.twins_cost += 2 * twins * twins;
                if next.sum <= formation.highest_sum()
                    && next.twins_cost <= rule.allowance + rule.crowding_allowance
                    && next.distance + next.twins_cost <= rule.allowance + MAX_NEEDED_DISTANCE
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
