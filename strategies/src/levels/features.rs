//! What the levels' network sees of an upright board.

use pilot2048_core::Board;

use super::baseline::Phase;

pub const FEATURES: usize = 48;
pub const CHOICES: usize = 4096;
/// The first features are groups of four cells. The others have far fewer choices in use.
#[cfg(feature = "train")]
pub const TUPLES: usize = OF_SMALL.len() + 2 * OF_LARGE.len();

/// The exponent of 32, from which tiles are told by their rank.
const LARGE: u8 = 5;

const fn row(first: usize) -> [usize; 4] {
    [first, first + 1, first + 2, first + 3]
}

const fn column(first: usize) -> [usize; 4] {
    [first, first + 4, first + 8, first + 12]
}

const fn square(first: usize) -> [usize; 4] {
    [first, first + 1, first + 4, first + 5]
}

#[rustfmt::skip]
const OF_SMALL: [[usize; 4]; 15] = [
    row(0), row(4), row(8), row(12), column(0), column(1), column(2), column(3),
    square(2), square(4), square(5), square(6), square(8), square(9), square(10),
];
#[rustfmt::skip]
const OF_LARGE: [[usize; 4]; 10] = [
    row(0), row(4), column(0), column(1), column(3),
    square(0), square(1), square(2), square(4), square(6),
];

pub struct Features {
    /// For each feature, the number of its choice among those of all features.
    pub picked: [u32; FEATURES],
    pub phase: Phase,
}

impl Features {
    /// `asker` is a small number that tells apart the uses of the network.
    #[inline(always)]
    pub fn new(board: &Board, asker: usize) -> Self {
        let cells = board.exponents().map(u32::from);
        let values = cells.map(|tile| (1 << tile) & !1);
        let sum: u32 = values.iter().sum();
        let kinds = values.iter().fold(1_u32, |kinds, value| kinds | value);
        let largest = kinds.ilog2();
        let phase = Phase::new(largest, sum);

        // Each view has eight symbols. Tiles outside its range look alike, so what is learned in one
        // part of the game serves the others.
        let small = cells.map(|tile| tile.min(7));
        let middle = cells.map(|tile| tile.saturating_sub(3).min(7));
        let ranks = cells.map(|tile| match tile < LARGE.into() {
            true => 7 * tile.min(1),
            false => (kinds >> tile).count_ones().min(6),
        });
        let count_from = |least| cells.iter().filter(|&&tile| tile >= least).count() as u32;

        let (mut picked, mut at) = ([0; FEATURES], 0);
        let mut pick = |choice: u32| {
            picked[at] = (at * CHOICES) as u32 + choice % CHOICES as u32;
            at += 1;
        };
        let tuple = |view: &[u32; 16], [a, b, c, d]: [usize; 4]| {
            view[a] | view[b] << 3 | view[c] << 6 | view[d] << 9
        };
        for group in OF_SMALL {
            pick(tuple(&small, group));
        }
        for group in OF_LARGE {
            pick(tuple(&middle, group));
            pick(tuple(&ranks, group));
        }
        for [left, right] in cells.as_chunks().0 {
            pick(left << 5 | right);
        }
        pick(phase.knot as u32);
        pick(sum % 512 / 4);
        pick((sum >> 6 & 63) * 16 + (sum >> 12).count_ones());
        pick(count_from(1) * 17 + count_from(LARGE.into()));
        pick(asker as u32 * 32 + largest);
        Self { picked, phase }
    }
}
