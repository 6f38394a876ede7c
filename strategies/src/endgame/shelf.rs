//! The tables that one pipeline has open.

use std::{
    path::Path,
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use super::plan::Plan;
use crate::tables::{self, FORMATIONS, Fault, Formation, Packed, Table};

pub struct Shelf {
    /// One for each of [`FORMATIONS`].
    slots: Vec<Slot>,
}

/// The place of one table.
pub struct Slot {
    pub formation: Formation,
    table: Option<Table>,
    /// Whether reading has found damage since it was opened.
    is_damaged: AtomicBool,
}

impl Slot {
    fn table(&self) -> Option<&Table> {
        (self.table.as_ref()).filter(|_| !self.is_damaged.load(Ordering::Relaxed))
    }

    /// [`Table::failure`]; `None` if the table turns out to be damaged, and it is not asked again.
    pub fn failure(&self, board: Packed) -> Option<f32> {
        let shelve = |fault: Fault| {
            warn_once(&format!(
                "the endgame table {} is {fault}",
                self.formation.name()
            ));
            self.is_damaged.store(true, Ordering::Relaxed);
        };
        self.table()?.failure(board).map_err(shelve).ok()
    }
}

impl Shelf {
    /// Opens the tables that are sound.
    pub fn open(four_chance: f64) -> Self {
        let folder = tables::folder().inspect_err(|error| warn_once(&error.to_string()));
        let slot = |&formation: &Formation| Slot {
            formation,
            table: (folder.as_ref().ok()).and_then(|folder| open(folder, formation, four_chance)),
            is_damaged: AtomicBool::new(false),
        };
        Self {
            slots: FORMATIONS.iter().map(slot).collect(),
        }
    }

    /// The name and checksum of everything that it may answer from.
    pub fn contents(&self) -> Vec<String> {
        (self.slots.iter().filter_map(Slot::table))
            .map(|table| format!("{}:{:08x}", table.formation.name(), table.fingerprint))
            .collect()
    }

    pub fn slot_for(&self, plan: Plan) -> Option<&Slot> {
        let suits = |slot: &&Slot| {
            slot.formation.walls == plan.walls
                && slot.formation.goal <= plan.goal
                && slot.table().is_some()
        };
        (self.slots.iter().filter(suits)).max_by_key(|slot| slot.formation.goal)
    }
}

fn open(folder: &Path, formation: Formation, four_chance: f64) -> Option<Table> {
    let path = formation.path(folder);
    let report = |fault: &Fault| {
        warn_once(&match fault {
            Fault::Missing => format!("endgame tables are missing from {}", folder.display()),
            _ => format!("the endgame table {} is {fault}", path.display()),
        });
    };
    Table::open(&path, formation, four_chance)
        .inspect_err(report)
        .ok()
}

fn warn_once(problem: &str) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        log::warn!("{problem}; play is weaker until you run `pilot2048 tables build`")
    });
}
