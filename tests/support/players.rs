//! Simple players that stand in for people when the coach is tested.
//!
//! They share no code with the levels' players, and nothing is trained or tuned on their games.

use pilot2048_core::{Board, Direction, Game, Size};

const LOST: f64 = -1e15;

/// A player with a habit. It looks two moves ahead, and three when one cell is left.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub name: &'static str,
    /// How much it likes a board after a move, given the exponents.
    likes: fn(&[u8; 16]) -> f64,
    /// It makes this move only when it has no other.
    avoids: Option<Direction>,
}

pub const ALL: [StandIn; 4] = [
    StandIn {
        name: "snake",
        likes: snake,
        avoids: None,
    },
    StandIn {
        name: "corner",
        likes: corner,
        avoids: None,
    },
    StandIn {
        name: "three keys",
        likes: bottom_row,
        avoids: Some(Direction::Up),
    },
    StandIn {
        name: "tidy",
        likes: tidy,
        avoids: None,
    },
];

impl StandIn {
    /// Its move; `None` if no move is left.
    pub fn choose(&self, board: &Board) -> Option<Direction> {
        self.choose_among(board, |_| true)
    }

    /// Its favourite of the legal moves that are `allowed`.
    pub fn choose_among(
        &self,
        board: &Board,
        allowed: impl Fn(Direction) -> bool,
    ) -> Option<Direction> {
        let moves = if board.empty_cells().count() > 1 {
            1
        } else {
            2
        };
        let valued = |way| Some((way, self.value(&board.slide(way)?.board, moves)));
        let is_liked = |way| Some(way) != self.avoids;
        let ways = Direction::ALL.into_iter().filter(|&way| allowed(way));
        let best = ways.filter_map(valued).max_by(|one, other| {
            (is_liked(one.0).cmp(&is_liked(other.0))).then(one.1.total_cmp(&other.1))
        });
        best.map(|(way, _)| way)
    }

    /// Each board of a whole game but the last, with the move that it made there.
    pub fn game(&self, seed: u64, number: u64) -> Vec<(Board, Direction)> {
        let mut game = Game::new(Size::STANDARD, seed, number, Game::FOUR_CHANCE);
        let turn = || {
            let board = game.board().board()?;
            let way = self.choose(&board)?;
            game.play(way);
            Some((board, way))
        };
        std::iter::from_fn(turn).collect()
    }

    /// Like many people, it expects every new tile to be a 2.
    fn value(&self, after: &Board, moves: u32) -> f64 {
        if moves == 0 {
            return (self.likes)(after.exponents());
        }
        let best_reply = |cell| {
            let board = after.with_spawn(cell, 1);
            let slides = Direction::ALL
                .into_iter()
                .filter_map(|way| board.slide(way));
            (slides.map(|slide| self.value(&slide.board, moves - 1))).fold(LOST, f64::max)
        };
        after.empty_cells().map(best_reply).sum::<f64>() / after.empty_cells().count() as f64
    }
}

fn weighted(cells: &[u8; 16], weights: [u32; 16]) -> f64 {
    let term = |(&tile, weight)| u64::from(tile > 0) * (u64::from(weight) << tile);
    cells.iter().zip(weights).map(term).sum::<u64>() as f64
}

fn empty(cells: &[u8; 16]) -> f64 {
    cells.iter().filter(|&&tile| tile == 0).count() as f64
}

/// The exponents of each row and column.
fn lines(cells: &[u8; 16]) -> impl Iterator<Item = [i32; 4]> {
    let line =
        |first: usize, step: usize| [0, 1, 2, 3].map(|at| i32::from(cells[first + step * at]));
    (0..4).flat_map(move |at| [line(4 * at, 1), line(at, 4)])
}

/// The doublings between neighbouring tiles.
fn roughness(cells: &[u8; 16]) -> f64 {
    let gap = |one: i32, other: i32| i32::from(one * other > 0) * (one - other).abs();
    let of_line = |[a, b, c, d]: [i32; 4]| gap(a, b) + gap(b, c) + gap(c, d);
    lines(cells).map(of_line).sum::<i32>().into()
}

/// A snake that starts in the bottom right and runs up the last column.
fn snake(cells: &[u8; 16]) -> f64 {
    let places = [3, 4, 11, 12, 2, 5, 10, 13, 1, 6, 9, 14, 0, 7, 8, 15];
    weighted(cells, places.map(|place| 1 << place))
}

/// Tiles that fall off evenly from the top right.
fn corner(cells: &[u8; 16]) -> f64 {
    let weights = [4, 8, 16, 32, 2, 4, 8, 16, 1, 2, 4, 8, 0, 1, 2, 4];
    weighted(cells, weights) + 64.0 * empty(cells)
}

/// Large tiles along the bottom from the left, and like tiles side by side.
fn bottom_row(cells: &[u8; 16]) -> f64 {
    let weights = [0, 0, 0, 0, 1, 1, 1, 1, 3, 3, 3, 3, 16, 12, 9, 7];
    weighted(cells, weights) + 24.0 * empty(cells) - 8.0 * roughness(cells)
}

/// Lines that rise or fall all the way. It has no corner of its own.
fn tidy(cells: &[u8; 16]) -> f64 {
    let disorder = |line: [i32; 4]| {
        let steps = [0, 1, 2].map(|at| line[at].pow(2) - line[at + 1].pow(2));
        let total = |sign: i32| steps.iter().map(|step| (sign * step).max(0)).sum::<i32>();
        total(1).min(total(-1))
    };
    let disorder = f64::from(lines(cells).map(disorder).sum::<i32>());
    12.0 * empty(cells) - disorder - roughness(cells)
}
