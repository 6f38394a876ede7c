//! Reasons that are about merging: tiles that could merge, and tiles that are kept from it.

use pilot2048_core::{Direction, Position};

use super::{
    Comparison, Reason, ReasonKind,
    afterstate::{Afterstate, spawns},
    danger::is_crowded,
    places::{cell_name, cells_of, line_name, neighbours},
    value,
};

/// What the played move does wrong with the tiles of exponent `tile`.
pub fn about(moves: &Comparison, tile: u8) -> Option<Reason> {
    // Merging them is no fault, and would make it unclear which tiles are meant.
    if moves.merges(&moves.played, tile) {
        return None;
    }
    let is_still_ready = can_merge(&moves.played.board, tile);
    (delays_merge(moves, tile).filter(|_| !is_still_ready))
        .or_else(|| misses_pair(moves, tile).filter(|_| !is_still_ready))
        .or_else(|| breaks_row(moves, tile))
        .or_else(|| breaks_chain(moves, tile))
}

impl Comparison {
    fn merges(&self, after: &Afterstate, tile: u8) -> bool {
        self.cells_of(tile).any(|cell| after.merges(cell))
    }

    /// The name of a line in which the move merges two such tiles.
    fn merge_line(&self, after: &Afterstate, tile: u8) -> Option<String> {
        let one = self.cells_of(tile).find(|&cell| after.merges(cell))?;
        let is_other =
            |&cell: &usize| cell != one && after.destination(cell) == after.destination(one);
        Some(line_name(
            self.board.size(),
            one,
            self.cells_of(tile).find(is_other)?,
        ))
    }
}

/// The best move merges two such tiles, and the played one none as large.
pub fn delays_merge(moves: &Comparison, tile: u8) -> Option<Reason> {
    let line = moves.merge_line(&moves.best, tile)?;
    let is_matched = (tile..=moves.largest()).any(|tile| moves.merges(&moves.played, tile));
    (!is_matched).then(|| {
        let tile = value(tile);
        moves.omission(
            ReasonKind::MissedMerge,
            format_args!("merge two {tile}s in {line}"),
        )
    })
}

fn misses_pair(moves: &Comparison, tile: u8) -> Option<Reason> {
    let (one, other) = side_by_side(&moves.best.board, tile, tile)?;
    let (tile, line) = (value(tile), line_name(moves.board.size(), one, other));
    Some(moves.contrast(
        ReasonKind::MissedMerge,
        format_args!("no two {tile}s are lined up to merge"),
        format_args!("two are next to each other in {line}"),
    ))
}

/// The tile leaves the edge of the largest one.
fn breaks_row(moves: &Comparison, tile: u8) -> Option<Reason> {
    let edge = moves.home_edge().filter(|_| tile < moves.largest())?;
    let stays = |after: &Afterstate, cell| edge.contains(after.destination(cell));
    let mut own = moves.cells_of(tile).filter(|&cell| edge.contains(cell));
    let cell = own.next().filter(|_| own.next().is_none())?;
    let is_replaced = edge.cells().any(|cell| moves.played.tile(cell) == tile);
    (!stays(&moves.played, cell) && !is_replaced && stays(&moves.best, cell)).then(|| {
        let (tile, edge, largest) = (value(tile), edge.name(), value(moves.largest()));
        moves.harm(
            ReasonKind::OpenRow,
            format_args!("pulls the {tile} out of {edge}, which holds the {largest}"),
        )
    })
}

/// The tile is not beside the next larger one on the board.
fn breaks_chain(moves: &Comparison, tile: u8) -> Option<Reason> {
    let tiles = moves.board.exponents().iter().copied();
    let larger = tiles.filter(|&other| other > tile).min()?;
    let (one, other) = side_by_side(&moves.best.board, tile, larger)?;
    let is_apart = side_by_side(&moves.played.board, tile, larger).is_none();
    let has_both = [tile, larger].map(|tile| moves.played.board.exponents().contains(&tile));
    (is_apart && has_both == [true; 2] && !moves.merges(&moves.played, larger)).then(|| {
        let are_single =
            [tile, larger].map(|tile| cells_of(&moves.played.board, tile).count() == 1);
        let (tile, larger) = (value(tile), value(larger));
        let line = line_name(moves.board.size(), one, other);
        let (bad, subject) = match are_single {
            [true, true] => (format!("the {tile} is not next to the {larger}"), "it"),
            _ => (format!("no {tile} is next to any {larger}"), "one"),
        };
        moves.contrast(
            ReasonKind::BrokenChain,
            format_args!("{bad}"),
            format_args!("{subject} is, in {line}"),
        )
    })
}

/// The played move leaves no merge at all on a crowded board, and the best one does.
pub fn leaves_no_merge(moves: &Comparison) -> Option<Reason> {
    let (played, mut tiles) = (&moves.played.board, (1..=moves.largest() + 1).rev());
    let is_stuck = is_crowded(played) && !tiles.clone().any(|tile| can_merge(played, tile));
    is_stuck.then(|| tiles.find_map(|tile| misses_pair(moves, tile)))?
}

/// The best move lets the next one line up two such tiles, and the played one does not.
pub fn misses_plan(moves: &Comparison, tile: u8) -> Option<Reason> {
    let boards = |after| spawns(after, moves.four_chance).map(|(board, _)| board);
    let lines_up = |board: &Position, way| {
        board
            .slide(way)
            .is_some_and(|slide| can_merge(&slide.board, tile))
    };
    let next = (Direction::ALL.into_iter())
        .find(|&way| boards(&moves.best.board).all(|board| lines_up(&board, way)))?;
    let is_possible = |board: Position| {
        can_merge(&board, tile) || Direction::ALL.into_iter().any(|way| lines_up(&board, way))
    };
    (!moves.merges(&moves.played, tile) && !boards(&moves.played.board).any(is_possible)).then(
        || {
            moves.contrast(
                ReasonKind::MissedMerge,
                format_args!("no next move can line up two {}s to merge", value(tile)),
                format_args!("{next} does, whatever the new tile"),
            )
        },
    )
}

/// The played move merges two such tiles where the result has nothing to merge into.
pub fn merges_astray(moves: &Comparison, tile: u8) -> Option<Reason> {
    let size = moves.board.size();
    let stray = |after: &Afterstate| {
        let is_partner = |cell| (tile + 1..=tile + 2).contains(&after.tile(cell));
        let merged = moves.cells_of(tile).filter(|&cell| after.merges(cell));
        (merged.map(|cell| after.destination(cell)))
            .find(|&cell| !neighbours(size, cell).any(is_partner))
    };
    let cell = stray(&moves.played).filter(|_| stray(&moves.best).is_none())?;
    let [tile, same, double] = [tile, tile + 1, tile + 2].map(value);
    let place = cell_name(size, cell);
    Some(moves.harm(
        ReasonKind::HastyMerge,
        format_args!(
            "merges two {tile}s into {place}, where no {same} or {double} is next to the result"
        ),
    ))
}

/// A merge that is kept for later is a move in hand.
pub fn spends_merge(moves: &Comparison, tile: u8) -> Option<Reason> {
    let line = moves.merge_line(&moves.played, tile)?;
    let is_kept = !moves.merges(&moves.best, tile) && can_merge(&moves.best.board, tile);
    (is_kept && !can_merge(&moves.played.board, tile)).then(|| {
        let (played, best, tile) = (moves.played.direction, moves.best.direction, value(tile));
        Reason::new(
            ReasonKind::HastyMerge,
            format!("{played} uses up the merge of two {tile}s in {line}; {best} keeps two {tile}s lined up for later."),
        )
    })
}

/// A cell with `tile`, and one next to it with `other`.
fn side_by_side(board: &Position, tile: u8, other: u8) -> Option<(usize, usize)> {
    cells_of(board, tile).find_map(|cell| {
        let beside =
            neighbours(board.size(), cell).find(|&beside| board.exponents()[beside] == other);
        Some((cell, beside?))
    })
}

/// Whether some move merges two such tiles.
fn can_merge(board: &Position, tile: u8) -> bool {
    let moves = [Direction::Up, Direction::Left].map(|way| Afterstate::new(board, way));
    (moves.iter().flatten()).any(|after| cells_of(board, tile).any(|cell| after.merges(cell)))
}
