//! Exact tables as first teachers. Training refines a formation, but hardly finds how to play one.

use std::path::Path;

use pilot2048_core::{Board, Error, Game, Result};

use crate::{
    heuristics::learned::network::Network,
    tables::{Fault, Formation, Packed, Table, WIDE},
};

/// The least regret of a board that is due for the table but not in it, which keeps play inside.
const STRAY_REGRET: f32 = 0.2;

/// Whom a sweep asks about the boards that it does not follow.
#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub network: &'a Network,
    pub teacher: Option<&'a Teacher>,
}

impl Evaluator<'_> {
    /// `boards` have one tile sum.
    pub fn regrets(self, boards: &[Board], regrets: &mut [f32]) {
        self.network.regrets(boards, regrets);
        if let Some(teacher) = self.teacher {
            teacher.correct(boards, regrets);
        }
    }
}

/// One of the wide tables.
pub struct Teacher {
    formation: Formation,
    table: Table,
    /// The best chance in each layer.
    bests: Vec<f32>,
}

impl Teacher {
    /// `path` is a table's file, under its own name.
    pub fn open(path: &Path) -> Result<Self> {
        let unfit = |fault: &str| Error::failed(format!("{} is {fault}", path.display()));
        let is_named = |formation: &&Formation| path.file_stem() == Some(formation.name.as_ref());
        let formation = (WIDE.iter().find(is_named)).ok_or_else(|| unfit("no wide table"))?;
        Table::open(path, formation, Game::FOUR_CHANCE)
            .and_then(|table| Self::new(*formation, table))
            .map_err(|fault| unfit(&fault.to_string()))
    }

    fn new(formation: Formation, table: Table) -> Result<Self, Fault> {
        Ok(Self {
            formation,
            bests: table.best_chances()?,
            table,
        })
    }

    /// Replaces the `regrets` of `boards` if the table is for their tile sum.
    fn correct(&self, boards: &[Board], regrets: &mut [f32]) {
        let Some(sum) = boards.first().map(Board::tile_sum) else {
            return;
        };
        let (walls, free_sum) = (sum >> self.formation.goal, sum % (1 << self.formation.goal));
        if walls % 2 == 0 || walls.count_ones() != self.formation.layouts[0].walls.count_ones() {
            return;
        }
        let best = self.bests[free_sum as usize / 2];
        let chance = |board: &Board| {
            let masked = self.formation.layout_of(board)?.masked(board);
            Some(1.0 - self.table.failure(Packed::new(&masked)).ok()?)
        };
        for (board, regret) in boards.iter().zip(regrets) {
            *regret = match chance(board).filter(|&chance| chance > 0.0) {
                Some(chance) => (1.0 - chance / best).max(f32::EPSILON),
                None => regret.max(STRAY_REGRET),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::tests::sample;

    #[test]
    fn a_teacher_speaks_only_of_its_own_sums() {
        let (formation, table) = sample();
        let teacher = Teacher::new(formation, table).unwrap();
        let corrected = |walls: &str, row: &str| {
            let board = format!("{walls}/{row} 0 0/0 0 0 0").parse().unwrap();
            let mut regret = [0.01];
            teacher.correct(&[board], &mut regret);
            regret[0]
        };
        let due = "4096 512 256 0/128 64 32 0";
        assert_eq!(corrected(due, "4 2"), f32::EPSILON);
        assert_eq!(corrected(due, "2 4"), STRAY_REGRET);
        assert_eq!(corrected("4096 512 256 32/128 64 0 0", "4 2"), STRAY_REGRET);
        assert_eq!(corrected("4096 512 256 0/128 64 1024 0", "4 2"), 0.01);
    }
}
