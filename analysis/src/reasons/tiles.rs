//! Reasons that are about merging: tiles that could merge, and tiles that are kept from it.

use pilot2048_core::{Direction, Position};

use super::{
    Comparison, Reason, ReasonKind,
    afterstate::Afterstate,
    danger::is_crowded,
    places::{cells_of, line_name, neighbours},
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
}

/// The best move merges two such tiles, and the played one none as large.
pub fn delays_merge(moves: &Comparison, tile: u8) -> Option<Reason> {
    let best = &moves.best;
    let one = moves.cells_of(tile).find(|&cell| best.merges(cell))?;
    let other = (moves.cells_of(tile))
        .find(|&cell| cell != one && best.destination(cell) == best.destination(one))?;
    let is_matched = (tile..=moves.largest()).any(|tile| moves.merges(&moves.played, tile));
    (!is_matched).then(|| {
        let (tile, line) = (value(tile), line_name(moves.board.size(), one, other));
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
