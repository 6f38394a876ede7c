//! What a search says when its moves lose.

use foldhash::HashMap;
use pilot2048_core::{Decision, Direction, Limits, Position, Result, ValueKind};

use super::Model;

/// As far as the deepest search looks.
const HORIZON: u32 = 16;
/// The lines of a doomed move are few, so one with more positions than this is taken to live on.
const MAX_POSITIONS: usize = 20_000;

/// Gives the searched values that are losses the kind `loss`. For advice, it also replaces a doomed
/// best move by the equally valued one that lasts longest; play is not worth the time.
pub fn settle<H>(
    mut decision: Decision,
    loss: ValueKind,
    board: &Position,
    model: &Model<H>,
    limits: &Limits,
) -> Result<Decision> {
    for (kind, value) in decision.kinds.iter_mut().zip(decision.values) {
        if *kind == ValueKind::Exact && value.is_some_and(|value| value <= model.semantics.lost) {
            *kind = loss;
        }
    }
    let best = decision.best as usize;
    if !limits.in_full || decision.kinds[best] != loss {
        return Ok(decision);
    }
    let life = |direction: Direction| {
        let mut known = HashMap::default();
        let after = board.slide(direction)?.board;
        moves_left(&after, HORIZON, model.chances, &mut known)
    };
    let Some(mut longest) = life(decision.best) else {
        return Ok(decision);
    };
    for rival in Direction::ALL {
        limits.check()?;
        if decision.values[rival as usize] == decision.values[best] {
            let life = life(rival).unwrap_or(f32::INFINITY);
            if life > longest {
                (decision.best, longest) = (rival, life);
            }
        }
    }
    Ok(decision)
}

/// The mean number of moves that can still follow `after`, a board after a move; `None` unless
/// every line ends within `horizon` moves.
fn moves_left(
    after: &Position,
    horizon: u32,
    chances: [f64; 2],
    known: &mut HashMap<Position, f32>,
) -> Option<f32> {
    if let Some(&life) = known.get(after) {
        return Some(life);
    }
    if horizon == 0 || known.len() >= MAX_POSITIONS {
        return None;
    }
    let (mut sum, mut cells) = (0.0, 0.0);
    for cell in after.empty_cells() {
        cells += 1.0;
        for (tile, chance) in (1..).zip(chances).filter(|&(_, chance)| chance > 0.0) {
            let mut longest = 0.0f32;
            let board = after.with_spawn(cell, tile);
            for slide in Direction::ALL.iter().filter_map(|&way| board.slide(way)) {
                longest = longest.max(1.0 + moves_left(&slide.board, horizon - 1, chances, known)?);
            }
            sum += chance as f32 * longest;
        }
    }
    known.insert(*after, sum / cells);
    Some(sum / cells)
}
