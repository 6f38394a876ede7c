//! The kernel for AVX2, with a board in each half of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use pilot2048_core::Board;

use super::{GATHER, SCATTER};

/// `None` if this processor lacks AVX2.
#[inline]
pub fn slide_all(boards: &[Board], after: &mut [Board], counts: &mut [u8]) -> Option<usize> {
    // SAFETY: the one feature that the function needs was just detected.
    is_x86_feature_detected!("avx2").then(|| unsafe { slide_pairs(boards, after, counts) })
}

#[target_feature(enable = "avx2")]
fn slide_pairs(boards: &[Board], after: &mut [Board], counts: &mut [u8]) -> usize {
    let mut total = 0;
    let mut keep_legal = |moved: [__m128i; 4], same_cells: [u16; 4]| {
        let room = &mut after[total..total + 4];
        let mut count = 0;
        for (moved, same_cells) in moved.into_iter().zip(same_cells) {
            room[count] = Board::from_exponents_unchecked(cast(moved));
            count += usize::from(same_cells != u16::MAX);
        }
        total += count;
        count as u8
    };
    let (pairs, odd) = boards.as_chunks::<2>();
    let (pair_counts, odd_count) = counts[..boards.len()].as_chunks_mut::<2>();
    for ([first, second], counts) in pairs.iter().zip(pair_counts) {
        let (moved, same) = slide(first, second);
        counts[0] = keep_legal(low_halves(moved), same.map(|cells| cells as u16));
        counts[1] = keep_legal(high_halves(moved), same.map(|cells| (cells >> 16) as u16));
    }
    if let ([last], [count]) = (odd, odd_count) {
        let (moved, same) = slide(last, last);
        *count = keep_legal(low_halves(moved), same.map(|cells| cells as u16));
    }
    total
}

#[inline]
fn low_halves(vectors: [__m256i; 4]) -> [__m128i; 4] {
    vectors.map(|vector| cast::<_, [__m128i; 2]>(vector)[0])
}

#[inline]
fn high_halves(vectors: [__m256i; 4]) -> [__m128i; 4] {
    vectors.map(|vector| cast::<_, [__m128i; 2]>(vector)[1])
}

/// Both boards after each move, and a bit for each cell that the move left as it was.
#[inline]
#[target_feature(enable = "avx2")]
fn slide(first: &Board, second: &Board) -> ([__m256i; 4], [u32; 4]) {
    let zero = _mm256_setzero_si256();
    let boards = _mm256_set_m128i(cast(*second.exponents()), cast(*first.exponents()));
    let mut steps = [zero; 4];
    for step in 0..4 {
        steps[step] = _mm256_shuffle_epi8(boards, cast([GATHER[step]; 2]));
    }
    for step in (0..3).rev() {
        let is_gap = _mm256_cmpeq_epi8(steps[step], zero);
        close_up(&mut steps, step, is_gap);
    }
    for step in 0..3 {
        let is_equal = _mm256_cmpeq_epi8(steps[step], steps[step + 1]);
        let merges = _mm256_andnot_si256(_mm256_cmpeq_epi8(steps[step], zero), is_equal);
        steps[step] = _mm256_sub_epi8(steps[step], merges);
        close_up(&mut steps, step + 1, merges);
    }

    let near_vertical = _mm256_unpacklo_epi32(steps[0], steps[1]);
    let far_vertical = _mm256_unpacklo_epi32(steps[2], steps[3]);
    let near_horizontal = _mm256_unpackhi_epi32(steps[0], steps[1]);
    let far_horizontal = _mm256_unpackhi_epi32(steps[2], steps[3]);
    let mut moved = [
        _mm256_unpacklo_epi64(near_vertical, far_vertical),
        _mm256_unpackhi_epi64(near_vertical, far_vertical),
        _mm256_unpacklo_epi64(near_horizontal, far_horizontal),
        _mm256_unpackhi_epi64(near_horizontal, far_horizontal),
    ];
    let mut same = [0; 4];
    for direction in 0..4 {
        moved[direction] = _mm256_shuffle_epi8(moved[direction], cast([SCATTER[direction]; 2]));
        same[direction] = _mm256_movemask_epi8(_mm256_cmpeq_epi8(moved[direction], boards)) as u32;
    }
    (moved, same)
}

/// In the chosen `lines`, drops the cell at `from` and moves the later ones up.
#[inline]
#[target_feature(enable = "avx2")]
fn close_up(steps: &mut [__m256i; 4], from: usize, lines: __m256i) {
    for step in from..3 {
        steps[step] = _mm256_blendv_epi8(steps[step], steps[step + 1], lines);
    }
    steps[3] = _mm256_andnot_si256(lines, steps[3]);
}
