//! The game on one small size, with a board and its mirror images as one.

use pilot2048_core::{Position, Size};

use crate::{cells, packed::Packed, symmetry};

/// A board's first eight cells. Its tile sum tells the ninth.
pub type Key = u32;
/// For the cells of a board, whatever its shape.
type Cells = Packed<3, 3>;

pub const MAX_CELLS: usize = Cells::CELLS;

/// A board before or after a move, in the form that it shares with its mirror images.
#[derive(Clone, Copy)]
pub struct State(Cells);

impl State {
    /// The state with this `key` whose tiles add up to `sum`.
    #[inline]
    pub fn new(key: Key, sum: u32) -> Self {
        let eight = Self(Packed(key.into()));
        let ninth = (sum - eight.tile_sum()).checked_ilog2().unwrap_or(0);
        Self(eight.0.with_tile(MAX_CELLS - 1, ninth as u8))
    }

    #[inline]
    pub fn key(self) -> Key {
        self.0.0 as Key
    }

    #[inline]
    pub fn tile_sum(self) -> u32 {
        self.exponents().map(|tile| 1 << tile & !1).sum()
    }

    #[inline]
    pub fn max_exponent(self) -> u8 {
        self.exponents().fold(0, u8::max)
    }

    #[inline]
    fn exponents(self) -> impl Iterator<Item = u8> {
        (0..MAX_CELLS).map(move |cell| self.0.exponent(cell))
    }
}

/// The result and the merge score of each legal move.
type Moves = [Option<(State, f32)>; 4];

/// The rules of one size and its transpose.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The one of the two that is no taller than it is wide.
    pub size: Size,
    pub four_chance: f64,
    canonical: fn(u64) -> State,
    moves: fn(u64) -> Moves,
}

impl Rules {
    /// `None` for a size of more than nine cells.
    pub fn new(size: Size, four_chance: f64) -> Option<Self> {
        let size = symmetry::wide(&Position::empty(size)).size();
        let of_size = match (size.rows(), size.columns()) {
            (2, 2) => Self::of_size::<2, 2>,
            (2, 3) => Self::of_size::<2, 3>,
            (2, 4) => Self::of_size::<2, 4>,
            (3, 3) => Self::of_size::<3, 3>,
            _ => return None,
        };
        Some(of_size(size, four_chance))
    }

    fn of_size<const ROWS: usize, const COLUMNS: usize>(size: Size, four_chance: f64) -> Self {
        #[inline]
        fn state<const ROWS: usize, const COLUMNS: usize>(board: Packed<ROWS, COLUMNS>) -> State {
            State(Packed(board.canonical().0))
        }
        Self {
            size,
            four_chance,
            canonical: |cells| state(Packed::<ROWS, COLUMNS>(cells)),
            moves: |cells| {
                let slides = Packed::<ROWS, COLUMNS>(cells).slides();
                slides.map(|(after, score)| (after.0 != cells).then(|| (state(after), score)))
            },
        }
    }

    pub fn state(&self, board: &Position) -> State {
        let cells = Cells::default();
        let tiles = symmetry::wide(board);
        let tiles = tiles.exponents().iter().enumerate();
        (self.canonical)(
            tiles
                .fold(cells, |cells, (at, &tile)| cells.with_tile(at, tile))
                .0,
        )
    }

    /// The boards with two tiles that a game starts from.
    pub fn openings(&self) -> Vec<State> {
        let spawn = |board: State| {
            (self.new_tiles()).flat_map(move |(exponent, _)| self.spawns(board, exponent))
        };
        spawn(State(Cells::default())).flat_map(spawn).collect()
    }

    /// The result and the merge score of each legal move.
    #[inline]
    pub fn moves(&self, board: State) -> impl Iterator<Item = (State, f32)> + use<> {
        (self.moves)(board.0.0).into_iter().flatten()
    }

    /// The exponents that can appear, with their chances.
    #[inline]
    pub fn new_tiles(&self) -> impl Iterator<Item = (u8, f64)> + use<> {
        let tiles = [(1, 1.0 - self.four_chance), (2, self.four_chance)];
        tiles.into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    /// `board` with this tile in each empty cell.
    #[inline]
    pub fn spawns(&self, board: State, exponent: u8) -> impl Iterator<Item = State> {
        let empty = board.0.empty_mask() & ((1 << self.size.cells()) - 1);
        cells::bits(empty).map(move |cell| (self.canonical)(board.0.with_tile(cell, exponent).0))
    }
}
