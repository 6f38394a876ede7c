//! What the network sees of a board.
//!
//! The board is first turned so that its weight is in the top left. Each row, column and square of
//! four cells then picks one of 4096 vectors, in each of three views of the tiles. Eight more
//! vectors are picked by facts about the whole board.

use std::array;

use pilot2048_core::Board;

use super::stages::{self, STAGE_SUM};
use crate::symmetry::Symmetry;

pub const FEATURES: usize = VIEWS * TUPLES.len() + FACTS;
pub const CHOICES: usize = 4096;

const VIEWS: usize = 3;
const FACTS: usize = 8;
/// The exponent of 64, from which tiles are told by their rank.
const LARGE: u8 = 6;
#[rustfmt::skip]
const TUPLES: [[usize; 4]; 16] = [
    [0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15],
    [0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15],
    [0, 1, 4, 5], [1, 2, 5, 6], [2, 3, 6, 7], [4, 5, 8, 9],
    [5, 6, 9, 10], [6, 7, 10, 11], [8, 9, 12, 13], [9, 10, 13, 14],
];
/// The corner's square has large tiles, so the view of the small ones takes the far square instead.
const FAR_SQUARE: [usize; 4] = [10, 11, 14, 15];
const CORNER_SQUARE: usize = 8;

/// For each feature, the number of the vector that it picks.
pub type Features = [u32; FEATURES];

#[inline]
pub fn of(board: &Board) -> Features {
    let (board, tile_sum) = turned(board);
    let cells = board.exponents();
    let kinds = cells.iter().fold(0u32, |kinds, tile| kinds | 1 << tile);
    let rank = |tile: u8| (kinds >> tile).count_ones().min(7) as u8 * u8::from(tile >= LARGE);
    let views: [[u8; 16]; VIEWS] = [
        cells.map(|tile| tile.min(7)),
        cells.map(|tile| tile.saturating_sub(3).min(7)),
        cells.map(rank),
    ];
    let mut features = [0; FEATURES];
    let (of_views, of_facts) = features.split_at_mut(VIEWS * TUPLES.len());
    let choice = |view: &[u8; 16], tuple: &[usize; 4]| {
        (tuple.iter()).fold(0, |choice, &cell| choice << 3 | u32::from(view[cell]))
    };
    for (view, choices) in views.iter().zip(of_views.chunks_mut(TUPLES.len())) {
        choices.copy_from_slice(&array::from_fn::<_, 16, _>(|at| choice(view, &TUPLES[at])));
    }
    of_views[CORNER_SQUARE] = choice(&views[0], &FAR_SQUARE);
    of_facts.copy_from_slice(&facts(&board, kinds, tile_sum));
    array::from_fn(|at| (at * CHOICES) as u32 + features[at] % CHOICES as u32)
}

/// With its tile sum.
#[inline]
fn turned(board: &Board) -> (Board, u32) {
    let (mut across, mut down, mut sum) = (0, 0, 0);
    for (cell, &tile) in (0..).zip(board.exponents()) {
        let value = (1i32 << tile) & !1;
        across += value * (cell % 4 * 2 - 3);
        down += value * (cell / 4 * 2 - 3);
        sum += value;
    }
    let bits = [across > 0, down > 0, across.abs() > down.abs()].map(usize::from);
    let symmetry = Symmetry::ALL[bits[0] + 2 * bits[1] + 4 * bits[2]];
    (symmetry.board(board), sum as u32)
}

/// `kinds` has a bit for each exponent on the board.
#[inline]
fn facts(board: &Board, kinds: u32, tile_sum: u32) -> [u32; FACTS] {
    let pattern = |least: u8| {
        let cells = (0..).zip(board.exponents());
        let mask = cells.fold(0u32, |mask, (cell, &tile)| {
            mask | u32::from(tile >= least) << cell
        });
        mask.wrapping_mul(0x9e37_79b1) >> 20
    };
    let (progress, stage) = (stages::progress(tile_sum), stages::stage(tile_sum));
    let stages_left = (stages::default_target(board) / STAGE_SUM).saturating_sub(stage);
    // The largest tile that the sum would allow by now, but that is not merged yet.
    let overdue = (progress & !127).saturating_sub(kinds & !127) >> 6;
    let within_stage = progress % STAGE_SUM;
    [
        stage.count_ones() * 256 + within_stage / 2,
        progress >> LARGE,
        kinds >> LARGE,
        pattern(8),
        pattern(5),
        pattern(1),
        (stages_left.min(3) * 16 + (overdue + 1).ilog2()) * 32 + within_stage / 16,
        (kinds >> 3 & 63) * 64 + ((tile_sum - (kinds & !63)) / 8).min(63),
    ]
}
