//! Decides how much of the selective search a position gets, and which of its moves.

use pilot2048_core::{Board, Decision, Limits, Position, Result, Searcher};

use super::{
    root::{self, RootValues, Slides},
    selective::{Budget, Pruning, Selective},
};
use crate::{
    search::{
        Model,
        moves::{self, Values},
    },
    symmetry::Symmetry,
};

/// Tiles from this exponent up stay for long, and take room from the others.
const LARGE: u8 = 6;
/// A board with this many large tiles gets all the nodes; each one fewer halves them.
const CROWDED: usize = 4;
/// Equal tiles from this exponent up are worth a detour to merge.
const SMALLEST_TWIN: u8 = 8;
/// A move without a rival needs only a check, with this many times fewer nodes.
const UNRIVALLED_SAVING: u64 = 16;

pub struct MarginPruned {
    search: Selective,
    budget: Budget,
}

impl MarginPruned {
    pub fn new(model: Model, budget: Budget) -> Self {
        Self {
            search: Selective::new(model),
            budget,
        }
    }

    /// Each move's static value, for the way to turn the board that the heuristic likes best.
    /// So a heuristic that is made for one corner serves all four.
    fn best_view(&mut self, slides: &Slides, limits: &Limits) -> Result<(Symmetry, Values)> {
        let mut boards = Vec::with_capacity(32);
        for slide in slides.iter().flatten() {
            boards.extend(Symmetry::ALL.map(|symmetry| symmetry.board(&slide.board)));
        }
        let mut found = [0.0; 32];
        self.search
            .static_values(&boards, &mut found[..boards.len()], limits)?;
        let higher = |best: usize, at: usize| if found[at] > found[best] { at } else { best };
        let view = (0..boards.len()).fold(0, higher) % 8;
        let found = found.into_iter().skip(view).step_by(8);
        Ok((
            Symmetry::ALL[view],
            self.search.model.with_rewards(slides, found),
        ))
    }

    fn values(
        &mut self,
        slides: &Slides,
        symmetry: Symmetry,
        mut budget: Budget,
        limits: &Limits,
    ) -> Result<Values> {
        if slides.iter().flatten().count() == 1 {
            budget.nodes /= UNRIVALLED_SAVING;
        }
        root::values(&mut self.search, slides, symmetry, budget, limits)
    }
}

/// Whether two large tiles are equal.
fn has_twins(board: &Board) -> bool {
    let large = board
        .exponents()
        .iter()
        .filter(|&&tile| tile >= SMALLEST_TWIN);
    let kinds = large.clone().fold(0u32, |kinds, tile| kinds | 1 << tile);
    large.count() > kinds.count_ones() as usize
}

impl Searcher for MarginPruned {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        let board = &Board::try_from(*position)?;
        if board.is_lost() {
            return Ok(None);
        }
        self.search.nodes = 1;
        let large = board
            .exponents()
            .iter()
            .filter(|&&tile| tile >= LARGE)
            .count();
        let nodes = self.budget.nodes >> CROWDED.saturating_sub(large);
        // Merging parted twins takes a move that looks ruinous, so no move may be dropped.
        let pruning = if limits.in_full || has_twins(board) {
            Pruning::NONE
        } else {
            self.budget.pruning
        };
        let budget = Budget {
            nodes,
            pruning,
            ..self.budget
        };
        let slides = moves::slides(board);
        let (symmetry, static_values) = self.best_view(&slides, limits)?;

        let lost = self.search.model.semantics.lost;
        let promising = root::promising(&slides, &static_values, pruning, lost);
        let search = |slides: &Slides| self.values(slides, symmetry, budget, limits);
        RootValues::whole(static_values)
            .refined(&slides, &promising, search)?
            .decide(&self.search, board, limits)
    }
}
