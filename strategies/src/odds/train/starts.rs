//! The boards that training games start from: tidy and careless ones, at every stage.

use pilot2048_core::Board;

use crate::{
    moves,
    odds::{dice::Dice, stages::STAGE_SUM},
};

/// The cells of the largest tiles, in order, as `Block` keeps them.
const BLOCKS: [&[usize]; 4] = [
    &[0, 1, 2, 4, 5, 6, 7],
    &[0, 1, 4, 2, 5, 6, 7],
    &[0, 1, 4, 5, 2, 6, 10],
    &[0, 4, 1, 2, 5, 6, 10],
];
/// The same as people and other programs keep them: two snakes, a T, and along an edge's middle.
const OTHER_SHAPES: [&[usize]; 4] = [
    &[0, 1, 2, 3, 7, 6, 5, 4],
    &[0, 1, 2, 3, 4, 5, 6, 7],
    &[0, 1, 4, 5, 3, 7, 2],
    &[1, 2, 5, 6, 0, 4],
];
/// The exponent of 64. Smaller tiles are scattered.
const LARGE: u8 = 6;
const CARELESS_MOVES: [usize; 8] = [0, 0, 0, 1, 2, 4, 10, 40];

/// A board after a move.
pub fn draw(dice: &mut Dice) -> Board {
    loop {
        let is_tidy = dice.chance(0.4);
        let board = arranged(&large_tiles(dice, is_tidy), dice, is_tidy);
        let careless = CARELESS_MOVES[dice.below(CARELESS_MOVES.len())];
        if let Some(board) = (0..careless).try_fold(board, |board, _| careless_move(board, dice)) {
            return board;
        }
    }
}

/// Their exponents, from the largest down.
fn large_tiles(dice: &mut Dice, is_tidy: bool) -> Vec<u8> {
    let last_stages = match dice.below(10) {
        _ if is_tidy && dice.chance(0.5) => 64,
        0 => 128,
        // 131072 is rare, but may be asked for.
        1 if dice.chance(0.1) => 256,
        _ => [1, 2, 4, 4, 4, 8, 8, 16, 32, 64][dice.below(10)],
    };
    // The stages with many large tiles are few, and most games end in them.
    let mut stage = dice.below(last_stages);
    for _ in 0..dice.below(4) {
        stage |= dice.below(last_stages);
    }
    let within = match is_tidy && dice.chance(0.4) {
        true => 0,
        false => dice.below(STAGE_SUM as usize),
    };
    let sum = stage * STAGE_SUM as usize + within;
    let all = (LARGE..=Board::MAX_EXPONENT).rev();
    let mut tiles: Vec<u8> = all.filter(|tile| sum >> tile & 1 == 1).take(9).collect();
    while !is_tidy && (1..9).contains(&tiles.len()) && dice.chance(0.35) {
        let halved = dice.below(tiles.len());
        tiles[halved] -= 1;
        tiles.insert(halved, tiles[halved]);
    }
    tiles
}

fn arranged(large: &[u8], dice: &mut Dice, is_tidy: bool) -> Board {
    let shapes = if is_tidy || dice.chance(0.3) {
        BLOCKS
    } else {
        OTHER_SHAPES
    };
    let mut shape = shapes[dice.below(shapes.len())].to_vec();
    if !is_tidy {
        while dice.chance(0.3) {
            let [one, other] = [(); 2].map(|()| dice.below(shape.len()));
            shape.swap(one, other);
        }
        if dice.chance(0.4) {
            shape.truncate(dice.below(4));
        }
    }
    let mut cells = [0; 16];
    (shape.iter().zip(large)).for_each(|(&cell, &tile)| cells[cell] = tile);
    let fewest = if large.is_empty() { 1 } else { 3 };
    let small = (fewest + dice.below(if is_tidy { 4 } else { 10 })).min(15 - large.len());
    let small: Vec<u8> = (0..small)
        .map(|_| 1 + dice.below(5).min(dice.below(6)) as u8)
        .collect();
    for &tile in large.iter().skip(shape.len()).chain(&small) {
        let empty: Vec<usize> = Board::from_exponents_unchecked(cells)
            .empty_cells()
            .collect();
        cells[empty[dice.below(empty.len()).min(dice.below(empty.len()))]] = tile;
    }
    Board::from_exponents_unchecked(cells)
}

/// A new tile and any move; `None` if the game is lost.
fn careless_move(board: Board, dice: &mut Dice) -> Option<Board> {
    let cell = board
        .empty_cells()
        .nth(dice.below(board.empty_cells().count()))?;
    let spawned = board.with_spawn(cell, 1 + u8::from(dice.chance(0.1)));
    // The first legal moves are those toward the corner, which even a careless player prefers.
    let mut results: Vec<_> = moves::legal(&spawned).collect();
    results.sort_by_key(|&(direction, _)| direction as usize % 2);
    let chosen = dice.below(results.len()).min(dice.below(results.len() + 1));
    Some(results.get(chosen)?.1.board)
}
