//! Gradient descent on the network: Adam for the dense weights, plain steps for the vectors.

use std::hint;

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, f32x16, i16x32, i32x16, prelude::*, u16x32};
use pilot2048_core::Board;

use super::gradient::{Backpropagation, RUN};
use crate::{
    heuristics::learned::{
        features::{self, CHOICES, FEATURES, Features},
        lanes::{LANES, load},
        network::{Dense, Network, SCALE, VECTORS, Vector, Vectors, WIDTH, ZERO_PAIR},
        pages::{Pages, zeroed_box},
    },
    rng::Rng,
};

const VECTOR_RATE: f32 = 4e-3;
const DENSE_RATE: f32 = 3e-4;
/// The samples of one step of the dense weights.
const BATCH: usize = 256;
/// The weight of the latest batch in the gradients' running mean, and at least in their variance.
const MEAN_FRESHNESS: f32 = 0.1;
const VARIANCE_FRESHNESS: f32 = 0.002;
/// Keeps idle weights' moments from becoming denormal, which is slow.
const TINY: f32 = 1e-20;
/// A vector that is picked by more than one board in this many takes smaller steps. Otherwise the
/// common ones would together overshoot every error.
const COMMON: f32 = 3000.0;
/// One sample in this many is enough to tell which vectors are common.
const COUNTED: usize = 32;
/// What is left of the visits after a round.
const VISIT_FADING: f32 = 0.998;
/// The vectors' steps are computed with this many more bits than they are added with.
const SPARE_BITS: u8 = 3;
/// It leaves room in 16 bits for the dither.
const LARGEST_STEP: f32 = 16_000.0;
/// Most boards are safe.
const FIRST_LOGIT: f32 = -4.0;

/// A board after a move, and its regret.
pub type Sample = (Board, f32);

pub struct Learner {
    pub network: Network,
    /// Eight more bits of each entry of the vectors.
    fractions: Pages<Vectors>,
    /// How often each vector was picked of late, and by how many bits its steps are shifted.
    visits: Vec<f32>,
    shifts: Vec<u8>,
    gradient: Dense,
    mean: Dense,
    variance: Dense,
    input_variance: f32,
    batches: u32,
}

pub fn untrained(rng: &mut Rng) -> Network {
    let mut network = Network::zeroed();
    let dense = &mut network.dense;
    (dense.weights().iter_mut()).for_each(|weight| *weight = (rng.share() as f32 - 0.5) / 2.0);
    dense.input_bias = [0.2; _];
    dense.output_bias = [FIRST_LOGIT / LANES as f32; _];
    network
}

impl Learner {
    pub fn new(network: Network) -> Self {
        let mut fractions = zeroed_box::<Vectors>();
        // Half way, so that the first small step does not tip an entry over.
        fractions.fill(Vector([ZERO_PAIR; _]));
        Self {
            network,
            fractions,
            visits: vec![0.0; VECTORS],
            shifts: vec![0; VECTORS],
            gradient: Dense::zeroed(),
            mean: Dense::zeroed(),
            variance: Dense::zeroed(),
            input_variance: f32::INFINITY,
            batches: 0,
        }
    }

    /// For each vector, whether it is among the `count` most used.
    pub fn most_used(&self, count: usize) -> Vec<bool> {
        let mut numbers = Vec::from_iter(0..VECTORS);
        numbers.sort_by(|&one, &other| self.visits[other].total_cmp(&self.visits[one]));
        let mut is_used = vec![false; VECTORS];
        (numbers.into_iter().take(count)).for_each(|number| is_used[number] = true);
        is_used
    }

    /// Returns the mean relative error. `learning_rate` from 0 to 1 scales the steps.
    pub fn learn(&mut self, samples: &[Sample], learning_rate: f32) -> f32 {
        let mut errors = 0.0;
        dispatch!(Level::new(), simd => {
            self.count_visits(simd, &samples[..samples.len() / COUNTED]);
            for batch in samples.chunks_exact(BATCH) {
                self.batches += 1;
                let freshness = (1.0 / self.batches as f32).max(VARIANCE_FRESHNESS);
                errors += self.step_vectors(simd, batch, learning_rate, freshness);
                self.step_dense(learning_rate, freshness);
            }
        });
        errors / samples.len().max(1) as f32
    }

    #[inline(always)]
    fn count_visits<S: Simd>(&mut self, simd: S, samples: &[Sample]) {
        (self.visits.iter_mut()).for_each(|visits| *visits = *visits * VISIT_FADING + TINY);
        let mut features = [0; FEATURES];
        for (board, _) in samples {
            features::pick(simd, board, &mut features);
            (0..FEATURES).for_each(|at| self.visits[features::vector(&features, at)] += 1.0);
        }
        let boards: f32 = self.visits[..CHOICES].iter().sum();
        for (shift, visits) in self.shifts.iter_mut().zip(&self.visits) {
            // Steps go by the inverse root of the frequency, as with Adam.
            let frequency = (1.0 + COMMON * visits / boards) as u32;
            *shift = SPARE_BITS + frequency.ilog2().div_ceil(2) as u8;
        }
    }

    /// Also gathers the dense gradient. Returns the sum of the errors' sizes.
    #[inline(always)]
    fn step_vectors<S: Simd>(
        &mut self,
        simd: S,
        batch: &[Sample],
        learning_rate: f32,
        freshness: f32,
    ) -> f32 {
        let (vectors, fractions) = (&mut *self.network.vectors, &mut *self.fractions);
        let dense = &self.network.dense;
        let mut backpropagation = Backpropagation::new(dense, &mut self.gradient);
        let rate = learning_rate * VECTOR_RATE / (self.input_variance + TINY).sqrt();
        let factor = -rate * SCALE * f32::from(256u16 << SPARE_BITS);
        let mut squares = f32x16::splat(simd, 0.0);
        let mut dither = self.batches;
        let (mut picked, mut inputs) = ([[0; FEATURES]; RUN], [[0.0; WIDTH]; RUN]);
        for samples in batch.as_chunks::<RUN>().0 {
            for (features, (board, _)) in picked.iter_mut().zip(samples) {
                features::pick(simd, board, features);
            }
            fetch(vectors, fractions, &picked);
            for (input, features) in inputs.iter_mut().zip(&picked) {
                *input = dense.input(simd, vectors, features);
            }
            let gradients = backpropagation.run(simd, &inputs, samples.map(|sample| sample.1));
            for (features, gradient) in picked.iter().zip(&gradients) {
                let mut steps = [i32x16::splat(simd, 0); WIDTH / LANES];
                for (part, step) in steps.iter_mut().enumerate() {
                    let lanes = load(simd, gradient, part);
                    squares += lanes * lanes;
                    *step = (lanes * factor)
                        .max(-LARGEST_STEP)
                        .min(LARGEST_STEP)
                        .to_int();
                }
                let steps = [steps[0].narrow(steps[1]), steps[2].narrow(steps[3])];
                // Rounding up at random keeps the small steps from being lost.
                dither = dither.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
                for at in 0..FEATURES {
                    let number = features::vector(features, at);
                    let shift = u32::from(self.shifts[number]) % 16;
                    let dither = (dither >> 17) as i16 & ((1 << shift) - 1);
                    let steps = [(steps[0] + dither) >> shift, (steps[1] + dither) >> shift];
                    add(simd, &mut vectors[number], &mut fractions[number], steps);
                }
            }
        }
        let variance = squares.reduce_sum() / (WIDTH * BATCH) as f32;
        self.input_variance = match self.batches {
            1 => variance,
            _ => self.input_variance + freshness * (variance - self.input_variance),
        };
        backpropagation.errors
    }

    #[inline(always)]
    fn step_dense(&mut self, learning_rate: f32, freshness: f32) {
        let weights = self.network.dense.weights().iter_mut();
        let moments = (self.mean.weights().iter_mut()).zip(self.variance.weights());
        for ((weight, gradient), (mean, variance)) in
            weights.zip(self.gradient.weights()).zip(moments)
        {
            *mean += MEAN_FRESHNESS * (*gradient + TINY - *mean);
            *variance += freshness * (*gradient * *gradient + TINY - *variance);
            *weight -= learning_rate * DENSE_RATE * *mean / (variance.sqrt() + 1e-9);
            *gradient = 0.0;
        }
    }
}

/// Touches all that a run needs in one tight loop, so that the reads from memory overlap.
#[inline(always)]
fn fetch(vectors: &Vectors, fractions: &Vectors, picked: &[Features]) {
    let mut touched = 0;
    for features in picked {
        for at in 0..FEATURES {
            let number = features::vector(features, at);
            touched ^= vectors[number].0[0] ^ fractions[number].0[0];
        }
    }
    hint::black_box(touched);
}

/// Adds `steps` to the two halves of a vector's entries, taken with their fractions as 16 bits.
#[inline(always)]
fn add<S: Simd>(simd: S, vector: &mut Vector, fraction: &mut Vector, steps: [i16x32<S>; 2]) {
    let high = u16x32::load_array_ref(simd, &vector.0) ^ ZERO_PAIR;
    let low = u16x32::load_array_ref(simd, &fraction.0);
    let first = (high << 8 | low & 0xff).cast_signed();
    let second = (high & 0xff00 | low >> 8).cast_signed();
    let first = first.saturating_add(steps[0]).cast_unsigned();
    let second = second.saturating_add(steps[1]).cast_unsigned();
    ((first >> 8 | second & 0xff00) ^ ZERO_PAIR).store_array(&mut vector.0);
    (first & 0xff | second << 8).store_array(&mut fraction.0);
}
