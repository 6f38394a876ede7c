//! Builds the tables that a folder lacks.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    thread,
    time::Duration,
};

use pilot2048_core::{Error, Limits, Result};

use super::{
    blocks,
    catalogue::{BASIC, WIDE},
    checkpoint::Checkpoint,
    examine,
    formation::Formation,
    ranks::Ranks,
    solve::{Ending, Problem, Solver},
    terminal_values::TerminalValues,
};

const MEGABYTE: u64 = 1_000_000;
/// What one core of an AMD EPYC (Zen 5) solves.
const POSITIONS_A_MINUTE: u64 = 280_000_000;
const LOCK_RETRY: Duration = Duration::from_millis(200);

/// Which tables to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableChoice {
    /// The basic ones. A wide table that is there but damaged is built again too.
    Basic,
    /// The basic and the wide ones.
    Full,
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

/// Builds each chosen table that is not sound, quickest first. A table is put
/// in place by rename once it is whole, and a build that was cut short goes on where it stopped.
///
/// It uses `limits.threads` threads, or all cores if that is `None`.
///
/// # Errors
/// If `folder` cannot be written or has no room, `four_chance` is not from 0 to 1, or `limits`
/// interrupt it.
pub fn build(
    choice: TableChoice,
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
    let wants_wide = choice == TableChoice::Full;
    let wide = (WIDE.iter()).filter(|formation| wants_wide || formation.path(folder).exists());
    let lacks = |formation: &Formation| examine(folder, formation, four_chance).fault.is_some();
    let mut formations = Vec::from_iter(BASIC.iter().chain(wide).copied().filter(lacks));
    if formations.is_empty() {
        return Ok(());
    }
    let _lock = lock(folder, ".lock", limits)?;
    // Another build may have made some meanwhile.
    formations.retain(lacks);
    let needs_terminal_values = formations.iter().any(Formation::needs_terminal_values);
    let passes = TerminalValues::PASSES
        .iter()
        .filter(|_| needs_terminal_values);
    let total = formations.iter().chain(passes).map(positions).sum();
    announce(folder, &formations, total)?;

    let threads =
        rayon::ThreadPoolBuilder::new().num_threads(limits.threads.map_or(0, usize::from));
    let threads = (threads.build())
        .map_err(|error| Error::failed(format!("cannot start threads: {error}")))?;
    let mut done = 0;
    let mut solver = Solver {
        ranks: &Ranks::new(),
        four_chance,
        limits,
        progress: &mut |solved| {
            done += solved;
            progress(Progress { done, total });
        },
    };
    threads.install(|| {
        let terminal_values =
            (needs_terminal_values.then(|| TerminalValues::solve(&mut solver))).transpose()?;
        for formation in formations {
            let problem = Problem::new(formation);
            match terminal_values
                .as_ref()
                .filter(|_| formation.needs_terminal_values())
            {
                Some(terminal_values) => store(
                    folder,
                    &problem,
                    terminal_values.ending(formation),
                    &mut solver,
                ),
                None => store(folder, &problem, problem.goal_alone(), &mut solver),
            }?;
        }
        Ok(())
    })
}

fn positions(formation: &Formation) -> u64 {
    blocks::count_above(&blocks::of(formation), None)
}

/// Solves what the table's checkpoint lacks, and puts it in place.
pub fn store(
    folder: &Path,
    problem: &Problem,
    ending: impl Ending,
    solver: &mut Solver,
) -> Result<()> {
    let cannot_write = cannot_write(folder);
    let checkpoint = Checkpoint::open(folder, problem.formation, solver.four_chance);
    let mut checkpoint = checkpoint.map_err(&cannot_write)?;
    let next_sum = checkpoint.next().map(|(sum, _)| sum);
    (solver.progress)(blocks::count_above(&problem.blocks, next_sum));
    while let Some((sum, later)) = checkpoint.next() {
        let layer = solver.layer(problem, sum, later, &ending)?;
        checkpoint.add(layer).map_err(&cannot_write)?;
    }
    checkpoint.finish().map_err(cannot_write)
}

/// Waits until no other build holds the lock `name` in `folder`. The lock ends with the file, or
/// the process.
pub fn lock(folder: &Path, name: &str, limits: &Limits) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(name)));
    let file = file.map_err(cannot_write(folder))?;
    // A file system without locks gives another error.
    let is_held = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_held() {
        log::info!("waiting for another build in {}", folder.display());
        while is_held() {
            limits.check()?;
            thread::sleep(LOCK_RETRY);
        }
    }
    Ok(file)
}

/// Says what the build will cost, unless there is no room for it.
fn announce(folder: &Path, formations: &[Formation], positions: u64) -> Result<()> {
    let to_write = |formation: &Formation| {
        let written =
            fs::metadata(Checkpoint::path(folder, formation)).map_or(0, |file| file.len());
        formation.megabytes.saturating_sub(written / MEGABYTE)
    };
    let needed: u64 = formations.iter().map(to_write).sum();
    let free = fs4::available_space(folder).map_or(u64::MAX, |bytes| bytes / MEGABYTE);
    if free < needed {
        return Err(Error::failed(format!(
            "the tables need {needed} MB, but {} has {free} MB free; \
             make room, or set PILOT2048_DATA_DIR to another folder",
            folder.display()
        )));
    }
    log::info!(
        "building {} of the tables: about {} CPU min on a fast machine, and {needed} MB of disk",
        formations.len(),
        positions.div_ceil(POSITIONS_A_MINUTE),
    );
    Ok(())
}

fn cannot_write(folder: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        Error::failed(format!(
            "cannot write the tables to {}: {error}; set PILOT2048_DATA_DIR to another folder",
            folder.display()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_the_disk_cannot_hold_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let sized = |megabytes| Formation {
            megabytes,
            ..BASIC[0]
        };
        assert!(announce(folder.path(), &[sized(1)], 0).is_ok());
        let error = announce(folder.path(), &[sized(1), sized(1 << 40)], 0).unwrap_err();
        assert!(error.to_string().contains("need 1099511627777 MB"));
    }
}
