//! Expectimax, a layer of positions at a time, so that moves and leaves go in large batches.

mod exact;
mod margin_pruned;
mod risk_pruned;
mod root;
mod selective;
mod workers;

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

use pilot2048_core::{
    Board, Bounded, Decision, ErrorKind, Limits, Position, Registry, Result, Searcher, ValueKind,
};
use serde::{Deserialize, Serialize};

pub use self::{
    exact::Exact,
    selective::{Budget, Pruning},
};
use self::{margin_pruned::MarginPruned, risk_pruned::RiskPruned};
use super::{
    Model,
    any_size::{AnySize, Plan},
    losses,
    moves::{self, Values},
};

const DEFAULT_DEPTH: u32 = 3;
const MAX_DEPTH: u32 = 16;
/// The margin that drops no move.
const NO_MARGIN: f32 = 1.0;
const RISK_RATIOS: RangeInclusive<f32> = 1.0..=1000.0;

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Expectimax",
        "The best move on average. depth: player moves, 1 to 16. time_ms: go deeper until this \
         much time has passed, 1 to 3600000; results then vary from run to run. nodes: prune \
         unlikely spawns and let the depth follow the danger, with up to about this many \
         positions, 1 to 10000000. margin: with nodes, drop moves that look worse than the best \
         by this share of the way to a loss, 0 to 1. risk_ratio: the same for a heuristic whose \
         values are minus a risk, such as Learned: drop moves with this many times the best one's \
         risk, 1 to 1000, and spend the nodes where the risk is.",
        |options: Options, context| {
            let model = Model::new(context.heuristic()?, context.config().four_chance());
            let (standard, plan) = options.build(model);
            Ok(Box::new(AnySize::new(standard, plan, context)?))
        },
    );
}

/// The search by risk with no limit of depth, as the presets have it.
pub fn by_risk(model: Model, nodes: u64, ratio: f32) -> impl Searcher {
    let budget = Budget {
        depth: MAX_DEPTH,
        nodes,
        pruning: Pruning::Ratio(ratio),
    };
    RiskPruned::new(model, budget)
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename = "Expectimax")]
struct Options {
    #[serde(default)]
    depth: Option<Bounded<1, MAX_DEPTH>>,
    #[serde(default)]
    time_ms: Option<Bounded<1, 3_600_000>>,
    #[serde(default)]
    nodes: Option<Bounded<1, 10_000_000>>,
    #[serde(default)]
    margin: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    risk_ratio: Option<f32>,
}

impl Options {
    /// The searcher for 4x4, and the plan for other sizes.
    fn build(self, model: Model) -> (Box<dyn Searcher>, Plan) {
        let depth = self.depth.map_or(MAX_DEPTH, Bounded::get);
        let Some(nodes) = self.nodes.map(|nodes| nodes.get().into()) else {
            let time = (self.time_ms).map(|time| Duration::from_millis(time.get().into()));
            let exact = Exact::new(model);
            let standard = Box::new(Expectimax { depth, time, exact });
            return (standard, Plan::Expectimax { depth, time });
        };
        let margin = self.margin.unwrap_or(NO_MARGIN);
        let budget = |pruning| Budget {
            depth,
            nodes,
            pruning,
        };
        let standard: Box<dyn Searcher> = match self.risk_ratio {
            Some(ratio) if model.semantics.values_are_risks => {
                Box::new(RiskPruned::new(model, budget(Pruning::Ratio(ratio))))
            }
            _ => Box::new(MarginPruned::new(model, budget(Pruning::Margin(margin)))),
        };
        (standard, Plan::Selective(budget(Pruning::Margin(margin))))
    }

    /// Refuses what does not go together, and gives equal searches equal options.
    fn checked(mut self) -> Result<Self, &'static str> {
        match self.risk_ratio {
            Some(_) if self.nodes.is_none() => return Err("`risk_ratio` needs `nodes`"),
            Some(ratio) if !RISK_RATIOS.contains(&ratio) => {
                return Err("`risk_ratio` must be from 1 to 1000");
            }
            _ => {}
        }
        match (self.nodes, self.time_ms, self.margin) {
            (None, _, Some(_)) => return Err("`margin` needs `nodes`"),
            (Some(_), Some(_), _) => return Err("give `nodes` or `time_ms`, not both"),
            (_, _, Some(margin)) if !(0.0..=1.0).contains(&margin) => {
                return Err("`margin` must be from 0 to 1");
            }
            // The depth has its default only when nothing else ends the search.
            (None, None, None) => self.depth = self.depth.or(Self::default().depth),
            _ => self.depth = self.depth.filter(|depth| depth.get() != MAX_DEPTH),
        }
        self.margin = self.margin.filter(|&margin| margin != NO_MARGIN);
        Ok(self)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: Some(Bounded::clamped(DEFAULT_DEPTH)),
            time_ms: None,
            nodes: None,
            margin: None,
            risk_ratio: None,
        }
    }
}

impl Serialize for Options {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (Self::deserialize(deserializer)?.checked()).map_err(serde::de::Error::custom)
    }
}

struct Expectimax {
    depth: u32,
    time: Option<Duration>,
    exact: Exact,
}

impl Searcher for Expectimax {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        let board = &Board::try_from(*position)?;
        let mut search = |depth, limits: &Limits| self.exact.search(board, depth, limits);
        let (values, nodes) = match self.time {
            Some(time) => deepen_for(time, self.depth, limits, search),
            None => search(self.depth, limits),
        }?;
        let model = &self.exact.model;
        let settle = |decision| losses::settle(decision, ValueKind::Loss, position, model, limits);
        moves::decide(values, nodes).map(settle).transpose()
    }
}

/// The values of the deepest whole `search`, up to `depth`, that ends within `time`, and the nodes
/// of all.
pub fn deepen_for(
    time: Duration,
    depth: u32,
    limits: &Limits,
    mut search: impl FnMut(u32, &Limits) -> Result<(Values, u64)>,
) -> Result<(Values, u64)> {
    let end = Instant::now() + time;
    let mut timed = limits.clone();
    timed.give_up_at = Some(limits.give_up_at.map_or(end, |given| given.min(end)));
    let (mut values, mut nodes) = search(1, limits)?;
    for depth in 2..=depth {
        match search(depth, &timed) {
            Ok((deeper, more)) => (values, nodes) = (deeper, nodes + more),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                limits.check()?;
                break;
            }
            Err(error) => return Err(error),
        }
    }
    Ok((values, nodes))
}
