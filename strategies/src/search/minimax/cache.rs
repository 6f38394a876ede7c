//! What one alpha-beta search has learnt about boards after a move.

use pilot2048_core::Board;

use crate::cells;

/// The range in which a value is known to lie.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub lower: f32,
    pub upper: f32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self {
        lower: f32::NEG_INFINITY,
        upper: f32::INFINITY,
    };
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Entry {
    board: Board,
    bounds: Bounds,
    /// The search's number, and the depth in the low byte.
    stamp: u64,
}

/// A table in which a newer entry replaces an older one.
pub struct Cache {
    entries: Box<[Entry]>,
    search: u64,
}

impl Cache {
    pub fn new(depth: u32) -> Self {
        Self {
            entries: vec![Entry::default(); 1 << (2 * depth + 5).min(20)].into(),
            search: 0,
        }
    }

    /// Forgets everything. Values include the rewards since the root, so they hold for one search.
    pub fn clear(&mut self) {
        self.search += 1;
    }

    pub fn get(&self, board: &Board, depth: u32) -> Bounds {
        let entry = &self.entries[self.slot(board)];
        if entry.stamp == self.stamp(depth) && entry.board == *board {
            entry.bounds
        } else {
            Bounds::UNKNOWN
        }
    }

    pub fn set(&mut self, board: &Board, depth: u32, bounds: Bounds) {
        self.entries[self.slot(board)] = Entry {
            board: *board,
            bounds,
            stamp: self.stamp(depth),
        };
    }

    fn stamp(&self, depth: u32) -> u64 {
        self.search << 8 | u64::from(depth)
    }

    fn slot(&self, board: &Board) -> usize {
        (cells::hash(board) >> (64 - self.entries.len().ilog2())) as usize
    }
}
