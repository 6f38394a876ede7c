//! The eight ways to turn or mirror a board, none of which changes the game.

use pilot2048_core::{Board, Decision, Direction, Limits, Position, Result, Searcher, Size};

/// Mirror left to right (bit 0), then top to bottom (bit 1), then swap rows and columns (bit 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

/// For each symmetry, where each cell of the turned board comes from.
pub static SOURCES: [[u8; 16]; 8] = {
    let mut sources = [[0; 16]; 8];
    let mut index = 0;
    while index < 128 {
        let (symmetry, cell) = (index / 16, index % 16);
        let swapped = if symmetry & 4 != 0 {
            cell % 4 * 4 + cell / 4
        } else {
            cell
        };
        sources[symmetry][cell] = (swapped ^ ((symmetry & 1) * 3) ^ ((symmetry & 2) * 6)) as u8;
        index += 1;
    }
    sources
};

impl Symmetry {
    /// The identity comes first.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    #[inline]
    pub fn board(self, board: &Board) -> Board {
        let cells = board.exponents();
        let sources = SOURCES[usize::from(self.0)];
        Board::from_exponents_unchecked(sources.map(|source| cells[usize::from(source)]))
    }

    /// Given something for each move on the turned board, the same for the original's moves.
    pub fn undo<T: Copy>(self, turned: [T; 4]) -> [T; 4] {
        Direction::ALL.map(|direction| {
            let is_horizontal = matches!(direction, Direction::Left | Direction::Right);
            let is_mirrored = self.0 & if is_horizontal { 1 } else { 2 } != 0;
            turned[direction as usize ^ usize::from(is_mirrored) ^ usize::from(self.0 >> 2 << 1)]
        })
    }
}

/// The one image that `board` shares with all its mirror images, and the symmetry that gives it.
pub fn canonical(board: &Board) -> (Board, Symmetry) {
    let images = Symmetry::ALL.map(|symmetry| (symmetry.board(board), symmetry));
    let later = |one: (Board, _), other: (Board, _)| match other.0.exponents() > one.0.exponents() {
        true => other,
        false => one,
    };
    images.into_iter().fold(images[0], later)
}

/// `board`, with its rows and columns swapped if it is taller than it is wide.
#[inline]
pub fn wide(board: &Position) -> Position {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    if rows <= columns {
        return *board;
    }
    let mut cells = [0; Size::MAX_CELLS];
    for (row, tiles) in board.exponents().chunks_exact(columns).enumerate() {
        for (column, &tile) in tiles.iter().enumerate() {
            cells[rows * column + row] = tile;
        }
    }
    let size = Size::new(columns, rows).expect("both sides have the same bounds");
    Position::from_exponents_unchecked(size, &cells[..size.cells()])
}

/// Makes a searcher give mirrored 4x4 boards exactly mirrored answers. Its heuristic must serve
/// every corner.
pub struct Symmetric(pub Box<dyn Searcher>);

impl Searcher for Symmetric {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        let Some(board) = &position.board() else {
            return self.0.search(position, limits);
        };
        let (image, symmetry) = canonical(board);
        Ok(self.0.search(&image.into(), limits)?.map(|mut decision| {
            let turned = symmetry.undo(Direction::ALL);
            let mut original = Direction::ALL.into_iter();
            decision.best = (original.find(|&way| turned[way as usize] == decision.best))
                .unwrap_or(decision.best);
            decision.values = symmetry.undo(decision.values);
            decision.kinds = symmetry.undo(decision.kinds);
            decision
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_turn_with_the_board() {
        let board: Board = "2 2 0 8/0 4 16 8/32 4 0 0/0 64 0 2".parse().unwrap();
        let after = |board: Board| Direction::ALL.map(|way| board.slide(way).unwrap().board);
        for symmetry in Symmetry::ALL {
            let expected = after(board).map(|after| symmetry.board(&after));
            assert_eq!(symmetry.undo(after(symmetry.board(&board))), expected);
        }
        let images = Symmetry::ALL.map(|symmetry| symmetry.board(&board));
        assert_eq!(std::collections::HashSet::from(images).len(), 8);
    }
}
