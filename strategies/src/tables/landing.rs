//! How safe the board is once a table's goal is made.
//!
//! Making a tile empties the board, and on a sparse board the only legal move is often one that
//! shifts the walls. Tables that stopped at the goal would run into that, or into a board with no
//! move at all. So a goal costs a share of the chance of failing soon after it.

use pilot2048_core::{Board, Direction, Result};

use super::{
    formation::{Formation, WALL_CELLS},
    layout::{Layout, Ranks},
    solve::{Solved, Solver},
};

/// Making a 64 takes long enough to cover the sparse time.
const FIVE: Formation = Formation::new(5, 6, 6);
const SIX: Formation = Formation::new(6, 6, 7);
const SIXTH_CELL: usize = WALL_CELLS[5];
/// The search mends most shifts of the walls on a sparse board.
const SEVERITY: f32 = 0.25;

/// The risk ahead of boards whose sixth wall was just made or just doubled.
pub struct Landings<'a> {
    risks: Solved<'a>,
    four_chance: f32,
}

impl<'a> Landings<'a> {
    pub fn layouts() -> [Layout; 2] {
        [FIVE, SIX].map(Layout::new)
    }

    /// What [`Self::solve`] goes through.
    pub fn passes([five, six]: &[Layout; 2]) -> [&Layout; 3] {
        [five, six, six]
    }

    pub fn solve(layouts: &[Layout; 2], solver: &mut Solver) -> Result<Vec<u16>> {
        let [five, six] = layouts;
        let (five_entries, six_entries) = (solver.solve_to_goal(five)?, solver.solve_to_goal(six)?);
        let with_five = Solved::new(five, solver.ranks, &five_entries, 0..=u32::MAX);
        let with_six = Solved::new(six, solver.ranks, &six_entries, 0..=u32::MAX);
        let four_chance = solver.four_chance as f32;
        // Half the time the sixth wall stays, and half the time it merges with the fifth.
        solver.solve(six, |board| {
            let merged = after_merge(board, SIXTH_CELL, four_chance, |after| {
                with_five.failure(after)
            });
            Some((with_six.failure(board) + merged) / 2.0)
        })
    }

    pub fn new(
        [_, six]: &[Layout; 2],
        ranks: &'a Ranks,
        entries: &'a [u16],
        four_chance: f64,
    ) -> Self {
        Self {
            risks: Solved::new(six, ranks, entries, 0..=u32::MAX),
            four_chance: four_chance as f32,
        }
    }

    /// The final chance of failure of a masked board, if it has the goal.
    pub fn ending(&self, formation: Formation, board: &Board) -> Option<f32> {
        let mut goal_cells = formation.goal_cells().iter().copied();
        let cell = goal_cells.find(|&cell| board.exponents()[cell] == formation.goal)?;
        let risk = if cell == SIXTH_CELL {
            SIX.masked(board)
                .map_or(1.0, |board| self.risks.failure(&board))
        } else {
            after_merge(board, cell, self.four_chance, |after| {
                self.risks.failure(after)
            })
        };
        Some(SEVERITY * risk)
    }
}

/// The mean `risk` after a spawn and the move that merges the tile at `cell` into its wall.
fn after_merge(board: &Board, cell: usize, four_chance: f32, risk: impl Fn(&Board) -> f32) -> f32 {
    let direction = if cell / 4 == 1 {
        Direction::Left
    } else {
        Direction::Up
    };
    let risk = |spawn: usize, tile: u8| {
        let mut cells = *board.with_spawn(spawn, tile).exponents();
        cells[cell] = 0;
        let rest = Board::from_exponents_unchecked(cells);
        risk(&rest.slide(direction).map_or(rest, |slide| slide.board))
    };
    let mean_risk = |spawn| (1.0 - four_chance) * risk(spawn, 1) + four_chance * risk(spawn, 2);
    board.empty_cells().map(mean_risk).sum::<f32>() / board.empty_cells().count() as f32
}
