//! Reasons that are about the largest tile, and the edge that holds it in place.

use pilot2048_core::{Direction, Position};

use super::{
    Comparison, Reason, ReasonKind, SMALL,
    afterstate::{Afterstate, spawns},
    places::{Edge, cell_name, cells_of, is_corner, neighbours},
    value,
};
use crate::wording::percent;

/// A rarer event than this is too slight to explain a mistake.
const LEAST_CHANCE: f64 = 0.05;

impl Comparison {
    /// The cell of the largest tile, and of one in a corner if there are several. `None` while all
    /// tiles are small.
    fn largest_cell(&self) -> Option<usize> {
        let edges = |&cell: &usize| Edge::through(self.board.size(), cell).count();
        (self.cells_of(self.largest()).max_by_key(edges)).filter(|_| self.largest() > SMALL)
    }

    /// That cell, if the tile stays in it through both moves, and no larger one is made.
    fn resting_cell(&self) -> Option<usize> {
        self.largest_cell().filter(|&cell| {
            [&self.played, &self.best].iter().all(|after| {
                after.destination(cell) == cell && after.board.max_tile() == self.board.max_tile()
            })
        })
    }

    /// The edge through the largest tile that holds the most.
    pub(super) fn home_edge(&self) -> Option<Edge> {
        let tile = |cell: usize| u64::from(value(self.board.exponents()[cell]));
        Edge::through(self.board.size(), self.largest_cell()?)
            .max_by_key(|edge| edge.cells().map(tile).sum::<u64>())
    }
}

pub fn leaves_corner(moves: &Comparison) -> Option<Reason> {
    let (size, tile) = (moves.board.size(), moves.largest());
    let corner = moves.largest_cell().filter(|&cell| is_corner(size, cell))?;
    let leaves = moves.played.tile(corner) < tile && !moves.played.merges(corner);
    (leaves && moves.best.destination(corner) == corner).then(|| {
        let (tile, corner) = (value(tile), cell_name(size, corner));
        moves.harm(
            ReasonKind::Corner,
            format_args!("moves the {tile} out of {corner}"),
        )
    })
}

pub fn may_be_forced_out(moves: &Comparison) -> Option<Reason> {
    let (size, tile) = (moves.board.size(), moves.largest());
    let corner = moves.resting_cell().filter(|&cell| is_corner(size, cell))?;
    let is_forced = |board: &Position| {
        let mut slides = Direction::ALL
            .into_iter()
            .filter_map(|way| board.slide(way));
        !board.is_lost() && slides.all(|slide| slide.board.exponents()[corner] < tile)
    };
    let chance = |after: &Afterstate| -> f64 {
        let forcing = spawns(&after.board, moves.four_chance).filter(|(board, _)| is_forced(board));
        forcing.map(|(_, chance)| chance).sum()
    };
    let played = chance(&moves.played);
    (played >= LEAST_CHANCE && chance(&moves.best) == 0.0).then(|| {
        let (chance, tile, corner) = (percent(played), value(tile), cell_name(size, corner));
        moves.contrast(
            ReasonKind::Corner,
            format_args!(
                "the risk is {chance} that the new tile forces the next move to take the {tile} \
                 out of {corner}"
            ),
            format_args!("that cannot happen"),
        )
    })
}

pub fn misses_corner(moves: &Comparison) -> Option<Reason> {
    let (size, tile) = (moves.board.size(), moves.largest());
    let cell = moves
        .largest_cell()
        .filter(|&cell| !is_corner(size, cell))?;
    let corner = moves.best.destination(cell);
    let stays_out = !moves.played.merges(cell)
        && !cells_of(&moves.played.board, tile).any(|cell| is_corner(size, cell));
    (is_corner(size, corner) && !moves.best.merges(cell) && stays_out).then(|| {
        let (tile, corner) = (value(tile), cell_name(size, corner));
        moves.omission(
            ReasonKind::Corner,
            format_args!("bring the {tile} into {corner}"),
        )
    })
}

/// The largest tile goes from an edge into the middle.
pub fn leaves_edge(moves: &Comparison) -> Option<Reason> {
    let (size, cell, edge) = (
        moves.board.size(),
        moves.largest_cell()?,
        moves.home_edge()?,
    );
    let destination = moves.played.destination(cell);
    let is_inside = Edge::through(size, destination).next().is_none() && !moves.played.merges(cell);
    (is_inside && edge.contains(moves.best.destination(cell))).then(|| {
        let (tile, edge, place) = (
            value(moves.largest()),
            edge.name(),
            cell_name(size, destination),
        );
        moves.harm(
            ReasonKind::Corner,
            format_args!("moves the {tile} out of {edge}, to {place}"),
        )
    })
}

/// A cell beside the largest tile, on its edge, is left for the new tile.
pub fn opens_gap(moves: &Comparison) -> Option<Reason> {
    let (size, cell, edge) = (
        moves.board.size(),
        moves.resting_cell()?,
        moves.home_edge()?,
    );
    let gap =
        neighbours(size, cell).find(|&gap| edge.contains(gap) && moves.played.tile(gap) == 0)?;
    let mut beside =
        cells_of(&moves.best.board, moves.largest()).flat_map(|cell| neighbours(size, cell));
    let has_no_gap = beside.all(|other| moves.best.tile(other) != 0);
    has_no_gap.then(|| {
        let (tile, gap) = (value(moves.largest()), cell_name(size, gap));
        moves.harm(
            ReasonKind::OpenRow,
            format_args!("leaves a gap next to the {tile}, in {gap}, where the new tile can land"),
        )
    })
}

/// Nothing can slide along a full edge with no two equal tiles side by side, which keeps the largest
/// tile still for three of the four moves.
pub fn unlocks_row(moves: &Comparison) -> Option<Reason> {
    let (cell, edge) = (moves.largest_cell()?, moves.home_edge()?);
    let tiles = |after: &Afterstate| Vec::from_iter(edge.cells().map(|cell| after.tile(cell)));
    let best = tiles(&moves.best);
    let is_locked = !best.contains(&0) && best.windows(2).all(|pair| pair[0] != pair[1]);
    let is_kept = [&moves.played, &moves.best]
        .iter()
        .all(|after| edge.contains(after.destination(cell)));
    (is_locked && is_kept && tiles(&moves.played).contains(&0)).then(|| {
        let tiles = Vec::from_iter(best.iter().map(|&tile| value(tile).to_string())).join(" ");
        moves.contrast(
            ReasonKind::OpenRow,
            format_args!("{} has a gap, so its tiles can slide", edge.name()),
            format_args!("it is full and locked ({tiles})"),
        )
    })
}
