//! The search's cache: a set that numbers the distinct boards of one layer.

use pilot2048_core::Board;

use crate::cells;

const FIRST_SLOTS: usize = 1 << 8;

/// Distinct boards, numbered in the order that they came.
#[derive(Default)]
pub struct BoardSet {
    boards: Vec<Board>,
    /// Open addressing; a slot holds a board's number plus one.
    slots: Vec<u32>,
}

impl BoardSet {
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn clear(&mut self) {
        // The next layer at this depth is likely to be about as large as the last.
        let slots = (8 * self.boards.len()).next_power_of_two();
        self.boards.clear();
        self.reset_slots(slots);
    }

    /// The number of `board`, which is added if it is new.
    #[inline]
    pub fn number(&mut self, board: &Board) -> u32 {
        if 5 * self.boards.len() >= self.slots.len() {
            self.grow();
        }
        let slot = self.find(board);
        if self.slots[slot] == 0 {
            self.boards.push(*board);
            self.slots[slot] = self.boards.len() as u32;
        }
        self.slots[slot] - 1
    }

    /// The slot that holds `board`, or the free one where it belongs.
    #[inline]
    fn find(&self, board: &Board) -> usize {
        let last = self.slots.len() - 1;
        let mut slot = (cells::hash(board) >> (last as u64).leading_zeros()) as usize;
        while self.slots[slot] != 0 && self.boards[self.slots[slot] as usize - 1] != *board {
            slot = (slot + 1) & last;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.reset_slots(4 * self.slots.len());
        for (number, board) in (1..).zip(&self.boards) {
            let slot = self.find(board);
            self.slots[slot] = number;
        }
    }

    fn reset_slots(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(count.max(FIRST_SLOTS), 0);
    }
}
