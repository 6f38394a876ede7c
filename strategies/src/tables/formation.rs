//! What a table solves: the chance of making one more tile while the largest ones stay as *walls*.

use std::path::{Path, PathBuf};

use pilot2048_core::Board;

use super::{blocks::SHARED_LIMITS, index::FIRST_WALL, terminal_values::TerminalValues};
use crate::cells;

/// How far the free tiles may add up to beyond the goal.
const OVERSHOOT: u32 = 64;

/// One table's problem.
#[derive(Clone, Copy, Debug)]
pub struct Formation {
    pub name: &'static str,
    /// Where the walls may stand. A move that leaves them anywhere else fails.
    pub layouts: &'static [Layout],
    /// The exponent of the tile to make.
    pub goal: u8,
    pub tidiness: Tidiness,
    /// Positions with less than this share of their layer's best chance may be dropped as failed.
    pub kept_share: f32,
    /// The share of the [risk after the goal](super::terminal_values) that counts as failure.
    pub terminal_weight: f32,
    /// The file's size at the usual chance of a 4, rounded up.
    pub megabytes: u64,
}

/// Which positions are solved at all; see [`blocks`](super::blocks).
#[derive(Clone, Copy, Debug)]
pub struct Tidiness {
    /// The cost in each cell of a 32, a 64, and so on. The last holds for all larger tiles.
    pub distances: &'static [[u32; 16]],
    /// How untidy a position may be.
    pub allowance: u32,
    /// How much more for each size from 128 that is on the way to the goal. Such crowded positions
    /// are few, and decide most games.
    pub crowding_allowance: u32,
    /// What the small tiles may add up to in the untidiest positions.
    pub least_small_limit: u32,
}

/// A bit for each cell with a wall, and for each in which the goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub walls: u32,
    pub goals: u32,
}

impl Layout {
    /// From rows such as `###./##G./..../....`.
    pub const fn new(picture: &str) -> Self {
        let (mut walls, mut goals, mut cell) = (0, 0, 0);
        while cell < 16 {
            let symbol = picture.as_bytes()[cell + cell / 4];
            walls |= ((symbol == b'#') as u32) << cell;
            goals |= ((symbol == b'G') as u32) << cell;
            cell += 1;
        }
        Self { walls, goals }
    }

    /// `board` with stand-ins for the walls, which differ so that they never merge.
    pub fn masked(self, board: &Board) -> Board {
        let mut tiles = *board.exponents();
        (cells::bits(self.walls).zip(FIRST_WALL..)).for_each(|(cell, wall)| tiles[cell] = wall);
        Board::from_exponents_unchecked(tiles)
    }
}

impl Formation {
    pub fn path(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.table", self.name))
    }

    /// The most that the free tiles add up to.
    pub fn highest_sum(&self) -> u32 {
        (1 << self.goal) + OVERSHOOT
    }

    /// There is one for each even sum up to the highest.
    pub fn layer_count(&self) -> usize {
        self.highest_sum() as usize / 2 + 1
    }

    pub fn needs_terminal_values(&self) -> bool {
        self.terminal_weight > 0.0
    }

    /// The cells that have a wall in every layout.
    pub fn still_walls(&self) -> u32 {
        (self.layouts.iter()).fold(u32::MAX, |still, layout| still & layout.walls)
    }

    /// The layout in which a game's `board` has its tiles from the goal up, if they all differ and
    /// one is the goal's twin.
    pub fn layout_of(&self, board: &Board) -> Option<Layout> {
        let walls = cells::mask_from(board, self.goal);
        let layout = self.layout_with(walls)?;
        let kinds = cells::bits(walls).fold(0u32, |all, cell| all | 1 << board.exponents()[cell]);
        let is_due = kinds.count_ones() == walls.count_ones() && kinds >> self.goal & 1 == 1;
        is_due.then_some(layout)
    }

    /// Where a masked board has the goal, if it counts there.
    #[inline]
    pub fn reached_cell(&self, masked: &Board) -> Option<usize> {
        let layout = self.layout_with(cells::mask_from(masked, FIRST_WALL))?;
        cells::bits(cells::mask_from(masked, self.goal) & layout.goals).next()
    }

    #[inline]
    fn layout_with(&self, walls: u32) -> Option<Layout> {
        (self.layouts.iter().copied()).find(|layout| layout.walls == walls)
    }

    /// It changes with all that the entries depend on, which shows an older table to be stale.
    pub fn hash(&self) -> u32 {
        let passes = TerminalValues::PASSES
            .iter()
            .filter(|_| self.needs_terminal_values());
        let words = passes.chain([self]).flat_map(Self::words);
        let bytes = words.chain(SHARED_LIMITS).flat_map(u32::to_le_bytes);
        crc32fast::hash(&Vec::from_iter(bytes))
    }

    fn words(&self) -> Vec<u32> {
        let Tidiness {
            distances,
            allowance,
            crowding_allowance,
            least_small_limit,
        } = self.tidiness;
        let mut words = vec![
            self.highest_sum(),
            self.kept_share.to_bits(),
            self.terminal_weight.to_bits(),
            allowance,
            crowding_allowance,
            least_small_limit,
        ];
        words.extend((self.layouts.iter()).map(|layout| layout.walls << 16 | layout.goals));
        words.extend(distances.as_flattened());
        words
    }
}
