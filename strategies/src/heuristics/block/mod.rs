//! The heuristic that keeps the large tiles in order, in a block in the top left corner.

mod lines;

use std::{array, sync::Arc};

use pilot2048_core::{Board, Heuristic, Registry, Result, Semantics, Stage};
use serde::{Deserialize, Serialize};

use self::lines::{LINES, LineSums};

const MAX_WEIGHT: f64 = 1e6;

pub fn register(registry: &mut Registry) {
    registry.heuristics.add(
        "Block",
        "Keeps the large tiles in order, in a block in the top left corner. Its options are tuned weights.",
        |Options(weights), _| Ok(Arc::new(Block::new(&weights))),
    );
}

/// Weights that are in range.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Weights", into = "Weights")]
struct Options(Weights);

impl TryFrom<Weights> for Options {
    type Error = &'static str;

    fn try_from(weights: Weights) -> Result<Self, Self::Error> {
        let all = [
            &weights.size_growth[..],
            &weights.bulk_growth,
            &weights.rows,
            &weights.columns,
            &weights.rises,
            &weights.loose,
            &[
                weights.tile,
                weights.bulk,
                weights.gap,
                weights.pair,
                weights.lost,
            ],
        ];
        let is_in_range = |weight| (0.0..=MAX_WEIGHT).contains(weight);
        match weights.lost >= 1.0 && all.into_iter().flatten().all(is_in_range) {
            true => Ok(Self(weights)),
            false => Err("each weight must be a number from 0 to 1000000, and `lost` at least 1"),
        }
    }
}

impl From<Options> for Weights {
    fn from(options: Options) -> Self {
        options.0
    }
}

/// A board is worth the sizes of its tiles, less these costs. Sizes more than double with each
/// doubling of a tile, so that merging pays.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Block")]
struct Weights {
    /// How a tile's size grows with each doubling: up to 16, to 256, to 4096, and beyond.
    size_growth: [f64; 4],
    /// The same for its bulk.
    bulk_growth: [f64; 4],
    /// For each tile.
    tile: f64,
    /// For each tile, times its bulk.
    bulk: f64,
    /// For a tile in the second, third and fourth row, times its size.
    rows: [f64; 3],
    /// The same for columns.
    columns: [f64; 3],
    /// For a tile that is larger than its neighbour toward the corner, times the difference in
    /// size: in the first to fourth row or column.
    rises: [f64; 4],
    /// For neighbours, times the smaller one's bulk and the doublings between them.
    gap: f64,
    /// Taken off for equal neighbours, times their cost as tiles plus half their size.
    pair: f64,
    /// For a line that a move away from the corner would shift, times its first tile's bulk: in
    /// the first and second row, then column. Such a move is sometimes the only one.
    loose: [f64; 4],
    /// How far below nothing a lost game is.
    lost: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            // The last is set by hand: tuning games end before it counts, and below 2 merges are put off.
            size_growth: [2.32, 3.1, 2.45, 2.2],
            bulk_growth: [2.04, 1.11, 1.39, 1.75],
            tile: 0.566,
            bulk: 2.45,
            rows: [0.075, 0.022, 0.601],
            columns: [0.014, 0.026, 0.659],
            rises: [3.12, 0.784, 6.05, 1.2],
            gap: 0.027,
            pair: 0.199,
            loose: [0.625, 0.763, 0.084, 0.037],
            lost: 42_000.0,
        }
    }
}

struct Block {
    sums: LineSums,
    lost: f32,
}

impl Block {
    fn new(weights: &Weights) -> Self {
        let Weights {
            size_growth,
            bulk_growth,
            tile,
            bulk,
            rows,
            columns,
            rises,
            gap,
            pair,
            loose,
            lost,
        } = *weights;
        let (sizes, bulks) = (scale(size_growth), scale(bulk_growth));
        let tile_cost = |exponent: usize| tile * bulks[exponent].min(1.0) + bulk * bulks[exponent];
        let cell_cost = |cell: u8, exponent: usize| {
            let away = |costs: [f64; 3], steps: u8| {
                steps
                    .checked_sub(1)
                    .map_or(0.0, |at| costs[usize::from(at)])
            };
            tile_cost(exponent)
                + (away(rows, cell / 4) + away(columns, cell % 4) - 1.0) * sizes[exponent]
        };
        let pair_value = |line: usize, step: usize, near: usize, far: usize| {
            let mut cost = rises[line % 4] * (sizes[far] - sizes[near]).max(0.0);
            cost += gap * bulks[near.min(far)] * near.abs_diff(far) as f64;
            if near == far {
                cost -= pair * (tile_cost(near) + 0.5 * sizes[near]);
            }
            // Each cell is counted once, in its row.
            if line < 4 {
                cost += cell_cost(LINES[line][step + 1], far);
                if step == 0 {
                    cost += cell_cost(LINES[line][0], near);
                }
            }
            -cost as f32
        };
        let loose_value = |line: usize, first: usize| match line % 4 {
            0 | 1 => -(loose[line / 4 * 2 + line % 4] * bulks[first]) as f32,
            _ => 0.0,
        };
        let lost = -lost as f32;
        Self {
            sums: LineSums::new(pair_value, loose_value, lost),
            lost,
        }
    }
}

/// For each exponent: 0 for no tile, 1 for a 2, and then `growth` times more with each doubling.
fn scale(growth: [f64; 4]) -> [f64; Board::MAX_EXPONENT as usize + 1] {
    let factor = |exponent: usize| growth[((exponent - 1) / 4).min(3)];
    array::from_fn(|exponent| match exponent {
        0 => 0.0,
        _ => (2..=exponent).map(factor).product::<f64>().min(1e12),
    })
}

impl Heuristic for Block {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::AfterMove, self.lost)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        self.sums.values(&[*board], &mut value);
        value[0]
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        self.sums.values(boards, values);
        Ok(())
    }
}
