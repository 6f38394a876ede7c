//! Works out the moves between the boards that were seen, by the rules alone.

use pilot2048_core::{Board, Direction};

use super::{GameRecord, Turn};

/// The longest run of moves between two boards that is traced; each one multiplies the work.
const TRACED_MOVES: u8 = 3;
/// How many moves an undo may have taken back, if its own board was missed too.
const UNSEEN_UNDOS: usize = 3;
/// Two opening tiles and a few quick moves.
const OPENING_SUM: u32 = 16;

/// What a board meant.
#[derive(Debug, PartialEq, Eq)]
pub enum Transition {
    /// With the game before it, if there was one.
    NewGame(Option<GameRecord>),
    /// These turns led to it, perhaps after an undo.
    Moved(Vec<Turn>),
    /// Moves were taken back.
    Undid,
    /// It is the same board as before.
    Unchanged,
}

/// Builds the record of a game from its boards.
#[derive(Default)]
pub struct Follower {
    game: Option<GameRecord>,
    /// The places of the turns that are not undone.
    line: Vec<usize>,
}

impl Follower {
    /// `keys` are the first moves since the last board, as far as they are known.
    pub fn see(&mut self, seen: Board, keys: &[Direction]) -> Transition {
        let Some(game) = &mut self.game else {
            return self.restart(seen);
        };
        if seen == game.end {
            return Transition::Unchanged;
        }
        let (kept, turns) = match explain(game, &self.line, seen, keys) {
            Some(found) => found,
            None if seen.tile_sum() <= OPENING_SUM.min(game.end.tile_sum()) => {
                return self.restart(seen);
            }
            None => (self.line.len(), vec![turn(game.end, None, seen, None)]),
        };
        for undone in self.line.drain(kept..) {
            game.turns[undone].is_undone = true;
        }
        self.line.extend((game.turns.len()..).take(turns.len()));
        game.turns.extend(&turns);
        game.end = seen;
        match turns.is_empty() {
            true => Transition::Undid,
            false => Transition::Moved(turns),
        }
    }

    /// The game under way, if a board was seen.
    pub fn into_game(self) -> Option<GameRecord> {
        self.game
    }

    fn restart(&mut self, start: Board) -> Transition {
        self.line.clear();
        Transition::NewGame(self.game.replace(GameRecord::new(start)))
    }
}

/// How many turns of `line` stay, and the turns that then lead to `seen`.
fn explain(
    game: &GameRecord,
    line: &[usize],
    seen: Board,
    keys: &[Direction],
) -> Option<(usize, Vec<Turn>)> {
    let onward = |moves| Some((line.len(), trace(game.end, seen, moves, keys)?));
    let earlier = || {
        (0..line.len())
            .rev()
            .map(|at| (at, game.turns[line[at]].board))
    };
    let undo = || {
        let mut larger = earlier().take_while(|(_, board)| board.tile_sum() >= seen.tile_sum());
        let (kept, _) = larger.find(|&(_, board)| board == seen)?;
        Some((kept, Vec::new()))
    };
    let undo_and_move = || {
        let mut recent = earlier().take(UNSEEN_UNDOS);
        // On a nearly empty board, a new game could pass for this.
        let is_telling = seen.tile_sum() > OPENING_SUM;
        recent
            .find_map(|(kept, board)| Some((kept, trace(board, seen, 1, keys)?)))
            .filter(|_| is_telling)
    };
    let fewest = (keys.len() as u8).clamp(1, TRACED_MOVES);
    ((fewest..=TRACED_MOVES).find_map(onward))
        .or_else(undo)
        .or_else(undo_and_move)
}

/// The turns of `moves` moves from `from` to `to`, with only what all such ways agree on.
fn trace(from: Board, to: Board, moves: u8, keys: &[Direction]) -> Option<Vec<Turn>> {
    let mut ways = Vec::new();
    collect_ways(from, to, moves, keys, &mut Vec::new(), &mut ways);
    let first = ways.first()?;
    let (mut turns, mut board, mut start) = (Vec::new(), from, 0);
    for (at, &(_, next)) in first.iter().enumerate() {
        if ways.iter().all(|way| way[at].1 == next) {
            let is_told = ways.iter().all(|way| way[start].0 == first[start].0);
            let played = is_told.then_some(first[start].0);
            turns.push(turn(board, played, next, Some((at - start) as u8)));
            (board, start) = (next, at + 1);
        }
    }
    Some(turns)
}

/// Each move with the board that it gives.
type Way = Vec<(Direction, Board)>;

fn collect_ways(
    from: Board,
    to: Board,
    moves: u8,
    keys: &[Direction],
    way: &mut Way,
    ways: &mut Vec<Way>,
) {
    let added = to.tile_sum().wrapping_sub(from.tile_sum());
    if !(2 * u32::from(moves)..=4 * u32::from(moves)).contains(&added) {
        return;
    }
    if moves == 0 {
        return ways.extend((from == to).then(|| way.clone()));
    }
    for direction in Direction::ALL {
        let is_possible = keys.get(way.len()).is_none_or(|&key| key == direction);
        let Some(slide) = from.slide(direction).filter(|_| is_possible) else {
            continue;
        };
        for cell in slide.board.empty_cells() {
            for next in [1, 2].map(|tile| slide.board.with_spawn(cell, tile)) {
                way.push((direction, next));
                collect_ways(next, to, moves - 1, keys, way, ways);
                way.pop();
            }
        }
    }
}

fn turn(board: Board, played: Option<Direction>, next: Board, unseen: Option<u8>) -> Turn {
    Turn {
        board,
        played,
        next,
        unseen,
        is_undone: false,
    }
}
