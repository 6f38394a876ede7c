//! Boards that the network's own play does not lead to: fresh formations, and mutations.

use pilot2048_core::Board;

use super::{
    WINDOW_SUM,
    formation::{BLOCK, LASTING},
};
use crate::rng::Rng;

/// Cells for the large tiles, largest first, as people play: the snake, rows, a block, a square and
/// a triangle.
const HABITS: [[usize; 12]; 5] = [
    [0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    [0, 1, 2, 4, 5, 6, 3, 7, 8, 9, 10, 11],
    [0, 1, 4, 5, 2, 6, 8, 9, 3, 7, 10, 11],
    [0, 1, 4, 2, 5, 8, 3, 6, 9, 12, 7, 10],
];
/// The exponent from which people keep tiles in order.
const ORDERED: u8 = 5;
/// The exponent from which a tile is strayed on its own.
const STRAYED: u8 = 7;
/// A mutation is followed by another this often.
const FURTHER_CHANCE: f64 = 0.3;

type Cells = [u8; 16];
type Mutation = fn(&mut Cells, &mut Rng);

/// Each with how often it is drawn.
const MUTATIONS: [(Mutation, usize); 5] = [
    (stray, 8),
    (swap, 6),
    (rearrange, 2),
    (split, 1),
    (shuffle, 1),
];

/// A board with this tile sum, which is under 131072 and has few bits below the window's.
pub fn in_formation(sum: u32, rng: &mut Rng) -> Board {
    let mut cells = [0; 16];
    let large = (WINDOW_SUM.ilog2() as u8..Board::MAX_EXPONENT).rev();
    for (tile, cell) in large.filter(|tile| sum >> tile & 1 == 1).zip(BLOCK) {
        cells[cell] = tile;
    }
    let mut left = sum % WINDOW_SUM;
    while left > 0 {
        let free = Vec::from_iter((0..16).filter(|&cell| cells[cell] == 0));
        let has_room = free.len() > left.count_ones() as usize + 1;
        let tile = (left.ilog2() as u8 - u8::from(has_room && rng.chance(0.5))).max(1);
        cells[free[rng.below(free.len())]] = tile;
        left -= 1 << tile;
    }
    Board::from_exponents_unchecked(cells)
}

/// The same with one lasting tile in another's cell, or in a cell of the two top rows.
pub fn out_of_order(sum: u32, rng: &mut Rng) -> Board {
    let mut cells = *in_formation(sum, rng).exponents();
    let lasting = Vec::from_iter((0..16).filter(|&cell| cells[cell] >= LASTING));
    let mut one = || lasting.get(rng.below(lasting.len())).copied();
    if let Some((from, other)) = one().zip(one()) {
        cells.swap(from, if other == from { rng.below(8) } else { other });
    }
    Board::from_exponents_unchecked(cells)
}

/// Another board with the same tile sum.
pub fn mutated(board: &Board, rng: &mut Rng) -> Board {
    let mut cells = *board.exponents();
    let lots = MUTATIONS
        .map(|(mutation, lots)| [mutation].repeat(lots))
        .concat();
    loop {
        lots[rng.below(lots.len())](&mut cells, rng);
        if !rng.chance(FURTHER_CHANCE) {
            return Board::from_exponents_unchecked(cells);
        }
    }
}

fn swap(cells: &mut Cells, rng: &mut Rng) {
    cells.swap(rng.below(16), rng.below(16));
}

/// Moves one of the three smallest large tiles, but not into the place of a far larger one.
fn stray(cells: &mut Cells, rng: &mut Rng) {
    let mut large = Vec::from_iter((0..16).filter(|&cell| cells[cell] >= STRAYED));
    large.sort_by_key(|&cell| cells[cell]);
    let (from, to) = (large.get(rng.below(large.len().min(3))), rng.below(16));
    if let Some(&from) = from.filter(|&&from| cells[to] <= cells[from] + 2) {
        cells.swap(from, to);
    }
}

fn split(cells: &mut Cells, rng: &mut Rng) {
    let (from, free) = (rng.below(16), cells.iter().position(|&tile| tile == 0));
    if let Some(to) = free.filter(|_| cells[from] > 1) {
        cells[from] -= 1;
        cells[to] = cells[from];
    }
}

fn shuffle(cells: &mut Cells, rng: &mut Rng) {
    (1..16).for_each(|cell| cells.swap(cell, rng.below(cell + 1)));
}

fn rearrange(cells: &mut Cells, rng: &mut Rng) {
    let habit = HABITS[rng.below(HABITS.len())];
    for (placed, &to) in habit.iter().enumerate() {
        let others = (0..16).filter(|cell| !habit[..placed].contains(cell));
        let largest = others.max_by_key(|&cell| cells[cell]);
        if let Some(from) = largest.filter(|&cell| cells[cell] >= ORDERED) {
            cells.swap(from, to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::{WINDOW_OFFSET, formation};

    #[test]
    fn starts_and_their_mutations_have_the_sum_of_their_window() {
        let mut rng = Rng::new(1);
        for sum in (WINDOW_OFFSET..1 << 17).step_by(WINDOW_SUM as usize) {
            let start = in_formation(sum, &mut rng);
            assert_eq!(start.tile_sum(), sum);
            assert_eq!(formation::disorder_cost(&start), 0.0);
            assert_eq!(out_of_order(sum, &mut rng).tile_sum(), sum);
            assert_ne!(start.empty_cells().count(), 0);
            (0..20).for_each(|_| assert_eq!(mutated(&start, &mut rng).tile_sum(), sum));
        }
    }
}
