//! The selective search for a heuristic whose values are minus a risk. Such values tell how much a
//! wrong move could cost, so the nodes go where that is most.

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

/// All moves are first searched so deep, which finds what the heuristic has overlooked.
const FIRST_DEPTH: u32 = 2;
/// Fewer nodes would not reach beyond that.
const FEWEST_NODES: u64 = 150;
/// From this risk up, a board gets all the nodes.
const HIGH_RISK: f32 = 0.05;

pub struct RiskPruned {
    search: Selective,
    budget: Budget,
}

impl RiskPruned {
    pub fn new(model: Model, budget: Budget) -> Self {
        Self {
            search: Selective::new(model),
            budget,
        }
    }

    /// A heuristic of this kind is taken to serve every corner, so the board is not turned.
    fn values(&mut self, slides: &Slides, budget: Budget, limits: &Limits) -> Result<Values> {
        root::values(&mut self.search, slides, Symmetry::ALL[0], budget, limits)
    }

    fn root_values(&mut self, slides: &Slides, limits: &Limits) -> Result<RootValues> {
        let (mut budget, lost) = (self.budget, self.search.model.semantics.lost);
        let depth = budget.depth.min(FIRST_DEPTH);
        let first = self.values(slides, Budget { depth, ..budget }, limits)?;
        if limits.in_full {
            budget.pruning = Pruning::NONE;
        }
        let rivals = root::promising(slides, &first, budget.pruning, lost);
        let risk = -first.into_iter().flatten().fold(lost, f32::max);
        budget.nodes = (budget.nodes as f32 * share_of_nodes(risk)) as u64;
        if rivals.iter().flatten().count() < 2 || budget.nodes < FEWEST_NODES {
            return Ok(RootValues::whole(first));
        }
        RootValues::refined(slides, &first, &rivals, |slides| {
            self.values(slides, budget, limits)
        })
    }
}

/// It rises more slowly than the risk, since each further node gains less than the one before.
fn share_of_nodes(risk: f32) -> f32 {
    let root = (risk / HIGH_RISK).clamp(0.0, 1.0).sqrt();
    root * root.sqrt()
}

impl Searcher for RiskPruned {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        let board = &Board::try_from(*position)?;
        if board.is_lost() {
            return Ok(None);
        }
        self.search.nodes = 1;
        let root_values = self.root_values(&moves::slides(board), limits)?;
        root_values.decide(&self.search, board, limits)
    }
}
