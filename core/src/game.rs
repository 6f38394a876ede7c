use rand_pcg::{
    Pcg64,
    rand_core::{Rng, SeedableRng},
};

use crate::{Direction, Position, Size};

/// A seeded game: the same seed, number and moves give the same tiles on every machine.
#[derive(Clone, Debug)]
pub struct Game {
    board: Position,
    score: u64,
    moves: u64,
    four_chance: f64,
    random: Pcg64,
}

impl Game {
    /// The chance that a new tile is a 4 in the original game.
    pub const FOUR_CHANCE: f64 = 0.1;

    /// Game `number` of `seed`, with its two opening tiles.
    pub fn new(size: Size, seed: u64, number: u64, four_chance: f64) -> Self {
        let mut game = Self::from_board(Position::empty(size), seed, number, four_chance);
        game.spawn();
        game.spawn();
        game
    }

    /// A game that goes on from `board`, with a score of 0.
    pub fn from_board(
        board: impl Into<Position>,
        seed: u64,
        number: u64,
        four_chance: f64,
    ) -> Self {
        // Scrambling the seed first keeps the games of neighbouring seeds apart.
        let family = Pcg64::seed_from_u64(seed).next_u64();
        Self {
            board: board.into(),
            score: 0,
            moves: 0,
            four_chance,
            random: Pcg64::seed_from_u64(family.wrapping_add(number)),
        }
    }

    /// The board now.
    pub fn board(&self) -> &Position {
        &self.board
    }

    /// The sum of all tiles made by merging.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How many moves took effect.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Makes a move and adds the new tile. An illegal move changes nothing and gives `false`.
    pub fn play(&mut self, direction: Direction) -> bool {
        let Some(slide) = self.board.slide(direction) else {
            return false;
        };
        self.board = slide.board;
        self.score += u64::from(slide.score);
        self.moves += 1;
        self.spawn();
        true
    }

    fn spawn(&mut self) {
        let empty = self.board.empty_cells().count();
        let chosen = (self.unit_interval() * empty as f64) as usize;
        let is_four = self.unit_interval() < self.four_chance;
        if let Some(cell) = self.board.empty_cells().nth(chosen) {
            self.board = self.board.with_spawn(cell, 1 + u8::from(is_four));
        }
    }

    /// Made from raw bits, since a library's distributions may change between its versions.
    fn unit_interval(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / 2f64.powi(32)
    }
}
