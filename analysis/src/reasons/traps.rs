//! Reasons that are about a small tile among much larger ones, where nothing can merge with it.

use super::{
    Comparison, Reason, ReasonKind,
    afterstate::Afterstate,
    places::{cell_name, neighbours, opposite_neighbours},
    value,
};

/// A tile is trapped by those that are this many doublings larger. One doubling is a step of a
/// chain, and no trap.
const TRAP_STEP: u8 = 2;

/// The tiles that trap the one in a cell by being at least a step larger, if there are such.
type Walls = fn(&Afterstate, usize, u8) -> Option<Vec<u32>>;

pub fn boxes_in(moves: &Comparison) -> Option<Reason> {
    let (tile, walls) = trapped(moves, |after, cell, step| {
        larger(after, cell, step, neighbours(after.board.size(), cell))
    })?;
    let walls = Vec::from_iter(walls.iter().map(u32::to_string)).join(", ");
    Some(moves.contrast(
        ReasonKind::TrappedTile,
        format_args!("{tile} is boxed in by larger tiles ({walls})"),
        format_args!("it is not"),
    ))
}

pub fn wedges(moves: &Comparison) -> Option<Reason> {
    let (tile, walls) = trapped(moves, |after, cell, step| {
        let sides = opposite_neighbours(after.board.size(), cell);
        sides
            .filter_map(|two| larger(after, cell, step, two.into_iter()))
            .max()
    })?;
    Some(moves.contrast(
        ReasonKind::TrappedTile,
        format_args!(
            "{tile} is wedged between larger tiles ({} and {})",
            walls[0], walls[1]
        ),
        format_args!("it is not"),
    ))
}

/// The tiles in `walls`, if each is at least `step` doublings larger than the tile in `cell`.
fn larger(
    after: &Afterstate,
    cell: usize,
    step: u8,
    walls: impl Iterator<Item = usize>,
) -> Option<Vec<u32>> {
    let least = Some(after.tile(cell)).filter(|&tile| tile != 0)? + step;
    let wall = |wall| {
        Some(after.tile(wall))
            .filter(|&tile| tile >= least)
            .map(value)
    };
    walls.map(wall).collect()
}

/// The name and the walls of a tile that the played move traps, if the best move traps fewer tiles,
/// and neither that tile nor one in its place.
fn trapped(moves: &Comparison, walls: Walls) -> Option<(String, Vec<u32>)> {
    let (size, played, best) = (moves.board.size(), &moves.played, &moves.best);
    let all = |after| {
        (0..size.cells()).filter_map(move |cell| Some((cell, walls(after, cell, TRAP_STEP)?)))
    };
    if all(played).count() <= all(best).count() {
        return None;
    }
    let is_free_after_best = |cell: usize| {
        let sources = (0..size.cells()).filter(|&source| {
            moves.board.exponents()[source] != 0 && played.destination(source) == cell
        });
        let mut places = sources.map(|source| best.destination(source)).chain([cell]);
        places.all(|place| walls(best, place, 1).is_none())
    };
    let (cell, walls) = (all(played).filter(|&(cell, _)| is_free_after_best(cell)))
        .max_by_key(|(_, walls)| walls.iter().min().copied())?;
    Some((
        format!(
            "the {} in {}",
            value(played.tile(cell)),
            cell_name(size, cell)
        ),
        walls,
    ))
}
