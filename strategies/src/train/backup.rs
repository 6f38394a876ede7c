//! The backward half of a sweep: each kept board gets the regret that its successors imply.

use pilot2048_core::Board;

use super::{
    formation,
    learner::Sample,
    population::{NATIVE, Population},
    sweep::CHANCES,
};
use crate::cells;

/// A small sample often lacks its layer's best board. So the layer's best value is moved this far
/// towards the one that the network's regrets imply, if that is higher.
const TRUST_IN_NETWORK: f64 = 0.7;
/// Boards that were not kept are corrected by this share of the error of kept ones like them. That
/// carries news through a whole window in one sweep.
const SHARED_ERROR: f32 = 0.7;
/// Boards are alike if their tiles above this exponent are.
const LARGEST_IGNORED: u8 = 5;
const GROUP_BITS: u32 = 9;
/// No single board moves the logits of its group by more than this.
const LARGEST_ERROR: f32 = 2.0;

/// The odds of playing on, kept above zero so that hopeless boards have ratios too.
pub fn odds(regret: f32) -> f32 {
    (1.001 - regret) / regret
}

/// The samples of all layers but the last two, whose regrets stay the network's.
pub fn samples(layers: &mut [Population], floor: f32) -> Vec<Sample> {
    let mut samples = Vec::new();
    let mut bests = [1.0; 2];
    for at in (0..layers.len() - 2).rev() {
        let [layer, later @ ..] = &mut layers[at..at + 3] else {
            break;
        };
        let values = values(layer, later, bests);
        bests = [
            best_value(layer, &values, floor).unwrap_or(bests[0]),
            bests[0],
        ];
        let regret = |value: &f64| ((1.0 - value / bests[0]) as f32).max(floor);
        let regrets = Vec::from_iter(values.iter().map(regret));
        share_errors(layer, &regrets);
        for (&kept, regret) in layer.kept.iter().zip(regrets) {
            layer.regrets[kept as usize] = regret;
            samples.push((layer.set.boards()[kept as usize], regret));
        }
    }
    samples
}

/// Each kept board's chance to last, where `bests` are the highest in the two `later` layers.
fn values(layer: &Population, later: &[Population], bests: [f64; 2]) -> Vec<f64> {
    let mut spawns = layer.spawns();
    let value = |(&empty_cells, &kept): (&u8, &u32)| {
        let cost = formation::disorder_cost(&layer.set.boards()[kept as usize]);
        let outcomes = spawns
            .by_ref()
            .take(2 * usize::from(empty_cells))
            .map(|spawn| {
                let regrets = spawn
                    .children
                    .iter()
                    .map(|&at| later[spawn.tile].regrets[at as usize]);
                let least = f64::from(regrets.fold(1.0, f32::min));
                CHANCES[spawn.tile] * bests[spawn.tile] * (1.0 - least)
            });
        outcomes.sum::<f64>() / f64::from(empty_cells) * (1.0 - cost)
    };
    layer
        .empty_cells
        .iter()
        .zip(&layer.kept)
        .map(value)
        .collect()
}

/// The value that has no regret. Strays have no say, since play may have no way to them.
fn best_value(layer: &Population, values: &[f64], floor: f32) -> Option<f64> {
    let (mut best, mut weighted_values, mut weighted_shares) = (0.0f64, 0.0, 0.0);
    for (&kept, &value) in layer.kept.iter().zip(values) {
        if layer.masses[kept as usize][NATIVE] > 0.0 {
            let guess = layer.regrets[kept as usize];
            // The network's error is a share of the regret, so the safest boards tell the most.
            let precision = f64::from(odds(guess + floor));
            best = best.max(value);
            weighted_values += precision * precision * value;
            weighted_shares += precision * precision * (1.0 - f64::from(guess));
        }
    }
    let best = best * (1.0 + f64::from(floor));
    let implied = weighted_values / weighted_shares;
    (best > 0.0).then(|| best + TRUST_IN_NETWORK * (implied - best).max(0.0))
}

/// Corrects all the layer's regrets by how far the kept boards' are from the `found` ones.
fn share_errors(layer: &mut Population, found: &[f32]) {
    let boards = layer.set.boards();
    // Each group starts as if it had one board without an error.
    let mut groups = [(0.0, 1.0); 1 << GROUP_BITS];
    for (&kept, &regret) in layer.kept.iter().zip(found) {
        let guess = layer.regrets[kept as usize];
        let error = (odds(guess) / odds(regret)).ln();
        let weight = (1.0 - guess) * (1.0 - regret);
        let (errors, weights) = &mut groups[group(&boards[kept as usize])];
        *errors += weight * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        *weights += weight;
    }
    let factors = groups.map(|(errors, weights)| match errors {
        0.0 => 1.0,
        _ => (SHARED_ERROR * errors / weights).exp(),
    });
    for (board, regret) in boards.iter().zip(&mut layer.regrets) {
        let scaled = *regret * factors[group(board)];
        *regret = scaled / (scaled + (1.0 - *regret));
    }
}

fn group(board: &Board) -> usize {
    let large = board
        .exponents()
        .map(|tile| tile.saturating_sub(LARGEST_IGNORED));
    (cells::hash(&Board::from_exponents_unchecked(large)) >> (64 - GROUP_BITS)) as usize
}
