//! One step of expectimax for a batch of boards: every spawn, then every move.
//!
//! A *parent* is a board after a move. A *node* is a parent with a new tile, and its *children*
//! are the results of its legal moves. A child's value leaves out the score of the move that made
//! it.

use std::ops::Deref;

use pilot2048_core::{Board, Heuristic, Result, Stage};

use super::{
    kernel,
    model::{BATCH, LARGE_BATCH, Model},
};
use crate::cells;

const NODES_A_PARENT: usize = 32;
pub const MAX_NODES: usize = BATCH * NODES_A_PARENT;

/// Buffers for a step, and the result of the last one.
pub struct Step {
    empty_cells: Vec<u8>,
    nodes: Box<[Board]>,
    node_count: usize,
    move_counts: Box<[u8]>,
    children: Box<[Board]>,
    child_count: usize,
    values: Box<[f32]>,
    /// For the spawns after the last move, which a before-move heuristic needs.
    inner: Option<Box<Self>>,
    /// How many nodes had their moves tried so far.
    pub nodes_tried: u64,
}

impl Default for Step {
    fn default() -> Self {
        Self::with_room(MAX_NODES)
    }
}

impl Step {
    fn with_room(nodes: usize) -> Self {
        Self {
            empty_cells: Vec::new(),
            nodes: vec![Board::default(); nodes].into(),
            node_count: 0,
            move_counts: vec![0; nodes].into(),
            children: vec![Board::default(); 4 * nodes].into(),
            child_count: 0,
            values: vec![0.0; 4 * nodes + 4].into(),
            inner: None,
            nodes_tried: 0,
        }
    }

    /// Makes the nodes and the children of a batch of parents.
    pub fn expand(&mut self, parents: &[Board]) {
        self.spawn(parents);
        let nodes = &self.nodes[..self.node_count];
        self.child_count = kernel::slide_all(nodes, &mut self.children, &mut self.move_counts);
        self.nodes_tried += nodes.len() as u64;
    }

    /// Each parent's number of empty cells; each of them has a node with a 2, then one with a 4.
    pub fn empty_cells(&self) -> &[u8] {
        &self.empty_cells
    }

    /// Each node's number of children.
    pub fn move_counts(&self) -> &[u8] {
        &self.move_counts[..self.node_count]
    }

    pub fn children(&self) -> &[Board] {
        &self.children[..self.child_count]
    }

    /// The merge score of the move to each child.
    pub fn scores(&self) -> impl Iterator<Item = f32> {
        scores(&self.nodes, self.move_counts(), &self.children)
    }

    /// The values of a batch of parents with no further move.
    pub fn evaluate(
        &mut self,
        model: &Model<impl Deref<Target: Heuristic>>,
        parents: &[Board],
        values: &mut [f32],
    ) -> Result<()> {
        if model.semantics.stage == Stage::AfterMove {
            return model.heuristic.evaluate_batch(parents, values);
        }
        self.spawn(parents);
        let nodes = &self.nodes[..self.node_count];
        (model.heuristic).evaluate_batch(nodes, &mut self.values[..nodes.len()])?;
        let mut next = 0;
        for (value, &empty_cells) in values.iter_mut().zip(&self.empty_cells) {
            *value = model.mean(empty_cells, || {
                next += 1;
                if empty_cells == 1 && nodes[next - 1].is_lost() {
                    model.semantics.lost
                } else {
                    self.values[next - 1]
                }
            });
        }
        Ok(())
    }

    /// The values of a batch of parents with one more move.
    pub fn look_ahead(
        &mut self,
        model: &Model<impl Deref<Target: Heuristic>>,
        parents: &[Board],
        values: &mut [f32],
    ) -> Result<()> {
        self.expand(parents);
        self.value_children(model)?;
        back_up(
            model,
            &self.empty_cells,
            self.move_counts(),
            &self.values,
            values,
        );
        Ok(())
    }

    /// Each child's value with no further move, plus its reward.
    pub fn value_children(
        &mut self,
        model: &Model<impl Deref<Target: Heuristic>>,
    ) -> Result<&[f32]> {
        let children = &self.children[..self.child_count];
        let child_values = &mut self.values[..children.len()];
        if model.semantics.stage == Stage::AfterMove {
            model.heuristic.evaluate_batch(children, child_values)?;
        } else {
            let inner = self.inner.get_or_insert_default();
            for (children, values) in children
                .chunks(model.batch)
                .zip(child_values.chunks_mut(model.batch))
            {
                inner.evaluate(model, children, values)?;
            }
        }
        let counts = &self.move_counts[..self.node_count];
        if model.semantics.adds_rewards {
            let scores = scores(&self.nodes, counts, children);
            (self.values.iter_mut().zip(scores)).for_each(|(value, score)| *value += score);
        }
        Ok(&self.values[..children.len()])
    }

    fn spawn(&mut self, parents: &[Board]) {
        if parents.len() * NODES_A_PARENT > self.nodes.len() {
            *self = Self {
                nodes_tried: self.nodes_tried,
                ..Self::with_room(parents.len().max(LARGE_BATCH) * NODES_A_PARENT)
            };
        }
        let (pairs, _) = self.nodes.as_chunks_mut::<2>();
        let mut count = 0;
        self.empty_cells.clear();
        for parent in parents {
            let first = count;
            for cell in cells::bits(cells::empty_mask(parent)) {
                pairs[count] = [1, 2].map(|tile| cells::with_tile(parent, cell, tile));
                count += 1;
            }
            self.empty_cells.push((count - first) as u8);
        }
        self.node_count = 2 * count;
    }
}

fn scores(nodes: &[Board], move_counts: &[u8], children: &[Board]) -> impl Iterator<Item = f32> {
    let before = nodes
        .iter()
        .zip(move_counts)
        .flat_map(|(node, &count)| std::iter::repeat_n(node.score_from_twos(), count.into()));
    (before.zip(children)).map(|(before, child)| (child.score_from_twos() - before) as f32)
}

/// The parents' values from their children's, which must be followed by four spare ones.
pub fn back_up(
    model: &Model<impl Deref<Target: Heuristic>>,
    empty_cells: &[u8],
    move_counts: &[u8],
    children: &[f32],
    parents: &mut [f32],
) {
    let (mut node, mut child) = (0, 0);
    for (value, &empty_cells) in parents.iter_mut().zip(empty_cells) {
        *value = model.mean(empty_cells, || {
            let count = move_counts[node];
            let best = model.best_of(&children[child..], count);
            node += 1;
            child += usize::from(count);
            best
        });
    }
}
