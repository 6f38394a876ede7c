//! The reasons for doubt, or for no board, that both estimators give.

pub(crate) const COVERED: &str = "the board is partly covered; bring all of it into view";
pub(crate) const TOO_LARGE: &str =
    "the grid has more than 4x4 cells; only the 4x4 game can be played";
pub(crate) const MOVING: &str =
    "tiles are moving or partly covered; take the picture when the board is still";
