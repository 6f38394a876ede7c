//! What perfect play gets from each board, a layer of one tile sum at a time.

use std::{collections::BTreeMap, ops::Range};

use super::rules::{Key, MAX_CELLS};

/// The points still to come, and then the chance of each tile from 4 to the largest that nine cells
/// can make. Each is under the play that is best for it.
///
/// They are kept as `f32`, but rounding them so in each of a game's layers would show in the score.
pub type Values = [f64; MAX_CELLS + 1];

/// The place in [`Values`] of the points.
pub const SCORE: usize = 0;

/// The place in [`Values`] of the chance of the tile with this exponent, which is at least 2.
pub const fn chance_of(exponent: u8) -> usize {
    exponent as usize - 1
}

/// The values of some boards after a move, by their tile sum.
pub type Solution = BTreeMap<u32, Layer>;

/// Boards of one tile sum.
#[derive(Debug, PartialEq)]
pub struct Layer {
    /// In ascending order.
    pub keys: Vec<Key>,
    /// The places of the chances that are kept. On every board, those before are 1 and those after
    /// are 0.
    pub chances: Range<usize>,
    /// For each board, its points and those chances.
    pub values: Vec<f32>,
}

impl Layer {
    pub fn new(keys: Vec<Key>, values: &[Values]) -> Self {
        let places = SCORE + 1..MAX_CELLS + 1;
        let is_always =
            |at: usize, chance: f32| values.iter().all(|values| values[at] as f32 == chance);
        let end =
            (places.clone().rfind(|&at| !is_always(at, 0.0))).map_or(places.start, |at| at + 1);
        let start = (places.start..end).find(|&at| !is_always(at, 1.0));
        let chances = start.unwrap_or(end)..end;
        let mut kept = Vec::with_capacity(keys.len() * (1 + chances.len()));
        for values in values {
            kept.push(values[SCORE] as f32);
            kept.extend(values[chances.clone()].iter().map(|&chance| chance as f32));
        }
        Self {
            keys,
            chances,
            values: kept,
        }
    }

    pub fn contains(&self, key: Key) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    pub fn get(&self, key: Key) -> Option<Values> {
        let width = 1 + self.chances.len();
        let kept = &self.values[width * self.keys.binary_search(&key).ok()?..][..width];
        let mut values = Values::default();
        values[..self.chances.start].fill(1.0);
        for (at, &value) in [SCORE].into_iter().chain(self.chances.clone()).zip(kept) {
            values[at] = value.into();
        }
        Some(values)
    }
}
