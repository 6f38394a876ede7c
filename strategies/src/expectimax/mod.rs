//! Expectimax, a layer of positions at a time, so that moves and leaves go in large batches.

mod exact;
mod layer;
mod step;

use std::time::{Duration, Instant};

use pilot2048_core::{Board, Bounded, Decision, ErrorKind, Limits, Registry, Result, Searcher};
use serde::{Deserialize, Serialize};

pub use self::{exact::Exact, step::Model};
use crate::moves;

const DEFAULT_DEPTH: u32 = 3;
const MAX_DEPTH: u32 = 16;

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Expectimax",
        "The best move on average. depth: player moves, 1 to 16. time_ms: go deeper until this \
         much time has passed, 1 to 3600000; results then vary from run to run.",
        |options: Options, context| {
            let model = Model::new(context.heuristic()?, context.config().four_chance());
            Ok(Box::new(Expectimax {
                options,
                exact: Exact::new(model),
            }))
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
}

impl Options {
    /// The depth has its default only when nothing else ends the search.
    fn completed(mut self) -> Self {
        if self.time_ms.is_none() {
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
    options: Options,
    exact: Exact,
}

impl Searcher for Expectimax {
    fn search(&mut self, board: &Board, limits: &Limits) -> Result<Option<Decision>> {
        let depth = self.options.depth.map_or(MAX_DEPTH, Bounded::get);
        let mut search = |depth, limits: &Limits| self.exact.search(board, depth, limits);
        let Some(time_ms) = self.options.time_ms else {
            return search(depth, limits).map(|(values, nodes)| moves::decide(values, nodes));
        };

        let end = Instant::now() + Duration::from_millis(time_ms.get().into());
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
