//! Expectimax with no pruning.

use pilot2048_core::{Board, Limits, Result, Stage};

use super::workers::Workers;
use crate::search::{
    BATCH, BoardSet, Model, Step,
    moves::{self, Values},
    step,
};

/// A layer that grows past this is solved and started afresh, which bounds the memory.
const MAX_LINKS: usize = 1 << 20;

/// How a run of parents leads to the next layer.
#[derive(Default)]
struct Links {
    next: BoardSet,
    next_values: Vec<f32>,
    empty_cells: Vec<u8>,
    move_counts: Vec<u8>,
    /// Each child's number in `next`.
    numbers: Vec<u32>,
    /// Each child's reward, and in the end its value too.
    values: Vec<f32>,
}

/// An exact search, with the memory that it reuses.
pub struct Exact {
    pub model: Model,
    step: Step,
    workers: Workers,
    spare_links: Vec<Links>,
}

impl Exact {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            step: Step::default(),
            workers: Workers::default(),
            spare_links: Vec::new(),
        }
    }

    /// The value of each move, `depth` moves deep, and the number of nodes that it took.
    pub fn search(&mut self, board: &Board, depth: u32, limits: &Limits) -> Result<(Values, u64)> {
        self.step.nodes_tried = 1;
        let slides = moves::slides(board);
        let parents: Vec<Board> = slides.iter().flatten().map(|slide| slide.board).collect();
        let mut found = [0.0; 4];
        self.solve(&parents, depth - 1, limits, &mut found[..parents.len()])?;
        Ok((
            self.model.with_rewards(&slides, found),
            self.step.nodes_tried,
        ))
    }

    /// The values of `parents` with `depth` more moves to make.
    fn solve(
        &mut self,
        parents: &[Board],
        depth: u32,
        limits: &Limits,
        values: &mut [f32],
    ) -> Result<()> {
        let finish = match (depth, self.model.semantics.stage) {
            (0, _) => Step::evaluate,
            (1, Stage::AfterMove) => Step::look_ahead,
            _ => return self.solve_through_next_layer(parents, depth, limits, values),
        };
        self.step.nodes_tried +=
            (self.workers).run(finish, &self.model, parents, values, limits)?;
        Ok(())
    }

    fn solve_through_next_layer(
        &mut self,
        parents: &[Board],
        depth: u32,
        limits: &Limits,
        values: &mut [f32],
    ) -> Result<()> {
        let mut links = self.spare_links.pop().unwrap_or_default();
        let mut solved = 0;
        while solved < parents.len() {
            self.link(&parents[solved..], limits, &mut links)?;
            links.next_values.resize(links.next.boards().len(), 0.0);
            self.solve(
                links.next.boards(),
                depth - 1,
                limits,
                &mut links.next_values,
            )?;

            links.values.resize(links.numbers.len() + 4, 0.0);
            for (value, &number) in links.values.iter_mut().zip(&links.numbers) {
                *value += links.next_values[number as usize];
            }
            step::back_up(
                &self.model,
                &links.empty_cells,
                &links.move_counts,
                &links.values,
                &mut values[solved..],
            );
            solved += links.empty_cells.len();
        }
        self.spare_links.push(links);
        Ok(())
    }

    /// Links as many of `parents` as fit.
    fn link(&mut self, parents: &[Board], limits: &Limits, links: &mut Links) -> Result<()> {
        links.next.clear();
        links.empty_cells.clear();
        links.move_counts.clear();
        links.numbers.clear();
        links.values.clear();
        for parents in parents.chunks(BATCH) {
            limits.check()?;
            self.step.expand(parents);
            links.empty_cells.extend(self.step.empty_cells());
            links.move_counts.extend(self.step.move_counts());
            let children = self.step.children().iter();
            (links.numbers).extend(children.map(|child| links.next.number(child)));
            if self.model.semantics.adds_rewards {
                links.values.extend(self.step.scores());
            }
            if links.numbers.len() > MAX_LINKS {
                break;
            }
        }
        Ok(())
    }
}
