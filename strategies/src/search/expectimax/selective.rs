//! Expectimax that spends a budget of nodes on the lines that matter.
//!
//! Its layers go by tile sum, so a 4 uses up two moves of the depth. That prunes the unlikely
//! lines, lets them share positions with the likely ones, and compares leaves of nearly equal sum.

use pilot2048_core::{Board, Limits, Result, Stage};

use super::workers::Workers;
use crate::search::{
    BATCH, BoardSet, Model,
    step::{self, MAX_NODES, Step},
};

/// What limits one search.
#[derive(Clone, Copy)]
pub struct Budget {
    pub depth: u32,
    pub nodes: u64,
    pub pruning: Pruning,
}

/// How far below the best a move may look and still be followed.
#[derive(Clone, Copy)]
pub enum Pruning {
    /// By this share of the way from the best down to a loss.
    Margin(f32),
    /// For values that are minus a risk: by this factor. So no move is dropped on a desperate
    /// board, where a heuristic easily overlooks the one way out.
    Ratio(f32),
}

impl Pruning {
    pub const NONE: Self = Self::Margin(super::NO_MARGIN);

    /// The lowest value that is followed beside one of `best`.
    #[inline]
    pub fn bar(self, best: f32, lost: f32) -> f32 {
        best.min(match self {
            Self::Margin(margin) => best * (1.0 - margin) + lost * margin,
            Self::Ratio(ratio) => best * ratio,
        })
    }
}

/// A child that is a parent in a later layer.
#[derive(Clone, Copy)]
struct Link {
    child: u32,
    number: u32,
}

/// A layer, and what is known about its parents' children.
#[derive(Default)]
struct Level {
    parents: BoardSet,
    values: Vec<f32>,
    empty_cells: Vec<u8>,
    move_counts: Vec<u8>,
    /// For a linked child, only its reward until the later layers are solved.
    child_values: Vec<f32>,
    /// After a 2, and after a 4.
    links: [Vec<Link>; 2],
}

impl Level {
    fn clear(&mut self) {
        self.parents.clear();
        self.empty_cells.clear();
        self.move_counts.clear();
        self.child_values.clear();
        self.links.iter_mut().for_each(Vec::clear);
    }
}

/// A selective search, with the memory that it reuses.
pub struct Selective {
    pub model: Model,
    step: Step,
    workers: Workers,
    levels: Vec<Level>,
    rewards: Vec<f32>,
    /// The step's promising children after a 2, and after a 4.
    chosen: [Box<[u32]>; 2],
    /// How many nodes had their moves tried so far.
    pub nodes: u64,
}

impl Selective {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            step: Step::default(),
            workers: Workers::default(),
            levels: Vec::new(),
            rewards: Vec::new(),
            chosen: [(); 2].map(|()| vec![0; 2 * MAX_NODES].into()),
            nodes: 0,
        }
    }

    /// The values of `boards`, which are after a move, with no look ahead.
    pub fn static_values(
        &mut self,
        boards: &[Board],
        values: &mut [f32],
        limits: &Limits,
    ) -> Result<()> {
        if self.model.semantics.stage == Stage::AfterMove {
            return self.model.heuristic.evaluate_batch(boards, values);
        }
        (self
            .workers
            .run(Step::evaluate, &self.model, boards, values, limits))
        .map(drop)
    }

    /// The values of `roots`: boards after the first move, all with the same tile sum.
    pub fn search(
        &mut self,
        roots: &[Board],
        values: &mut [f32],
        budget: Budget,
        limits: &Limits,
    ) -> Result<()> {
        if budget.depth == 1 {
            return self.static_values(roots, values, limits);
        }
        let mut levels = std::mem::take(&mut self.levels);
        levels.resize_with(budget.depth as usize + 1, Level::default);
        levels[..2].iter_mut().for_each(Level::clear);
        for root in roots {
            levels[0].parents.number(root);
        }

        let end = self.nodes + budget.nodes;
        let mut last = 0;
        while last + 2 < budget.depth as usize && self.affords_more(&levels[..=last], end) {
            levels[last + 2].clear();
            self.expand(&mut levels[last..last + 3], budget, limits)?;
            last += 1;
        }
        self.finish(&mut levels[last..last + 3], limits)?;
        for at in (0..last).rev() {
            self.back_up(&mut levels[at..at + 3]);
        }
        for (root, value) in roots.iter().zip(values) {
            let number = levels[0].parents.number(root);
            *value = levels[0].values[number as usize];
        }
        self.levels = levels;
        Ok(())
    }

    /// Whether the last of `levels` and one more are likely to be done by the node count `end`.
    fn affords_more(&self, levels: &[Level], end: u64) -> bool {
        const USUAL_GROWTH: u64 = 3;
        let [.., before, level] = levels else {
            return true;
        };
        let [parents_before, parents] = [before, level].map(|at| at.parents.boards().len() as u64);
        let nodes = parents * before.move_counts.len() as u64 / parents_before.max(1);
        self.nodes + (1 + USUAL_GROWTH) * nodes <= end
    }

    /// Values the children of the first level, and puts the promising ones in the next two.
    fn expand(&mut self, levels: &mut [Level], budget: Budget, limits: &Limits) -> Result<()> {
        let [level, later @ ..] = levels else {
            return Ok(());
        };
        let mut first = 0;
        for parents in level.parents.boards().chunks(BATCH) {
            limits.check()?;
            self.step.expand(parents);
            self.nodes += self.step.move_counts().len() as u64;
            level.empty_cells.extend(self.step.empty_cells());
            level.move_counts.extend(self.step.move_counts());

            let count = self.step.children().len();
            level.child_values.resize(first + count + 4, 0.0);
            let values = &mut level.child_values[first..];
            values[..count].copy_from_slice(self.step.value_children(&self.model)?);
            self.rewards.clear();
            if self.model.semantics.adds_rewards {
                self.rewards.extend(self.step.scores());
            }

            let counts = self.choose(values, budget);
            for spawn in 0..2 {
                let link = |&child: &u32| {
                    values[child as usize] =
                        self.rewards.get(child as usize).copied().unwrap_or(0.0);
                    Link {
                        child: first as u32 + child,
                        number: later[spawn]
                            .parents
                            .number(&self.step.children()[child as usize]),
                    }
                };
                level.links[spawn].extend(self.chosen[spawn][..counts[spawn]].iter().map(link));
            }
            first += count;
        }
        Ok(())
    }

    /// Lists the step's promising children in `chosen` without a branch, and counts them.
    fn choose(&mut self, values: &[f32], budget: Budget) -> [usize; 2] {
        let (mut first, mut counts) = (0, [0; 2]);
        for move_counts in self.step.move_counts().as_chunks::<2>().0 {
            for spawn in 0..2 {
                let values = &values[first..first + 4];
                let best = self.model.best_of(values, move_counts[spawn]);
                let bar = budget.pruning.bar(best, self.model.semantics.lost);
                let room = &mut self.chosen[spawn][counts[spawn]..][..4];
                let mut count = 0;
                for (offset, &value) in (0..).zip(values) {
                    room[count] = first as u32 + u32::from(offset);
                    count += usize::from((offset < move_counts[spawn]) & (value >= bar));
                }
                counts[spawn] += count;
                first += usize::from(move_counts[spawn]);
            }
        }
        counts
    }

    /// Values the first level by one more move, and the second, which 4s reached, as it stands.
    fn finish(&mut self, levels: &mut [Level], limits: &Limits) -> Result<()> {
        for level in &mut levels[..2] {
            level.values.resize(level.parents.boards().len(), 0.0);
        }
        let Level {
            parents, values, ..
        } = &mut levels[1];
        self.static_values(parents.boards(), values, limits)?;
        let Level {
            parents, values, ..
        } = &mut levels[0];
        self.nodes += (self.workers).run(
            Step::look_ahead,
            &self.model,
            parents.boards(),
            values,
            limits,
        )?;
        Ok(())
    }

    fn back_up(&self, levels: &mut [Level]) {
        let [level, later @ ..] = levels else {
            return;
        };
        for (links, later) in level.links.iter().zip(later) {
            for link in links {
                level.child_values[link.child as usize] += later.values[link.number as usize];
            }
        }
        level.values.resize(level.empty_cells.len(), 0.0);
        step::back_up(
            &self.model,
            &level.empty_cells,
            &level.move_counts,
            &level.child_values,
            &mut level.values,
        );
    }
}
