//! The games in any text that has successive boards, such as a log or a table of moves.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow};
use pilot2048_core::{Notation, Position};

use super::{Loaded, LoggedBoard, MOST_TURNS, follow, single_moves, slide_between};
use crate::boards::{self, Reader};

/// What three moves can add to the tile sum.
const TRACED_SUM: u32 = 12;

/// A board and its line.
type Found = (u64, Position);

/// What one reading of a text gave.
#[derive(Default)]
struct Series {
    boards: Vec<Found>,
    is_reversed: bool,
    /// The first board that could not be read, with its line, and how many there were.
    flaw: Option<(u64, anyhow::Error)>,
    flaws: u64,
    is_cut_short: bool,
}

/// `None` if `text` has nothing like a board.
pub fn read(text: &[u8]) -> Option<Result<Loaded>> {
    let mut series = Series::find(text, Notation::default());
    let mut notes = Vec::new();
    // Only one of the two readings can obey the rules for long.
    if series.flaws > 0 || series.moves() == 0 {
        let other = Series::find(text, boards::as_exponents());
        if other.moves() > series.moves().max(playing(&other.boards).len() / 3) {
            notes.push("its numbers are read as exponents, so 1 is the tile 2".to_owned());
            series = other;
        }
    }
    if series.is_reversed {
        notes.push("its boards are read from the last to the first".to_owned());
    }
    let flaw = series.flaw.map(|(line, error)| match series.flaws {
        1 => error.context(format!("line {line}")),
        count => error.context(format!(
            "{count} boards cannot be read, the first in line {line}"
        )),
    });
    if series.boards.is_empty() {
        return flaw.map(Err);
    }
    let mut boards = playing(&series.boards).into_iter();
    let next = || {
        Ok(boards.next().map(|(line, board)| LoggedBoard {
            board,
            line,
            ..LoggedBoard::default()
        }))
    };
    let has_move = |loaded: &Loaded| {
        let mut turns = loaded.games.iter().flat_map(|game| &game.turns);
        turns.any(|turn| turn.unseen.is_some())
    };
    let Some(mut loaded) = follow(next).ok().filter(has_move) else {
        return Some(Err(flaw.unwrap_or_else(|| {
            anyhow!(
                "none of its boards follows from the one before it by a move, so it is no game; \
                 `pilot2048 hint` reads single boards"
            )
        })));
    };
    if let Some(last) = loaded.games.last_mut() {
        last.is_cut_short |= series.is_cut_short;
    }
    loaded.flaw = loaded.flaw.or(flaw);
    loaded.notes.splice(..0, notes);
    Some(Ok(loaded))
}

impl Series {
    fn find(text: &[u8], notation: Notation) -> Self {
        let mut series = Self::default();
        let entries = Reader::new(text, notation).map_while(Result::ok);
        for entry in entries.filter(|entry| !entry.is_lone_row()) {
            let line = entry.listed.line;
            series.is_cut_short = entry.listed.board.is_err();
            match entry.listed.board {
                // Many programs print the board before its opening tiles.
                Ok(typed) if typed.board.tile_sum() == 0 => {}
                Ok(typed) => series.boards.push((line, typed.board)),
                Err(error) => {
                    series.flaws += 1;
                    series.flaw.get_or_insert((line, error.into()));
                }
            }
            // A file may have each board before and after a move.
            if series.boards.len() > 2 * MOST_TURNS {
                break;
            }
        }
        series.put_in_order();
        series
    }

    /// How many boards follow from the one before by one move.
    fn moves(&self) -> usize {
        let boards = playing(&self.boards);
        (boards
            .windows(2)
            .filter(|pair| follows(&pair[0].1, &pair[1].1)))
        .count()
    }

    /// A file may begin with its last move, or give the board after each move before the other.
    fn put_in_order(&mut self) {
        let sums = Vec::from_iter(self.boards.iter().map(|(_, board)| board.tile_sum()));
        let steadiness = |&(is_reversed, swaps_from): &(bool, Option<usize>)| {
            let mut sums = sums.clone();
            arrange(&mut sums, is_reversed, swaps_from);
            let step = |pair: &[u32]| match pair[1].wrapping_sub(pair[0]) {
                0 => 0,
                2 | 4 => 1,
                _ => -1,
            };
            sums.windows(2).map(step).sum::<i64>()
        };
        // Of equal ones the last is chosen, which is the order of the file.
        let orders = [Some(1), Some(0), None].map(|swaps| [(true, swaps), (false, swaps)]);
        let best = orders.into_iter().flatten().max_by_key(steadiness);
        let (is_reversed, swaps_from) = best.unwrap_or_default();
        arrange(&mut self.boards, is_reversed, swaps_from);
        self.is_reversed = is_reversed;
    }
}

/// Swaps each pair from `swaps_from` on, and then reverses all.
fn arrange<T>(items: &mut [T], is_reversed: bool, swaps_from: Option<usize>) {
    if let Some(paired) = swaps_from.and_then(|start| items.get_mut(start..)) {
        paired.chunks_mut(2).for_each(<[T]>::reverse);
    }
    if is_reversed {
        items.reverse();
    }
}

fn follows(board: &Position, next: &Position) -> bool {
    single_moves(board, next).next().is_some()
}

/// The boards on which a player was to move. A file may also show a board twice, before its new
/// tile, or as an example.
fn playing(found: &[Found]) -> Vec<Found> {
    let (mut last_sums, mut played_sizes) = (HashMap::new(), HashSet::new());
    for (_, board) in found {
        let (size, sum) = (board.size(), board.tile_sum());
        if (last_sums.insert(size, sum)).is_some_and(|last| sum > last && sum - last <= TRACED_SUM)
        {
            played_sizes.insert(size);
        }
    }
    let mut boards = (found
        .iter()
        .filter(|(_, board)| played_sizes.contains(&board.size())))
    .peekable();
    let mut kept: Vec<Found> = Vec::new();
    while let Some(&(line, board)) = boards.next() {
        let is_needless = |(_, last): &Found| {
            let is_slide = |other| slide_between(last, other).is_some();
            let is_aside =
                |next| next == last || follows(last, next) || (is_slide(&board) && is_slide(next));
            board == *last
                || (!follows(last, &board) && boards.peek().is_some_and(|(_, next)| is_aside(next)))
        };
        if !kept.last().is_some_and(is_needless) {
            kept.push((line, board));
        }
    }
    kept
}
