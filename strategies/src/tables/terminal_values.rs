//! How safe the board is once a table's goal is made.
//!
//! Making a tile empties the board, and on a sparse board the only legal move is often one that
//! shifts the walls. Tables that stopped at the goal would run into that, or into a board with no
//! move at all. So a goal costs a share of the chance of failing soon after it.

use pilot2048_core::{Board, Direction, Result};

use super::{
    catalogue::{FIVE, FIVE_TO_64, SIX, SIX_TO_64},
    formation::Formation,
    solve::{Ending, Problem, Solved, Solver},
};

const SIXTH_CELL: usize = (SIX.walls & !FIVE.walls).ilog2() as usize;

/// The risk ahead of a block whose sixth wall was just made or just doubled.
pub struct TerminalValues<'a> {
    risks: Solved<'a>,
    four_chance: f32,
}

impl<'a> TerminalValues<'a> {
    /// What [`Self::solve`] goes through. Making a 64 takes long enough to cover the sparse time.
    pub const PASSES: [Formation; 3] = [FIVE_TO_64, SIX_TO_64, SIX_TO_64];

    pub fn solve(solver: &mut Solver<'a>) -> Result<Self> {
        let [five, six, _] = Self::PASSES;
        let [five, six] = [five, six].map(Problem::new);
        let with_five = solver.whole(&five, five.goal_alone())?;
        let with_six = solver.whole(&six, six.goal_alone())?;
        let four_chance = solver.four_chance as f32;
        // Half the time the sixth wall stays, and half the time it merges with the fifth.
        let risks = solver.whole(&six, |board: &Board| {
            let merged = after_merge(board, SIXTH_CELL, four_chance, |after| {
                with_five.failure(after)
            });
            Some((with_six.failure(board) + merged) / 2.0)
        })?;
        Ok(Self { risks, four_chance })
    }

    pub fn ending(&self, formation: Formation) -> impl Ending {
        move |board: &Board| {
            let risk = match formation.reached_cell(board)? {
                SIXTH_CELL => self.risks.failure(&SIX.masked(board)),
                cell => after_merge(board, cell, self.four_chance, |after| {
                    self.risks.failure(after)
                }),
            };
            Some(formation.terminal_weight * risk)
        }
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
