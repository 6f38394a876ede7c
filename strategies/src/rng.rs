//! Random numbers that are the same on every machine and in every version.

use rand_pcg::{
    Pcg64,
    rand_core::{Rng as _, SeedableRng},
};

pub struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.next_u32()) / 2f64.powi(32)
    }

    #[cfg(feature = "train")]
    pub fn chance(&mut self, chance: f64) -> bool {
        self.share() < chance
    }

    #[cfg(any(test, feature = "train"))]
    pub fn below(&mut self, end: usize) -> usize {
        (self.share() * end as f64) as usize
    }
}
