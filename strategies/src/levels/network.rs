//! The network that knows the modelled players' chances, and the formation that a board shows.
//!
//! It adds up the vectors that the [features](super::features) pick, and puts the sum through one
//! hidden layer. Its file is little-endian: the dense weights and the baselines as floats, a bit for each choice of a
//! feature that has a vector, and then those vectors, each as a float and its signed multiples.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use pilot2048_core::Board;

use super::{
    baseline::{Baseline, PHASES, Phase},
    features::{CHOICES, FEATURES, Features},
    formation::Formation,
    player::Player,
};
use crate::heuristics::learned::lanes::{LANES, load, store};

pub const WIDTH: usize = 32;
/// Each player has a [`Question`] about its chances, and one more is about formations.
pub const QUESTIONS: usize = Player::COUNT + 1;
pub const ANSWERS: usize = 2;

/// The mean number of moves before the clock of [`Chances`] stops.
pub const CLOCK_MOVES: f32 = 400.0;

static WEIGHTS: &[u8] = include_bytes!("../../assets/levels.weights");
pub static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(WEIGHTS).expect("the embedded weights are whole"));

/// What the network is asked of an upright board.
#[derive(Clone, Copy)]
pub enum Question {
    /// This player's [`Chances`], on a board after a move.
    Chances(Player),
    /// How well a board before a move fits each formation.
    Fit,
}

impl Question {
    pub fn number(self) -> usize {
        match self {
            Self::Chances(player) => player.number(),
            Self::Fit => Player::COUNT,
        }
    }
}

/// How a player's game goes on from a board after a move, in the short run: until a clock stops it
/// at random, after [`CLOCK_MOVES`] on average.
#[derive(Clone, Copy)]
pub struct Chances {
    /// That the game is not lost by then.
    pub survival: f32,
    /// That it is not lost by then, or has made twice the largest tile first.
    pub success: f32,
    pub phase: Phase,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Vector(pub [f32; WIDTH]);

impl Vector {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, other: &Self, factor: f32) {
        for part in 0..WIDTH / LANES {
            let sum = load(simd, &self.0, part) + load(simd, &other.0, part) * factor;
            store(sum, &mut self.0, part);
        }
    }

    #[inline(always)]
    pub fn dot<S: Simd>(&self, simd: S, other: &Self) -> f32 {
        let mut terms = f32x16::splat(simd, 0.0);
        for part in 0..WIDTH / LANES {
            terms += load(simd, &self.0, part) * load(simd, &other.0, part);
        }
        terms.reduce_sum()
    }

    #[inline(always)]
    fn rectify<S: Simd>(&mut self, simd: S) {
        for part in 0..WIDTH / LANES {
            store(load(simd, &self.0, part).max(0.0), &mut self.0, part);
        }
    }
}

/// The weights of one answer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Output {
    pub from_input: Vector,
    pub from_hidden: Vector,
    pub by_phase: [f32; PHASES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dense {
    /// For each input, its weights in the hidden layer.
    pub hidden: [Vector; WIDTH],
    pub hidden_bias: Vector,
    pub outputs: [[Output; ANSWERS]; QUESTIONS],
}

pub struct Network {
    /// For each choice of each feature, the place of its vector. The first vector is zero, and
    /// serves the choices that are too rare to have their own.
    pub places: Vec<u32>,
    pub vectors: Vec<Vector>,
    pub dense: Box<Dense>,
    pub baselines: Box<[Baseline; Player::COUNT]>,
}

/// What the network works out for one question.
#[cfg_attr(
    not(feature = "train"),
    expect(dead_code, reason = "only training reads the layers")
)]
pub struct Activity {
    pub input: Vector,
    pub hidden: Vector,
    pub logits: [f32; ANSWERS],
}

impl Network {
    pub fn chances(&self, player: Player, board: &Board) -> Chances {
        let (logits, phase) = self.logits(Question::Chances(player), board);
        let [survival, success] = logits.map(logistic);
        Chances {
            survival,
            success,
            phase,
        }
    }

    /// For each formation, a number that is in proportion to the chance that the player of `board`
    /// keeps that formation, and keeps it upright.
    pub fn fits(&self, board: &Board) -> [f32; Formation::ALL.len()] {
        self.logits(Question::Fit, board).0.map(exp)
    }

    fn logits(&self, question: Question, board: &Board) -> ([f32; ANSWERS], Phase) {
        dispatch!(Level::new(), simd => {
            let features = Features::new(board, question.number());
            (self.run(simd, question, &features).logits, features.phase)
        })
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, question: Question, features: &Features) -> Activity {
        let mut input = Vector::zeroed();
        for &choice in &features.picked {
            input.add(
                simd,
                &self.vectors[self.places[choice as usize] as usize],
                1.0,
            );
        }
        input.rectify(simd);
        let mut hidden = self.dense.hidden_bias;
        for (weights, &activity) in self.dense.hidden.iter().zip(&input.0) {
            hidden.add(simd, weights, activity);
        }
        hidden.rectify(simd);
        let mut logits = [0.0; ANSWERS];
        for (logit, output) in logits
            .iter_mut()
            .zip(&self.dense.outputs[question.number()])
        {
            *logit = output.from_input.dot(simd, &input)
                + output.from_hidden.dot(simd, &hidden)
                + output.by_phase[features.phase.knot];
        }
        Activity {
            input,
            hidden,
            logits,
        }
    }

    /// `None` if `bytes` have not the length of what [`Self::to_bytes`] gives.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (dense, rest) = read_floats(bytes)?;
        let (baselines, rest) = read_floats(rest)?;
        let (has_vector, mut stored) = rest.split_at_checked(FEATURES * CHOICES / 8)?;
        let mut network = Self {
            places: vec![0; FEATURES * CHOICES],
            vectors: vec![Vector::zeroed()],
            dense,
            baselines,
        };
        network.vectors.reserve(stored.len() / WIDTH);
        for (choice, place) in network.places.iter_mut().enumerate() {
            if has_vector[choice / 8] >> (choice % 8) & 1 == 1 {
                let (unit, rest) = stored.split_first_chunk()?;
                let (multiples, rest) = rest.split_first_chunk::<WIDTH>()?;
                let entry = |byte: u8| f32::from(byte.cast_signed()) * f32::from_le_bytes(*unit);
                *place = network.vectors.len() as u32;
                network.vectors.push(Vector(multiples.map(entry)));
                stored = rest;
            }
        }
        stored.is_empty().then_some(network)
    }

    #[cfg(feature = "train")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let parts = [
            bytemuck::bytes_of(&*self.dense),
            bytemuck::bytes_of(&*self.baselines),
        ];
        let floats = parts.into_iter().flat_map(bytemuck::cast_slice::<u8, f32>);
        let mut bytes = Vec::from_iter(floats.flat_map(|float| float.to_le_bytes()));
        let flags = |eight: &[u32]| {
            eight
                .iter()
                .rfold(0, |all, &at| all << 1 | u8::from(at > 0))
        };
        bytes.extend(self.places.chunks(8).map(flags));
        for &place in self.places.iter().filter(|&&place| place > 0) {
            let entries = self.vectors[place as usize].0;
            let largest = (entries.iter()).fold(f32::EPSILON, |most, entry| entry.abs().max(most));
            let unit = largest / f32::from(i8::MAX);
            bytes.extend(unit.to_le_bytes());
            bytes.extend(entries.map(|entry| ((entry / unit).round() as i8).cast_unsigned()));
        }
        bytes
    }
}

/// A value that is made of floats, and the bytes after it.
fn read_floats<T: Pod>(bytes: &[u8]) -> Option<(Box<T>, &[u8])> {
    let (stored, rest) = bytes.split_at_checked(size_of::<T>())?;
    let mut value = bytemuck::zeroed_box::<T>();
    let floats: &mut [f32] = bytemuck::cast_slice_mut(bytemuck::bytes_of_mut(&mut *value));
    for (float, bytes) in floats.iter_mut().zip(stored.as_chunks().0) {
        *float = f32::from_le_bytes(*bytes);
    }
    Some((value, rest))
}

/// Strictly between 0 and 1.
#[inline(always)]
pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit.min(14.0)))
}

/// Within 0.02%. Unlike the system's `exp`, it gives the same bits everywhere.
#[inline(always)]
pub fn exp(logit: f32) -> f32 {
    const EXPONENT_BIAS: f32 = 127.0;
    let power = (logit * std::f32::consts::LOG2_E).clamp(-60.0, 60.0) + EXPONENT_BIAS;
    let whole = power as u32;
    let part = power - whole as f32;
    let mantissa = 1.0 + part * (0.695_97 + part * (0.224_94 + part * 0.079_09));
    f32::from_bits(whole << 23) * mantissa
}
