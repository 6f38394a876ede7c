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
    any_size::{AnySize, Plan},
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
            let (depth, tiles) = (options.depth.get(), options.spawns.tiles());
            let standard = Box::new(Minimax {
                options,
                cache: Cache::new(depth),
                average_case: Exact::new(model.clone()),
                model,
            });
            let plan = Plan::Minimax { depth, tiles };
            Ok(Box::new(AnySize::new(standard, plan, context)?))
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

impl Spawns {
    fn tiles(self) -> &'static [u8] {
        match self {
            Self::TwosAndFours => &[1, 2],
            Self::Twos => &[1],
        }
    }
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
        let tiles = self.options.spawns.tiles();
        let mut search = AlphaBeta::new(&self.model, tiles, &mut self.cache, limits);
        let mut values: Values = [None; 4];
        for (direction, slide) in moves::legal(board) {
            values[direction as usize] = Some(search.value(&slide, self.options.depth.get())?);
        }
        let Some(mut decision) = moves::decide(values, search.nodes) else {
            return Ok(None);
        };

        let mut tie_nodes = 0;
        break_tie(&mut decision, self.model.semantics.lost, |depth| {
            let (means, nodes) = self.average_case.search(board, depth, limits)?;
            tie_nodes = nodes;
            Ok(means)
        })?;
        decision.nodes += tie_nodes;
        let loss = ValueKind::WorstCaseLoss;
        losses::settle(decision, loss, position, &self.model, limits).map(Some)
    }
}

/// Lets the average case choose among equal best moves. `means` searches that to a given depth.
pub fn break_tie(
    decision: &mut Decision,
    lost: f32,
    means: impl FnOnce(u32) -> Result<Values>,
) -> Result<()> {
    let (values, highest) = (decision.values, decision.values[decision.best as usize]);
    if values.iter().filter(|&&value| value == highest).count() > 1 {
        let all_lose = highest <= Some(lost);
        let means = means(if all_lose { ALL_LOSE_DEPTH } else { TIE_DEPTH })?;
        let tied = std::array::from_fn(|at| means[at].filter(|_| values[at] == highest));
        decision.best = moves::best(&tied).unwrap_or(decision.best);
    }
    Ok(())
}
