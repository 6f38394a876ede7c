//! The first move of a selective search: which moves are searched, and what is said of them all.

use std::array;

use pilot2048_core::{Board, Decision, Limits, Result, Slide, ValueKind};

use super::selective::{Budget, Pruning, Selective};
use crate::{
    search::{
        losses,
        moves::{self, Values},
    },
    symmetry::Symmetry,
};

/// Each direction's result; `None` where the move is illegal or left out.
pub type Slides = [Option<Slide>; 4];

/// The moves' values, and which are only from a first look.
pub struct RootValues {
    pub values: Values,
    is_pruned: [bool; 4],
}

/// Searches `slides`, turned by `symmetry`.
pub fn values(
    search: &mut Selective,
    slides: &Slides,
    symmetry: Symmetry,
    budget: Budget,
    limits: &Limits,
) -> Result<Values> {
    let roots = Vec::from_iter(
        slides
            .iter()
            .flatten()
            .map(|slide| symmetry.board(&slide.board)),
    );
    let mut found = [0.0; 4];
    search.search(&roots, &mut found[..roots.len()], budget, limits)?;
    Ok(search.model.with_rewards(slides, found))
}

/// The moves that `pruning` keeps, by their `first` values.
pub fn promising(slides: &Slides, first: &Values, pruning: Pruning, lost: f32) -> Slides {
    let best = first.iter().copied().flatten().fold(f32::MIN, f32::max);
    let bar = Some(pruning.bar(best, lost));
    array::from_fn(|at| slides[at].filter(|_| first[at] >= bar))
}

impl RootValues {
    /// For moves that were all searched alike.
    pub fn whole(values: Values) -> Self {
        Self {
            values,
            is_pruned: [false; 4],
        }
    }

    /// Lets `search` value the `promising` moves, and leaves the others their values.
    pub fn refined(
        self,
        slides: &Slides,
        promising: &Slides,
        mut search: impl FnMut(&Slides) -> Result<Values>,
    ) -> Result<Self> {
        let searched = search(promising)?;
        let values = array::from_fn(|at| searched[at].or(self.values[at]));
        let is_pruned = array::from_fn(|at| slides[at].is_some() && searched[at].is_none());
        if moves::best(&values).is_none_or(|best| is_pruned[best as usize]) {
            // The promising moves turned out worse than the others looked.
            return search(slides).map(Self::whole);
        }
        Ok(Self { values, is_pruned })
    }

    pub fn decide(
        self,
        search: &Selective,
        board: &Board,
        limits: &Limits,
    ) -> Result<Option<Decision>> {
        let Some(mut decision) = moves::decide(self.values, search.nodes) else {
            return Ok(None);
        };
        decision.kinds = self.is_pruned.map(moves::kind);
        let board = &(*board).into();
        losses::settle(decision, ValueKind::Loss, board, &search.model, limits).map(Some)
    }
}
