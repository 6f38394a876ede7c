//! The endgame tables that the `Endgame` searcher answers from: build them, and check them.

mod blocks;
mod build;
mod catalogue;
mod checkpoint;
pub(crate) mod endgame;
mod file;
mod formation;
mod index;
mod layer;
mod map;
mod ranks;
mod solve;
mod terminal_values;
#[cfg(test)]
pub(crate) mod tests;

use std::{
    env, fmt, fs,
    path::{Path, PathBuf},
};

use pilot2048_core::{Error, Result};

pub use self::build::{Progress, TableChoice, build};
pub(crate) use self::{
    build::lock,
    catalogue::{BASIC, FIVE, SIX, WIDE},
    file::Table,
    formation::{Formation, Layout},
    index::Packed,
};

/// Where the tables are kept: `PILOT2048_DATA_DIR`, else the platform's cache folder.
///
/// # Errors
/// If the platform has no such folder for this user.
pub fn folder() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("PILOT2048_DATA_DIR").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    match directories::BaseDirs::new() {
        Some(folders) => Ok(folders.cache_dir().join("pilot2048")),
        None => Err(Error::failed(
            "there is no cache folder for the tables; set PILOT2048_DATA_DIR",
        )),
    }
}

/// What is wrong with a table. Building the tables again mends it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// There is no such file.
    Missing,
    /// The system's reason why it cannot be read.
    Unreadable(String),
    /// The file is not this table in a known format.
    Foreign,
    /// Its length or a checksum is wrong.
    Damaged,
    /// It was built for this other chance of a 4.
    OtherFourChance(f64),
    /// It was built for another formation than the one that has its name now.
    Stale,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("missing"),
            Self::Unreadable(reason) => write!(f, "unreadable ({reason})"),
            Self::Foreign => f.write_str("from another program or version"),
            Self::Damaged => f.write_str("damaged"),
            Self::OtherFourChance(chance) => write!(f, "built for a four_chance of {chance}"),
            Self::Stale => f.write_str("stale"),
        }
    }
}

/// One table's state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Status {
    /// The table's name, such as `walls6-512`.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// The file's size; 0 if there is none.
    pub bytes: u64,
    /// `None` if it is sound.
    pub fault: Option<Fault>,
}

/// The state of the basic tables in `folder`, and of the wide ones that are there. It reads them
/// whole, to check every checksum.
pub fn status(folder: &Path, four_chance: f64) -> Vec<Status> {
    let examine = |formation| examine(folder, formation, four_chance);
    let wide = (WIDE.iter().map(examine)).filter(|table| table.fault != Some(Fault::Missing));
    BASIC.iter().map(examine).chain(wide).collect()
}

fn examine(folder: &Path, formation: &Formation, four_chance: f64) -> Status {
    let path = formation.path(folder);
    let table = Table::open(&path, formation, four_chance);
    Status {
        name: formation.name.to_owned(),
        bytes: fs::metadata(&path).map_or(0, |file| file.len()),
        fault: table.and_then(|table| table.check_all()).err(),
        path,
    }
}
