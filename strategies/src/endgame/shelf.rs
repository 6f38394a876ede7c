//! The tables that one pipeline has open.

use std::{
    path::{Path, PathBuf},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use super::plan::Plan;
use crate::tables::{Fault, Formation, Packed, Table};

#[derive(Default)]
pub struct Shelf {
    folder: PathBuf,
    /// Each sound table, and whether reading has since found damage in it.
    tables: Vec<(Table, AtomicBool)>,
}

impl Shelf {
    /// Opens those of `formations` that are sound.
    pub fn open(folder: &Path, formations: &[Formation], four_chance: f64) -> Self {
        let mut shelf = Self {
            folder: folder.to_owned(),
            tables: Vec::new(),
        };
        for &formation in formations {
            match Table::open(&formation.path(folder), formation, four_chance) {
                Ok(table) => shelf.tables.push((table, AtomicBool::new(false))),
                Err(fault) => shelf.report(formation, &fault),
            }
        }
        shelf
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let sound = self
            .tables
            .iter()
            .filter(|(_, is_damaged)| !is_damaged.load(Ordering::Relaxed));
        sound.map(|(table, _)| table)
    }

    pub fn table_for(&self, plan: Plan) -> Option<&Table> {
        let suits = |table: &&Table| {
            table.formation.walls == plan.walls && table.formation.goal <= plan.goal
        };
        self.tables()
            .filter(suits)
            .max_by_key(|table| table.formation.goal)
    }

    /// [`Table::failure`]; `None` if the table turns out to be damaged, which also shelves it.
    pub fn failure(&self, table: &Table, board: Packed) -> Option<f32> {
        let shelve = |fault: Fault| {
            self.report(table.formation, &fault);
            let mut all = self.tables.iter();
            if let Some((_, is_damaged)) = all.find(|(other, _)| other.formation == table.formation)
            {
                is_damaged.store(true, Ordering::Relaxed);
            }
        };
        table.failure(board).map_err(shelve).ok()
    }

    fn report(&self, formation: Formation, fault: &Fault) {
        let problem = match fault {
            Fault::Missing => format!("endgame tables are missing from {}", self.folder.display()),
            _ => format!(
                "the endgame table {} is {fault}",
                formation.path(&self.folder).display()
            ),
        };
        warn_once(&problem);
    }
}

pub fn warn_once(problem: &str) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        log::warn!("{problem}; play is weaker until you run `pilot2048 tables build`")
    });
}
