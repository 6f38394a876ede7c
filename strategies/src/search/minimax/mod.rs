//! The searcher that expects the worst spawn every time.

mod alpha_beta;
mod cache;
mod leaves;

use pilot2048_core::{
    Board, Bounded, Decision, Limits, Position, Registry, Result, Searcher, ValueKind,
};
use serde::{Deserialize, Serialize};

use self::{alpha_beta::AlphaBeta, cache::Cache};
use super::{
    Model,
    expectimax::Exact,
    losses,
    moves::{self, Values},
};

/// How deep the average case looks among equal moves.
const TIE_DEPTH: u32 = 3;
/// The same when every move loses in the worst case, so that the average case is all there is.
const ALL_LOSE_DEPTH: u32 = 4;

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Minimax",
        "Alpha-beta against the worst spawn; the average case decides among equal moves. \
         depth: player moves, 1 to 12. spawns: what the adversary places, TwosAndFours or Twos.",
        |options: Options, context| {
            let model = Model::new(context.heuristic()?, context.config().four_chance());
            Ok(Box::new(Minimax {
                options,
                cache: Cache::new(options.depth.get()),
                average_case: Exact::new(model.clone()),
                model,
            }))
        },
    );
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Minimax")]
struct Options {
    depth: Bounded<1, 12>,
    spawns: Spawns,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: Bounded::clamped(6),
            spawns: Spawns::TwosAndFours,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Spawns {
    TwosAndFours,
    Twos,
}

struct Minimax {
    options: Options,
    model: Model,
    cache: Cache,
    average_case: Exact,
}

impl Searcher for Minimax {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        let board = &Board::try_from(*position)?;
        let tiles: &[u8] = match self.options.spawns {
            Spawns::TwosAndFours => &[1, 2],
            Spawns::Twos => &[1],
        };
        let mut search = AlphaBeta::new(&self.model, tiles, &mut self.cache, limits);
        let mut values: Values = [None; 4];
        for (direction, slide) in moves::legal(board) {
            values[direction as usize] = Some(search.value(&slide, self.options.depth.get())?);
        }
        let Some(mut decision) = moves::decide(values, search.nodes) else {
            return Ok(None);
        };

        let highest = values[decision.best as usize];
        if values.iter().filter(|&&value| value == highest).count() > 1 {
            let all_lose = highest <= Some(self.model.semantics.lost);
            let depth = if all_lose { ALL_LOSE_DEPTH } else { TIE_DEPTH };
            let (means, nodes) = self.average_case.search(board, depth, limits)?;
            let tied = std::array::from_fn(|at| means[at].filter(|_| values[at] == highest));
            decision.best = moves::best(&tied).unwrap_or(decision.best);
            decision.nodes += nodes;
        }
        losses::settle(
            decision,
            ValueKind::WorstCaseLoss,
            board,
            &self.model,
            limits,
        )
        .map(Some)
    }
}
