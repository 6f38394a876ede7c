//! The heuristic and the chances of the new tiles, as every search uses them.

use std::{ops::Deref, sync::Arc};

use fearless_simd::{Level, dispatch, f32x4, prelude::*};
use pilot2048_core::{Heuristic, PositionHeuristic, Semantics, Slide};

use super::moves::Values;

/// How many parents one step takes: enough to hide the calls, few enough for the fastest cache.
pub const BATCH: usize = 24;
/// The same where a call to the heuristic costs more than a miss of that cache.
pub const LARGE_BATCH: usize = 384;

/// The game as a search sees it.
#[derive(Clone)]
pub struct Model<H = Arc<dyn Heuristic>> {
    pub heuristic: H,
    pub semantics: Semantics,
    /// The chances of a 2 and of a 4.
    pub chances: [f64; 2],
    /// How many parents to value in one step.
    pub batch: usize,
}

impl<H> Model<H> {
    /// What a move with this merge score adds to the value of its result.
    pub fn reward(&self, score: u32) -> f32 {
        if self.semantics.adds_rewards {
            score as f32
        } else {
            0.0
        }
    }
}

impl Model<Arc<dyn PositionHeuristic>> {
    pub fn for_any_size(heuristic: Arc<dyn PositionHeuristic>, four_chance: f64) -> Self {
        Self {
            semantics: heuristic.semantics(),
            batch: 1,
            heuristic,
            chances: [1.0 - four_chance, four_chance],
        }
    }
}

impl<H: Deref<Target: Heuristic>> Model<H> {
    pub fn new(heuristic: H, four_chance: f64) -> Self {
        Self {
            semantics: heuristic.semantics(),
            batch: if heuristic.has_costly_calls() {
                LARGE_BATCH
            } else {
                BATCH
            },
            heuristic,
            chances: [1.0 - four_chance, four_chance],
        }
    }

    /// The values of moves, from those of the results of the ones that are given.
    pub fn with_rewards(
        &self,
        slides: &[Option<Slide>; 4],
        found: impl IntoIterator<Item = f32>,
    ) -> Values {
        let mut found = found.into_iter();
        slides.map(|slide| Some(self.reward(slide?.score) + found.next()?))
    }

    /// The highest of the first `count` values, or the losing value if there are none.
    ///
    /// To avoid a branch it reads four values, whatever `count` is.
    #[inline]
    pub fn best_of(&self, values: &[f32], count: u8) -> f32 {
        const OUT: f32 = f32::NEG_INFINITY;
        const IN: f32 = f32::INFINITY;
        static CEILINGS: [f32; 8] = [IN, IN, IN, IN, OUT, OUT, OUT, OUT];
        let ceilings = &CEILINGS[4 - usize::from(count.min(4))..][..4];
        let [a, b, c, d] = dispatch!(Level::baseline(), simd => {
            let values = f32x4::from_slice(simd, &values[..4]);
            values.min(f32x4::from_slice(simd, ceilings)).to_array()
        });
        let higher = |a: f32, b: f32| if a > b { a } else { b };
        higher(higher(higher(a, c), higher(b, d)), self.semantics.lost)
    }

    /// The mean over a parent's spawns; `node` gives the value of each in turn.
    #[inline]
    pub fn mean(&self, empty_cells: u8, mut node: impl FnMut() -> f32) -> f32 {
        let (mut twos, mut fours) = (0.0, 0.0);
        for _ in 0..empty_cells {
            twos += f64::from(node());
            fours += f64::from(node());
        }
        let sum = twos * self.chances[0] + fours * self.chances[1];
        (sum / f64::from(empty_cells)) as f32
    }
}
