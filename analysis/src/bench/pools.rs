//! Boards from real play, in a file for each stage, to start later benches from.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_core::Board;

use super::band_of;

/// A folder of boards from real games, to start later benchmarks from.
pub struct Pools(PathBuf);

impl Pools {
    /// Makes the folder if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self(folder.to_owned()))
    }

    /// Adds a game's first board in each stage after the one that it starts in.
    pub fn add(&self, boards: &[Board]) -> Result<()> {
        let stage = |board: &Board| band_of(board.tile_sum());
        let stages = boards.chunk_by(|one, next| stage(one) == stage(next));
        for board in stages.skip(1).filter_map(<[Board]>::first) {
            let path = self.0.join(format!("{}.txt", stage(board)));
            // One write for a line, so that shards can share the folder.
            let file = File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(format!("{board}\n").as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
