//! The part of `pilot2048-plugins` that a heuristic needs. The full crate has the same names.

mod abi;
#[doc(hidden)]
pub mod export;

/// Sixteen cells, row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Board([u8; 16]);

impl Board {
    /// Each cell's exponent: 0 is an empty cell, 1 is a 2, and 17, the most, is 131072.
    pub const fn exponents(&self) -> &[u8; 16] {
        &self.0
    }

    /// The tile values, 0 for an empty cell.
    pub fn rows(&self) -> [[u32; 4]; 4] {
        let tile = |cell: usize| (1 << self.0[cell]) & !1;
        std::array::from_fn(|row| std::array::from_fn(|column| tile(4 * row + column)))
    }

    /// The largest tile's value.
    pub fn max_tile(&self) -> u32 {
        self.rows().into_iter().flatten().max().unwrap_or(0)
    }

    /// The indices of the empty cells.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        (0..16).filter(|&cell| self.0[cell] == 0)
    }
}

/// Which boards a heuristic values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Boards where the player is to move.
    BeforeMove,
    /// Boards after a move, before the new tile appears.
    AfterMove,
}

/// How the search must use a heuristic's values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Semantics {
    stage: Stage,
    adds_rewards: bool,
    lost: f32,
}

impl Semantics {
    /// Values boards at `stage`. A lost game is worth `lost`, and no live board may be worth less.
    pub const fn new(stage: Stage, lost: f32) -> Self {
        Self {
            stage,
            adds_rewards: false,
            lost,
        }
    }

    /// Asks the search to add the merge scores along the path.
    #[must_use]
    pub const fn with_rewards(mut self) -> Self {
        self.adds_rewards = true;
        self
    }
}

/// Says how good a board is. Higher is better, and the same board always gets the same value.
pub trait Heuristic: Send + Sync {
    /// How the search must use the values.
    fn semantics(&self) -> Semantics;

    /// The value of one board.
    fn evaluate(&self, board: &Board) -> f32;

    /// The values of `boards`, into `values` of the same length.
    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<(), String> {
        for (board, value) in boards.iter().zip(values) {
            *value = self.evaluate(board);
        }
        Ok(())
    }
}
