//! Expectimax by recursion.

use std::time::Duration;

use foldhash::HashMap;
use pilot2048_core::{Decision, Limits, Position, Result, Size, ValueKind};

use super::{Chance, Slides, Tree, budget_of_depth};
use crate::search::{
    expectimax::{self, Budget, Pruning},
    losses,
    moves::{self, Values},
};

/// How many times more positions each further move takes on 4x4.
const GROWTH: u64 = 20;
/// A cache that grows past this is started afresh, which bounds the memory.
const MAX_CACHED: usize = 1 << 20;
/// In play, a selective search's nodes halve so many times from a full board to an empty one.
const HALVINGS: usize = 12;
/// A board larger than 4x4 is seldom crowded, so it can afford this many fewer.
const SPARED_HALVINGS: usize = 2;
/// A single move is too short a look to keep any board in order.
const FIRST_DEPTH: u32 = 2;

/// Searches every line.
pub fn decide(
    tree: &mut Tree,
    board: &Position,
    depth: u32,
    time: Option<Duration>,
) -> Result<Option<Decision>> {
    let Some(time) = time else {
        let values = means(tree, board, depth)?;
        return settle(tree, board, values, [true; 4]);
    };
    let search = |depth, limits: &Limits| {
        let tree = &mut Tree::new(tree.model, limits);
        Ok((Search::FULL.root(tree, board, depth)?, tree.nodes))
    };
    let (values, nodes) = expectimax::deepen_for(time, depth, tree.limits, search)?;
    tree.nodes = nodes;
    settle(tree, board, values, [true; 4])
}

/// Each move's mean value, `depth` moves deep or as deep as a like effort goes.
pub fn means(tree: &mut Tree, board: &Position, depth: u32) -> Result<Values> {
    let search = |tree: &mut Tree, depth| Search::FULL.root(tree, board, depth);
    tree.deepen(board, 1..=depth, budget_of_depth(depth, GROWTH), search)
}

/// Spends a share of `nodes`, and looks at least [`FIRST_DEPTH`] moves ahead if `depth` lets it.
pub fn decide_selectively(
    tree: &mut Tree,
    board: &Position,
    Budget {
        depth,
        nodes,
        pruning,
    }: Budget,
) -> Result<Option<Decision>> {
    let (in_full, lost) = (tree.limits.in_full, tree.model.semantics.lost);
    let halvings = match in_full {
        true => 0,
        false => HALVINGS * board.empty_cells().count() / board.size().cells(),
    };
    let halvings = match board.size().cells() > Size::STANDARD.cells() {
        true => halvings.saturating_sub(SPARED_HALVINGS),
        false => halvings,
    };
    let search = Search {
        moves_of_a_four: 2,
        pruning: Some(pruning),
    };
    let (mut values, mut is_searched) = ([None; 4], [true; 4]);
    let depths = FIRST_DEPTH.min(depth)..=depth;
    tree.deepen(board, depths, nodes >> halvings, |tree, depth| {
        let mut rivals = [true; 4];
        if depth > FIRST_DEPTH && !in_full {
            rivals = promising(&values, pruning, lost);
            if rivals.iter().filter(|&&is_rival| is_rival).count() == 1 {
                return Ok(values);
            }
        }
        let (slides, cache) = (tree.slides(board)?, &mut Cache::default());
        is_searched = rivals;
        search.follow(tree, cache, &slides, rivals, depth, &mut values)?;
        if moves::best(&values).is_some_and(|best| !rivals[best as usize]) {
            // The promising moves turned out worse than the others looked.
            is_searched = [true; 4];
            search.follow(
                tree,
                cache,
                &slides,
                rivals.map(|is| !is),
                depth,
                &mut values,
            )?;
        }
        Ok(values)
    })?;
    settle(tree, board, values, is_searched)
}

/// Which moves `pruning` keeps.
fn promising(values: &Values, pruning: Pruning, lost: f32) -> [bool; 4] {
    let best = values.iter().copied().flatten().fold(f32::MIN, f32::max);
    values.map(|value| value >= Some(pruning.bar(best, lost)))
}

fn settle(
    tree: &Tree,
    board: &Position,
    values: Values,
    is_searched: [bool; 4],
) -> Result<Option<Decision>> {
    let settle = |mut decision: Decision| {
        decision.kinds = is_searched.map(|is_searched| moves::kind(!is_searched));
        losses::settle(decision, ValueKind::Loss, board, tree.model, tree.limits)
    };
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
        let (slides, mut values, mut followed) = (tree.slides(board)?, [None; 4], [true; 4]);
        if let Some(pruning) = pruning.filter(|_| depth > 1) {
            self.follow(tree, cache, &slides, followed, 1, &mut values)?;
            followed = promising(&values, pruning, tree.model.semantics.lost);
        }
        self.follow(tree, cache, &slides, followed, depth, &mut values)?;
        Ok(values)
    }

    /// Sets the `values` of the `followed` moves, `depth` moves deep with themselves.
    fn follow(
        &self,
        tree: &mut Tree,
        cache: &mut Cache,
        slides: &Slides,
        followed: [bool; 4],
        depth: u32,
        values: &mut Values,
    ) -> Result<()> {
        for ((value, slide), is_followed) in values.iter_mut().zip(slides).zip(followed) {
            if let Some(slide) = slide.as_ref().filter(|_| is_followed) {
                let rest = self.mean(tree, cache, &slide.board, depth - 1)?;
                *value = Some(tree.model.reward(slide.score) + rest);
            }
        }
        Ok(())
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
