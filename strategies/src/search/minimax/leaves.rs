//! The worst case of a board after the last move.

use pilot2048_core::{Board, Result, Stage};

use crate::{cells, search::Model};

const MEMO_BITS: u32 = 10;

/// The boards that a spawn can give.
pub type Spawned = [Board; 32];

pub struct Leaves<'a> {
    model: &'a Model,
    /// The exponents that the adversary may place.
    tiles: &'a [u8],
    spawned: Spawned,
    values: [f32; 32],
    /// Worst live values by [`census`], if the heuristic ignores where the tiles are.
    memo: Option<Box<[(u64, f32); 1 << MEMO_BITS]>>,
}

impl<'a> Leaves<'a> {
    pub fn new(model: &'a Model, tiles: &'a [u8]) -> Self {
        let ignores_places = model.heuristic.ignores_places();
        Self {
            model,
            tiles,
            spawned: Spawned::default(),
            values: [0.0; 32],
            memo: ignores_places.then(|| Box::new([(u64::MAX, 0.0); _])),
        }
    }

    /// `gained` plus the value of `board`, or a bound on that if it is at most `enough`.
    #[inline]
    pub fn worst(&mut self, board: &Board, gained: f32, enough: f32) -> Result<f32> {
        let semantics = self.model.semantics;
        if semantics.stage == Stage::AfterMove {
            (self.model.heuristic).evaluate_batch(&[*board], &mut self.values[..1])?;
            return Ok(gained + self.values[0]);
        }
        let empty = cells::empty_mask(board);
        let others = empty & empty.wrapping_sub(1);
        let last_cell = empty.trailing_zeros() as usize;
        let loses = |&tile: &u8| cells::with_tile(board, last_cell, tile).is_lost();
        if others == 0 && self.tiles.iter().any(loses) {
            return Ok(gained + semantics.lost);
        }

        if let Some(memo) = &self.memo {
            let census = census(board);
            let slot = (census.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize;
            if memo[slot].0 == census {
                return Ok(gained + memo[slot].1);
            }
            let worst = self.worst_in(board, empty ^ others)?;
            if let Some(memo) = &mut self.memo {
                memo[slot] = (census, worst);
            }
            return Ok(gained + worst);
        }
        // One cell is often enough for a cut-off, so it is a batch of its own.
        let first = gained + self.worst_in(board, empty ^ others)?;
        if first <= enough || others == 0 {
            return Ok(first);
        }
        Ok(first.min(gained + self.worst_in(board, others)?))
    }

    /// The lowest value after a spawn in the cells of the mask `empty`.
    fn worst_in(&mut self, board: &Board, empty: u32) -> Result<f32> {
        let count = spawn(board, empty, self.tiles, &mut self.spawned);
        let values = &mut self.values[..count];
        (self.model.heuristic).evaluate_batch(&self.spawned[..count], values)?;
        Ok(values.iter().copied().fold(f32::INFINITY, f32::min))
    }
}

/// How many of each tile up to 65536 a board with an empty cell has, in four bits each. Within one
/// search, that also tells whether it has 131072.
#[inline]
fn census(board: &Board) -> u64 {
    static ONE_OF: [u64; 256] = {
        let mut ones = [0; 256];
        let mut tile = 1;
        while tile <= 16 {
            ones[tile] = 1 << (4 * (tile - 1));
            tile += 1;
        }
        ones
    };
    board
        .exponents()
        .iter()
        .map(|&tile| ONE_OF[usize::from(tile)])
        .sum()
}

/// Puts each of `tiles` in each cell of the mask `empty`, and counts the boards.
#[inline]
pub fn spawn(board: &Board, empty: u32, tiles: &[u8], spawned: &mut Spawned) -> usize {
    let mut count = 0;
    for cell in cells::bits(empty) {
        for &tile in tiles {
            spawned[count] = cells::with_tile(board, cell, tile);
            count += 1;
        }
    }
    count
}
