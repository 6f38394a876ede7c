//! Boards from real play, in a file for each stage, to start later benches from.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_core::{Board, Decision};

use super::{runner::Trace, stage_of};

/// A game's first board in each stage after the one that it starts in.
#[derive(Default)]
pub struct Milestones {
    stage: Option<u32>,
    boards: Vec<Board>,
}

impl Trace for Milestones {
    fn add(&mut self, board: &Board, _: &Decision, _: u32) {
        let stage = stage_of(board.tile_sum());
        if self.stage.replace(stage).is_some_and(|last| last != stage) {
            self.boards.push(*board);
        }
    }
}

pub struct Pools(PathBuf);

impl Pools {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self(folder.to_owned()))
    }

    pub fn add(&self, game: &Milestones) -> Result<()> {
        for board in &game.boards {
            let path = self.0.join(format!("{}.txt", stage_of(board.tile_sum())));
            // One write for a line, so that shards can share the folder.
            let file = File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(format!("{board}\n").as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
