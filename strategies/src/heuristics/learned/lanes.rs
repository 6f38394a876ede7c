//! Arrays of floats, 16 lanes at a time. Nothing here fuses a product with a sum, so every
//! processor gives the same bits.

use fearless_simd::{f32x16, prelude::*};

pub const LANES: usize = 16;

#[inline(always)]
pub fn load<S: Simd>(simd: S, all: &[f32], part: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &all[LANES * part..][..LANES])
}

#[inline(always)]
pub fn store<S: Simd>(lanes: f32x16<S>, all: &mut [f32], part: usize) {
    lanes.store_slice(&mut all[LANES * part..][..LANES]);
}

#[cfg(feature = "train")]
#[inline(always)]
pub fn add_scaled<S: Simd, const N: usize>(
    simd: S,
    sum: &mut [f32; N],
    terms: &[f32; N],
    factor: f32,
) {
    for part in 0..N / LANES {
        store(
            load(simd, sum, part) + load(simd, terms, part) * factor,
            sum,
            part,
        );
    }
}
