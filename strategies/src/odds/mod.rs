//! The odds of making a tile when `strong` plays on. This serves the command line, and is no part
//! of the stable API.
//!
//! A small network knows the risk of the present stage, and measured pass rates give that of the
//! later ones. Where the risk is high, games are played out to correct the network.

mod dice;
mod features;
mod forecast;
mod network;
mod playout;
mod stages;
mod train;

use pilot2048_core::{Board, Limits, Result, Searcher};

use self::{dice::Dice, forecast::Forecast, network::Network};
pub use self::{
    playout::PLAYER,
    stages::{by_table, default_target},
    train::Trainer,
};

/// The moves that [`Oracle::estimate`] looks ahead.
const LOOK_AHEAD: u32 = 2;
/// A playout ends once an easy stage is this safe; the network's word is then good enough.
const SAFE_RISK: f64 = 0.015;
/// The network can overlook a forced loss, so it must say so for some moves, and on an open board.
const SAFE_MOVES: u32 = 4;
const SAFE_EMPTY_CELLS: usize = 3;
/// Enough for the whole of a stage.
const MOST_MOVES: u32 = 300;
const MOST_PLAYOUTS: u32 = 1000;
/// The network's part of a playout's move takes as long as this many nodes of a search.
const NODES_A_MOVE: u64 = 600;
/// The estimate is about as near the truth as the mean of this many playouts.
const ESTIMATE_WEIGHT: f64 = 10.0;

/// Gives the odds for boards after a move. The same question always gets the same answer.
pub struct Oracle {
    network: &'static Network,
    forecast: Forecast,
    player: Box<dyn Searcher>,
}

impl Oracle {
    /// `player` is that of [`PLAYER`].
    pub fn new(player: Box<dyn Searcher>, four_chance: f64) -> Self {
        Self {
            network: Network::embedded(),
            forecast: Forecast::new(0, four_chance),
            player,
        }
    }

    /// The odds of `target` by the network, in a fraction of a millisecond.
    pub fn estimate(&mut self, board: &Board, target: u32) -> f64 {
        self.forecast.target = target;
        self.look_ahead(board, LOOK_AHEAD)
    }

    fn look_ahead(&mut self, board: &Board, moves: u32) -> f64 {
        if self.forecast.is_reached(board) {
            return 1.0;
        }
        let odds = self.forecast.expand(self.network, board);
        if moves == 1 {
            return odds;
        }
        let branches = self.forecast.branches();
        let best: Vec<_> = branches
            .filter_map(|one| Some((one.chance, one.best()?.0)))
            .collect();
        let weighted = |(chance, next)| chance * self.look_ahead(&next, moves - 1);
        // An empty sum is minus zero.
        best.into_iter().map(weighted).sum::<f64>().abs().min(1.0)
    }

    /// The same, corrected by playouts that together search about `nodes` positions.
    ///
    /// # Errors
    /// The player's, or if `limits` say to stop.
    pub fn play_out(
        &mut self,
        board: &Board,
        target: u32,
        nodes: u64,
        limits: &Limits,
    ) -> Result<f64> {
        let estimate = self.estimate(board, target);
        if estimate == 0.0 || self.forecast.is_reached(board) || self.is_safe(board, estimate) {
            return Ok(estimate);
        }
        let (mut total, mut playouts, mut spent) = (0.0, 0, 0);
        while spent < nodes && playouts < MOST_PLAYOUTS {
            limits.check()?;
            total += self.playout(*board, &mut Dice::new(playouts.into()), &mut spent)?;
            playouts += 1;
        }
        let mean = (total + ESTIMATE_WEIGHT * estimate) / (f64::from(playouts) + ESTIMATE_WEIGHT);
        // Noise must not turn a small chance or a small risk into none.
        let ceiling = self.forecast.ceiling(board);
        Ok(mean
            .max(estimate / 4.0)
            .min(ceiling - (ceiling - estimate.min(ceiling)) / 8.0))
    }

    fn is_safe(&self, board: &Board, odds: f64) -> bool {
        stages::is_easy(board.tile_sum()) && odds > (1.0 - SAFE_RISK) * self.forecast.ceiling(board)
    }

    /// The result of one game, less its luck.
    fn playout(&mut self, mut board: Board, dice: &mut Dice, spent: &mut u64) -> Result<f64> {
        let (mut odds, mut luck, mut safe_moves) = (0.0, 0.0, 0);
        for _ in 0..MOST_MOVES {
            let player = self.player.as_mut();
            let ply = playout::ply(&board, self.network, &mut self.forecast, player, dice)?;
            *spent += ply.nodes + NODES_A_MOVE;
            (odds, luck) = (ply.next_odds, luck + ply.luck);
            match ply.next {
                Some(next) if !self.forecast.is_reached(&next) => board = next,
                _ => break,
            }
            safe_moves = (safe_moves + 1) * u32::from(self.is_safe(&board, odds));
            if safe_moves >= SAFE_MOVES && board.empty_cells().count() >= SAFE_EMPTY_CELLS {
                break;
            }
        }
        Ok(odds - luck)
    }
}
