//! A game as the page keeps it: its first board, the seed of its new tiles, and its moves.

use std::cell::Cell;

use anyhow::{Result, bail, ensure};
use pilot2048_analysis::{Afterstate, games::GameRecord};
use pilot2048_core::{Direction, Game, Position};
use serde::{Deserialize, Serialize};

use crate::rules::tile;

thread_local! {
    /// The last line and its game, so that one more move does not replay them all.
    static LAST: Cell<Option<(Line, Game)>> = const { Cell::new(None) };
}

#[derive(Deserialize)]
pub struct Line {
    start: Position,
    seed: u64,
    /// The first letter of each move.
    moves: String,
}

#[derive(Serialize)]
pub struct LineEnd {
    board: Position,
    score: u64,
    moves: u64,
    legal: Vec<Direction>,
    motion: Option<Motion>,
}

/// Where each tile went in a move, and where the new one appeared.
#[derive(Serialize)]
struct Motion {
    paths: Vec<Path>,
    spawn: usize,
}

#[derive(Serialize)]
struct Path {
    from: usize,
    to: usize,
    tile: u32,
}

impl Line {
    fn begin(&self) -> Game {
        Game::from_board(self.start, self.seed, 0, Game::FOUR_CHANCE)
    }

    fn leads_to(&self, longer: &Self) -> bool {
        (self.start, self.seed) == (longer.start, longer.seed)
            && self.moves.len() < longer.moves.len()
            && longer.moves.starts_with(&self.moves)
    }

    pub fn end(self) -> Result<LineEnd> {
        let known = LAST.take().filter(|(line, _)| line.leads_to(&self));
        let mut game = known.map_or_else(|| self.begin(), |(_, game)| game);
        let mut last_move = None;
        for letter in self.moves.bytes().skip(game.moves() as usize) {
            last_move = Some((*game.board(), play(&mut game, letter)?));
        }
        let board = *game.board();
        let is_legal = |direction: &Direction| board.slide(*direction).is_some();
        let end = LineEnd {
            board,
            score: game.score(),
            moves: game.moves(),
            legal: Direction::ALL.into_iter().filter(is_legal).collect(),
            motion: last_move.and_then(|(before, played)| Motion::new(&before, played, &board)),
        };
        LAST.set(Some((self, game)));
        Ok(end)
    }

    pub fn record(&self) -> Result<GameRecord> {
        let (mut game, mut record) = (self.begin(), GameRecord::new(self.start));
        for letter in self.moves.bytes() {
            record.push(play(&mut game, letter)?, *game.board());
        }
        Ok(record)
    }
}

fn play(game: &mut Game, letter: u8) -> Result<Direction> {
    let number = game.moves() + 1;
    let direction = match letter {
        b'u' => Direction::Up,
        b'd' => Direction::Down,
        b'l' => Direction::Left,
        b'r' => Direction::Right,
        _ => bail!("move {number} is none of u, d, l and r"),
    };
    ensure!(
        game.play(direction),
        "move {number}, {direction}, is illegal"
    );
    Ok(direction)
}

impl Motion {
    fn new(before: &Position, played: Direction, next: &Position) -> Option<Self> {
        let slid = Afterstate::new(before, played)?;
        let tiles = (0..)
            .zip(before.exponents())
            .filter(|(_, tile)| **tile != 0);
        let path = |(from, &exponent)| Path {
            from,
            to: slid.destination(from),
            tile: tile(exponent),
        };
        Some(Self {
            paths: tiles.map(path).collect(),
            spawn: (slid.board.empty_cells()).find(|&cell| next.exponents()[cell] != 0)?,
        })
    }
}
