//! Fits a player's baseline to how its games ended.

use bytemuck::Zeroable;

use super::games::Outcome;
use crate::{
    levels::{
        baseline::{Baseline, Curve, EXPONENTS, KNOT_OF_NEXT_TILE, KNOTS, PHASES, Phase},
        network::{Chances, Network},
        player::Player,
    },
    rng::Rng,
};

const PASSES: usize = 10;
/// No share is nearer to 0 or 1 than this is to 1.
const SURE: f32 = 0.9999;
/// The guess at a share counts as so many cases.
const PRIOR_CASES: f32 = 20.0;
const FIRST_RATE: f32 = 0.03;
/// Of the rate, for the weights that many phases share.
const SHARED_RATE: f32 = 0.3;
/// How strongly a phase's own weight is drawn to 0 at each use. Games that pass through a phase are
/// few, and without this their noise would make the curve jagged.
const OWN_DECAY: f32 = 0.02;

/// A board, and whether its game took one more step.
struct Case {
    chances: Chances,
    /// The chance of the step is this times that of the curve.
    factor: f32,
    is_made: bool,
}

pub fn fit(player: Player, outcomes: &[Outcome], network: &Network) -> Baseline {
    let (mut next, mut after_next) = (Vec::new(), Vec::new());
    for outcome in outcomes.iter().filter(|outcome| outcome.player == player) {
        let chances = network.chances(player, &outcome.board);
        let case = |factor, doublings| Case {
            chances,
            factor,
            is_made: outcome.doublings >= doublings,
        };
        next.push(case(chances.success, 1));
        after_next.extend((outcome.doublings >= 1).then(|| case(1.0, 2)));
    }
    let shares = shares(&after_next);
    Baseline {
        next: fit_curve(&next),
        after_next: fit_curve(&after_next),
        later: std::array::from_fn(|tile| shares[tile.saturating_sub(2)]),
    }
}

/// For each largest tile, the share of the cases that took their step.
fn shares(cases: &[Case]) -> [f32; EXPONENTS] {
    let mut counts = [[0.0; 2]; EXPONENTS];
    for case in cases {
        let [all, made] = &mut counts[case.chances.phase.largest()];
        (*all, *made) = (*all + 1.0, *made + f32::from(case.is_made));
    }
    let mut share = SURE;
    counts.map(|[all, made]| {
        // A tile with few cases or none is harder than the one before it.
        share =
            ((made + PRIOR_CASES * share * share) / (all + PRIOR_CASES)).clamp(1.0 - SURE, SURE);
        share
    })
}

/// A phase's logit is the sum of its own weight, one for its largest tile and one for its distance
/// from the next. So a phase that few games come to takes after the ones like it.
fn fit_curve(cases: &[Case]) -> Curve {
    let (mut curve, mut own, mut by_distance) = (Curve::zeroed(), [0.0; PHASES], [0.0; 64]);
    let mut by_tile = shares(cases).map(|share| (share / (1.0 - share)).ln());
    let distances = Vec::from_iter((0..PHASES).map(distance));
    let (mut rng, steps) = (Rng::new(0), PASSES * cases.len());
    for done in 0..steps {
        let rate = FIRST_RATE * (1.0 - done as f32 / steps as f32);
        let Case {
            chances,
            factor,
            is_made,
        } = &cases[rng.below(cases.len())];
        let Phase { knot, part } = chances.phase;
        for at in [knot, knot + 1] {
            curve.by_phase[at] = own[at] + by_tile[at / KNOTS] + by_distance[distances[at]];
        }
        let error = f32::from(*is_made) - factor * curve.chance(chances);
        curve.slope += SHARED_RATE * rate * error * (chances.survival - 1.0);
        for (at, share) in [(knot, 1.0 - part), (knot + 1, part)] {
            own[at] += share * rate * (error - OWN_DECAY * own[at]);
            by_tile[at / KNOTS] += SHARED_RATE * share * rate * error;
            by_distance[distances[at]] += SHARED_RATE * share * rate * error;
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
