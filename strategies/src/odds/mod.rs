//! The odds of making a tile when `strong` plays on. This serves the command line, and is no part
//! of the stable API.
//!
//! The heuristic `Learned` knows what a board has lost against the best one with its tile sum, and
//! measured hazards give that one's odds. Where the regret is high, playouts correct it.

mod baseline;
mod forecast;
mod playout;
mod survey;

use pilot2048_core::{Board, Limits, Result, Searcher};

use self::forecast::Forecast;
pub use self::{baseline::baseline as ceiling, playout::PLAYER, survey::Survey};
use crate::rng::Rng;

const LOWEST_DEFAULT_TARGET: u32 = 2048;
/// The moves that [`Oracle::estimate`] looks ahead.
const LOOK_AHEAD: u32 = 2;
/// A playout ends once the regret is this low; the network's word is then good enough.
const SAFE_REGRET: f64 = 0.015;
/// The network can overlook a forced loss, so it must say so for some moves, and on an open board.
const SAFE_MOVES: u32 = 4;
const SAFE_EMPTY_CELLS: usize = 3;
/// By then a disordered board is lost, or in an order that the network knows well.
const MOST_MOVES: u32 = 100;
const MOST_PLAYOUTS: u64 = 1000;
/// The network's part of a playout's move takes as long as this many nodes of a search.
const NODES_A_MOVE: u64 = 20;
/// The estimate is about as near the truth as the mean of this many playouts.
const ESTIMATE_WEIGHT: f64 = 1.0;
/// Playouts vary where the network errs, and there `strong` outplays their player: by about this
/// share of their standard deviation.
const SEARCH_GAIN: f64 = 0.1;
/// Playouts leave at least this share of the estimated chance, and of the estimated regret. Their
/// noise must not turn a small one into none.
const LEAST_SHARE: f64 = 0.125;

/// 2048, or twice the largest tile if that is more.
pub fn default_target(board: &Board) -> u32 {
    LOWEST_DEFAULT_TARGET.max(2 * board.max_tile())
}

/// Gives the odds for boards after a move. The same question always gets the same answer.
pub struct Oracle {
    forecast: Forecast,
    player: Box<dyn Searcher>,
}

impl Oracle {
    /// `player` is that of [`PLAYER`].
    pub fn new(player: Box<dyn Searcher>, four_chance: f64) -> Self {
        Self {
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
        let odds = self.forecast.expand(board);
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

    /// Corrects the estimates of some moves' `results`, for the same `target`, by playouts that
    /// together search about `nodes` positions. The moves take turns, and meet the same rng.
    ///
    /// # Errors
    /// The player's, or if `limits` say to stop.
    pub fn play_out(
        &mut self,
        results: Vec<(Board, &mut f64)>,
        target: u32,
        nodes: u64,
        limits: &Limits,
    ) -> Result<()> {
        self.forecast.target = target;
        let is_open = |(board, estimate): &(Board, &mut f64)| {
            **estimate > 0.0 && !self.forecast.is_reached(board) && !self.is_safe(board, **estimate)
        };
        let open = Vec::from_iter(results.into_iter().filter(is_open));
        let (mut samples, mut spent) = (vec![Vec::new(); open.len()], 0);
        for seed in 0..MOST_PLAYOUTS {
            for ((board, _), sample) in open.iter().zip(&mut samples) {
                limits.check()?;
                sample.push(self.playout(*board, &mut Rng::new(seed), &mut spent)?);
            }
            if spent >= nodes {
                break;
            }
        }
        for ((board, odds), sample) in open.into_iter().zip(samples) {
            let corrected = corrected(*odds, &sample);
            let ceiling = self.forecast.baseline(&board);
            let highest = ceiling - LEAST_SHARE * (ceiling - *odds);
            *odds = corrected.min(highest).max(LEAST_SHARE * *odds);
        }
        Ok(())
    }

    fn is_safe(&self, board: &Board, odds: f64) -> bool {
        odds > (1.0 - SAFE_REGRET) * self.forecast.baseline(board)
    }

    /// The result of one game, less its luck.
    fn playout(&mut self, mut board: Board, rng: &mut Rng, spent: &mut u64) -> Result<f64> {
        let (mut odds, mut luck, mut safe_moves) = (0.0, 0.0, 0);
        for _ in 0..MOST_MOVES {
            let player = self.player.as_mut();
            let ply = playout::ply(&board, &mut self.forecast, player, rng)?;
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

/// The odds that a `sample` of playouts gives, together with the `estimate`.
fn corrected(estimate: f64, sample: &[f64]) -> f64 {
    let (total, count) = (sample.iter().sum::<f64>(), sample.len() as f64);
    let squares = sample.iter().map(|one| (one - total / count).powi(2));
    let deviation = (squares.sum::<f64>() / count).sqrt();
    (total + ESTIMATE_WEIGHT * estimate) / (count + ESTIMATE_WEIGHT) + SEARCH_GAIN * deviation
}
