//! Games that were played, and the files that hold them.

mod follower;
mod saved;
#[cfg(test)]
mod tests;
mod verse;

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use pilot2048_core::{Board, Direction, decode_text};

pub use self::follower::{Follower, Transition};
use crate::recording::Recording;

/// Over five times what the longest possible game takes in any of the formats.
const MOST_BYTES: u64 = 64 << 20;
/// The longest possible game has about 131,000 moves; undone ones come on top.
const MOST_TURNS: usize = 1_000_000;

/// The way from one board that was seen to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The board before the move.
    pub board: Board,
    /// `None` if the boards do not tell.
    pub played: Option<Direction>,
    /// The next board that was seen, with its new tile.
    pub next: Board,
    /// How many more moves came before `next`; `None` if no few moves lead there.
    pub unseen: Option<u8>,
    /// Whether it was taken back.
    pub is_undone: bool,
}

impl Turn {
    /// The score of its merges, which the two boards and the number of new tiles fix.
    fn score(&self) -> u64 {
        // What a board would have scored if every new tile had been a 2.
        let from_twos = |board: &Board| -> u64 {
            let tiles = board.exponents().iter();
            tiles.map(|&e| u64::from(e.saturating_sub(1)) << e).sum()
        };
        self.unseen.map_or(0, |unseen| {
            let added = self.next.tile_sum() - self.board.tile_sum();
            let fours = u64::from(added / 2 - 1 - u32::from(unseen));
            from_twos(&self.next) - from_twos(&self.board) - 4 * fours
        })
    }

    /// How many moves it holds, as far as that is known.
    pub fn moves(&self) -> u64 {
        1 + u64::from(self.unseen.unwrap_or(0))
    }
}

/// One game, as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// The first board.
    pub start: Board,
    /// In the order of play, with those that were undone.
    pub turns: Vec<Turn>,
    /// The last board.
    pub end: Board,
}

impl GameRecord {
    /// A game with no move yet.
    pub fn new(start: Board) -> Self {
        Self {
            start,
            turns: Vec::new(),
            end: start,
        }
    }

    /// Adds a move that is known to give `next`.
    pub fn push(&mut self, played: Direction, next: Board) {
        self.turns.push(Turn {
            board: std::mem::replace(&mut self.end, next),
            played: Some(played),
            next,
            unseen: Some(0),
            is_undone: false,
        });
    }

    /// Since its first board, without what was undone.
    pub fn score(&self) -> u64 {
        let kept = self.turns.iter().filter(|turn| !turn.is_undone);
        kept.map(Turn::score).sum()
    }

    /// How many moves are known, with those that were undone.
    pub fn moves(&self) -> u64 {
        self.turns.iter().map(Turn::moves).sum()
    }

    /// Saves it as a 2048verse replay at `path`, or else in our own form beside that.
    pub fn save(&self, path: &Path) -> Result<Saved> {
        let (path, bytes, obstacle) = match verse::write(self) {
            Ok(bytes) => (path.to_owned(), bytes, None),
            Err(obstacle) => (
                path.with_extension("jsonl"),
                saved::write(self)?,
                Some(obstacle),
            ),
        };
        store(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Saved { path, obstacle })
    }
}

/// Where a game was saved.
pub struct Saved {
    /// The file.
    pub path: PathBuf,
    /// Why a 2048verse replay cannot hold the game.
    pub obstacle: Option<&'static str>,
}

/// Whole or not at all, and never over anything else.
fn store(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Ok(old) = fs::metadata(path) {
        let is_same = old.len() == bytes.len() as u64 && fs::read(path)? == bytes;
        ensure!(is_same, "it exists, and nothing is overwritten");
        return Ok(());
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.context("its folder does not exist")?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist_noclobber(&path).map_err(|why| why.error)?;
    Ok(())
}

/// The games of one file or recording.
#[derive(Default)]
pub struct Loaded {
    /// In the order of play.
    pub games: Vec<GameRecord>,
    /// What stopped the reading in the last game.
    pub flaw: Option<anyhow::Error>,
}

/// Reads a replay, a saved game, a recording's folder or log, or standard input for `-`.
pub fn load(path: &Path) -> Result<Loaded> {
    if path == Path::new("-") {
        return read(io::stdin().lock());
    }
    match Recording::folder_of(path) {
        Some(folder) => {
            let mut recording = Recording::open(folder)?;
            let next = || Ok(recording.next_shot()?.map(|shot| (shot.board, shot.moves)));
            follow(next)
        }
        None if path.is_dir() => bail!("this folder holds no recording; name a file in it"),
        None => read(File::open(path).context("cannot read the file")?),
    }
}

fn read(input: impl Read) -> Result<Loaded> {
    let mut bytes = Vec::new();
    let mut limited = decode_text(input).take(MOST_BYTES + 1);
    limited.read_to_end(&mut bytes).context("cannot read it")?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "it is larger than {} MiB, which no game is",
        MOST_BYTES >> 20
    );
    match bytes.trim_ascii_start() {
        [] => bail!("it is empty"),
        text @ [b'{', b'"' | b' ', ..] => saved::read(text),
        _ => verse::read(&bytes),
    }
}

/// The games in a series of boards, each with any keys that are known to have led to it.
fn follow(mut next: impl FnMut() -> Result<Option<(Board, Vec<Direction>)>>) -> Result<Loaded> {
    let (mut follower, mut games) = (Follower::default(), Vec::new());
    let mut follow_all = || {
        for _ in 0..MOST_TURNS {
            let Some((board, keys)) = next()? else {
                return Ok(());
            };
            if let Transition::NewGame(Some(ended)) = follower.see(board, &keys) {
                games.push(ended);
            }
        }
        bail!("it has more than {MOST_TURNS} boards")
    };
    let flaw = follow_all().err();
    games.extend(follower.into_game());
    if games.is_empty() {
        return Err(flaw.unwrap_or_else(|| anyhow::anyhow!("it holds no board")));
    }
    // A board that was only looked at, such as the one before "New game", is no game.
    if games.iter().any(|game| !game.turns.is_empty()) {
        games.retain(|game| !game.turns.is_empty());
    }
    Ok(Loaded { games, flaw })
}
