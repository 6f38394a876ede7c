//! Why an estimator has no board, or doubts some of its cells.

use std::fmt;

use pilot2048_core::{BoardView, Candidates, Cell, Reading, Rect, Size};

use crate::{glyphs::large_tiles, grid::Grid};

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
    /// The grid goes on, or may go on, past the cells that were read.
    Partial,
    TooLarge,
    // The rest go with a board that is in doubt.
    Fading,
    UnderMessage,
    SharedColour,
    UnknownColour,
    NumberDisagrees,
    Illegible,
    LargeTile,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoKnownColours => {
                "no board in known colours is visible; show the whole board, or use the estimator \
                 Digits, which reads any colours"
            }
            Self::NoGrid => {
                "no board is visible; show the whole board, with cells at least 35 pixels wide"
            }
            Self::NoTiles => "the board has no tiles; start a game",
            Self::Foreign => {
                "a grid is visible, but it does not hold 2048 tiles; if something covers the \
                 board, close it"
            }
            Self::Incomplete => {
                "some tiles are visible, but the board is covered or cut off; show all of it"
            }
            Self::Covered => "the board is partly covered; show all of it",
            Self::Moving => "some tiles are still moving, or are partly covered",
            Self::Message => "a message or dialog covers the board; close it",
            Self::Partial => {
                "some rows or columns may be hidden or cut off; show the whole board, with a \
                 little of what lies around it"
            }
            Self::TooLarge => {
                "the board has more than 8 rows or columns; games from 2x2 to 8x8 can be played"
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
            Self::LargeTile => "tiles above 131072 cannot be told apart; type the board instead",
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

    /// The board in `rect`, with the `candidates` of each cell of `grid`.
    pub fn of_cells(
        rect: Rect,
        grid: &Grid,
        size: Size,
        candidates: impl Fn(usize) -> Candidates,
        reason: Reason,
    ) -> Self {
        let cells =
            (grid.cells().enumerate()).map(|(cell, rect)| Cell::new(rect, candidates(cell)));
        Self::new(BoardView::new(rect, size, cells.collect()), reason)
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
        let is_read =
            |cell: &Cell| cell.candidates.known().is_some() || cell.candidates == large_tiles();
        (!self.is_whole()).then(|| match self.reason {
            Reason::Illegible
                if self.view.cells.iter().all(is_read)
                    && self.view.known_cells() < self.view.cells.len() =>
            {
                Reason::LargeTile
            }
            reason => reason,
        })
    }
}

/// Narrows each doubt to the tiles that a game of this size can make, if that leaves a doubt.
fn drop_impossible_tiles(view: &mut BoardView) {
    let largest = view.size.max_exponent();
    for Cell { candidates, .. } in &mut view.cells {
        if candidates.known().is_none() && *candidates != Candidates::ANY {
            let possible = || candidates.iter().filter(|&exponent| exponent <= largest);
            if possible().count() > 1 {
                *candidates = possible().collect();
            }
        }
    }
}

/// Puts the reasons into words.
pub(crate) fn reading(result: Result<Estimate, Reason>) -> Reading {
    match result {
        Ok(mut estimate) => {
            estimate.view.doubt = estimate.doubt().map(|reason| reason.to_string());
            drop_impossible_tiles(&mut estimate.view);
            estimate.view.into()
        }
        Err(reason) => Reading::NoBoard(reason.to_string()),
    }
}

#[test]
fn moving_tiles_get_no_advice_since_live_play_only_has_to_wait() {
    assert!(!Reason::Moving.to_string().contains("picture"));
}
