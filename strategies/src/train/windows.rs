//! Which windows a round sweeps: more of those in which more score is lost.

use std::ops::Range;

use crate::{heuristics::learned::WINDOW_SUM, rng::Rng};

/// Each large tile that stands through a window makes it this much likelier to be swept, from three
/// tiles to seven.
const CROWDING_EMPHASIS: f64 = 2.5;
/// Up to each tile sum, what a lost game costs in mean score, against one between 32768 and 65536.
/// An early loss costs more, and few games come to a late one. The sums leave room for the merges.
const IMPORTANCES: [(u32, f64); 3] = [(33_024, 2.0), (65_792, 1.0), (u32::MAX, 0.15)];

/// One from each of `count` equal shares of the weight of `windows`.
pub fn draw(windows: Range<usize>, count: usize, rng: &mut Rng) -> Vec<usize> {
    let share = windows.clone().map(weight).sum::<f64>() / count as f64;
    let draw = |sweep: usize| {
        let mut left = (sweep as f64 + rng.share()) * share;
        windows.clone().find(|&window| {
            left -= weight(window);
            left < 0.0
        })
    };
    (0..count).filter_map(draw).collect()
}

fn weight(window: usize) -> f64 {
    let sum = window as u32 * WINDOW_SUM;
    // The window after a crowded one may still have that one's merges to do.
    let unmerged = window.saturating_sub(1).count_ones().saturating_sub(1);
    let importance = IMPORTANCES.iter().find(|(end, _)| sum < *end);
    let importance = importance.map_or(0.0, |(_, importance)| *importance);
    let large_tiles = window.count_ones().max(unmerged).clamp(3, 7);
    (0..large_tiles).fold(importance, |weight, _| weight * CROWDING_EMPHASIS)
}
