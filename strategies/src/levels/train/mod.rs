//! Trains the levels' network by TD(λ) on the modelled players' games.

mod games;
mod gradient;
mod outcomes;

use std::{array, cmp::Reverse};

use bytemuck::Zeroable;
use pilot2048_core::Board;

use self::games::{Games, Stretch};
use super::{
    features::{CHOICES, FEATURES, Features},
    network::{CLOCK_MOVES, Chances, Dense, Network, Vector},
    player::Player,
};
use crate::rng::Rng;

const BOARDS_A_ROUND: usize = 20_000;
/// In the first round and the last.
const LEARNING_RATES: [f32; 2] = [0.012, 0.0003];
/// Long returns carry news quickly, and short ones have less noise.
const LAMBDAS: [f32; 2] = [0.85, 0.65];
/// At 36 bytes each.
const KEPT_VECTORS: usize = 36_000;
/// The share of the rounds after which the rarer vectors are dropped.
const PRUNING_TIME: f32 = 0.1;

/// Trains a network from nothing. The same seed and rounds give the same weights.
pub struct Trainer {
    network: Network,
    games: Games,
    rng: Rng,
    /// How often each choice of each feature was picked, until the rarer ones are dropped.
    uses: Option<Vec<u32>>,
    rounds: usize,
    done: usize,
}

impl Trainer {
    /// A trainer that will take so many `rounds`.
    pub fn new(seed: u64, rounds: usize) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            network: untrained(&mut rng),
            games: Games::new(!seed),
            rng,
            uses: Some(vec![0; FEATURES * CHOICES]),
            rounds,
            done: 0,
        }
    }

    /// Plays and learns one round, and gives its mean error; `None` after the last round.
    pub fn train(&mut self) -> Option<f32> {
        if self.done == self.rounds {
            return None;
        }
        self.done += 1;
        let time = self.done as f32 / self.rounds as f32;
        let now = |[first, last]: [f32; 2]| first + time * (last - first);
        let (rate, mut samples) = (now(LEARNING_RATES), Vec::new());
        while samples.len() < BOARDS_A_ROUND {
            let stretch = self.games.stretch();
            add_samples(&stretch, &self.network, now(LAMBDAS), &mut samples);
            if let Some(board) = stretch.typical {
                (self.network).learn_fit(stretch.player.formation, &board, rate);
            }
        }
        let (count, mut errors) = (samples.len(), 0.0);
        while !samples.is_empty() {
            let (player, board, found) = samples.swap_remove(self.rng.below(samples.len()));
            errors += self
                .network
                .learn_chances(player, &board, found, rate)
                .abs();
            if let Some(uses) = &mut self.uses {
                for choice in Features::new(&board, player.number()).picked {
                    uses[choice as usize] += 1;
                }
            }
        }
        if let Some(uses) = self.uses.take_if(|_| time >= PRUNING_TIME) {
            prune(&mut self.network, &uses);
        }
        Some(errors / count as f32)
    }

    /// The weights so far, as `assets/levels.weights` has them.
    pub fn weights(&self) -> Vec<u8> {
        // The baselines are fitted to the rounded weights, which are the ones that will be used.
        let mut network = Network::from_bytes(&self.network.to_bytes()).expect("they are whole");
        *network.baselines =
            Player::ALL.map(|player| outcomes::fit(player, &self.games.outcomes, &network));
        network.to_bytes()
    }
}

/// Adds each board of `stretch`, with the λ-returns of its survival and its success.
fn add_samples(
    stretch: &Stretch,
    network: &Network,
    lambda: f32,
    samples: &mut Vec<(Player, Board, [f32; 2])>,
) {
    let (player, mut later) = (stretch.player, None);
    if let (true, Some(&last)) = (stretch.is_lost, stretch.boards.last()) {
        later = Some([0.0; 2]);
        samples.push((player, last, [0.0; 2]));
    }
    for [board, following] in stretch.boards.array_windows().rev() {
        let Chances {
            survival, success, ..
        } = network.chances(player, following);
        let guesses = [survival, success];
        let mut found = array::from_fn(|at| {
            let mixed = guesses[at] + lambda * (later.unwrap_or(guesses)[at] - guesses[at]);
            mixed + (1.0 - mixed) / CLOCK_MOVES
        });
        if following.max_tile() > board.max_tile() {
            found[1] = 1.0;
        }
        later = Some(found);
        samples.push((player, *board, found));
    }
}

/// Every choice has a vector of its own.
fn untrained(rng: &mut Rng) -> Network {
    let mut random = |mean: f32, spread: f32| {
        Vector(array::from_fn(|_| {
            mean + spread * (2.0 * rng.share() as f32 - 1.0)
        }))
    };
    let mut dense: Box<Dense> = bytemuck::zeroed_box();
    dense.hidden.fill_with(|| random(0.0, 0.3));
    let [from_input, from_hidden] = [(); 2].map(|()| random(0.0, 0.25));
    // All answers start alike, since a board that is good for one is good for the others.
    for output in dense.outputs.as_flattened_mut() {
        (output.from_input, output.from_hidden) = (from_input, from_hidden);
    }
    let mut vectors = vec![Vector::zeroed()];
    vectors.extend((0..FEATURES * CHOICES).map(|_| random(0.003, 0.02)));
    Network {
        places: (1..vectors.len() as u32).collect(),
        vectors,
        dense,
        baselines: bytemuck::zeroed_box(),
    }
}

fn prune(network: &mut Network, uses: &[u32]) {
    // The games never pick the last feature's choices for the fit.
    let is_needed = |choice: usize| choice / CHOICES == FEATURES - 1 && choice % CHOICES < 256;
    let mut choices = Vec::from_iter(0..uses.len());
    choices.sort_by_key(|&choice| Reverse((is_needed(choice), uses[choice])));
    let (mut places, mut vectors) = (vec![0; uses.len()], vec![Vector::zeroed()]);
    for &choice in &choices[..KEPT_VECTORS] {
        places[choice] = vectors.len() as u32;
        vectors.push(network.vectors[network.places[choice] as usize]);
    }
    (network.places, network.vectors) = (places, vectors);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trained(seed: u64) -> Vec<u8> {
        let mut trainer = Trainer::new(seed, 4);
        while trainer.train().is_some() {}
        trainer.weights()
    }

    #[test]
    fn a_seed_fixes_the_weights_and_they_know_a_crowded_board_from_an_open_one() {
        let weights = trained(1);
        assert!(weights == trained(1) && weights != trained(2));
        let network = Network::from_bytes(&weights).unwrap();
        let [open, crowded] = [
            "256 64 16 4/0 0 2 4/0 0 0 0/0 0 0 0",
            "2 256 8 64/16 4 128 2/32 8 16 8/4 2 64 0",
        ]
        .map(|board| {
            network
                .chances(Player::ALL[0], &board.parse().unwrap())
                .survival
        });
        assert!(open > crowded, "{open} and {crowded}");
    }
}
