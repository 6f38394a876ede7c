//! The latest regrets. A search meets most boards two or three times, by different orders of spawns.

use pilot2048_core::Board;

use super::network::Network;
use crate::cells;

/// Small enough to leave the second-level cache to the network.
const SLOT_BITS: u32 = 12;
const RUN: usize = 1024;

/// It serves one network, which each call names again.
pub struct Cache {
    /// Each board with its regret or, while that is awaited, minus one more than its place in `new`.
    slots: Box<[(Board, f32)]>,
    new: Vec<Board>,
    found: Vec<f32>,
}

impl Cache {
    pub fn new(network: &Network) -> Self {
        let mut regret = [0.0];
        network.regrets(&[Board::default()], &mut regret);
        Self {
            slots: vec![(Board::default(), regret[0]); 1 << SLOT_BITS].into(),
            new: vec![Board::default(); RUN],
            found: vec![0.0; RUN + 1],
        }
    }

    /// The same as [`Network::regrets`].
    pub fn regrets(&mut self, network: &Network, boards: &[Board], regrets: &mut [f32]) {
        for (boards, regrets) in boards.chunks(RUN).zip(regrets.chunks_mut(RUN)) {
            self.run(network, boards, regrets);
        }
    }

    fn run(&mut self, network: &Network, boards: &[Board], regrets: &mut [f32]) {
        let mut count = 0;
        for (board, regret) in boards.iter().zip(&mut *regrets) {
            let slot = &mut self.slots[slot(board)];
            let is_new = slot.0 != *board;
            self.new[count] = *board;
            count += usize::from(is_new);
            *regret = std::hint::select_unpredictable(is_new, -(count as f32), slot.1);
            *slot = (*board, *regret);
        }
        network.regrets(&self.new[..count], &mut self.found[1..=count]);
        for (board, &regret) in self.new[..count].iter().zip(&self.found[1..]) {
            self.slots[slot(board)] = (*board, regret);
        }
        for regret in regrets {
            // A known regret is below 1, and so points at the zero that `found` starts with.
            *regret = self.found[-*regret as usize].max(*regret);
        }
    }
}

#[inline]
fn slot(board: &Board) -> usize {
    (cells::hash(board) >> (64 - SLOT_BITS)) as usize
}
