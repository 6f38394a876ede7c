//! Gradient descent on the network: Adam for the dense weights, plain steps for the vectors.

use std::array;

use bytemuck::Zeroable;
use pilot2048_core::Board;
use wide::f32x8;

use crate::odds::{
    dice::Dice,
    features::{self, Features},
    network::{Activity, Dense, Lanes, Network, SCALE, VECTORS, Vector, WIDTH, entries},
};

const VECTOR_RATE: f32 = 2e-3;
const DENSE_RATE: f32 = 1.2e-3;
/// A vector that is picked by more than one board in this many takes smaller steps. Otherwise the
/// common ones would together overshoot every error.
const COMMON: f32 = 3000.0;
const DENSE_BATCH: u64 = 256;
/// Smaller risks get no more weight than this one, which bounds the step after a rare loss.
const SMALLEST_STRESSED_RISK: f32 = 1e-4;
const FIRST_LOGIT: f32 = -3.0;

pub struct Learner {
    pub network: Network,
    /// The vectors before they are rounded.
    precise: Vec<Lanes>,
    pub visits: Vec<u32>,
    gradient: Dense,
    momentum: Dense,
    variance: Dense,
    input_variance: f32,
    steps: u64,
}

impl Learner {
    pub fn new(dice: &mut Dice) -> Self {
        let mut dense = Dense::zeroed();
        (dense.weights().iter_mut()).for_each(|weight| *weight = (dice.share() as f32 - 0.5) / 2.0);
        dense.input_bias = [f32x8::splat(0.3); _];
        dense.output_bias = f32x8::splat(FIRST_LOGIT / 8.0);
        let vectors = vec![Vector::zeroed(); VECTORS];
        Self {
            network: Network { vectors, dense },
            precise: vec![Lanes::zeroed(); VECTORS],
            visits: vec![0; VECTORS],
            gradient: Dense::zeroed(),
            momentum: Dense::zeroed(),
            variance: Dense::zeroed(),
            input_variance: 0.0,
            steps: 0,
        }
    }

    pub fn start_from(&mut self, network: Network) {
        for (precise, vector) in self.precise.iter_mut().zip(&network.vectors) {
            *precise = bytemuck::cast(vector.0.map(|entry| f32::from(entry) / SCALE));
        }
        self.network = network;
    }

    /// Moves the risk of `board` toward `risk`. `pace` from 0 to 1 scales the step.
    pub fn learn(&mut self, board: &Board, risk: f32, pace: f32) {
        let features = features::of(board);
        let activity = self.network.run(&self.network.sum(&features));
        // Against cross-entropy, this gives small risks a larger part of the network.
        let weight = 1.0 / (activity.risk + SMALLEST_STRESSED_RISK).sqrt().sqrt();
        let error = weight * (activity.risk - risk);
        let at_input = self.propagate(&activity, error);
        self.steps += 1;
        self.step_vectors(&features, &at_input, pace);
        if self.steps.is_multiple_of(DENSE_BATCH) {
            self.step_dense(pace);
        }
    }

    /// Adds to the dense gradient, and gives the gradient at the input.
    fn propagate(&mut self, Activity { input, hidden, .. }: &Activity, error: f32) -> Lanes {
        let (dense, gradient) = (&self.network.dense, &mut self.gradient);
        let add = |sum: &mut Lanes, lanes: &Lanes, factor: f32| {
            *sum = array::from_fn(|at| sum[at] + lanes[at] * factor);
        };
        let where_active = |values: &[f32; WIDTH], activity: &Lanes| -> Lanes {
            let is_active = entries(activity).map(|activity| f32::from(activity > 0.0));
            bytemuck::cast(array::from_fn::<_, WIDTH, _>(|at| {
                values[at] * is_active[at]
            }))
        };
        let at_hidden = where_active(entries(&dense.from_hidden.map(|w| w * error)), hidden);
        let at_input = array::from_fn(|at| {
            add(&mut gradient.hidden[at], &at_hidden, entries(input)[at]);
            let terms = dense.hidden[at].iter().zip(at_hidden);
            let through_hidden = terms.fold(f32x8::ZERO, |sum, (&weight, at)| sum + weight * at);
            through_hidden.reduce_add() + error * entries(&dense.from_input)[at]
        });
        let at_input = where_active(&at_input, input);
        add(&mut gradient.input_bias, &at_input, 1.0);
        add(&mut gradient.hidden_bias, &at_hidden, 1.0);
        add(&mut gradient.from_hidden, hidden, error);
        add(&mut gradient.from_input, input, error);
        gradient.output_bias += f32x8::splat(error);
        at_input
    }

    fn step_vectors(&mut self, features: &Features, gradient: &Lanes, pace: f32) {
        const LARGEST: f32 = i8::MAX as f32 / SCALE;
        let steps = self.steps as f32;
        let squares = entries(gradient).iter().map(|entry| entry * entry);
        let mean_square = squares.sum::<f32>() / WIDTH as f32;
        self.input_variance += (mean_square - self.input_variance) / steps.min(20_000.0);
        let rate = pace * VECTOR_RATE / (self.input_variance + 1e-20).sqrt();
        // Three passes, so that the reads from memory of each overlap.
        let rates = features.map(|feature| {
            let visits = &mut self.visits[feature as usize];
            *visits = visits.saturating_add(1);
            rate / (1.0 + COMMON * *visits as f32 / steps).sqrt()
        });
        for (&feature, rate) in features.iter().zip(rates) {
            for (lane, &gradient) in self.precise[feature as usize].iter_mut().zip(gradient) {
                let stepped = *lane - gradient * rate;
                *lane = stepped.fast_min(LARGEST.into()).fast_max((-LARGEST).into());
            }
        }
        for &feature in features {
            let rounded =
                self.precise[feature as usize].map(|lane| (lane * SCALE).fast_round_int());
            let rounded: [i32; WIDTH] = bytemuck::cast(rounded);
            self.network.vectors[feature as usize] = Vector(rounded.map(|entry| entry as i8));
        }
    }

    fn step_dense(&mut self, pace: f32) {
        let freshness = (DENSE_BATCH as f32 / self.steps as f32).max(0.002);
        let weights = self.network.dense.weights().iter_mut();
        let moments = (self.momentum.weights().iter_mut()).zip(self.variance.weights());
        for ((weight, gradient), (momentum, variance)) in
            weights.zip(self.gradient.weights()).zip(moments)
        {
            // The small constants keep a dead unit's moments from becoming denormal, which is slow.
            *momentum += 0.1 * (*gradient + 1e-20 - *momentum);
            *variance += freshness * (*gradient * *gradient + 1e-20 - *variance);
            *weight -= pace * DENSE_RATE * *momentum / (variance.sqrt() + 1e-9);
            *gradient = 0.0;
        }
    }
}
