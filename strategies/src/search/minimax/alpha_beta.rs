//! Fail-soft alpha-beta.
//!
//! Rewards are carried down to the leaves rather than taken off the window, which keeps the values
//! exact. A board and its depth fix how many 4s came, and so its rewards: the cache stays valid.

use std::cmp::Reverse;

use pilot2048_core::{Board, Limits, Result, Slide};

use super::{
    cache::{Bounds, Cache},
    leaves::{Leaves, Spawned, spawn},
};
use crate::{
    cells,
    search::{Model, kernel},
};

const CALLS_BETWEEN_CHECKS: u32 = 256;

pub struct AlphaBeta<'a> {
    model: &'a Model,
    /// The exponents that the adversary may place.
    tiles: &'a [u8],
    cache: &'a mut Cache,
    limits: &'a Limits,
    calls: u32,
    leaves: Leaves<'a>,
    pub nodes: u64,
}

impl<'a> AlphaBeta<'a> {
    pub fn new(
        model: &'a Model,
        tiles: &'a [u8],
        cache: &'a mut Cache,
        limits: &'a Limits,
    ) -> Self {
        cache.clear();
        Self {
            model,
            tiles,
            cache,
            limits,
            calls: 0,
            leaves: Leaves::new(model, tiles),
            nodes: 1,
        }
    }

    /// The exact value of a move at the root, `depth` moves deep with itself.
    pub fn value(&mut self, slide: &Slide, depth: u32) -> Result<f32> {
        let gained = self.model.reward(slide.score);
        // Showing that a value is not reached takes one spawn a move, and showing that it is takes
        // them all. So the guess comes down from above, and only the last test is dear.
        let mut upper = f32::INFINITY;
        loop {
            let lower = upper.next_down();
            let found =
                self.worst_spawn(&slide.board, depth - 1, gained, Bounds { lower, upper })?;
            if found < upper {
                upper = found;
            } else {
                return Ok(upper);
            }
        }
    }

    /// The value of a board after a move, with `depth` more moves to make. It is exact inside
    /// `window`, and otherwise a bound.
    fn worst_spawn(
        &mut self,
        board: &Board,
        depth: u32,
        gained: f32,
        window: Bounds,
    ) -> Result<f32> {
        if depth == 0 {
            return self.leaves.worst(board, gained, window.lower);
        }
        if self.calls.is_multiple_of(CALLS_BETWEEN_CHECKS) {
            self.limits.check()?;
        }
        self.calls = self.calls.wrapping_add(1);

        let mut known = self.cache.get(board, depth);
        if known.lower >= window.upper || known.lower == known.upper {
            return Ok(known.lower);
        }
        if known.upper <= window.lower {
            return Ok(known.upper);
        }
        let worst = self.try_spawns(board, depth, gained, window)?;
        if worst > window.lower {
            known.lower = worst;
        }
        if worst < window.upper {
            known.upper = worst;
        }
        self.cache.set(board, depth, known);
        Ok(worst)
    }

    fn try_spawns(
        &mut self,
        board: &Board,
        depth: u32,
        gained: f32,
        mut window: Bounds,
    ) -> Result<f32> {
        let mut spawned = Spawned::default();
        let count = spawn(board, cells::empty_mask(board), self.tiles, &mut spawned);
        let (mut after, mut move_counts) = ([Board::default(); 128], [0; 32]);
        let total = kernel::slide_all(&spawned[..count], &mut after, &mut move_counts);
        self.nodes += count as u64;

        if depth == 1 {
            // Ordering costs more here than it saves.
            let (mut worst, mut after) = (f32::INFINITY, &after[..]);
            for (board, &moves) in spawned[..count].iter().zip(&move_counts) {
                let (own, rest) = after.split_at(moves.into());
                worst = worst.min(self.best_last_move(board, own, gained, window)?);
                if worst <= window.lower {
                    break;
                }
                after = rest;
            }
            return Ok(worst);
        }

        // Room is what the player wants, so spawns that leave the least are tried first.
        let mut room = [0; 128];
        for (room, board) in room.iter_mut().zip(&after[..total]) {
            *room = cells::empty_count(board);
        }
        let mut order = [(0u8, 0u8, 0u8); 32];
        let mut first = 0;
        for (index, &moves) in (0..).zip(&move_counts[..count]) {
            let rooms = room[usize::from(first)..][..moves.into()].iter().copied();
            let ease = 8 * rooms.max().unwrap_or(0) + moves;
            order[usize::from(index)] = (ease, index, first);
            first += moves;
        }
        order[..count].sort_unstable_by_key(|&(ease, ..)| ease);

        let mut worst = f32::INFINITY;
        for &(_, index, first) in &order[..count] {
            let (index, first) = (usize::from(index), usize::from(first));
            let moves = first..first + usize::from(move_counts[index]);
            let (after, room) = (&after[moves.clone()], &room[moves]);
            worst =
                worst.min(self.best_move(&spawned[index], after, room, depth, gained, window)?);
            if worst <= window.lower {
                break;
            }
            window.upper = window.upper.min(worst);
        }
        Ok(worst)
    }

    /// The value of `board`, whose moves give the boards `after` with `room` empty cells.
    fn best_move(
        &mut self,
        board: &Board,
        after: &[Board],
        room: &[u8],
        depth: u32,
        gained: f32,
        mut window: Bounds,
    ) -> Result<f32> {
        let mut best = gained + self.model.semantics.lost;
        // A move that the cache already shows to be good enough saves searching another.
        for after in after {
            best = best.max(self.cache.get(after, depth - 1).lower);
        }
        if best >= window.upper {
            return Ok(best);
        }
        let mut order = [0, 1, 2, 3];
        let order = &mut order[..after.len()];
        order.sort_unstable_by_key(|&index| Reverse(room[index]));
        for after in order.iter().map(|&index| &after[index]) {
            if best >= window.upper {
                break;
            }
            window.lower = window.lower.max(best);
            let gained = gained + self.reward(board, after);
            best = best.max(self.worst_spawn(after, depth - 1, gained, window)?);
        }
        Ok(best)
    }

    #[inline]
    fn best_last_move(
        &mut self,
        board: &Board,
        after: &[Board],
        gained: f32,
        window: Bounds,
    ) -> Result<f32> {
        let mut best = gained + self.model.semantics.lost;
        for after in after {
            let gained = gained + self.reward(board, after);
            best = best.max(self.leaves.worst(after, gained, window.lower.max(best))?);
            if best >= window.upper {
                break;
            }
        }
        Ok(best)
    }

    #[inline]
    fn reward(&self, before: &Board, after: &Board) -> f32 {
        if !self.model.semantics.adds_rewards {
            return 0.0;
        }
        (after.score_from_twos() - before.score_from_twos()) as f32
    }
}
