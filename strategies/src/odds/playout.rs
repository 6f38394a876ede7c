//! A game that a player plays on, with the network's odds at each move.

use pilot2048_core::{Board, Limits, Result, Searcher};

use super::forecast::Forecast;
use crate::rng::Rng;

/// It stands in for `strong`. A stronger one would gain less than the fewer playouts lose.
pub const PLAYER: &str = "(searcher: Expectimax(nodes: 400, risk_ratio: 2), heuristic: Learned)";

/// One new tile and the player's answer to it.
pub struct Ply {
    /// What the new tile added to the odds, as the network sees it. Its mean is exactly zero, so
    /// taking it off a game's result removes some of the noise and adds no bias.
    pub luck: f64,
    /// The board after the move; `None` if the game is lost.
    pub next: Option<Board>,
    pub next_odds: f64,
    /// The nodes of the player's search.
    pub nodes: u64,
}

/// Plays on from `board`, which is after a move. `forecast` keeps its branches.
pub fn ply(
    board: &Board,
    forecast: &mut Forecast,
    player: &mut dyn Searcher,
    rng: &mut Rng,
) -> Result<Ply> {
    let expected = forecast.expand(board);
    let mut ply = Ply {
        luck: 0.0,
        next: None,
        next_odds: 0.0,
        nodes: 0,
    };
    let Some((spawned, branch)) = forecast.drawn(board, rng.share()) else {
        return Ok(ply);
    };
    ply.luck = branch.best_odds() - expected;
    ply.next = match branch.boards {
        [] => None,
        [only] => Some(*only),
        _ => {
            let decision = player.search(&spawned, &Limits::default())?;
            ply.nodes = decision.map_or(0, |decision| decision.nodes);
            decision.and_then(|decision| Some(spawned.slide(decision.best)?.board))
        }
    };
    let place = branch.boards.iter().position(|&one| Some(one) == ply.next);
    ply.next_odds = place.map_or(0.0, |at| branch.odds[at]);
    Ok(ply)
}
