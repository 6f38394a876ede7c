//! Fits a player's baseline to how its games ended.

use bytemuck::Zeroable;

use crate::{
    levels::{
        baseline::{Baseline, Curve, KNOT_OF_NEXT_TILE, KNOTS, PHASES, Phase},
        network::Chances,
    },
    rng::Rng,
};

const STEPS: usize = 3_000_000;
const FIRST_RATE: f32 = 0.03;
/// Of the rate, for the weights that many phases share.
const SHARED_RATE: f32 = 0.3;
/// How strongly a phase's own weight is drawn to 0 at each use. Games that pass through a phase are
/// few, and without this their noise would make the curve jagged.
const OWN_DECAY: f32 = 0.02;

/// A board's chances, and how often its largest tile then doubled before the game ended.
pub type Outcome = (Chances, u32);

pub fn fit(outcomes: &[Outcome], rng: &mut Rng) -> Baseline {
    let first = |&(chances, doublings): &Outcome| (chances, chances.success, doublings >= 1);
    let second = |&(chances, doublings): &Outcome| {
        (doublings >= 1).then_some((chances, 1.0, doublings >= 2))
    };
    Baseline([
        fit_curve(&Vec::from_iter(outcomes.iter().map(first)), rng),
        fit_curve(&Vec::from_iter(outcomes.iter().filter_map(second)), rng),
    ])
}

/// Each case has a factor of the curve's chance, and says whether the tile was made.
///
/// A phase's logit is the sum of its own weight, one for its largest tile and one for its distance
/// from the next. So a phase that few games come to takes after the ones like it.
fn fit_curve(cases: &[(Chances, f32, bool)], rng: &mut Rng) -> Curve {
    let (mut curve, mut own) = (Curve::zeroed(), [0.0; PHASES]);
    let (mut by_tile, mut by_distance) = ([0.0; PHASES / KNOTS], [0.0; 64]);
    let distances = Vec::from_iter((0..PHASES).map(distance));
    for done in 0..STEPS.min(100 * cases.len()) {
        let rate = FIRST_RATE * (1.0 - done as f32 / STEPS.min(100 * cases.len()) as f32);
        let (chances, factor, is_made) = cases[rng.below(cases.len())];
        let Phase { knot, part } = chances.phase;
        for at in [knot, knot + 1] {
            curve.by_phase[at] = own[at] + by_tile[at / KNOTS] + by_distance[distances[at]];
        }
        let error = f32::from(is_made) - factor * curve.chance(&chances);
        curve.slope += SHARED_RATE * rate * error * (chances.survival - 1.0);
        for (at, share) in [(knot, 1.0 - part), (knot + 1, part)] {
            own[at] += share * rate * (error - OWN_DECAY * own[at]);
            by_tile[at / KNOTS] += SHARED_RATE * share * rate * error;
            by_distance[distances[at]] += SHARED_RATE * share * rate * error;
        }
    }
    // A larger tile is never easier to double, and there are few games or none with the largest.
    for tile in 1..by_tile.len() {
        let has_cases = cases.iter().any(|case| case.0.phase.knot / KNOTS == tile);
        if !has_cases {
            by_tile[tile] = by_tile[tile - 1].min(0.0) - 1.0;
        }
    }
    for (at, logit) in curve.by_phase.iter_mut().enumerate() {
        *logit = own[at] + by_tile[at / KNOTS] + by_distance[distances[at]];
    }
    curve
}

/// About twice the logarithm of the sum that is missing for the next tile; 0 if little or none is.
fn distance(phase: usize) -> usize {
    let knots = (phase % KNOTS).saturating_sub(KNOT_OF_NEXT_TILE) as u64;
    let span = (KNOTS - 1 - KNOT_OF_NEXT_TILE) as u64;
    let missing = (knots.pow(2) << (phase / KNOTS)) / span.pow(2);
    (missing / 16).pow(2).checked_ilog2().unwrap_or(0) as usize
}
