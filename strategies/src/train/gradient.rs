//! Backpropagation through the dense layers, for a run of boards at a time.

use fearless_simd::{f32x16, prelude::*};

use crate::heuristics::learned::{
    lanes::{LANES, add_scaled, load, store},
    network::{Dense, HIDDEN, WIDTH, logistic},
};

pub const RUN: usize = 8;
/// The bounds of one sample's error, so that a rare surprise does not throw the network.
const ERROR_BOUNDS: (f32, f32) = (-5.0, 3.0);

pub struct Backpropagation<'a> {
    dense: &'a Dense,
    /// For each hidden unit, its weights from the inputs.
    to_input: [[f32; WIDTH]; HIDDEN],
    gradient: &'a mut Dense,
    /// The sum of the errors' sizes.
    pub errors: f32,
}

impl<'a> Backpropagation<'a> {
    pub fn new(dense: &'a Dense, gradient: &'a mut Dense) -> Self {
        Self {
            dense,
            to_input: std::array::from_fn(|unit| dense.hidden.map(|weights| weights[unit])),
            gradient,
            errors: 0.0,
        }
    }

    /// Adds to the dense gradient, and gives the gradients at the `inputs`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        inputs: &[[f32; WIDTH]; RUN],
        regrets: [f32; RUN],
    ) -> [[f32; WIDTH]; RUN] {
        let (mut at_hidden, mut at_inputs) = ([[0.0; HIDDEN]; RUN], [[0.0; WIDTH]; RUN]);
        for at in 0..RUN {
            (at_hidden[at], at_inputs[at]) = self.one(simd, &inputs[at], regrets[at]);
        }
        for (unit, gradient) in self.gradient.hidden.iter_mut().enumerate() {
            let mut sum = *gradient;
            for at in 0..RUN {
                add_scaled(simd, &mut sum, &at_hidden[at], inputs[at][unit]);
            }
            *gradient = sum;
        }
        at_inputs
    }

    /// The gradients at the hidden layer and at the input.
    #[inline(always)]
    fn one<S: Simd>(
        &mut self,
        simd: S,
        input: &[f32; WIDTH],
        regret: f32,
    ) -> ([f32; HIDDEN], [f32; WIDTH]) {
        let (hidden, logit) = self.dense.run(simd, input);
        let guess = logistic(f32x16::splat(simd, logit))[0];
        // The error is relative, so small regrets are learned as well as large ones. Its mean is
        // still zero where the guess is the mean regret.
        let error = (guess - regret) / (guess * (1.1 - guess));
        let error = error.clamp(ERROR_BOUNDS.0, ERROR_BOUNDS.1);
        self.errors += error.abs();

        let (mut at_hidden, mut at_input) = ([0.0; HIDDEN], [0.0; WIDTH]);
        add_scaled(simd, &mut at_hidden, &self.dense.from_hidden, error);
        keep_active(simd, &mut at_hidden, &hidden);
        add_scaled(simd, &mut at_input, &self.dense.from_input, error);
        for (weights, &factor) in self.to_input.iter().zip(&at_hidden) {
            add_scaled(simd, &mut at_input, weights, factor);
        }
        keep_active(simd, &mut at_input, input);

        let gradient = &mut *self.gradient;
        add_scaled(simd, &mut gradient.input_bias, &at_input, 1.0);
        add_scaled(simd, &mut gradient.hidden_bias, &at_hidden, 1.0);
        add_scaled(simd, &mut gradient.from_hidden, &hidden, error);
        add_scaled(simd, &mut gradient.from_input, input, error);
        add_scaled(simd, &mut gradient.output_bias, &[1.0; _], error);
        (at_hidden, at_input)
    }
}

#[inline(always)]
fn keep_active<S: Simd, const N: usize>(simd: S, gradient: &mut [f32; N], activity: &[f32; N]) {
    for part in 0..N / LANES {
        let is_active = load(simd, activity, part).simd_gt(0.0);
        let kept = is_active.select(load(simd, gradient, part), f32x16::splat(simd, 0.0));
        store(kept, gradient, part);
    }
}
