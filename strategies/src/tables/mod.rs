//! The endgame tables that the `Endgame` searcher answers from: build them, and check them.

mod blocks;
mod file;
mod formation;
mod index;
mod landing;
mod layout;
mod map;
mod solve;
mod store;
#[cfg(test)]
mod tests;
mod trim;

use std::{
    env, fmt, fs, io,
    path::{Path, PathBuf},
};

use pilot2048_core::{Board, Error, Limits, Result};

pub(crate) use self::{
    file::Table,
    formation::{FORMATIONS, Formation, WALL_CELLS},
    index::Packed,
};
use self::{
    landing::Landings,
    layout::{Layout, Ranks},
    solve::Solver,
    store::save,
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
    /// The file is not this table in this version's format.
    Foreign,
    /// Its length or a checksum is wrong.
    Damaged,
    /// It was built for this other chance of a 4.
    OtherFourChance(f64),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("missing"),
            Self::Unreadable(reason) => write!(f, "unreadable ({reason})"),
            Self::Foreign => f.write_str("from another program or version"),
            Self::Damaged => f.write_str("damaged"),
            Self::OtherFourChance(chance) => write!(f, "built for a four_chance of {chance}"),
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

/// The state of every table in `folder`. It reads them whole, to check every checksum.
pub fn status(folder: &Path, four_chance: f64) -> Vec<Status> {
    let status = |formation: &Formation| {
        let path = formation.path(folder);
        let table = Table::open(&path, *formation, four_chance);
        Status {
            name: formation.name(),
            bytes: fs::metadata(&path).map_or(0, |file| file.len()),
            fault: table.and_then(|table| table.check_all()).err(),
            path,
        }
    };
    FORMATIONS.iter().map(status).collect()
}

/// How far a build has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions solved so far, in all tables.
    pub done: u64,
    /// The positions to solve.
    pub total: u64,
}

/// Builds each table in `folder` that is not sound, quickest first. Each is put in place by rename
/// once it is whole, so a build that was cut short goes on where it stopped.
///
/// It uses `limits.threads` threads, or all cores if that is `None`.
///
/// # Errors
/// If `folder` cannot be written, `four_chance` is not from 0 to 1, or `limits` interrupt it.
pub fn build(
    folder: &Path,
    four_chance: f64,
    limits: &Limits,
    mut progress: impl FnMut(Progress) + Send,
) -> Result<()> {
    if !(0.0..=1.0).contains(&four_chance) {
        return Err(Error::config(format!(
            "four_chance must be from 0 to 1, not {four_chance}"
        )));
    }
    store::tidy(folder);
    let formations: Vec<Formation> = (FORMATIONS.iter().zip(status(folder, four_chance)))
        .filter_map(|(formation, status)| status.fault.map(|_| *formation))
        .collect();
    if formations.is_empty() {
        return Ok(());
    }
    let cannot_write = |error: io::Error| {
        Error::failed(format!(
            "cannot write the tables to {}: {error}; set PILOT2048_DATA_DIR to another folder",
            folder.display()
        ))
    };
    fs::create_dir_all(folder).map_err(cannot_write)?;
    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(limits.threads.map_or(0, usize::from));
    let threads = (threads.build())
        .map_err(|error| Error::failed(format!("cannot start threads: {error}")))?;

    // Asking for a file first finds an unwritable folder before the work is done, not after.
    tempfile::tempfile_in(folder).map_err(cannot_write)?;

    let layouts: Vec<Layout> = formations.iter().copied().map(Layout::new).collect();
    let (landing_layouts, ranks) = (&Landings::layouts(), &Ranks::new());
    let all = layouts.iter().chain(Landings::passes(landing_layouts));
    let second_passes = formations
        .iter()
        .filter_map(|formation| formation.kept_entries);
    let total = all
        .map(Layout::len)
        .chain(second_passes)
        .map(|count| count as u64)
        .sum();
    let mut done = 0;
    let progress = &mut |solved: usize| {
        done += solved as u64;
        progress(Progress { done, total });
    };
    let mut solver = Solver {
        ranks,
        four_chance,
        limits,
        progress,
    };
    threads.install(|| {
        let entries = Landings::solve(landing_layouts, &mut solver)?;
        let landings = Landings::new(landing_layouts, ranks, &entries, four_chance);
        for layout in &layouts {
            let ending = |board: &Board| landings.ending(layout.formation, board);
            let entries = solver.solve(layout, ending)?;
            let Some(kept_entries) = layout.formation.kept_entries else {
                save(folder, layout, &entries, four_chance).map_err(cannot_write)?;
                continue;
            };
            let trimmed = trim::trimmed(layout, entries, kept_entries, &solver)?;
            let entries = solver.solve(&trimmed, ending)?;
            (solver.progress)(kept_entries - trimmed.len());
            save(folder, &trimmed, &entries, four_chance).map_err(cannot_write)?;
        }
        Ok(())
    })
}
