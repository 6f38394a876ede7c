//! Why an estimator has no board, or doubts some of its cells.

use std::fmt;

use pilot2048_core::{BoardView, Candidates, Cell, Reading, Rect, Size};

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
    NumberDisagrees,
    Illegible,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoKnownColours => {
                "no board in known colours is visible; show the whole board, or use the estimator \
                 Digits, which reads any colours"
            }
            Self::NoGrid => {
                "no 4x4 board is visible; show the whole board, at least 140 pixels wide"
            }
            Self::NoTiles => "the board has no tiles; start a game",
            Self::Foreign => {
                "a 4x4 grid is visible, but it does not hold 2048 tiles; if something covers the \
                 board, close it"
            }
            Self::Incomplete => {
                "some tiles are visible, but the board is covered, cut off or not 4x4; show a \
                 whole 4x4 board"
            }
            Self::Covered => "the board is partly covered; show all of it",
            Self::Moving => "some tiles are still moving, or are partly covered",
            Self::Message => "a message or dialog covers the board; close it",
            Self::TooLarge => "the board has more than 4x4 cells; only 4x4 games can be played",
            Self::OtherSize { columns, rows } => {
                return write!(
                    formatter,
                    "the board has {columns}x{rows} cells; only 4x4 games can be played"
                );
            }
            Self::Fading => {
                "a message is fading in over the board, or the screen's colours are tinted"
            }
            Self::UnderMessage => "the game's message hides some tiles",
            Self::SharedColour => {
                "some tiles share their colour with others, as all above 2048 do; use \
                 the estimator Digits, which reads the numbers"
            }
            Self::UnknownColour => {
                "some cells have a colour that is in no palette; uncover them, or use \
                 the estimator Digits, which reads the numbers"
            }
            Self::NumberDisagrees => {
                "some tiles show a number that does not match their colour; use \
                 the estimator Digits, which reads the numbers"
            }
            Self::Illegible => {
                "some cells cannot be read with certainty; move the pointer and anything else \
                 off the board, or enlarge it"
            }
        })
    }
}

/// A board as it was seen, with the reason for the doubt that it may hold.
pub(crate) struct Estimate {
    pub view: BoardView,
    reason: Reason,
}

impl Estimate {
    /// `reason` counts only for as long as the view is no whole board.
    pub fn new(view: BoardView, reason: Reason) -> Self {
        Self { view, reason }
    }

    /// The board in `rect`, with the exponents of those `cells` that are known.
    pub fn of_exponents(
        rect: Rect,
        cells: [Rect; 16],
        exponent: impl Fn(usize) -> Option<u8>,
        reason: Reason,
    ) -> Self {
        let candidates = |cell| exponent(cell).map_or(Candidates::ANY, Candidates::exactly);
        let cells = (0..16).map(|cell: usize| Cell::new(cells[cell], candidates(cell)));
        Self::new(
            BoardView::new(rect, Size::STANDARD, cells.collect()),
            reason,
        )
    }

    pub fn is_whole(&self) -> bool {
        self.view.board().is_some()
    }

    /// Moves every rectangle from a copy of the picture to the picture itself.
    pub fn moved(mut self, place: impl Fn(Rect) -> Option<Rect>) -> Option<Self> {
        let cells = self.view.cells.iter_mut().map(|cell| &mut cell.rect);
        for rect in cells.chain([&mut self.view.rect]) {
            *rect = place(*rect)?;
        }
        Some(self)
    }

    pub fn doubt(&self) -> Option<Reason> {
        (!self.is_whole()).then_some(self.reason)
    }
}

/// Puts the reasons into words.
pub(crate) fn reading(result: Result<Estimate, Reason>) -> Reading {
    match result {
        Ok(mut estimate) => {
            estimate.view.doubt = estimate.doubt().map(|reason| reason.to_string());
            estimate.view.into()
        }
        Err(reason) => Reading::NoBoard(reason.to_string()),
    }
}

#[test]
fn moving_tiles_get_no_advice_since_live_play_only_has_to_wait() {
    assert!(!Reason::Moving.to_string().contains("picture"));
}
