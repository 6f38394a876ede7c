//! Solves a formation exactly. Each spawn raises the tile sum, so positions are solved from the
//! highest sum down, and those of one sum all at once.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use pilot2048_core::{Board, Heuristic, Limits, Result, Semantics, Stage};
use rayon::prelude::*;

use super::{
    formation::Formation,
    index::{self, Packed},
    layout::{self, Layout, Ranks},
};
use crate::expectimax::{BATCH, Model, Step};

/// How many blocks one thread takes at a time.
const SHARE: usize = 64;
const RUN: usize = 128;

/// Entries in memory. As a heuristic, it gives minus the chance of failure.
pub struct Solved<'a> {
    formation: Formation,
    ranks: &'a Ranks,
    /// Each block's first entry and size.
    places: HashMap<Packed, (u32, u32)>,
    entries: &'a [u16],
}

impl Heuristic for Solved<'_> {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, -1.0)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        -self.failure(board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        (boards.chunks(RUN).zip(values.chunks_mut(RUN)))
            .for_each(|(boards, values)| self.look_up(boards, values));
        Ok(())
    }
}

impl<'a> Solved<'a> {
    /// Looks in the blocks that have positions whose free tiles add up to one of `sums`.
    pub fn new(
        layout: &Layout,
        ranks: &'a Ranks,
        entries: &'a [u16],
        sums: RangeInclusive<u32>,
    ) -> Self {
        let places = layout
            .with_sums(sums)
            .map(|(block, start)| (block.key, (start, block.len())));
        Self {
            formation: layout.formation,
            ranks,
            places: places.collect(),
            entries,
        }
    }

    /// The chance of failure from a masked board after a move; 1 if the table does not hold it.
    pub fn failure(&self, board: &Board) -> f32 {
        let board = Packed::new(board);
        let Some(&(start, size)) = self.places.get(&board.key()) else {
            return 1.0;
        };
        let rank = self.ranks.of(board);
        if rank < size {
            index::decode(self.entries[(start + rank) as usize])
        } else {
            1.0
        }
    }

    /// Each pass makes one read from memory for a board, so that the reads of many overlap.
    fn look_up(&self, boards: &[Board], values: &mut [f32]) {
        let mut open = [(Packed(0), 0); RUN];
        let mut count = 0;
        for (at, (board, value)) in boards.iter().zip(&mut *values).enumerate() {
            let board = Packed::new(board);
            *value = -1.0;
            open[count] = (board, at);
            count += usize::from(self.formation.stands(board));
        }
        let mut ranks = [0; RUN];
        for (rank, &(board, _)) in ranks.iter_mut().zip(&open[..count]) {
            *rank = self.ranks.of(board);
        }
        let mut found = [(0, 0); RUN];
        let mut found_count = 0;
        for (&rank, &(board, at)) in ranks.iter().zip(&open[..count]) {
            let (start, size) = self.places.get(&board.key()).copied().unwrap_or_default();
            found[found_count] = (start + rank, at);
            found_count += usize::from(rank < size);
        }
        for &(place, at) in &found[..found_count] {
            values[at] = -index::decode(self.entries[place as usize]);
        }
    }
}

/// What all tables of one build share.
pub struct Solver<'a> {
    pub ranks: &'a Ranks,
    pub four_chance: f64,
    pub limits: &'a Limits,
    /// Hears how many more positions are done.
    pub progress: &'a mut (dyn FnMut(usize) + Send),
}

impl Solver<'_> {
    /// Every entry of a table for which making the goal is all that counts.
    pub fn solve_to_goal(&mut self, layout: &Layout) -> Result<Vec<u16>> {
        let is_reached = |board: &Board| layout.formation.is_reached(Packed::new(board));
        self.solve(layout, |board| is_reached(board).then_some(0.0))
    }

    /// Every entry of a table. A position that `ending` gives a chance of failure for is final.
    pub fn solve(
        &mut self,
        layout: &Layout,
        ending: impl Fn(&Board) -> Option<f32> + Sync,
    ) -> Result<Vec<u16>> {
        let mut entries = vec![0; layout.len()];
        let highest_sum = layout.blocks.iter().map(|block| block.highest_sum()).max();
        for sum in (0..=highest_sum.unwrap_or(0) / 2)
            .rev()
            .map(|half| 2 * half)
        {
            let later = Solved::new(layout, self.ranks, &entries, sum + 2..=sum + 4);
            let model = Model::new(&later, self.four_chance);
            let layer: Vec<_> = (layout.with_sums(sum..=sum))
                .map(|(block, start)| {
                    let [first, end] = [0, 1].map(|more| {
                        index::below(block.small_count, sum - block.large_sum + more) as usize
                    });
                    (
                        block,
                        &self.ranks.digits_at[block.small_count][first..end],
                        start as usize + first,
                    )
                })
                .collect();

            let limits = self.limits;
            let shares = layer
                .par_chunks(SHARE)
                .map_init(Step::default, |step, share| {
                    limits.check()?;
                    let boards = share
                        .iter()
                        .flat_map(|&(block, digits, _)| layout::boards(block, digits));
                    solve_share(step, &model, boards, &ending)
                });
            let solved: Vec<Vec<u16>> = shares.collect::<Result<_>>()?;

            let places = layer
                .iter()
                .flat_map(|&(_, digits, first)| first..first + digits.len());
            for (place, &entry) in places.zip(solved.iter().flatten()) {
                entries[place] = entry;
            }
            (self.progress)(solved.iter().map(Vec::len).sum());
        }
        Ok(entries)
    }
}

fn solve_share(
    step: &mut Step,
    model: &Model<&Solved>,
    boards: impl Iterator<Item = Board>,
    ending: impl Fn(&Board) -> Option<f32>,
) -> Result<Vec<u16>> {
    let (mut entries, mut open, mut open_places) = (Vec::new(), Vec::new(), Vec::new());
    boards.for_each(|board| {
        let failure = ending(&board);
        if failure.is_none() {
            open.push(board);
            open_places.push(entries.len());
        }
        entries.push(failure.map_or(0, index::encode));
    });
    let mut values = [0.0; BATCH];
    for (boards, places) in open.chunks(BATCH).zip(open_places.chunks(BATCH)) {
        step.look_ahead(model, boards, &mut values[..boards.len()])?;
        for (&place, value) in places.iter().zip(values) {
            entries[place] = index::encode(-value);
        }
    }
    Ok(entries)
}
