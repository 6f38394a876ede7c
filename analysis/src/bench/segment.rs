//! The part of a game that a bench plays: on which size, from which boards, and up to which tile.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};
use pilot2048_core::{Error, Game, Notation, Position, Size};
use serde::{Deserialize, Serialize};

use super::largest_tile;
use crate::boards;

/// As many as a bench can have games.
const MOST_STARTS: usize = 10_000_000;

/// On a larger board than 5x5 even random play hardly ever loses, so a game needs a target.
pub(super) const MOST_CELLS_OF_WHOLE_GAMES: usize = 25;

/// The part of a game that is played. By default, that is all of a 4x4 game.
#[derive(Clone, Default)]
pub struct Segment {
    size: Size,
    /// Taken in turn. Without any, a game opens with two tiles.
    starts: Vec<Position>,
    target: Option<u32>,
}

/// What results keep of a stage, to tell it from others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SegmentLabel {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
}

impl SegmentLabel {
    pub fn text(&self) -> String {
        match (&self.from, self.target) {
            (None, None) => "whole games".to_owned(),
            (None, Some(tile)) => format!("up to {tile}"),
            (Some(from), None) => format!("from {from}"),
            (Some(from), Some(tile)) => format!("from {from}, up to {tile}"),
        }
    }
}

impl Segment {
    /// Games that begin on each of `starts` in turn, and end once they have the tile `target`.
    ///
    /// A board of more than 25 cells always has a target: by default 2048, or the next tile if a
    /// start has that already.
    pub fn new(size: Size, starts: Vec<Position>, target: Option<u32>) -> Result<Self, Error> {
        if let Some(other) = starts.iter().find(|board| board.size() != size) {
            return Err(Error::config(format!(
                "the games are {size}, but the start board {other} is {}",
                other.size()
            )));
        }
        starts.iter().try_for_each(check_playable)?;
        let largest = largest_tile(size);
        let can_be_made = |tile: &u32| tile.is_power_of_two() && (2..=largest).contains(tile);
        if let Some(tile) = target.filter(|tile| !can_be_made(tile)) {
            return Err(Error::config(format!(
                "no {size} game makes the target {tile}: its tiles are the powers of two up to {largest}"
            )));
        }
        let target = target.or_else(|| default_target(size, &starts));
        let segment = Self {
            size,
            starts,
            target,
        };
        let done = segment
            .starts
            .iter()
            .filter(|board| segment.is_passed(board));
        let done = done.count();
        if done > 0 {
            log::warn!(
                "{done} of the {} start boards already have the target, and pass without a move",
                segment.starts.len()
            );
        }
        Ok(segment)
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at which its games end.
    pub fn target(&self) -> Option<u32> {
        self.target
    }

    /// Game `number` of `seed`, at its start.
    pub fn game(&self, seed: u64, number: u64, four_chance: f64) -> Game {
        match number.checked_rem(self.starts.len() as u64) {
            Some(turn) => Game::from_board(self.starts[turn as usize], seed, number, four_chance),
            None => Game::new(self.size, seed, number, four_chance),
        }
    }

    /// A larger tile does not count, since later stages make a 16384 beside a 32768.
    pub(super) fn is_passed(&self, board: &Position) -> bool {
        (self.target).is_some_and(|tile| board.exponents().contains(&(tile.ilog2() as u8)))
    }

    pub(super) fn label(&self) -> SegmentLabel {
        let from = match &self.starts[..] {
            [] => None,
            [only] => Some(only.to_string()),
            several => {
                let mut checksum = crc32fast::Hasher::new();
                for board in several {
                    checksum.update(board.exponents());
                }
                let (count, checksum) = (several.len(), checksum.finalize());
                Some(format!("{count} boards (checksum {checksum:08x})"))
            }
        };
        let target = self.target;
        SegmentLabel { from, target }
    }
}

fn default_target(size: Size, starts: &[Position]) -> Option<u32> {
    let next_tiles = starts.iter().map(|board| 2 * board.max_tile());
    let tile = next_tiles.fold(size.winning_tile(), u32::max);
    (size.cells() > MOST_CELLS_OF_WHOLE_GAMES).then_some(tile.min(largest_tile(size)))
}

/// A typed board that a game can go on from.
pub fn start_board(text: &str) -> Result<Position> {
    let typed = Notation::default().parse(text)?;
    if let Some(doubt) = &typed.doubt {
        log::warn!("--from: {doubt}");
    }
    check_playable(&typed.board)?;
    Ok(typed.board)
}

/// The start boards in a file.
///
/// One bad line refuses the file, since figures from the rest would pass for the whole's.
pub fn start_boards(path: &Path) -> Result<Vec<Position>> {
    let name = path.display();
    let cannot_read = || format!("cannot read {name}");
    let file = File::open(path).with_context(cannot_read)?;
    let (mut starts, mut has_warned) = (Vec::new(), false);
    for entry in boards::read(file, Notation::default()) {
        let entry = entry.with_context(cannot_read)?;
        let place = || format!("{name}:{}", entry.line);
        let typed = entry.board.with_context(place)?;
        if let Some(doubt) = typed.doubt.as_ref().filter(|_| !has_warned) {
            log::warn!("{}: {doubt}", place());
            has_warned = true;
        }
        check_playable(&typed.board).with_context(place)?;
        starts.push(typed.board);
        ensure!(
            starts.len() <= MOST_STARTS,
            "{name} has more than {MOST_STARTS} boards"
        );
    }
    ensure!(!starts.is_empty(), "{name} has no board");
    Ok(starts)
}

fn check_playable(board: &Position) -> Result<(), Error> {
    match board.is_lost() {
        true => Err(Error::config(format!(
            "no game can go on from {board}, which has no legal move"
        ))),
        false => Ok(()),
    }
}
