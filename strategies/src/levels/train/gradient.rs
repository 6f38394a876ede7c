//! One step of gradient descent on the levels' network.

use std::array;

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch, prelude::*};
use pilot2048_core::Board;

use crate::{
    levels::{
        features::{Features, TUPLES},
        formation::Formation,
        network::{ANSWERS, Activity, Network, Question, Vector, exp, logistic},
        player::Player,
    },
    symmetry::Symmetry,
};

/// Shares of the learning rate. The more often a weight is used, the less it may move each time.
const COMMON_FEATURE_RATE: f32 = 0.15;
const DENSE_RATE: f32 = 0.05;
/// The errors of the fit are far larger than those of the chances, and must not drown them.
const FIT_RATE: f32 = 0.3;
/// Errors count for more at chances near 0 and 1, down to about this variance.
const LEAST_VARIANCE: f32 = 0.02;

impl Network {
    /// Moves the survival and the success of `board` toward `found`, and gives the first one's error.
    pub fn learn_chances(
        &mut self,
        player: Player,
        board: &Board,
        found: [f32; ANSWERS],
        rate: f32,
    ) -> f32 {
        let question = Question::Chances(player);
        dispatch!(Level::new(), simd => {
            let features = Features::new(board, question.number());
            let activity = self.run(simd, question, &features);
            let guesses = activity.logits.map(logistic);
            let steps = array::from_fn(|at| {
                let variance = guesses[at] * (1.0 - guesses[at]) + LEAST_VARIANCE;
                rate * (found[at] - guesses[at]) / variance.sqrt()
            });
            self.descend(simd, question, &features, &activity, steps);
            found[0] - guesses[0]
        })
    }

    /// Makes the upright `board` fit `formation` better than it and its mirror images fit any other.
    pub fn learn_fit(&mut self, formation: Formation, board: &Board, rate: f32) {
        let images = Symmetry::ALL.map(|symmetry| symmetry.board(board));
        let total: f32 = images.iter().flat_map(|image| self.fits(image)).sum();
        for (at, image) in images.iter().enumerate() {
            dispatch!(Level::new(), simd => {
                let features = Features::new(image, Question::Fit.number());
                let activity = self.run(simd, Question::Fit, &features);
                let mut steps = [0.0; ANSWERS];
                for other in Formation::ALL {
                    let truth = f32::from(at == 0 && other == formation);
                    let share = (exp(activity.logits[other as usize]) / total).min(1.0);
                    steps[other as usize] = FIT_RATE * rate * (truth - share);
                }
                self.descend(simd, Question::Fit, &features, &activity, steps);
            });
        }
    }

    /// `steps` say how far, and which way, each logit should move.
    #[inline(always)]
    fn descend<S: Simd>(
        &mut self,
        simd: S,
        question: Question,
        features: &Features,
        Activity { input, hidden, .. }: &Activity,
        steps: [f32; ANSWERS],
    ) {
        let dense = &mut *self.dense;
        let (mut of_input, mut of_hidden) = (Vector::zeroed(), Vector::zeroed());
        for (output, step) in dense.outputs[question.number()].iter_mut().zip(steps) {
            of_input.add(simd, &output.from_input, step);
            of_hidden.add(simd, &output.from_hidden, step);
            output.from_input.add(simd, input, DENSE_RATE * step);
            output.from_hidden.add(simd, hidden, DENSE_RATE * step);
            output.by_phase[features.phase.knot] += step;
        }
        let of_hidden = where_active(&of_hidden, hidden);
        dense.hidden_bias.add(simd, &of_hidden, DENSE_RATE);
        for (at, weights) in dense.hidden.iter_mut().enumerate() {
            of_input.0[at] += weights.dot(simd, &of_hidden);
            weights.add(simd, &of_hidden, DENSE_RATE * input.0[at]);
        }
        let of_input = where_active(&of_input, input);
        for (at, &choice) in features.picked.iter().enumerate() {
            let place = self.places[choice as usize] as usize;
            let rate = if at < TUPLES {
                1.0
            } else {
                COMMON_FEATURE_RATE
            };
            self.vectors[place].add(simd, &of_input, rate);
        }
        self.vectors[0] = Vector::zeroed();
    }
}

#[inline(always)]
fn where_active(steps: &Vector, activity: &Vector) -> Vector {
    Vector(array::from_fn(|at| {
        if activity.0[at] > 0.0 {
            steps.0[at]
        } else {
            0.0
        }
    }))
}
