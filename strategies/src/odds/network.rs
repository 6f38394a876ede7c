//! The network that tells how likely a board is to be lost in its present stage.
//!
//! It adds up the vectors that the [features](super::features) pick, and puts the sum through one
//! hidden layer. Its file has the dense weights as little-endian floats, a bit for each vector that
//! is stored, and then those vectors. The others are zero.

use std::{array, sync::LazyLock};

use bytemuck::{Pod, Zeroable};
use wide::f32x8;

use super::features::{CHOICES, FEATURES, Features};

pub const WIDTH: usize = 32;
pub const VECTORS: usize = FEATURES * CHOICES;
/// A vector's entries are whole multiples of one over this.
pub const SCALE: f32 = 128.0;

pub type Lanes = [f32x8; WIDTH / 8];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [i8; WIDTH]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dense {
    pub input_bias: Lanes,
    /// For each input, its weights in the hidden layer.
    pub hidden: [Lanes; WIDTH],
    pub hidden_bias: Lanes,
    pub from_hidden: Lanes,
    pub from_input: Lanes,
    pub output_bias: f32x8,
}

pub struct Network {
    pub vectors: Vec<Vector>,
    pub dense: Dense,
}

/// What the layers gave for one board.
pub struct Activity {
    pub input: Lanes,
    pub hidden: Lanes,
    pub risk: f32,
}

impl Network {
    pub fn embedded() -> &'static Self {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("../../assets/odds.weights")));
        &NETWORK
    }

    /// Kept apart from [`Self::run`], so that the reads from memory of several boards overlap.
    #[inline]
    pub fn sum(&self, features: &Features) -> [i16; WIDTH] {
        let mut sum = [0i16; WIDTH];
        for &feature in features {
            let vector = &self.vectors[feature as usize].0;
            sum = array::from_fn(|at| sum[at].wrapping_add(vector[at].into()));
        }
        sum
    }

    #[inline]
    pub fn run(&self, sum: &[i16; WIDTH]) -> Activity {
        let dense = &self.dense;
        let sum: Lanes = bytemuck::cast(sum.map(|entry| f32::from(entry) / SCALE));
        let input: Lanes = array::from_fn(|at| (sum[at] + dense.input_bias[at]).max(f32x8::ZERO));
        let mut hidden = dense.hidden_bias;
        for (&input, weights) in entries(&input).iter().zip(&dense.hidden) {
            hidden = array::from_fn(|at| hidden[at] + weights[at] * input);
        }
        let hidden = hidden.map(|lane| lane.max(f32x8::ZERO));
        let logit = (0..WIDTH / 8).fold(dense.output_bias, |logit, at| {
            logit + hidden[at] * dense.from_hidden[at] + input[at] * dense.from_input[at]
        });
        let logit: f32 = logit.to_array().iter().sum();
        Activity {
            input,
            hidden,
            risk: 1.0 / (1.0 + (-logit).exp()),
        }
    }

    /// Only for the output of [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (floats, rest) = bytes.split_at(size_of::<Dense>());
        let (is_stored, stored) = rest.split_at(VECTORS / 8);
        let mut dense = Dense::zeroed();
        for (weight, bytes) in dense.weights().iter_mut().zip(floats.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        let mut vectors = vec![Vector::zeroed(); VECTORS];
        let numbers = (0..VECTORS).filter(|at| is_stored[at / 8] >> (at % 8) & 1 == 1);
        for (number, bytes) in numbers.zip(stored.as_chunks::<WIDTH>().0) {
            vectors[number] = Vector(bytemuck::cast(*bytes));
        }
        Self { vectors, dense }
    }

    pub fn to_bytes(&self, is_kept: impl Fn(usize) -> bool) -> Vec<u8> {
        let mut dense = self.dense;
        let mut bytes = Vec::from_iter(dense.weights().iter().flat_map(|w| w.to_le_bytes()));
        let flags = |first: usize| {
            (0..8)
                .map(|bit| u8::from(is_kept(first + bit)) << bit)
                .sum::<u8>()
        };
        bytes.extend((0..VECTORS).step_by(8).map(flags));
        for number in (0..VECTORS).filter(|&number| is_kept(number)) {
            bytes.extend(bytemuck::bytes_of(&self.vectors[number]));
        }
        bytes
    }
}

impl Dense {
    pub fn weights(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[inline]
pub fn entries(lanes: &Lanes) -> &[f32; WIDTH] {
    bytemuck::cast_ref(lanes)
}
