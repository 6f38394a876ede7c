//! Why an estimator has no board, or doubts some of its cells.

use std::fmt;

use pilot2048_core::{BoardView, Reading};

/// From the least telling reason to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    NoKnownColours,
    NoGrid,
    NoTiles,
    Foreign,
    Incomplete,
    Covered,
    Moving,
    Message,
    /// The grid goes on, but its ends cannot be told.
    TooLarge,
    OtherSize {
        columns: i32,
        rows: i32,
    },
    // The rest go with a board that is in doubt.
    Fading,
    UnderMessage,
    SharedColour,
    UnknownColour,
    InkDisagrees,
    Illegible,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoKnownColours => {
                "no 2048 board in known colours is in sight; bring all of it into view, or try \
                 `--estimator Digits`, which reads any look"
            }
            Self::NoGrid => {
                "no 4x4 grid of equal cells with 2048's numbers is in sight; bring the whole \
                 board into view, at least 140 pixels wide"
            }
            Self::NoTiles => "the grid holds no tiles; start a game",
            Self::Foreign => {
                "a 4x4 grid is in sight, but it holds other things than 2048's numbers; if \
                 something covers the board, close it"
            }
            Self::Incomplete => {
                "a grid of tiles is in sight, but not 4x4 whole cells: it is covered, cut off or \
                 of another size; bring a whole 4x4 board into view"
            }
            Self::Covered => "the board is partly covered; bring all of it into view",
            Self::Moving => "some tiles are still moving, or are partly covered",
            Self::Message => "a message or dialog lies over the board; close it",
            Self::TooLarge => "the grid has more than 4x4 cells; only the 4x4 game can be played",
            Self::OtherSize { columns, rows } => {
                return write!(
                    formatter,
                    "the grid in sight has {columns}x{rows} cells; only the 4x4 game can be played"
                );
            }
            Self::Fading => {
                "a message is fading in over the board, or the screen's colours are tinted"
            }
            Self::UnderMessage => "the game's message hides some tiles",
            Self::SharedColour => {
                "some tiles share their colour with others, as all above 2048 do; use \
                 `--estimator Digits`, which reads the numbers"
            }
            Self::UnknownColour => {
                "some cells have a colour that is in no palette; uncover them, or use \
                 `--estimator Digits`, which reads the numbers"
            }
            Self::InkDisagrees => {
                "some tiles show another number than their colour stands for; use \
                 `--estimator Digits`, which reads the numbers"
            }
            Self::Illegible => {
                "some cells cannot be read with certainty; move the pointer and anything else \
                 off the board, or enlarge it"
            }
        })
    }
}

/// A board as it was seen, with the reason for the doubt that it may hold.
pub(crate) struct Finding {
    pub view: BoardView,
    reason: Reason,
}

impl Finding {
    /// `reason` counts only for as long as the view is no whole board.
    pub fn new(view: BoardView, reason: Reason) -> Self {
        Self { view, reason }
    }

    pub fn is_whole(&self) -> bool {
        self.view.board().is_some()
    }

    pub fn doubt(&self) -> Option<Reason> {
        (!self.is_whole()).then_some(self.reason)
    }
}

/// Puts the reasons into words.
pub(crate) fn reading(result: Result<Finding, Reason>) -> Reading {
    match result {
        Ok(mut finding) => {
            finding.view.doubt = finding.doubt().map(|reason| reason.to_string());
            finding.view.into()
        }
        Err(reason) => Reading::NoBoard(reason.to_string()),
    }
}

#[test]
fn moving_tiles_get_no_advice_since_live_play_only_has_to_wait() {
    assert!(!Reason::Moving.to_string().contains("picture"));
}
