//! Makes the [digest](super::digest): plays each table, and keeps the positions that come up most.

use std::{cmp::Reverse, path::Path};

use foldhash::HashMap;
use pilot2048_core::{Board, Error, Game, Result};

use super::{
    FORMATIONS, Fault, Formation, Packed, Table,
    digest::{self, FOUR_CHANCE},
};
use crate::moves;

const MOVES: u64 = 20_000_000;
/// The search makes other moves than a table would, so the digest needs the ways back too.
const MOVES_BETWEEN_SLIPS: u64 = 37;

/// The riskier the goal, the more a right move is worth.
fn room(formation: Formation) -> usize {
    match (formation.walls, formation.goal) {
        (6, 9) => 520_000,
        (6, 8) => 400_000,
        (6, 7) => 150_000,
        (5, 6) => 200_000,
        (5, _) => 70_000,
        _ => 60_000,
    }
}

/// The content of `assets/digest.bin`, from the tables in `folder`.
///
/// # Errors
/// If a table is not sound.
pub fn distil(folder: &Path) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    for &formation in FORMATIONS {
        let failed = |reason: String| Error::failed(format!("{}: {reason}", formation.name()));
        let table = Table::open(&formation.path(folder), formation, FOUR_CHANCE);
        let visits = table.and_then(|table| play(&table));
        let mut visits = Vec::from_iter(visits.map_err(|fault| failed(fault.to_string()))?);
        visits.sort_unstable_by_key(|(board, (count, _))| (Reverse(*count), board.0));
        let kept = visits.into_iter().take(room(formation));
        digest::append(
            &mut file,
            formation,
            kept.map(|(board, (_, failure))| (board, failure)),
        )
        .map_err(|error| failed(error.to_string()))?;
    }
    Ok(file)
}

/// How often each position was the best after a move, and its chance of failure.
fn play(table: &Table) -> Result<HashMap<Packed, (u32, f32)>, Fault> {
    let walls = table.formation.bare_walls();
    let mut visits: HashMap<Packed, (u32, f32)> = HashMap::default();
    let (mut moves, mut number) = (0, 0);
    while moves < MOVES {
        number += 1;
        let mut game = Game::from_board(sparse_start(walls, number), 0, number, FOUR_CHANCE);
        loop {
            let mut choices = Vec::with_capacity(4);
            for (direction, slide) in moves::legal(game.board()) {
                let after = Packed::new(&slide.board);
                choices.push((table.failure(after)?, direction, after));
            }
            choices.retain(|choice| choice.0 < 1.0);
            choices.sort_by(|one, other| one.0.total_cmp(&other.0));
            let Some(&(failure, best, after)) = choices.first() else {
                break;
            };
            visits.entry(after).or_insert((0, failure)).0 += 1;
            moves += 1;
            if table.formation.is_reached(after) {
                break;
            }
            let slip = choices.get(1).filter(|_| moves % MOVES_BETWEEN_SLIPS == 0);
            game.play(slip.map_or(best, |choice| choice.1));
        }
    }
    Ok(visits)
}

/// A few small tiles beside the walls, as the goal before has left them.
fn sparse_start(walls: Board, number: u64) -> Board {
    let mut digits = number * 7919;
    [3, 7, 8, 9, 10, 12].into_iter().fold(walls, |board, cell| {
        let tile = (digits % 4) as u8;
        digits /= 4;
        if tile == 0 {
            board
        } else {
            board.with_spawn(cell, tile)
        }
    })
}
