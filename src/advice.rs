//! What `hint` says about a board, as a value.

use pilot2048_core::{Board, Decision, Direction, Limits, Pipeline, Result, Searcher};
use serde::{Serialize, Serializer};

/// Something for each direction; `None` where the move is illegal.
#[derive(Serialize)]
pub struct Values<T = f32> {
    up: Option<T>,
    down: Option<T>,
    left: Option<T>,
    right: Option<T>,
}

impl<T> From<[Option<T>; 4]> for Values<T> {
    fn from([up, down, left, right]: [Option<T>; 4]) -> Self {
        Self {
            up,
            down,
            left,
            right,
        }
    }
}

pub struct Advice {
    pub board: Board,
    /// `None` if no move is left.
    pub decision: Option<Decision>,
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            board: Board,
            best: Option<Direction>,
            values: Values,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal: Option<u32>,
        }
        let decision = self.decision;
        let fields = Fields {
            board: self.board,
            best: decision.map(|decision| decision.best),
            values: decision
                .map_or([None; 4], |decision| decision.values)
                .into(),
            goal: decision.and_then(|decision| decision.goal),
        };
        fields.serialize(serializer)
    }
}

pub struct Adviser {
    searcher: Box<dyn Searcher>,
}

impl Adviser {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        Ok(Self {
            searcher: pipeline.searcher()?,
        })
    }

    pub fn advise(&mut self, board: &Board, limits: &Limits) -> Result<Advice> {
        Ok(Advice {
            board: *board,
            decision: self.searcher.search(board, limits)?,
        })
    }
}
