//! Games that were played, and the files that hold them.

mod follower;
mod saved;
#[cfg(test)]
mod tests;
mod verse;

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use pilot2048_core::{Direction, Position, decode_text};

pub use self::follower::{BoardChange, Follower};
use crate::{
    jsonl::Reader,
    recording::{self, Recording},
};

/// Over five times what the longest possible game takes in any of the formats.
const MOST_BYTES: u64 = 64 << 20;
/// The longest possible game has about 131,000 moves; undone ones come on top.
const MOST_TURNS: usize = 1_000_000;
/// A damaged file can have a fault in every line, and the first few tell the story.
const MOST_WARNINGS: usize = 5;
/// What to say of a game's file to someone who gave it to another command.
pub const USE_REVIEW: &str = "this is the record of a whole game; `pilot2048 review` reads it";

/// The way from one board that was seen to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The board before the move.
    pub board: Position,
    /// `None` if the boards do not tell.
    pub played: Option<Direction>,
    /// The next board that was seen, with its new tile.
    pub next: Position,
    /// How many more moves came before `next`; `None` if they could not be traced.
    pub unseen: Option<u8>,
    /// Whether it was taken back.
    pub is_undone: bool,
}

impl Turn {
    fn new(board: Position, played: Option<Direction>, next: Position, unseen: Option<u8>) -> Self {
        Self {
            board,
            played,
            next,
            unseen,
            is_undone: false,
        }
    }

    /// The score of its merges, which the two boards and the number of new tiles fix.
    fn score(&self) -> u64 {
        self.unseen.map_or(0, |unseen| {
            let added = self.next.tile_sum() - self.board.tile_sum();
            let fours = added / 2 - 1 - u32::from(unseen);
            self.next.score_from_twos() - self.board.score_from_twos() - 4 * u64::from(fours)
        })
    }

    /// Whether the number of its moves is certain. Where boards were missed, a new 4 may have been
    /// two moves with a new 2 each.
    fn is_counted(&self) -> bool {
        let all_twos = || self.next.tile_sum() - self.board.tile_sum() == 2 * self.moves() as u32;
        self.unseen.is_some_and(|unseen| unseen == 0 || all_twos())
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
    pub start: Position,
    /// In the order of play, with those that were undone.
    pub turns: Vec<Turn>,
    /// The last board.
    pub end: Position,
    /// Whether its file is damaged after `end`.
    is_cut_short: bool,
}

impl GameRecord {
    /// A game with no move yet.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            turns: Vec::new(),
            end: start,
            is_cut_short: false,
        }
    }

    /// Adds a move that is known to give `next`.
    pub fn push(&mut self, played: Direction, next: Position) {
        let board = std::mem::replace(&mut self.end, next);
        self.turns
            .push(Turn::new(board, Some(played), next, Some(0)));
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

    /// False if boards are missing, so that [`moves`](Self::moves) and [`score`](Self::score) may be
    /// too low.
    pub fn is_complete(&self) -> bool {
        !self.is_cut_short && self.turns.iter().all(Turn::is_counted)
    }

    /// The game as a 2048verse replay, in Latin-1, or why that form cannot hold it.
    pub fn to_replay(&self) -> Result<Vec<u8>, &'static str> {
        verse::write(self)
    }

    /// The game in our own form, which holds any game.
    pub fn to_saved_game(&self) -> Result<Vec<u8>> {
        saved::write(self)
    }

    /// Saves it in our own form if `path` ends in `.jsonl`, and otherwise as a 2048verse replay. If
    /// no replay can hold it, it is saved in our own form under the same name with `.jsonl`.
    pub fn save(&self, path: &Path) -> Result<SavedAs> {
        let is_own_form = (path.extension()).is_some_and(|name| name.eq_ignore_ascii_case("jsonl"));
        let (path, bytes, form) = match self.to_replay() {
            _ if is_own_form => (path.to_owned(), self.to_saved_game()?, SavedAs::OwnForm),
            Ok(bytes) => (path.to_owned(), bytes, SavedAs::Replay),
            Err(why) => (
                path.with_extension("jsonl"),
                self.to_saved_game()?,
                SavedAs::NoReplay(why),
            ),
        };
        store(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(form)
    }
}

/// The form in which a game was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedAs {
    /// A 2048verse replay.
    Replay,
    /// Our own form, as the file's name asked.
    OwnForm,
    /// Our own form, because a replay cannot hold the game for this reason.
    NoReplay(&'static str),
}

/// Overwrites nothing, but completes a file that a killed run began.
fn store(path: &Path, bytes: &[u8]) -> Result<()> {
    let old_length = fs::metadata(path).ok().map(|old| old.len());
    if let Some(length) = old_length {
        let is_begun =
            path.is_file() && length <= bytes.len() as u64 && bytes.starts_with(&fs::read(path)?);
        ensure!(is_begun, "it exists, and nothing is overwritten");
    }
    let rest = &bytes[old_length.unwrap_or(0) as usize..];
    if !rest.is_empty() {
        let mut file = (File::options()
            .append(true)
            .create_new(old_length.is_none()))
        .open(path)?;
        file.write_all(rest).inspect_err(|_| match old_length {
            Some(length) => _ = file.set_len(length),
            None => _ = fs::remove_file(path),
        })?;
    }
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

impl Loaded {
    fn new(mut games: Vec<GameRecord>, flaw: Option<anyhow::Error>) -> Self {
        if let Some(last) = games.last_mut() {
            last.is_cut_short = flaw.is_some();
        }
        Self { games, flaw }
    }
}

/// Whether a text that begins with `start` is a replay, a saved game or a recording's log.
pub(crate) fn is_game(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let has_format = |format| Reader::open::<serde::de::IgnoredAny>(start, format).is_ok();
    verse::has_header(start)
        || [saved::FORMAT, recording::FORMAT]
            .into_iter()
            .any(has_format)
}

/// Whether `path` is a replay, a saved game or a recording's log, by how the file begins.
pub fn is_game_file(path: &Path) -> bool {
    const START_BYTES: u64 = 4096;
    let mut start = Vec::new();
    let read = |file| decode_text(file).take(START_BYTES).read_to_end(&mut start);
    // Reading from a pipe would take the bytes from its next reader.
    path.is_file()
        && File::open(path).and_then(read).is_ok()
        && is_game(String::from_utf8_lossy(&start).as_bytes())
}

/// Reads a replay, a saved game, a recording's folder or log, or standard input for `-`.
pub fn load(path: &Path) -> Result<Loaded> {
    if path == Path::new("-") {
        return read(io::stdin().lock());
    }
    match Recording::folder_of(path) {
        Some(folder) => {
            let mut recording = Recording::open(folder)?;
            follow(|| {
                let shot = recording.next_shot()?;
                Ok(shot.map(|shot| LoggedBoard {
                    board: shot.board,
                    keys: shot.moves,
                    line: recording.line_number(),
                    begins_game: shot.follows_game,
                }))
            })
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
        text @ [b'{', b'"' | b' ', ..] => {
            // Lines may end in CR alone.
            saved::read(
                String::from_utf8_lossy(text)
                    .replace("\r\n", "\n")
                    .replace('\r', "\n")
                    .as_bytes(),
            )
        }
        _ => verse::read(&bytes),
    }
}

/// A board in a saved game or a recording.
#[derive(Default)]
struct LoggedBoard {
    board: Position,
    /// The first moves that are said to have led to it.
    keys: Vec<Direction>,
    line: u64,
    begins_game: bool,
}

impl LoggedBoard {
    /// What is wrong with its line, if `first` is the first turn on the way to it.
    fn fault(&self, first: &Turn) -> Option<String> {
        match (first.unseen, &self.keys[..]) {
            (None, _) => Some(
                "this board does not follow from the last one, so boards are missing or wrong"
                    .to_owned(),
            ),
            (Some(0), &[key]) if first.next == self.board && first.played != Some(key) => Some(
                format!("the move {key} contradicts its boards, so the review follows the boards"),
            ),
            _ => None,
        }
    }
}

/// The games in a series of boards.
fn follow(mut next: impl FnMut() -> Result<Option<LoggedBoard>>) -> Result<Loaded> {
    let (mut follower, mut games, mut faults) = (Follower::default(), Vec::new(), 0);
    let mut follow_all = || {
        for _ in 0..MOST_TURNS {
            let Some(logged) = next()? else {
                return Ok(());
            };
            let change = match logged.begins_game {
                true => follower.begin_game(logged.board),
                false => follower.see(logged.board, &logged.keys),
            };
            match change {
                BoardChange::NewGame(ended) => games.extend(ended),
                BoardChange::Moved(turns) if let Some(fault) = logged.fault(&turns[0]) => {
                    faults += 1;
                    if faults <= MOST_WARNINGS {
                        log::warn!("line {}: {fault}", logged.line);
                    }
                }
                _ => {}
            }
        }
        bail!("it has more than {MOST_TURNS} boards")
    };
    let flaw = follow_all().err();
    if faults > MOST_WARNINGS {
        log::warn!("{faults} lines in all have such faults");
    }
    games.extend(follower.into_game());
    if games.is_empty() {
        return Err(flaw.unwrap_or_else(|| anyhow::anyhow!("it holds no board")));
    }
    let mut loaded = Loaded::new(games, flaw);
    // A board that was only looked at, such as the one before "New game", is no game.
    if loaded.games.iter().any(|game| !game.turns.is_empty()) {
        loaded.games.retain(|game| !game.turns.is_empty());
    }
    Ok(loaded)
}
