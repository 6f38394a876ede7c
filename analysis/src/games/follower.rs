//! Works out the moves between the boards that were seen, by the rules alone.

use pilot2048_core::{Direction, Position, trace_moves};

use super::{GameRecord, OPENING_TILES, Turn, single_moves, slide_between};

/// The longest run of moves between two boards that is traced; each one multiplies the work.
const TRACED_MOVES: usize = 3;
/// How many moves an undo may have taken back, if its own board was missed too.
const UNSEEN_UNDOS: usize = 3;
/// Two opening tiles and a few quick moves.
const OPENING_SUM: u32 = 16;

/// How a board follows from the one before it.
#[derive(Debug, PartialEq, Eq)]
pub enum BoardChange {
    /// It begins a game. This is the game before it, if there was one.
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
    /// Takes the next board. `keys` are the first moves since the last board, as far as they are
    /// known; where the boards show other moves, the boards count.
    pub fn see(&mut self, seen: Position, keys: &[Direction]) -> BoardChange {
        let Some(game) = &mut self.game else {
            return self.begin_game(seen);
        };
        if seen == game.end {
            return BoardChange::Unchanged;
        }
        let (sum, last_sum) = (seen.tile_sum(), game.end.tile_sum());
        // Games often open alike, so a long way back to an opening is a new game and no undo.
        let is_far_back = sum <= OPENING_SUM && last_sum > sum + 4 * UNSEEN_UNDOS as u32;
        // The smallest games end before they are that long.
        let tiles = seen.size().cells() - seen.empty_cells().count();
        let is_restart = game.end.is_lost() && tiles <= OPENING_TILES;
        if is_far_back || is_restart || seen.size() != game.end.size() {
            return self.begin_game(seen);
        }
        let (kept, turns) = match explain(game, &self.line, seen, keys) {
            Some(found) => found,
            // Moves only add to the tile sum, and unseen undos take little from it.
            None if sum <= OPENING_SUM.min(last_sum)
                || sum <= last_sum / 2
                || game.end.is_lost() =>
            {
                return self.begin_game(seen);
            }
            None => (self.line.len(), vec![Turn::new(game.end, None, seen, None)]),
        };
        for undone in self.line.drain(kept..) {
            game.turns[undone].is_undone = true;
        }
        self.line.extend((game.turns.len()..).take(turns.len()));
        game.turns.extend(&turns);
        game.end = seen;
        match turns.is_empty() {
            true => BoardChange::Undid,
            false => BoardChange::Moved(turns),
        }
    }

    /// Takes a board that is known to begin a new game.
    pub fn begin_game(&mut self, start: Position) -> BoardChange {
        self.line.clear();
        BoardChange::NewGame(self.game.replace(GameRecord::new(start)))
    }

    /// The game under way, if a board was seen.
    pub fn into_game(self) -> Option<GameRecord> {
        self.game
    }
}

/// How many turns of `line` stay, and the turns that then lead to `seen`.
fn explain(
    game: &GameRecord,
    line: &[usize],
    seen: Position,
    keys: &[Direction],
) -> Option<(usize, Vec<Turn>)> {
    let from =
        |board, moves| trace(board, seen, moves, keys).or_else(|| trace(board, seen, moves, &[]));
    let onward = |moves| Some((line.len(), from(game.end, moves)?));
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
            .find_map(|(kept, board)| Some((kept, from(board, 1)?)))
            .filter(|_| is_telling)
    };
    let irregular = || {
        let turn = Turn::new(game.end, slide_between(&game.end, &seen), seen, Some(0));
        turn.is_irregular().then(|| (line.len(), vec![turn]))
    };
    let fewest = keys.len().clamp(1, TRACED_MOVES);
    ((fewest..=TRACED_MOVES).find_map(onward))
        .or_else(irregular)
        .or_else(undo)
        .or_else(undo_and_move)
}

/// The turns of `moves` moves from `from` to `to`, with only what all such ways agree on.
fn trace(from: Position, to: Position, moves: usize, keys: &[Direction]) -> Option<Vec<Turn>> {
    let is_on_the_way = |board: &Position, left: usize| {
        let added = || to.tile_sum().wrapping_sub(board.tile_sum()) as usize;
        match left {
            0 => *board == to,
            // Four slides tell this, where trying every new tile would take hundreds of boards.
            1 => single_moves(board, &to).next().is_some(),
            _ => (2 * left..=4 * left).contains(&added()),
        }
    };
    let ways =
        is_on_the_way(&from, moves).then(|| trace_moves(from, moves, keys, &is_on_the_way))?;
    let first = ways.first()?;
    let (mut turns, mut start) = (Vec::new(), 0);
    for (at, step) in first.iter().enumerate() {
        if ways.iter().all(|way| way[at].board == step.board) {
            let played = Some(first[start].direction)
                .filter(|&direction| ways.iter().all(|way| way[start].direction == direction));
            let unseen = Some((at - start) as u8);
            turns.push(Turn::new(first[start].from, played, step.board, unseen));
            start = at + 1;
        }
    }
    Some(turns)
}
