//! The selective search for a heuristic whose values are minus a risk. Such values tell how much a
//! wrong move could cost, so the nodes go where that is most.

use std::array;

use pilot2048_core::{Board, Decision, Limits, Result, Searcher, Semantics, Slide, ValueKind};

use super::{
    selective::{Pruning, Scope, Selective},
    step::Model,
};
use crate::{
    losses,
    moves::{self, Values},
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

    fn values(
        &mut self,
        slides: &[Option<Slide>; 4],
        scope: Scope,
        limits: &Limits,
    ) -> Result<Values> {
        let roots = Vec::from_iter(slides.iter().flatten().map(|slide| slide.board));
        let mut found = [0.0; 4];
        self.search
            .search(&roots, &mut found[..roots.len()], scope, limits)?;
        Ok(self.search.model.with_rewards(slides, found))
    }

    /// With whether each is only from the first search.
    fn sparing_values(
        &mut self,
        slides: &[Option<Slide>; 4],
        limits: &Limits,
    ) -> Result<(Values, [bool; 4])> {
        let depth = self.scope.depth.min(FIRST_DEPTH);
        let first = self.values(
            slides,
            Scope {
                depth,
                ..self.scope
            },
            limits,
        )?;
        let best = first.into_iter().flatten().fold(LOST, f32::max);
        let bar = Some(self.scope.pruning.bar(best, LOST));
        let rivals = array::from_fn(|at| slides[at].filter(|_| first[at] >= bar));
        let nodes = (self.scope.nodes as f32 * share_of_nodes(-best)) as u64;
        if rivals.iter().flatten().count() < 2 || nodes < FEWEST_NODES {
            return Ok((first, [false; 4]));
        }
        let scope = Scope {
            nodes,
            ..self.scope
        };
        let deep = self.values(&rivals, scope, limits)?;
        let values = array::from_fn(|at| deep[at].or(first[at]));
        if moves::best(&values).is_some_and(|best| rivals[best as usize].is_none()) {
            // The rivals turned out worse than the others looked.
            return Ok((self.values(slides, scope, limits)?, [false; 4]));
        }
        Ok((
            values,
            array::from_fn(|at| first[at].is_some() && deep[at].is_none()),
        ))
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
        let slides = moves::slides(board);
        let (values, is_pruned) = match limits.in_full {
            true => {
                let pruning = Pruning::NONE;
                let scope = Scope {
                    pruning,
                    ..self.scope
                };
                (self.values(&slides, scope, limits)?, [false; 4])
            }
            false => self.sparing_values(&slides, limits)?,
        };
        let Some(mut decision) = moves::decide(values, self.search.nodes) else {
            return Ok(None);
        };
        decision.kinds = is_pruned.map(moves::kind);
        losses::settle(decision, ValueKind::Loss, board, &self.search.model, limits).map(Some)
    }
}
