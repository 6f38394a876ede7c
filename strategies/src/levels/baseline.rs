//! From a player's chances in the short run to its odds of tiles that are thousands of moves away.
//!
//! The network only knows the next few hundred moves. What lies beyond them depends on little but
//! how far off the tile is, and is measured in whole games.

use bytemuck::{Pod, Zeroable};
use pilot2048_core::Board;

use super::network::{Chances, logistic};

/// For each largest tile.
pub const KNOTS: usize = 32;
pub const EXPONENTS: usize = Board::MAX_EXPONENT as usize + 1;
pub const PHASES: usize = EXPONENTS * KNOTS;
/// The knot at which the tiles add up to the next tile. The ones before it are for larger sums.
pub const KNOT_OF_NEXT_TILE: usize = 8;

/// How far a game is from its next tile, as a place between two knots.
#[derive(Clone, Copy)]
pub struct Phase {
    /// Below `PHASES - 1`.
    pub knot: usize,
    /// From 0 at that knot to 1 at the one after it.
    pub part: f32,
}

impl Phase {
    /// `largest` is an exponent. The knots are closest near the tile, where the odds change fastest.
    #[inline(always)]
    pub fn new(largest: u32, tile_sum: u32) -> Self {
        let missing = 2.0 - tile_sum as f32 / (1 << largest) as f32;
        let knots = match missing > 0.0 {
            true => missing.sqrt() * (KNOTS - 1 - KNOT_OF_NEXT_TILE) as f32,
            false => -(-missing).min(1.0).sqrt() * KNOT_OF_NEXT_TILE as f32,
        };
        let place = KNOT_OF_NEXT_TILE as f32 + knots;
        let knot = (place as usize).min(KNOTS - 2);
        Self {
            knot: largest as usize * KNOTS + knot,
            part: place - knot as f32,
        }
    }

    /// The exponent of the largest tile.
    pub fn largest(self) -> usize {
        self.knot / KNOTS
    }
}

/// The chance of one more step of a game, as a logistic function.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Curve {
    pub by_phase: [f32; PHASES],
    /// For the survival, since a board that is at risk now will also be later.
    pub slope: f32,
}

impl Curve {
    pub fn chance(&self, chances: &Chances) -> f32 {
        let Phase { knot, part } = chances.phase;
        let by_phase = (1.0 - part) * self.by_phase[knot] + part * self.by_phase[knot + 1];
        logistic(by_phase + self.slope * (chances.survival - 1.0))
    }
}

/// What one player's whole games show.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Baseline {
    /// From the success in the short run to twice the largest tile.
    pub next: Curve,
    /// From there to four times the largest tile.
    pub after_next: Curve,
    /// For each exponent, the share of the games with the tile before it that made this one. The
    /// board makes no difference to a tile that is so far off.
    pub later: [f32; EXPONENTS],
}

impl Baseline {
    /// The odds of each exponent.
    pub fn odds(&self, chances: &Chances) -> [f64; EXPONENTS] {
        let mut odds = 1.0;
        std::array::from_fn(|tile| {
            odds *= f64::from(match tile.saturating_sub(chances.phase.largest()) {
                0 => 1.0,
                1 => chances.success * self.next.chance(chances),
                2 => self.after_next.chance(chances),
                _ => self.later[tile],
            });
            odds
        })
    }
}
