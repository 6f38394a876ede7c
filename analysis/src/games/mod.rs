//! Games that were played, and the files that hold them.

mod follower;
mod saved;
mod series;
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
    boards, jsonl,
    recording::{self, Recording},
};

/// Over five times what the longest possible 4x4 game takes as a replay or a saved game.
const MOST_BYTES: u64 = 64 << 20;
/// The longest possible 4x4 game has about 131,000 moves; undone ones come on top.
const MOST_TURNS: usize = 1_000_000;
/// A damaged file can have a fault in every line, and the first few tell the story.
const MOST_NOTES: usize = 5;
const OPENING_TILES: usize = 2;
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
            let fours = (added / 2).saturating_sub(1 + u32::from(unseen));
            self.next.score_from_twos() - self.board.score_from_twos() - 4 * u64::from(fours)
        })
    }

    /// Whether the number of its moves is certain. Where boards were missed, a new 4 may have been
    /// two moves with a new 2 each.
    fn is_counted(&self) -> bool {
        let all_twos = || self.next.tile_sum() - self.board.tile_sum() == 2 * self.moves() as u32;
        self.unseen.is_some_and(|unseen| unseen == 0 || all_twos())
    }

    /// Whether it is a move that brought no tile, or a tile that an illegal key brought. Home-made
    /// games often have these faults.
    fn is_irregular(&self) -> bool {
        let (board, next) = (&self.board, &self.next);
        let is_illegal = |&direction: &Direction| board.slide(direction).is_none();
        slide_between(board, next).is_some()
            || (new_tiles(board, next).is_some_and(|tiles| tiles.len() == 1)
                && Direction::ALL.iter().any(is_illegal)
                && single_moves(board, next).next().is_none())
    }

    /// How many moves it holds, as far as that is known.
    pub fn moves(&self) -> u64 {
        1 + u64::from(self.unseen.unwrap_or(0))
    }
}

/// A cell, and the exponent of the tile that appeared in it.
type NewTile = (usize, u8);

/// Each move that leads from `board` to `next` by itself, with its new tile.
fn single_moves(board: &Position, next: &Position) -> impl Iterator<Item = (Direction, NewTile)> {
    let added = next.tile_sum().wrapping_sub(board.tile_sum());
    let is_possible = board.size() == next.size() && matches!(added, 2 | 4);
    let directions = Direction::ALL.into_iter().filter(move |_| is_possible);
    directions.filter_map(
        |direction| match new_tiles(&board.slide(direction)?.board, next)?[..] {
            [tile] => Some((direction, tile)),
            _ => None,
        },
    )
}

/// The move that gives `next` with no new tile.
fn slide_between(board: &Position, next: &Position) -> Option<Direction> {
    let gives_next = |&direction: &Direction| {
        board
            .slide(direction)
            .is_some_and(|slide| slide.board == *next)
    };
    (board.tile_sum() == next.tile_sum()).then(|| Direction::ALL.into_iter().find(gives_next))?
}

/// The 2s and 4s that `after` adds, if nothing else differs.
fn new_tiles(before: &Position, after: &Position) -> Option<Vec<NewTile>> {
    let pairs = before.exponents().iter().zip(after.exponents()).enumerate();
    (pairs.filter(|(_, (old, new))| old != new))
        .map(|(cell, (&old, &new))| (old == 0 && new <= 2).then_some((cell, new)))
        .collect()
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
    /// What stopped the reading in the last game, or spoilt a board.
    pub flaw: Option<anyhow::Error>,
    /// What else its reader should know, such as the lines that contradict their boards.
    pub notes: Vec<String>,
}

impl Loaded {
    fn new(mut games: Vec<GameRecord>, flaw: Option<anyhow::Error>) -> Self {
        if let Some(last) = games.last_mut() {
            last.is_cut_short = flaw.is_some();
        }
        let notes = Vec::new();
        Self { games, flaw, notes }
    }
}

/// Whether a text that begins with `start` is a replay, a saved game or a recording's log.
pub fn is_game(start: &[u8]) -> bool {
    verse::has_header(start)
        || jsonl::has_format(start, saved::FORMAT)
        || jsonl::has_format(start, recording::FORMAT)
}

/// Whether `path` is a replay, a saved game or a recording's log, by how the file begins.
pub fn is_game_file(path: &Path) -> bool {
    const START_BYTES: u64 = 4096;
    let mut start = Vec::new();
    let read = |file| decode_text(file).take(START_BYTES).read_to_end(&mut start);
    // Reading from a pipe would take the bytes from its next reader.
    path.is_file() && File::open(path).and_then(read).is_ok() && is_game(&start)
}

/// Reads a recording's folder, any file that [`read`] takes, or standard input for `-`.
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

/// Reads a replay, a saved game, or any text in which [`boards::read`] finds successive boards.
pub fn read(input: impl Read) -> Result<Loaded> {
    let mut bytes = Vec::new();
    let mut limited = decode_text(input).take(MOST_BYTES + 1);
    limited.read_to_end(&mut bytes).context("cannot read it")?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "it is larger than {} MiB, which no game is",
        MOST_BYTES >> 20
    );
    ensure!(!bytes.trim_ascii().is_empty(), "it is empty");
    if jsonl::has_format(&bytes, saved::FORMAT) {
        return saved::read(&bytes);
    }
    // An old replay may have no header, so it is tried last.
    let found = (!verse::has_header(&bytes)).then(|| series::read(&bytes));
    found
        .flatten()
        .or_else(|| verse::read(&bytes))
        .with_context(|| {
            format!(
                "this is no replay, which would begin with `4x4-1_` or `replay_`, and it holds no \
             board; {}",
                boards::FORMS
            )
        })?
}

/// A board in a file.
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
    let (mut follower, mut games) = (Follower::default(), Vec::new());
    let (mut notes, mut faults) = (Vec::new(), 0);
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
                    if faults <= MOST_NOTES {
                        notes.push(format!("line {}: {fault}", logged.line));
                    }
                }
                _ => {}
            }
        }
        bail!("it has more than {MOST_TURNS} boards")
    };
    let flaw = follow_all().err();
    if faults > MOST_NOTES {
        notes.push(format!("{faults} lines in all have such faults"));
    }
    games.extend(follower.into_game());
    let turns = games.iter().flat_map(|game| &game.turns);
    let irregular = turns.filter(|turn| turn.unseen == Some(0) && turn.is_irregular());
    if let count @ 1.. = irregular.count() {
        notes.push(format!(
            "its program broke the rules in {count} of the moves: no tile came after a move, or one \
             came after a key that moved nothing"
        ));
    }
    if games.is_empty() {
        return Err(flaw.unwrap_or_else(|| anyhow::anyhow!("it holds no board")));
    }
    let mut loaded = Loaded::new(games, flaw);
    loaded.notes = notes;
    // A board that was only looked at, such as the one before "New game", is no game.
    if loaded.games.iter().any(|game| !game.turns.is_empty()) {
        loaded.games.retain(|game| !game.turns.is_empty());
    }
    Ok(loaded)
}
