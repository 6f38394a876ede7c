use rand_pcg::{
    Pcg64,
    rand_core::{Rng, SeedableRng},
};

use crate::{Direction, Position, Size};

/// One random number picks a new tile's cell, and one its value.
const DRAWS_A_TILE: u128 = 2;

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

    /// This game, which must be at its start, as it stood when `moves` moves had led to `board` and
    /// `score`. It then gets the tiles that it got from there on.
    #[must_use]
    pub fn resumed(mut self, board: Position, score: u64, moves: u64) -> Self {
        self.random.advance(DRAWS_A_TILE * u128::from(moves));
        Self {
            board,
            score,
            moves,
            ..self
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
        let Some(score) = self.board.slide_in_place(direction) else {
            return false;
        };
        self.score += u64::from(score);
        self.moves += 1;
        self.spawn();
        true
    }

    fn spawn(&mut self) {
        // Made from raw bits, since a library's distributions may change between its versions.
        let (place, value) = (self.random.next_u32(), self.random.next_u32());
        let is_four = f64::from(value) / 2f64.powi(32) < self.four_chance;
        let choose = |empty| ((u64::from(place) * u64::from(empty)) >> 32) as u8;
        self.board.spawn(choose, 1 + u8::from(is_four));
    }
}
