//! The formations that are built. `#` is a wall, and `G` a cell in which the goal counts.

use super::formation::{Formation, Layout, Tidiness};

pub const FIVE: Layout = Layout::new("###./##G./..../....");
pub const SIX: Layout = Layout::new("###./###G/..G./....");
const BLOCK: [Layout; 1] = [Layout::new("###G/###G/GGG./....")];
/// The lone pair may slide down.
const T: [Layout; 3] = [
    Layout::new("##G#/##G#/GG.G/...."),
    Layout::new("##GG/##G#/GGG#/...G"),
    Layout::new("##G./##GG/GGG#/..G#"),
];

const NEVER: u32 = 99;

// The distances follow how rarely the best play of looser tables put each tile in each cell.
#[rustfmt::skip]
const BESIDE_FIVE: Tidiness = Tidiness {
    distances: &[
        [0, 0, 0, 5,   0, 0, 0, 4,   0, 1, 1, 4,   5, 5, 5, 8],
        [0, 0, 0, 6,   0, 0, 0, 5,   1, 1, 2, 6,   10, 10, 11, 11],
    ],
    allowance: 6,
    crowding_allowance: 0,
    least_small_limit: 24,
};

#[rustfmt::skip]
const fn below_six(allowance: u32) -> Tidiness {
    Tidiness {
        distances: &[
            [0, 0, 0, 5,   0, 0, 0, 4,   0, 0, 1, 4,   3, 3, 3, 7],
            [0, 0, 0, 7,   0, 0, 0, 5,   0, 0, 2, 6,   7, 7, 7, 11],
            [0, 0, 0, 9,   0, 0, 0, 7,   0, 2, 3, 9,   12, 12, 12, NEVER],
        ],
        allowance,
        ..BESIDE_FIVE
    }
}

/// Also lets the tiles grow down the last column, which is safer once a 256 is to be made.
#[rustfmt::skip]
const AROUND_SIX: Tidiness = Tidiness {
    distances: &[
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 0,   2, 2, 2, 3],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 1,   5, 5, 4, 5],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 2, 2,   8, 8, 8, 8],
        [0, 0, 0, 0,   0, 0, 0, 1,   0, 2, 2, 3,   12, 12, 12, 12],
        [0, 0, 0, 3,   0, 0, 0, 1,   1, 2, 2, 3,   NEVER, NEVER, NEVER, NEVER],
    ],
    allowance: 6,
    crowding_allowance: 4,
    least_small_limit: 40,
};

/// Only tiles from 128 up are kept from the last row, and twins are few.
#[rustfmt::skip]
const ANYWHERE: Tidiness = Tidiness {
    distances: &[
        [0; 16],
        [0; 16],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 0,   3, 3, 3, 3],
        [0, 0, 0, 0,   0, 0, 0, 0,   0, 0, 0, 0,   5, 5, 5, 5],
    ],
    allowance: 5,
    crowding_allowance: 0,
    least_small_limit: 36,
};

/// The search mends most shifts of the walls on a sparse board, so they count only in part.
const TERMINAL_WEIGHT: f32 = 0.25;

pub const FIVE_TO_64: Formation = basic("walls5-64", &[FIVE], 6, BESIDE_FIVE, 39);
pub const SIX_TO_64: Formation = basic("walls6-64", &[SIX], 6, below_six(7), 22);

/// For walls in a block, from the fifth wall of 32 on. The quickest to build comes first.
pub const BASIC: &[Formation] = &[
    basic("walls6-32", &[SIX], 5, below_six(6), 13),
    SIX_TO_64,
    basic("walls6-128", &[SIX], 7, below_six(7), 32),
    basic("walls5-32", &[FIVE], 5, BESIDE_FIVE, 32),
    FIVE_TO_64,
    basic("walls6-1024", &[SIX], 10, below_six(6), 56),
    basic("walls6-256", &[SIX], 8, AROUND_SIX, 211),
    basic("walls6-512", &[SIX], 9, AROUND_SIX, 397),
];

/// What `--full` adds: the last steps to 16384, 32768 and 65536, with few limits.
pub const WIDE: &[Formation] = &[
    wide("block-1024", &BLOCK, 10, 796),
    wide("t-256", &T, 8, 480),
    wide("t-512", &T, 9, 733),
    wide("t-1024", &T, 10, 1265),
];

/// The harder the goal, the more of its chance lies in poor positions.
const fn kept_share(goal: u8) -> f32 {
    match goal {
        ..=8 => 0.5,
        9 => 0.25,
        _ => 0.05,
    }
}

const fn basic(
    name: &'static str,
    layouts: &'static [Layout],
    goal: u8,
    tidiness: Tidiness,
    megabytes: u64,
) -> Formation {
    Formation {
        name,
        layouts,
        goal,
        tidiness,
        kept_share: kept_share(goal),
        terminal_weight: TERMINAL_WEIGHT,
        megabytes,
    }
}

const fn wide(
    name: &'static str,
    layouts: &'static [Layout],
    goal: u8,
    megabytes: u64,
) -> Formation {
    Formation {
        terminal_weight: 0.0,
        ..basic(name, layouts, goal, ANYWHERE, megabytes)
    }
}
