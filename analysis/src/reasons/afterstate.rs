//! What a move does to each tile, and the new tiles that may follow.

use pilot2048_core::{Direction, Position, Size};

/// The board after a move and before its new tile, with where each tile went.
pub struct Afterstate {
    /// The move.
    pub direction: Direction,
    /// The board after it.
    pub board: Position,
    /// For each cell that had a tile, the cell that it slid to.
    destinations: [usize; Size::MAX_CELLS],
    /// For each cell that had a tile, whether it merged.
    merged: [bool; Size::MAX_CELLS],
}

impl Afterstate {
    /// `None` if the move is illegal.
    pub fn new(before: &Position, direction: Direction) -> Option<Self> {
        let board = before.slide(direction)?.board;
        let (old, new) = (before.exponents(), board.exponents());
        let (mut destinations, mut merged) = ([0; Size::MAX_CELLS], [false; Size::MAX_CELLS]);
        for line in before.size().lines(direction) {
            // Tiles keep their order, and one that grew is made of two.
            let mut sources = line.clone().filter(|&cell| old[cell] != 0);
            for destination in line.filter(|&cell| new[cell] != 0) {
                let first = sources.next()?;
                let second = (old[first] != new[destination]).then(|| sources.next());
                for source in [first].into_iter().chain(second.flatten()) {
                    (destinations[source], merged[source]) = (destination, second.is_some());
                }
            }
        }
        Some(Self {
            direction,
            board,
            destinations,
            merged,
        })
    }

    /// Where the tile of `cell` went.
    pub fn destination(&self, cell: usize) -> usize {
        self.destinations[cell]
    }

    /// Whether the tile of `cell` merged.
    pub fn merges(&self, cell: usize) -> bool {
        self.merged[cell]
    }

    /// The exponent that is now in `cell`.
    pub fn tile(&self, cell: usize) -> u8 {
        self.board.exponents()[cell]
    }
}

/// Each new tile that may appear on `board`: the board with it, and its chance.
pub fn spawns(board: &Position, four_chance: f64) -> impl Iterator<Item = (Position, f64)> {
    let cells = board.empty_cells().count() as f64;
    let tiles = [(1, 1.0 - four_chance), (2, four_chance)];
    board.empty_cells().flat_map(move |cell| {
        let possible = tiles.into_iter().filter(|&(_, chance)| chance > 0.0);
        possible.map(move |(tile, chance)| (board.with_spawn(cell, tile), chance / cells))
    })
}
