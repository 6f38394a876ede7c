//! Expectimax by recursion.

use std::{array, time::Duration};

use foldhash::HashMap;
use pilot2048_core::{Decision, Limits, Position, Result, ValueKind};

use super::{Chance, Tree, budget_of_depth};
use crate::search::{
    expectimax::{self, Budget, Pruning},
    losses,
    moves::{self, Values},
};

/// How many times more positions each further move takes on 4x4.
const GROWTH: u64 = 20;
/// A cache that grows past this is started afresh, which bounds the memory.
const MAX_CACHED: usize = 1 << 20;
/// A selective search in play gives the fullest boards this fraction of its nodes, since a plain
/// node costs that many times more than one of 4x4.
const NODE_COST: u64 = 8;

/// Searches every line.
pub fn decide(
    tree: &mut Tree,
    board: &Position,
    depth: u32,
    time: Option<Duration>,
) -> Result<Option<Decision>> {
    let Some(time) = time else {
        let values = means(tree, board, depth)?;
        return settle(tree, board, values);
    };
    let search = |depth, limits: &Limits| {
        let tree = &mut Tree::new(tree.model, limits);
        Ok((Search::FULL.root(tree, board, depth)?, tree.nodes))
    };
    let (values, nodes) = expectimax::deepen_for(time, depth, tree.limits, search)?;
    tree.nodes = nodes;
    settle(tree, board, values)
}

/// Each move's mean value, `depth` moves deep or as deep as a like effort goes.
pub fn means(tree: &mut Tree, board: &Position, depth: u32) -> Result<Values> {
    let search = |tree: &mut Tree, depth| Search::FULL.root(tree, board, depth);
    tree.deepen(board, depth, budget_of_depth(depth, GROWTH), search)
}

/// Spends up to about `nodes`. In play, each empty cell halves them.
pub fn decide_selectively(
    tree: &mut Tree,
    board: &Position,
    Budget {
        depth,
        nodes,
        pruning,
    }: Budget,
) -> Result<Option<Decision>> {
    let budget = match tree.limits.in_full {
        true => nodes,
        false => (nodes / NODE_COST).unbounded_shr(board.empty_cells().count() as u32),
    };
    let search = Search {
        moves_of_a_four: 2,
        pruning: Some(pruning),
    };
    let values = tree.deepen(board, depth, budget, |tree, depth| {
        search.root(tree, board, depth)
    })?;
    settle(tree, board, values)
}

fn settle(tree: &Tree, board: &Position, values: Values) -> Result<Option<Decision>> {
    let settle = |it| losses::settle(it, ValueKind::Loss, board, tree.model, tree.limits);
    moves::decide(values, tree.nodes).map(settle).transpose()
}

/// The values of boards after a move, with so many more moves to make.
type Cache = HashMap<(Position, u32), f32>;

struct Search {
    /// How much of the depth a 4 uses up.
    moves_of_a_four: u32,
    /// It applies below the root.
    pruning: Option<Pruning>,
}

impl Search {
    const FULL: Self = Self {
        moves_of_a_four: 1,
        pruning: None,
    };

    fn root(&self, tree: &mut Tree, board: &Position, depth: u32) -> Result<Values> {
        self.moves(tree, &mut Cache::default(), board, depth, None)
    }

    /// The value of each move, `depth` moves deep with itself.
    fn moves(
        &self,
        tree: &mut Tree,
        cache: &mut Cache,
        board: &Position,
        depth: u32,
        pruning: Option<Pruning>,
    ) -> Result<Values> {
        let mut is_followed = [true; 4];
        let slides = tree.slides(board)?;
        let mut values = [None; 4];
        if let Some(pruning) = pruning.filter(|_| depth > 1) {
            for (value, slide) in values.iter_mut().zip(&slides) {
                let Some(slide) = slide else { continue };
                let rest = self.mean(tree, cache, &slide.board, 0)?;
                *value = Some(tree.model.reward(slide.score) + rest);
            }
            let best = values.into_iter().flatten().fold(f32::MIN, f32::max);
            let bar = Some(pruning.bar(best, tree.model.semantics.lost));
            is_followed = array::from_fn(|at| values[at] >= bar);
        }
        for ((value, slide), is_followed) in values.iter_mut().zip(&slides).zip(is_followed) {
            if let Some(slide) = slide.as_ref().filter(|_| is_followed) {
                let rest = self.mean(tree, cache, &slide.board, depth - 1)?;
                *value = Some(tree.model.reward(slide.score) + rest);
            }
        }
        Ok(values)
    }

    /// The value of a board after a move, with `depth` more moves to make.
    fn mean(
        &self,
        tree: &mut Tree,
        cache: &mut Cache,
        after: &Position,
        depth: u32,
    ) -> Result<f32> {
        if depth == 0 {
            return tree.leaf(after, &[1, 2], Chance::Mean);
        }
        if let Some(&value) = cache.get(&(*after, depth)) {
            return Ok(value);
        }
        let (mut sum, mut weight) = (0.0, 0.0);
        let depths = [
            depth,
            (depth + 1).saturating_sub(self.moves_of_a_four).max(1),
        ];
        for cell in after.empty_cells() {
            for ((tile, chance), depth) in (1..).zip(tree.model.chances).zip(depths) {
                if chance > 0.0 {
                    let board = after.with_spawn(cell, tile);
                    let values = self.moves(tree, cache, &board, depth, self.pruning)?;
                    let lost = tree.model.semantics.lost;
                    sum += chance * f64::from(values.into_iter().flatten().fold(lost, f32::max));
                    weight += chance;
                }
            }
        }
        if cache.len() >= MAX_CACHED {
            cache.clear();
        }
        let value = (sum / weight) as f32;
        cache.insert((*after, depth), value);
        Ok(value)
    }
}
