//! The odds of the stages that are still to come, which hardly depend on today's board.
//!
//! A stage is 512 of tile sum. It is as hard as the number of large tiles that stand through it,
//! and that is the number of ones in its index.

use std::sync::LazyLock;

use pilot2048_core::Board;

pub const STAGE_SUM: u32 = 512;
/// A stage's last merge comes when the small tiles beside it add up to about this.
const SMALL_TILES_SUM: u32 = 64;
const LOWEST_DEFAULT_TARGET: u32 = 2048;
/// So many large tiles leave only ten cells.
const HARD: u32 = 6;
const STAGES: usize = (2 << Board::MAX_EXPONENT) / STAGE_SUM as usize;
/// How often `strong` gets through a stage, by the number of large tiles in it. Their products are
/// fitted to how often it reaches each tile.
const PASS_RATES: [f64; 10] = [
    0.999_99, 0.999_97, 0.999_9, 0.999_5, 0.997_5, 0.988, 0.81, 0.07, 0.001, 0.001,
];

/// 2048, or twice the largest tile if that is more.
pub fn default_target(board: &Board) -> u32 {
    LOWEST_DEFAULT_TARGET.max(2 * board.max_tile())
}

/// The tile sum by which stages are told.
pub fn progress(tile_sum: u32) -> u32 {
    tile_sum.saturating_sub(SMALL_TILES_SUM)
}

pub fn stage(tile_sum: u32) -> u32 {
    progress(tile_sum) / STAGE_SUM
}

/// Whether it has at most five large tiles. On a tidy board, that leaves little risk.
pub fn is_easy(tile_sum: u32) -> bool {
    stage(tile_sum).count_ones() < HARD
}

/// The odds of `target`, if a table gives this `chance` of the `goal` that ends a hard stage.
pub fn by_table(board: &Board, goal: u32, chance: f32, target: u32) -> Option<f64> {
    let tiles = board.rows().into_iter().flatten();
    let large_sum: u32 = tiles.filter(|&tile| tile >= STAGE_SUM).sum();
    let ends_stage = goal == STAGE_SUM && large_sum.count_ones() == HARD;
    (ends_stage && board.max_tile() < target)
        .then(|| f64::from(chance) * later_stages(large_sum + SMALL_TILES_SUM, target))
}

/// The chance of passing all stages after the present one, up to `target`.
pub fn later_stages(tile_sum: u32, target: u32) -> f64 {
    static REACHED: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let mut reached = vec![1.0];
        for stage in 0..STAGES {
            reached.push(reached[stage] * PASS_RATES[stage.count_ones() as usize]);
        }
        reached
    });
    let end = ((target / STAGE_SUM) as usize).min(STAGES);
    REACHED[end] / REACHED[end.min(stage(tile_sum) as usize + 1)]
}
