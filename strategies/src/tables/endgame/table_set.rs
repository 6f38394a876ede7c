//! The tables that one pipeline has open.

use std::{
    path::{Path, PathBuf},
    sync::{
        Once,
        atomic::{AtomicBool, Ordering},
    },
};

use pilot2048_core::Result;

use super::query::Query;
use crate::tables::{BASIC, Fault, Formation, Packed, Table, WIDE};

pub struct TableSet {
    basic: Vec<OpenTable>,
    /// Only those that are there.
    wide: Vec<OpenTable>,
}

/// The place of one table.
pub struct OpenTable {
    pub formation: Formation,
    table: Option<Table>,
    /// Whether reading has found damage since it was opened.
    is_damaged: AtomicBool,
}

impl OpenTable {
    fn table(&self) -> Option<&Table> {
        (self.table.as_ref()).filter(|_| !self.is_damaged.load(Ordering::Relaxed))
    }

    /// [`Table::failure`]; `None` if the table turns out to be damaged, and it is not asked again.
    pub fn failure(&self, board: Packed) -> Option<f32> {
        let set_aside = |fault: Fault| {
            warn_once(&format!(
                "the endgame table {} is {fault}",
                self.formation.name
            ));
            self.is_damaged.store(true, Ordering::Relaxed);
        };
        self.table()?.failure(board).map_err(set_aside).ok()
    }
}

impl TableSet {
    /// Opens the tables that are sound.
    pub fn open(folder: Result<PathBuf>, four_chance: f64) -> Self {
        let folder = folder.inspect_err(|error| warn_once(&error.to_string()));
        let table = |&formation: &Formation| OpenTable {
            formation,
            table: (folder.as_ref().ok()).and_then(|folder| open(folder, formation, four_chance)),
            is_damaged: AtomicBool::new(false),
        };
        let is_there = |formation: &&Formation| {
            (folder.as_ref()).is_ok_and(|folder| formation.path(folder).exists())
        };
        Self {
            basic: BASIC.iter().map(table).collect(),
            wide: WIDE.iter().filter(is_there).map(table).collect(),
        }
    }

    /// The name and checksum of everything that it may answer from.
    pub fn contents(&self) -> Vec<String> {
        let line = |table: &OpenTable| {
            let fingerprint = table.table()?.fingerprint();
            Some(format!("{}:{fingerprint:08x}", table.formation.name))
        };
        self.basic
            .iter()
            .chain(&self.wide)
            .filter_map(line)
            .collect()
    }

    pub fn wide(&self) -> &[OpenTable] {
        &self.wide
    }

    pub fn table_for(&self, query: Query) -> Option<&OpenTable> {
        let suits = |table: &&OpenTable| {
            table.formation.layouts == [query.layout]
                && table.formation.goal <= query.goal
                && table.table().is_some()
        };
        (self.basic.iter().filter(suits)).max_by_key(|table| table.formation.goal)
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
    Table::open(&path, &formation, four_chance)
        .inspect_err(report)
        .ok()
}

fn warn_once(problem: &str) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        log::warn!("{problem}; play is weaker until you run `pilot2048 tables build`")
    });
}
