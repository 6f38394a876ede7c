//! `--save-games`: a replay of each game, for `review`.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Once,
};

use anyhow::{Context, Result};
use pilot2048_core::{Decision, Direction, Position};

use super::{GameResult, runner::Trace};
use crate::games::{GameRecord, SavedAs};

/// Every board of a game, and the moves between them.
#[derive(Default)]
pub struct Course {
    /// The boards that a move was made on.
    pub boards: Vec<Position>,
    moves: Vec<Direction>,
    end: Position,
}

impl Trace for Course {
    fn add(&mut self, board: &Position, decision: &Decision, _: u32) {
        self.boards.push(*board);
        self.moves.push(decision.best);
    }

    fn end(&mut self, board: &Position) {
        self.end = *board;
    }
}

/// A folder with a replay of each game.
pub struct Replays {
    folder: PathBuf,
    warning: Once,
}

impl Replays {
    /// Makes the folder if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self {
            folder: folder.to_owned(),
            warning: Once::new(),
        })
    }

    /// Saves a game of the contestant with this index.
    pub fn add(&self, contestant: usize, result: &GameResult, course: &Course) -> Result<()> {
        let mut boards = course.boards.iter().copied().chain([course.end]);
        let mut game = GameRecord::new(boards.next().unwrap_or_default());
        (course.moves.iter().zip(boards)).for_each(|(&played, next)| game.push(played, next));
        let rival = match contestant {
            0 => String::new(),
            number => format!("-rival{number}"),
        };
        let name = format!("seed{}-game{}{rival}.vrs", result.seed, result.number);
        if let SavedAs::NoReplay(reason) = game.save(&self.folder.join(name))? {
            self.warning.call_once(|| {
                log::warn!(
                    "a 2048verse replay cannot hold this game, because {reason}; such games are saved as \
                     .jsonl files, which `review` reads"
                );
            });
        }
        Ok(())
    }
}
