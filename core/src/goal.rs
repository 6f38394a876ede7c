//! The tile that wins a game, which depends on the board's size.

use crate::Size;

/// The exponent of 2048.
const USUAL_GOAL: usize = 11;

impl Size {
    /// The tile that counts as a win. It is 2048, or on a board of ten cells or fewer the largest
    /// tile that perfect play usually makes, such as 512 on 3x3.
    pub fn winning_tile(self) -> u32 {
        1 << self.cells().min(USUAL_GOAL)
    }
}
