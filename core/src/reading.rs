use crate::{Point, Position, Rect, Size, board::tile_value};

/// The set of exponents that a cell may hold, 0 standing for an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates(u32);

impl Candidates {
    /// Nothing is known: the cell may be empty or hold any tile.
    pub const ANY: Self = Self(u32::MAX >> (31 - Position::MAX_EXPONENT));

    /// A cell that is known.
    pub fn exactly(exponent: u8) -> Self {
        [exponent].into_iter().collect()
    }

    /// Whether the cell may hold `exponent`.
    pub fn contains(self, exponent: u8) -> bool {
        exponent <= Position::MAX_EXPONENT && self.0 >> exponent & 1 == 1
    }

    /// The cell's exponent, if there is no doubt.
    pub fn known(self) -> Option<u8> {
        (self.0.count_ones() == 1).then(|| self.0.trailing_zeros() as u8)
    }

    /// Known, or a tile whose look is shared, as all above 2048 share theirs.
    pub(crate) fn is_narrow(self) -> bool {
        let is_above_2048 = self.0.trailing_zeros() > 11;
        self.known().is_some() || is_above_2048 || (!self.contains(0) && self.0.count_ones() <= 6)
    }

    /// The possible exponents, smallest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=Position::MAX_EXPONENT).filter(move |&exponent| self.contains(exponent))
    }
}

/// Exponents that no tile has are left out.
impl FromIterator<u8> for Candidates {
    fn from_iter<I: IntoIterator<Item = u8>>(exponents: I) -> Self {
        let possible = exponents
            .into_iter()
            .filter(|&e| e <= Position::MAX_EXPONENT);
        Self(possible.fold(0, |set, exponent| set | 1 << exponent))
    }
}

/// What an estimator saw in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The cell, in the frame's pixels.
    pub rect: Rect,
    /// What it may hold.
    pub candidates: Candidates,
    /// The pixel that told its colour, for estimators that sample one.
    pub sample: Option<Point>,
    /// The exponent of a new tile that has only begun to grow here, while `candidates` is still
    /// in doubt. Only for a look whose animation the estimator knows.
    pub growing: Option<u8>,
}

impl Cell {
    /// A cell with no sample point and no growing tile.
    pub fn new(rect: Rect, candidates: Candidates) -> Self {
        Self {
            rect,
            candidates,
            sample: None,
            growing: None,
        }
    }
}

/// A message that the game shows over its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// The 2048 tile is made; keys do nothing until "Keep going" is clicked.
    Won,
    /// No move is left.
    Over,
}

/// A board as an estimator saw it. Positions are in the frame's pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardView {
    /// The board with its border.
    pub rect: Rect,
    /// Its rows and columns.
    pub size: Size,
    /// One for each cell of `size`, row by row from the top left.
    pub cells: Vec<Cell>,
    /// The message over the board, if any.
    pub overlay: Option<Overlay>,
    /// Whether the overlay's own buttons were seen, which tells it from a mere tint. To click them,
    /// ask [`StateEstimator::buttons`](crate::StateEstimator::buttons).
    pub overlay_has_buttons: bool,
    /// Why cells are in doubt, and what the person can do about it.
    pub doubt: Option<String>,
}

impl BoardView {
    /// A view with no overlay.
    pub fn new(rect: Rect, size: Size, cells: Vec<Cell>) -> Self {
        Self {
            rect,
            size,
            cells,
            overlay: None,
            overlay_has_buttons: false,
            doubt: None,
        }
    }

    /// The board, if every cell is known and a game can reach it.
    pub fn board(&self) -> Option<Position> {
        let known = self.cells.iter().map(|cell| cell.candidates.known());
        Position::from_exponents(self.size, &known.collect::<Option<Vec<_>>>()?).ok()
    }

    /// The tile values: 0 for an empty cell, `None` for one in doubt.
    pub fn rows(&self) -> Vec<Vec<Option<u32>>> {
        let value = |cell: &Cell| cell.candidates.known().map(tile_value);
        let rows = self.cells.chunks(self.size.columns());
        rows.map(|row| row.iter().map(value).collect()).collect()
    }

    /// How many cells are in no doubt.
    pub fn known_cells(&self) -> usize {
        let known = self.cells.iter().filter_map(|cell| cell.candidates.known());
        known.count()
    }

    /// Whether the rules can settle every doubt that is left.
    pub(crate) fn is_clear(&self) -> bool {
        self.cells.iter().all(|cell| cell.candidates.is_narrow())
    }

    /// Whether `board` could be what was seen.
    pub fn fits(&self, board: &Position) -> bool {
        let mut pairs = self.cells.iter().zip(board.exponents());
        board.size() == self.size
            && pairs.all(|(cell, &exponent)| cell.candidates.contains(exponent))
    }
}

/// What an estimator made of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// A board, perhaps with doubtful cells.
    Board(Box<BoardView>),
    /// No board, with the reason and what the person can do about it.
    NoBoard(String),
}

impl Reading {
    /// The board that was seen, if any.
    pub fn view(&self) -> Option<&BoardView> {
        match self {
            Self::Board(view) => Some(view),
            Self::NoBoard(_) => None,
        }
    }

    /// The whole board.
    ///
    /// # Errors
    /// The reason why there is none.
    pub fn whole_board(&self) -> Result<Position, &str> {
        match self {
            Self::NoBoard(reason) => Err(reason),
            Self::Board(view) => view.board().ok_or(match (&view.doubt, view.overlay) {
                (Some(doubt), _) => doubt,
                (None, Some(_)) => "the game's message hides some tiles",
                (None, None) => "some tiles cannot be read",
            }),
        }
    }
}

impl From<BoardView> for Reading {
    fn from(view: BoardView) -> Self {
        Self::Board(Box::new(view))
    }
}
