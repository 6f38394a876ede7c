//! Expectimax, a layer of positions at a time, so that moves and leaves go in large batches.

mod adaptive;
mod exact;
mod layer;
mod selective;
mod step;
mod workers;

use std::time::{Duration, Instant};

use pilot2048_core::{Board, Bounded, Decision, ErrorKind, Limits, Registry, Result, Searcher};
use serde::{Deserialize, Serialize};

use self::{adaptive::Adaptive, selective::Scope};
pub use self::{
    exact::Exact,
    step::{BATCH, Model, Step},
};
use crate::moves;

const DEFAULT_DEPTH: u32 = 3;
const MAX_DEPTH: u32 = 16;

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Expectimax",
        "The best move on average. depth: player moves, 1 to 16. time_ms: go deeper until this \
         much time has passed, 1 to 3600000; results then vary from run to run. nodes: prune \
         unlikely spawns and let the depth follow the danger, with up to about this many \
         positions, 1 to 10000000. margin: with nodes, drop moves that look worse than the best \
         by this share of the way to a loss, 0 to 1.",
        |options: Options, context| {
            let model = Model::new(context.heuristic()?, context.config().four_chance());
            let depth = options.depth.map_or(MAX_DEPTH, Bounded::get);
            match (options.nodes, options.time_ms, options.margin) {
                (None, time_ms, None) => Ok(Box::new(Expectimax {
                    depth,
                    time: time_ms.map(|time| Duration::from_millis(time.get().into())),
                    exact: Exact::new(model),
                })),
                (None, _, Some(_)) => Err(context.refuse("`margin` needs `nodes`")),
                (Some(_), Some(_), _) => Err(context.refuse("give `nodes` or `time_ms`, not both")),
                (Some(nodes), None, margin) => {
                    let (nodes, margin) = (nodes.get().into(), margin.unwrap_or(1.0));
                    if !(0.0..=1.0).contains(&margin) {
                        return Err(context.refuse("`margin` must be from 0 to 1"));
                    }
                    Ok(Box::new(Adaptive::new(
                        model,
                        Scope {
                            depth,
                            nodes,
                            margin,
                        },
                    )))
                }
            }
        },
    );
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
}

impl Options {
    /// The depth has its default only when nothing else ends the search.
    fn completed(mut self) -> Self {
        if self.time_ms.is_none() && self.nodes.is_none() {
            self.depth.get_or_insert(Bounded::clamped(DEFAULT_DEPTH));
        }
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        let unset = Self {
            depth: None,
            time_ms: None,
            nodes: None,
            margin: None,
        };
        unset.completed()
    }
}

impl Serialize for Options {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).map(Self::completed)
    }
}

struct Expectimax {
    depth: u32,
    time: Option<Duration>,
    exact: Exact,
}

impl Searcher for Expectimax {
    fn search(&mut self, board: &Board, limits: &Limits) -> Result<Option<Decision>> {
        let depth = self.depth;
        let mut search = |depth, limits: &Limits| self.exact.search(board, depth, limits);
        let Some(time) = self.time else {
            return search(depth, limits).map(|(values, nodes)| moves::decide(values, nodes));
        };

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
        Ok(moves::decide(values, nodes))
    }
}
