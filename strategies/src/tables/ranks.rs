//! The order of a block's positions, as a build needs it: from positions to entries and back.

use super::{
    blocks::Block,
    index::{self, MAX_SMALL_COUNT, Packed, Smalls},
};

/// A position's [rank](Smalls::rank), and whether it has an odd number of 2s.
#[derive(Clone, Copy, Default)]
pub struct Place(u32);

impl Place {
    pub fn rank(self) -> u32 {
        self.0 / 2
    }

    pub fn parity(self) -> usize {
        self.0 as usize % 2
    }
}

pub struct Ranks {
    /// For each number of small tiles, the place of all digits.
    places: Vec<Vec<Place>>,
    /// For each number of small tiles, all digits by their sum and then by their rank.
    in_order: Vec<Vec<u32>>,
    /// The digits of each packed row, and how many there are.
    rows: Box<[[u8; 2]; 1 << 16]>,
}

impl Ranks {
    pub fn new() -> Self {
        let (mut places, mut in_order) = (Vec::new(), Vec::new());
        for count in 0..=MAX_SMALL_COUNT {
            let mut ordered = vec![0; 1 << (2 * count)];
            let place = |digits| {
                let smalls = Smalls { digits, count };
                let (sum, rank) = (smalls.sum(), smalls.rank());
                ordered[(index::below(count, sum) + rank) as usize] = digits;
                Place(2 * rank + sum / 2 % 2)
            };
            places.push((0..1 << (2 * count)).map(place).collect());
            in_order.push(ordered);
        }
        let mut rows = Box::new([[0; 2]; _]);
        for (row, entry) in (0..).zip(rows.iter_mut()) {
            let smalls = Packed(row).smalls();
            *entry = [smalls.digits as u8, smalls.count as u8];
        }
        Self {
            places,
            in_order,
            rows,
        }
    }

    #[inline]
    pub fn of(&self, board: Packed) -> Place {
        let row = |row: usize| {
            let [digits, count] = self.rows[usize::from((board.0 >> (16 * row)) as u16)];
            Smalls {
                digits: digits.into(),
                count: count.into(),
            }
        };
        let smalls = row(0).then(row(1)).then(row(2).then(row(3)));
        self.places[smalls.count][smalls.digits as usize]
    }

    /// The small tiles of each position of `block` whose free tiles add up to `sum`, by rank.
    #[inline]
    pub fn digits(&self, block: &Block, sum: u32) -> &[u32] {
        let Some(small_sum) = block.small_sum(sum) else {
            return &[];
        };
        let count = usize::from(block.small_count);
        let [first, end] = [0, 1].map(|more| index::below(count, small_sum + more) as usize);
        &self.in_order[count][first..end]
    }
}
