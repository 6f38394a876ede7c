//! Solves a formation exactly. Each spawn raises the tile sum, so the layers are solved from the
//! highest sum down, and each needs only the two above it.

use pilot2048_core::{Board, Heuristic, Limits, Result, Semantics, Stage};
use rayon::prelude::*;

use super::{
    blocks::{self, Block},
    formation::Formation,
    index::{self, FIRST_WALL, Packed},
    layer::Layer,
    ranks::{Place, Ranks},
};
use crate::{
    cells,
    search::{BATCH, Model, Step},
};

/// How many blocks one thread takes at a time.
const SHARE: usize = 128;
const RUN: usize = 128;

/// The final chance of failure of a masked board, if the problem ends with it.
pub trait Ending: Fn(&Board) -> Option<f32> + Sync {}
impl<T: Fn(&Board) -> Option<f32> + Sync> Ending for T {}

/// A formation, and the positions to solve.
pub struct Problem {
    pub formation: Formation,
    /// In the order of their keys.
    pub blocks: Vec<Block>,
}

impl Problem {
    pub fn new(formation: Formation) -> Self {
        let mut blocks = blocks::of(&formation);
        blocks.par_sort_unstable_by_key(|block| block.key.0);
        Self { formation, blocks }
    }

    /// For a table in which making the goal is all that counts.
    pub fn goal_alone(&self) -> impl Ending {
        |board: &Board| self.formation.reached_cell(board).map(|_| 0.0)
    }
}

/// What all tables of one build share.
pub struct Solver<'a> {
    pub ranks: &'a Ranks,
    pub four_chance: f64,
    pub limits: &'a Limits,
    /// Hears how many more positions are done.
    pub progress: &'a mut (dyn FnMut(u64) + Send),
}

impl<'a> Solver<'a> {
    /// All layers of a small table.
    pub fn whole(&mut self, problem: &Problem, ending: impl Ending) -> Result<Solved<'a>> {
        let count = problem.formation.layer_count();
        let mut layers = Vec::from_iter((0..count + 2).map(|_| Layer::default()));
        for at in (0..count).rev() {
            let later = [&layers[at + 1], &layers[at + 2]];
            layers[at] = self.layer(problem, 2 * at as u32, later, &ending)?;
        }
        Ok(Solved {
            ranks: self.ranks,
            layers,
        })
    }

    /// The layer whose free tiles add up to `sum`, from the `later` ones with 2 and 4 more.
    pub fn layer(
        &mut self,
        problem: &Problem,
        sum: u32,
        mut later: [&Layer; 2],
        ending: impl Ending,
    ) -> Result<Layer> {
        let (ranks, limits) = (self.ranks, self.limits);
        later.rotate_left((sum as usize / 2 + 1) % 2);
        let successors = Successors {
            ranks,
            still_walls: problem.formation.still_walls(),
            by_parity: later,
        };
        let model = Model::new(&successors, self.four_chance);
        let positions: Vec<(Packed, &[u32])> = (problem.blocks.par_iter())
            .map(|block| (block.key, ranks.digits(block, sum)))
            .filter(|(_, digits)| !digits.is_empty())
            .collect();
        let shares = (positions.par_chunks(SHARE)).map_init(Step::default, |step, share| {
            limits.check()?;
            let boards = share.iter().flat_map(|(key, digits)| key.boards(digits));
            solve_share(step, &model, boards, &ending)
        });
        let entries = shares.collect::<Result<Vec<_>>>()?.concat();
        (self.progress)(entries.len() as u64);
        Ok(pruned(&positions, &entries, problem.formation.kept_share))
    }
}

fn solve_share(
    step: &mut Step,
    model: &Model<&Successors>,
    boards: impl Iterator<Item = Board>,
    ending: impl Ending,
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

/// Keeps the blocks in which some position has more than `kept_share` of the layer's best chance.
fn pruned(positions: &[(Packed, &[u32])], mut entries: &[u16], kept_share: f32) -> Layer {
    let best_chance = |entries: &[u16]| index::best_chance(entries.iter().copied());
    let bar = kept_share * best_chance(entries);
    let mut layer = Layer::default();
    layer.starts.reserve(positions.len() / 2);
    for &(key, digits) in positions {
        let of_block;
        (of_block, entries) = entries.split_at(digits.len());
        if best_chance(of_block) > bar {
            layer.push(key, of_block);
        }
    }
    layer
}

/// A whole table in memory.
pub struct Solved<'a> {
    ranks: &'a Ranks,
    layers: Vec<Layer>,
}

impl Solved<'_> {
    /// The chance of failure from a masked board after a move; 1 if the table does not hold it.
    pub fn failure(&self, board: &Board) -> f32 {
        let board = Packed::new(board);
        let entry = || {
            let layer = self.layers.get(board.free_sum() as usize / 2)?;
            let start = layer.starts.get(&board.key())?;
            Some(layer.entries[(start + self.ranks.of(board).rank()) as usize])
        };
        entry().map_or(1.0, index::decode)
    }
}

/// The two layers above the one being solved. As a heuristic, it gives minus the chance of failure.
struct Successors<'a> {
    ranks: &'a Ranks,
    still_walls: u32,
    /// The one whose boards have an even number of 2s, and the other.
    by_parity: [&'a Layer; 2],
}

impl Heuristic for Successors<'_> {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, -1.0)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        self.look_up(&[*board], &mut value);
        value[0]
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        (boards.chunks(RUN).zip(values.chunks_mut(RUN)))
            .for_each(|(boards, values)| self.look_up(boards, values));
        Ok(())
    }
}

impl Successors<'_> {
    /// Each pass makes one read from memory for a board, so that the reads of many overlap.
    fn look_up(&self, boards: &[Board], values: &mut [f32]) {
        let mut standing = [0; RUN];
        let mut count = 0;
        for (at, (board, value)) in boards.iter().zip(&mut *values).enumerate() {
            *value = -1.0;
            standing[count] = at;
            count += usize::from(self.still_walls & !cells::mask_from(board, FIRST_WALL) == 0);
        }
        let mut places = [(Packed(0), Place::default()); RUN];
        for (place, &at) in places.iter_mut().zip(&standing[..count]) {
            let board = Packed::new(&boards[at]);
            *place = (board.key(), self.ranks.of(board));
        }
        let mut found = [(0, 0, 0); RUN];
        let mut found_count = 0;
        for ((key, place), &at) in places.iter().zip(&standing[..count]) {
            let start = self.by_parity[place.parity()].starts.get(key);
            found[found_count] = (place.parity(), start.unwrap_or(&0) + place.rank(), at);
            found_count += usize::from(start.is_some());
        }
        for &(parity, entry, at) in &found[..found_count] {
            values[at] = -index::decode(self.by_parity[parity].entries[entry as usize]);
        }
    }
}
