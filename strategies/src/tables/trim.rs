//! Cuts a solved table down to the positions that its own best play comes near.
//!
//! No simple rule tells which placements of the large tiles matter, so a loose table is solved
//! first and played. Few of its placements ever occur.

use std::cmp::Reverse;

use foldhash::HashMap;
use pilot2048_core::{Board, Direction, Game, Result};
use rayon::prelude::*;

use super::{
    blocks::Block,
    index::Packed,
    layout::{self, Layout},
    solve::{Solved, Solver},
};
use crate::moves;

const GAMES: usize = 20_000;
/// A table takes over on the sparse board that the goal before it has left.
const MOST_LARGE_AT_START: u32 = 64;
const MOST_SMALL_TILES_AT_START: usize = 5;
/// How much more in small tiles is kept than play was seen to have.
const SMALL_MARGIN: u32 = 4;
/// A block's key and start take as much room in a file as this many entries.
const ENTRIES_PER_KEY: usize = 6;

/// What play did with one placement of the large tiles.
#[derive(Clone, Copy, Default)]
struct Use {
    visits: u32,
    highest_small_sum: u32,
}

#[derive(Default)]
struct Uses(HashMap<Packed, Use>);

impl Uses {
    fn add(&mut self, placement: Packed, more: Use) {
        let known = self.0.entry(placement).or_default();
        known.visits += more.visits;
        known.highest_small_sum = known.highest_small_sum.max(more.highest_small_sum);
    }
}

/// The most visited part of `layout`, as much as fits in the room of `room` entries.
pub fn trimmed(layout: &Layout, entries: Vec<u16>, room: usize, solver: &Solver) -> Result<Layout> {
    let uses = play(layout, &entries, solver)?;
    let narrowed = |block: &Block| {
        let used = uses.0.get(&block.key.placement())?;
        let small_limit = block.small_limit.min(used.highest_small_sum + SMALL_MARGIN);
        Some((
            used.visits,
            Block {
                small_limit,
                ..*block
            },
        ))
    };
    let mut ranked: Vec<(u32, Block)> = layout.blocks.iter().filter_map(narrowed).collect();
    ranked.sort_by_key(|(visits, block)| (Reverse(*visits), block.key.placement().0));

    let mut filled = 0;
    let fits = |block: &Block| {
        filled += block.len() as usize + ENTRIES_PER_KEY;
        filled <= room
    };
    let mut kept: Vec<Block> = ranked
        .into_iter()
        .map(|(_, block)| block)
        .take_while(fits)
        .collect();
    kept.sort_unstable_by_key(|block| block.key.0);
    Ok(Layout::of_blocks(layout.formation, kept))
}

fn play(layout: &Layout, entries: &[u16], solver: &Solver) -> Result<Uses> {
    let &Solver {
        ranks,
        four_chance,
        limits,
        ..
    } = solver;
    let table = Solved::new(layout, ranks, entries, 0..=u32::MAX);
    let is_start = |block: &&Block| {
        block.large_sum <= MOST_LARGE_AT_START && block.small_count <= MOST_SMALL_TILES_AT_START
    };
    let starts: Vec<&Block> = layout.blocks.iter().filter(is_start).collect();
    let play_game = |mut uses: Uses, number: usize| {
        limits.check()?;
        // A prime stride reaches all kinds of blocks, however many there are.
        let block = starts[number * 7919 % starts.len()];
        let rank = number % block.len() as usize;
        for start in layout::boards(block, &ranks.digits_at[block.small_count][rank..=rank]) {
            let mut game = Game::from_board(start, 0, number as u64, four_chance);
            while let Some((direction, after)) = best_move(&table, game.board()) {
                let highest_small_sum = after.smalls().sum();
                uses.add(
                    after.placement(),
                    Use {
                        visits: 1,
                        highest_small_sum,
                    },
                );
                if layout.formation.is_reached(after) {
                    break;
                }
                game.play(direction);
            }
        }
        Ok(uses)
    };
    let shares = (0..GAMES)
        .into_par_iter()
        .try_fold(Uses::default, play_game);
    shares.try_reduce(Uses::default, |mut all, share| {
        (share.0.into_iter()).for_each(|(placement, more)| all.add(placement, more));
        Ok(all)
    })
}

/// With the board after it; `None` if every move fails for certain.
fn best_move(table: &Solved, board: &Board) -> Option<(Direction, Packed)> {
    let (failure, direction, after) = moves::legal(board)
        .map(|(direction, slide)| (table.failure(&slide.board), direction, slide.board))
        .min_by(|one, other| one.0.total_cmp(&other.0))?;
    (failure < 1.0).then(|| (direction, Packed::new(&after)))
}
