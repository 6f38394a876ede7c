mod files;
mod solving;

use std::{fs, path::Path};

use pilot2048_core::{Board, Limits, Result};

pub use self::files::sample;
use super::{
    BASIC, Fault, Formation, Packed, SIX, Table,
    build::store,
    formation::Tidiness,
    ranks::Ranks,
    solve::{Problem, Solver},
};

/// `formation` with a goal of 32 that is all that counts, and few small tiles.
fn small(formation: Formation) -> Formation {
    Formation {
        goal: 5,
        tidiness: Tidiness {
            allowance: 4,
            least_small_limit: 24,
            ..formation.tidiness
        },
        kept_share: 0.0,
        terminal_weight: 0.0,
        ..formation
    }
}

fn masked(formation: &Formation, board: &str) -> Board {
    formation.layouts[0].masked(&board.parse().unwrap())
}

/// Goes on with the table's build, and tells `progress` of each step.
fn build(
    folder: &Path,
    formation: Formation,
    four_chance: f64,
    limits: &Limits,
    mut progress: impl FnMut(u64) + Send,
) -> Result<()> {
    let mut solver = Solver {
        ranks: &Ranks::new(),
        four_chance,
        limits,
        progress: &mut progress,
    };
    let problem = Problem::new(formation);
    store(folder, &problem, problem.goal_alone(), &mut solver)
}

fn open(bytes: &[u8], formation: &Formation, four_chance: f64) -> Result<Table, Fault> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Table::open(file.path(), formation, four_chance)
}
