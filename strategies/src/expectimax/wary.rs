//! The selective search for a heuristic whose values are minus a risk. Such values tell how much a
//! wrong move could cost, so the nodes go where that is most.

use pilot2048_core::{Board, Decision, Limits, Result, Searcher, Semantics};

use super::{
    root::{self, Findings, Slides},
    selective::{Pruning, Scope, Selective},
    step::Model,
};
use crate::{
    moves::{self, Values},
    symmetry::Symmetry,
};

/// All moves are first searched so deep, which finds what the heuristic has overlooked.
const FIRST_DEPTH: u32 = 2;
/// Fewer nodes would not reach beyond that.
const FEWEST_NODES: u64 = 150;
/// From this risk up, a board gets all the nodes.
const HIGH_RISK: f32 = 0.05;
const LOST: f32 = -1.0;

pub struct Wary {
    search: Selective,
    scope: Scope,
}

impl Wary {
    /// Whether a heuristic's values can be read as minus a risk.
    pub fn suits(semantics: Semantics) -> bool {
        semantics.lost == LOST && !semantics.adds_rewards
    }

    pub fn new(model: Model, scope: Scope) -> Self {
        Self {
            search: Selective::new(model),
            scope,
        }
    }

    /// A heuristic of this kind is taken to serve every corner, so the board is not turned.
    fn values(&mut self, slides: &Slides, scope: Scope, limits: &Limits) -> Result<Values> {
        root::values(&mut self.search, slides, Symmetry::ALL[0], scope, limits)
    }

    fn findings(&mut self, slides: &Slides, limits: &Limits) -> Result<Findings> {
        let mut scope = self.scope;
        let depth = scope.depth.min(FIRST_DEPTH);
        let first = self.values(slides, Scope { depth, ..scope }, limits)?;
        if limits.in_full {
            scope.pruning = Pruning::NONE;
        }
        let rivals = root::promising(slides, &first, scope.pruning, LOST);
        let risk = -first.into_iter().flatten().fold(LOST, f32::max);
        scope.nodes = (scope.nodes as f32 * share_of_nodes(risk)) as u64;
        if rivals.iter().flatten().count() < 2 || scope.nodes < FEWEST_NODES {
            return Ok(Findings::whole(first));
        }
        Findings::refined(slides, &first, &rivals, |slides| {
            self.values(slides, scope, limits)
        })
    }
}

/// It rises more slowly than the risk, since each further node gains less than the one before.
fn share_of_nodes(risk: f32) -> f32 {
    let root = (risk / HIGH_RISK).clamp(0.0, 1.0).sqrt();
    root * root.sqrt()
}

impl Searcher for Wary {
    fn search(&mut self, board: &Board, limits: &Limits) -> Result<Option<Decision>> {
        if board.is_lost() {
            return Ok(None);
        }
        self.search.nodes = 1;
        let findings = self.findings(&moves::slides(board), limits)?;
        findings.decide(&self.search, board, limits)
    }
}
