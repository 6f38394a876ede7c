//! The two traits that choose a move, and their argument types.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use crate::{Board, Direction, Error, Position, Result, Size};

/// Which boards a heuristic values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Boards where the player is to move.
    BeforeMove,
    /// Boards after a move, before the new tile appears.
    AfterMove,
}

/// A heuristic's conventions. A searcher assumes nothing else about its values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Semantics {
    /// Which boards it values.
    pub stage: Stage,
    /// Whether the search adds the merge scores along the path.
    pub adds_rewards: bool,
    /// The value of a lost game: finite, and at or below every live value.
    pub lost: f32,
    /// Whether each value is minus the risk of losing, from -1 to 0. `lost` must then be -1, and
    /// no merge scores may be added. A searcher can spend its effort where the risk is high.
    pub values_are_risks: bool,
}

impl Semantics {
    /// Values boards at `stage`, without merge scores.
    pub const fn new(stage: Stage, lost: f32) -> Self {
        Self {
            stage,
            adds_rewards: false,
            lost,
            values_are_risks: false,
        }
    }

    /// Declares that each value is minus the risk of losing.
    #[must_use]
    pub const fn with_risks(mut self) -> Self {
        self.values_are_risks = true;
        self
    }

    /// Asks the search to add the merge scores along the path.
    #[must_use]
    pub const fn with_rewards(mut self) -> Self {
        self.adds_rewards = true;
        self
    }
}

/// Says how good a board is. Higher is better, and the same board always gets the same value.
///
/// ```
/// use pilot2048_core::{Board, Heuristic, Semantics, Stage, conformance};
///
/// struct EmptyCells;
///
/// impl Heuristic for EmptyCells {
///     fn semantics(&self) -> Semantics {
///         Semantics::new(Stage::BeforeMove, -100.0)
///     }
///
///     fn evaluate(&self, board: &Board) -> f32 {
///         board.empty_cells().count() as f32
///     }
/// }
///
/// conformance::check_heuristic(&EmptyCells).unwrap();
/// ```
pub trait Heuristic: Send + Sync {
    /// Its conventions.
    fn semantics(&self) -> Semantics;

    /// The value of one board.
    fn evaluate(&self, board: &Board) -> f32;

    /// The values of `boards`, into `values` of the same length. Searchers call this one.
    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        for (board, value) in boards.iter().zip(values) {
            *value = self.evaluate(board);
        }
        Ok(())
    }

    /// Whether the value of a live board depends only on which tiles it has, not on where they
    /// are. A searcher may then let one such board stand for all.
    fn ignores_places(&self) -> bool {
        false
    }

    /// Whether a call costs much however few boards it has, as one into an interpreter or a GPU
    /// does. A searcher may then make its batches larger than the CPU's cache would like.
    fn has_costly_calls(&self) -> bool {
        false
    }

    /// What values boards of `size`, which is not 4x4. If there is nothing, searchers refuse such
    /// boards.
    fn for_size(&self, size: Size) -> Option<Arc<dyn PositionHeuristic>> {
        let _ = size;
        None
    }
}

/// A [`Heuristic`] on another size than 4x4.
///
/// ```
/// use std::sync::Arc;
///
/// use pilot2048_core::{Board, Heuristic, Position, PositionHeuristic, Semantics, Size, Stage};
///
/// struct EmptyCells;
///
/// impl PositionHeuristic for EmptyCells {
///     fn semantics(&self) -> Semantics {
///         Semantics::new(Stage::BeforeMove, -100.0)
///     }
///
///     fn evaluate(&self, board: &Position) -> f32 {
///         board.empty_cells().count() as f32
///     }
/// }
///
/// impl Heuristic for EmptyCells {
///     fn semantics(&self) -> Semantics {
///         PositionHeuristic::semantics(self)
///     }
///
///     fn evaluate(&self, board: &Board) -> f32 {
///         board.empty_cells().count() as f32
///     }
///
///     fn for_size(&self, _: Size) -> Option<Arc<dyn PositionHeuristic>> {
///         Some(Arc::new(EmptyCells))
///     }
/// }
///
/// pilot2048_core::conformance::check_heuristic(&EmptyCells).unwrap();
/// ```
pub trait PositionHeuristic: Send + Sync {
    /// Its conventions, which may differ from those on 4x4.
    fn semantics(&self) -> Semantics;

    /// The value of one board.
    fn evaluate(&self, board: &Position) -> f32;

    /// As [`Heuristic::evaluate_batch`], but the batches are small.
    fn evaluate_batch(&self, boards: &[Position], values: &mut [f32]) -> Result<()> {
        for (board, value) in boards.iter().zip(values) {
            *value = self.evaluate(board);
        }
        Ok(())
    }

    /// As [`Heuristic::ignores_places`].
    fn ignores_places(&self) -> bool {
        false
    }

    /// If it has solved the game, the value of each legal one of [`Direction::ALL`] on a board
    /// before a move. A searcher then has nothing left to search.
    fn exact_values(&self, board: &Position, limits: &Limits) -> Result<Option<[Option<f32>; 4]>> {
        let _ = (board, limits);
        Ok(None)
    }
}

/// What one search may use, and when it must give up. The default is one thread, to the end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// How many threads may share the search; `None` is one.
    pub threads: Option<NonZeroUsize>,
    /// Give up once this is set.
    pub stop: Option<Arc<AtomicBool>>,
    /// Give up at this time.
    pub give_up_at: Option<Instant>,
    /// Asks for advice rather than a move: every legal move is searched alike, be it a poor one.
    pub in_full: bool,
}

impl Limits {
    /// For a searcher to call about once a millisecond.
    ///
    /// # Errors
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted) when the search must give up.
    pub fn check(&self) -> Result<()> {
        let stopped = (self.stop.as_ref()).is_some_and(|stop| stop.load(Ordering::Relaxed));
        if stopped || self.give_up_at.is_some_and(|time| Instant::now() >= time) {
            return Err(Error::interrupted());
        }
        Ok(())
    }
}

/// What a move's value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// The result of the whole search, or a table's chance.
    Exact,
    /// A stand-in for that, such as the first impression of a move that was then pruned.
    Estimate,
    /// The whole search ends in the heuristic's losing value, whichever tiles appear.
    Loss,
    /// The whole search ends in the heuristic's losing value if the worst tiles appear.
    WorstCaseLoss,
}

/// A searcher's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move to make; always a legal one.
    pub best: Direction,
    /// Each move's value in the heuristic's units, in the order of [`Direction::ALL`]; `None` for
    /// an illegal move.
    pub values: [Option<f32>; 4],
    /// What each of `values` is; it means nothing for an illegal move.
    pub kinds: [ValueKind; 4],
    /// How many positions had their moves tried; 0 if the searcher does not count.
    pub nodes: u64,
    /// Set when an endgame table answered. `values` are then the chances, from 0 to 1, of making
    /// this tile without moving the largest ones.
    pub goal: Option<u32>,
}

impl Decision {
    /// A decision with exact values and no node count.
    pub const fn new(best: Direction, values: [Option<f32>; 4]) -> Self {
        Self {
            best,
            values,
            kinds: [ValueKind::Exact; 4],
            nodes: 0,
            goal: None,
        }
    }

    /// Whether each move's value is more than an estimate; `None` for an illegal move.
    pub fn exact(&self) -> [Option<bool>; 4] {
        std::array::from_fn(|at| self.values[at].map(|_| self.kinds[at] != ValueKind::Estimate))
    }
}

/// Chooses a move.
///
/// ```
/// use pilot2048_core::{Decision, Direction, Limits, Position, Result, Searcher, conformance};
///
/// struct FirstLegal;
///
/// impl Searcher for FirstLegal {
///     fn search(&mut self, board: &Position, _: &Limits) -> Result<Option<Decision>> {
///         let values = Direction::ALL.map(|direction| board.slide(direction).map(|_| 0.0));
///         let first = values.iter().position(Option::is_some);
///         Ok(first.map(|index| Decision::new(Direction::ALL[index], values)))
///     }
/// }
///
/// conformance::check_searcher(&mut FirstLegal).unwrap();
/// ```
pub trait Searcher: Send {
    /// The best move on `board`; `None` if no move is legal.
    fn search(&mut self, board: &Position, limits: &Limits) -> Result<Option<Decision>>;

    /// Forgets earlier games. From here on, the same `seed` and boards give the same decisions.
    fn start_game(&mut self, seed: u64) {
        let _ = seed;
    }

    /// Names the data that it plays by and that its config does not fix, such as endgame tables.
    /// Results of one config are comparable only if these names are the same.
    fn loaded(&self) -> Vec<String> {
        Vec::new()
    }
}
