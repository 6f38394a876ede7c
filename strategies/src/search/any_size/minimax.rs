//! Fail-soft alpha-beta by recursion. Rewards are carried down to the leaves.

use std::cmp::Reverse;

use pilot2048_core::{Decision, Position, Result, ValueKind};

use super::{Chance, Tree, budget_of_depth, expectimax};
use crate::search::{
    losses,
    minimax::break_tie,
    moves::{self, Values},
};

/// How many times more positions each further move takes on 4x4.
const GROWTH: u64 = 5;

pub fn decide(
    tree: &mut Tree,
    board: &Position,
    depth: u32,
    tiles: &'static [u8],
) -> Result<Option<Decision>> {
    let search = |tree: &mut Tree, depth| Search { tree, tiles }.root(board, depth);
    let values = tree.deepen(board, 1..=depth, budget_of_depth(depth, GROWTH), search)?;
    let Some(mut decision) = moves::decide(values, 0) else {
        return Ok(None);
    };
    let (model, limits) = (tree.model, tree.limits);
    break_tie(&mut decision, model.semantics.lost, |depth| {
        expectimax::means(tree, board, depth)
    })?;
    decision.nodes = tree.nodes;
    losses::settle(decision, ValueKind::WorstCaseLoss, board, model, limits).map(Some)
}

struct Search<'t, 'a> {
    tree: &'t mut Tree<'a>,
    /// The exponents that the adversary may place.
    tiles: &'static [u8],
}

impl Search<'_, '_> {
    fn root(&mut self, board: &Position, depth: u32) -> Result<Values> {
        let mut values = [None; 4];
        for (value, slide) in values.iter_mut().zip(self.tree.slides(board)?) {
            let Some(slide) = slide else { continue };
            let gained = self.tree.model.reward(slide.score);
            let window = [f32::NEG_INFINITY, f32::INFINITY];
            *value = Some(self.worst_spawn(&slide.board, depth - 1, gained, window)?);
        }
        Ok(values)
    }

    /// The value of a board after a move, with `depth` more moves to make. It is exact between
    /// `lower` and `upper`, and otherwise a bound.
    fn worst_spawn(
        &mut self,
        after: &Position,
        depth: u32,
        gained: f32,
        [lower, upper]: [f32; 2],
    ) -> Result<f32> {
        if depth == 0 {
            return Ok(gained + self.tree.leaf(after, self.tiles, Chance::Worst)?);
        }
        let mut worst = f32::INFINITY;
        for &tile in self.tiles {
            for cell in after.empty_cells() {
                let (board, window) = (after.with_spawn(cell, tile), [lower, upper.min(worst)]);
                worst = worst.min(self.best_move(&board, depth, gained, window)?);
                if worst <= lower {
                    return Ok(worst);
                }
            }
        }
        Ok(worst)
    }

    fn best_move(
        &mut self,
        board: &Position,
        depth: u32,
        gained: f32,
        [lower, upper]: [f32; 2],
    ) -> Result<f32> {
        let mut slides = self.tree.slides(board)?;
        // Room is what the player wants, so the move that leaves the most is tried first.
        slides.sort_by_key(|slide| Reverse(slide.map(|slide| slide.board.empty_cells().count())));
        let mut best = gained + self.tree.model.semantics.lost;
        for slide in slides.iter().flatten() {
            if best >= upper {
                break;
            }
            let gained = gained + self.tree.model.reward(slide.score);
            let window = [lower.max(best), upper];
            best = best.max(self.worst_spawn(&slide.board, depth - 1, gained, window)?);
        }
        Ok(best)
    }
}
