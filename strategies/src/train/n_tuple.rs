//! Trains the n-tuple network for 3x4 by temporal-difference learning from its own games.

use std::array;

use pilot2048_core::Game;

use crate::{
    cells,
    heuristics::n_tuple::features::{BIASES, FEATURES, Features, STEP, WEIGHTS},
    packed::Packed,
    rng::Rng,
};

type Board = Packed<3, 4>;

/// The share of each target that comes from later moves than the next.
const LAMBDA: f32 = 0.5;
/// The share of an error that all weights together correct at most. By temporal coherence, each
/// slows down as its errors begin to cancel.
const WEIGHT_RATE: f32 = 0.5;
const BIAS_RATE: f32 = 0.02;
const ROUNDS: u32 = 6;
/// These first rounds each start at the full rate again. The others let the weights settle.
const FRESH_ROUNDS: u32 = 4;
/// A lost game is taken up again from its middle so many times, since late boards are the rare ones.
const RESTARTS: usize = 2;

struct Move {
    after: Board,
    features: Features,
    reward: f32,
}

struct Learner {
    weights: Vec<f32>,
    biases: Vec<f32>,
    /// The sum of each weight's errors, and of their sizes.
    errors: Vec<[f32; 2]>,
    rng: Rng,
}

/// The file of the 3x4 network after about `moves` moves. The same arguments give the same bytes.
///
/// `report` hears the mean score of each round's whole games, which are played with no search.
pub fn train_n_tuple(seed: u64, moves: u64, mut report: impl FnMut(f64)) -> Vec<u8> {
    let mut learner = Learner {
        weights: vec![0.0; WEIGHTS],
        biases: vec![0.0; BIASES],
        errors: vec![[0.0; 2]; WEIGHTS],
        rng: Rng::new(seed),
    };
    for round in 0..ROUNDS {
        if round < FRESH_ROUNDS {
            learner.errors.fill([0.0; 2]);
        }
        report(learner.round(moves.div_ceil(ROUNDS.into())));
    }
    let weights =
        (learner.weights.iter()).map(|weight| ((weight / STEP).round() as i8).cast_unsigned());
    let biases =
        (learner.biases.iter()).flat_map(|bias| ((bias / STEP).round() as i16).to_le_bytes());
    weights.chain(biases).collect()
}

impl Learner {
    fn round(&mut self, moves: u64) -> f64 {
        let (mut game, mut made, mut games, mut points) = (Vec::new(), 0, 0.0, 0.0);
        while made < moves {
            let mut start = self.spawn(Board::default());
            for restart in 0..=RESTARTS {
                self.play(start, &mut game);
                self.learn(&game);
                made += game.len() as u64;
                start = game
                    .get(game.len() / 2)
                    .map_or(start, |middle| middle.after);
                if restart == 0 {
                    games += 1.0;
                    points += game.iter().map(|it| f64::from(it.reward)).sum::<f64>();
                }
            }
        }
        points / games
    }

    fn value(&self, features: &Features) -> f32 {
        // Four sums do not wait for each other.
        let mut sums = [0.0; 4];
        for four in features.weights.as_chunks::<4>().0 {
            sums = array::from_fn(|lane| sums[lane] + self.weights[four[lane] as usize]);
        }
        sums.iter().sum::<f32>() + self.biases[features.bias]
    }

    fn spawn(&mut self, board: Board) -> Board {
        let empty = board.empty_mask();
        let chosen = self.rng.below(empty.count_ones() as usize);
        let cell = cells::bits(empty).nth(chosen).expect("a move leaves room");
        board.with_tile(cell, 1 + u8::from(self.rng.chance(Game::FOUR_CHANCE)))
    }

    /// Plays greedily to the end, from a board after a move.
    fn play(&mut self, mut after: Board, game: &mut Vec<Move>) {
        game.clear();
        loop {
            let (board, mut best, mut highest) = (self.spawn(after), None, f32::MIN);
            for (after, reward) in board.slides().into_iter().filter(|slide| slide.0 != board) {
                let features = Features::new(array::from_fn(|cell| after.exponent(cell)));
                let value = reward + self.value(&features);
                if value > highest {
                    highest = value;
                    best = Some(Move {
                        after,
                        features,
                        reward,
                    });
                }
            }
            let Some(best) = best else { return };
            after = best.after;
            game.push(best);
        }
    }

    /// Goes through a game from its end, so that its loss is felt at once in the moves before.
    fn learn(&mut self, game: &[Move]) {
        let mut target = 0.0;
        for made in game.iter().rev() {
            let value = self.value(&made.features);
            let error = target - value;
            self.biases[made.features.bias] += BIAS_RATE * error;
            for at in made.features.weights {
                let [sum, size] = &mut self.errors[at as usize];
                let coherence = if *size > 0.0 { sum.abs() / *size } else { 1.0 };
                (*sum, *size) = (*sum + error, *size + error.abs());
                self.weights[at as usize] += WEIGHT_RATE / FEATURES as f32 * coherence * error;
            }
            target = made.reward + LAMBDA * target + (1.0 - LAMBDA) * value;
        }
    }
}
