//! The chance of making a tile if the preset `strong` plays on.
//!
//! The heuristic `Learned` knows what a board has lost against the best one with its tile sum, and
//! measured loss rates give that one's odds. Where the regret is high, playouts correct it.

pub(crate) mod baseline;
pub(crate) mod doom;
mod forecast;
mod playout;
mod sample;

use std::f64::consts::SQRT_2;

use pilot2048_core::{Board, Direction, Limits, Result};

use self::{baseline::Baseline, forecast::Forecast, playout::Playouts, sample::Sample};
use crate::{search::moves, symmetry};

/// The moves that the network's estimate looks ahead.
const LOOK_AHEAD: u32 = 2;
/// The odds of a move that can still succeed, however many playouts fail.
const LEAST_ODDS: f64 = 1e-4;

/// A chance from 0 to 1 for each of [`Direction::ALL`]; `None` if it is illegal or unknown.
pub type Odds = [Option<f64>; 4];

/// Which moves are worth playing out.
#[derive(Clone, Copy)]
pub enum Scope {
    /// All of them, while someone waits.
    EveryMove,
    /// Only what this move's grade, and the last one's luck, may depend on. Another move has odds
    /// only if they need no playouts.
    Played(Option<Direction>),
}

/// What the odds are used for, and so how much work they are worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// They decide the best move and the grades.
    Grading,
    /// They are only shown, beside a person's odds.
    Comparison,
}

/// When the playouts of a board stop.
#[derive(Clone, Copy)]
struct Effort {
    /// Once every move's standard error is below this.
    error: f64,
    /// Once they have searched this many positions.
    nodes: u64,
}

impl Effort {
    /// While someone waits: about a tenth of a second at most.
    const HINT: Self = Self {
        error: 0.01,
        nodes: 400_000,
    };
    /// For one of the many boards of a game. It stays well within the 12 points of a gross error.
    const REVIEW: Self = Self {
        error: 0.03,
        nodes: 240_000,
    };

    fn of(scope: Scope, purpose: Purpose) -> Self {
        let full = match scope {
            Scope::EveryMove => Self::HINT,
            Scope::Played(_) => Self::REVIEW,
        };
        match purpose {
            Purpose::Grading => full,
            // Half of the playouts have this much more error.
            Purpose::Comparison => Self {
                error: full.error * SQRT_2,
                nodes: full.nodes / 2,
            },
        }
    }
}

/// Gives the odds of a board's moves. A board and its mirror images always get the same ones.
pub struct OddsEstimator {
    forecast: Forecast,
    playouts: Playouts,
}

impl OddsEstimator {
    /// `None` unless the loss rates were measured for this chance of a 4: for 0.1 and for 0.
    pub fn new(four_chance: f64) -> Option<Self> {
        Some(Self {
            forecast: Forecast::new(Baseline::measured(four_chance)?, four_chance),
            playouts: Playouts::new(four_chance),
        })
    }

    /// Whether games come to boards like this one often enough for its odds to be measured.
    pub fn knows(board: &Board) -> bool {
        baseline::is_measured(board.tile_sum())
    }

    /// The odds of `target` after the moves of `scope`, the move `searched` and the most promising
    /// one.
    ///
    /// # Errors
    /// If `limits` say to stop.
    pub fn odds(
        &mut self,
        board: &Board,
        target: u32,
        searched: Direction,
        scope: Scope,
        purpose: Purpose,
        limits: &Limits,
    ) -> Result<Odds> {
        let is_wanted = |direction| match scope {
            Scope::EveryMove => true,
            Scope::Played(played) => direction == searched || Some(direction) == played,
        };
        self.forecast.target = target;
        let results = moves::slides(board).map(|slide| Some(symmetry::canonical(&slide?.board).0));
        let estimates = results.map(|result| Some(self.estimate(&result?)));
        let highest = estimates.into_iter().flatten().fold(0.0, f64::max);

        let (mut odds, mut samples) = ([None; 4], Vec::new());
        for direction in Direction::ALL {
            let at = direction as usize;
            let Some((result, estimate)) = results[at].zip(estimates[at]) else {
                continue;
            };
            if estimate == 0.0 || estimate == 1.0 || self.forecast.is_safe(&result, estimate) {
                odds[at] = Some(estimate);
            } else if is_wanted(direction) || estimate == highest {
                samples.push(Sample::new(
                    result,
                    estimate,
                    self.forecast.baseline(&result),
                ));
            }
        }
        // Their order must not depend on which way the board is turned.
        samples.sort_by_key(|sample| *sample.board.exponents());
        samples.dedup_by_key(|sample| sample.board);
        self.play_out(&mut samples, Effort::of(scope, purpose), limits)?;
        for (odds, result) in odds.iter_mut().zip(results) {
            let sample = samples.iter().find(|sample| Some(sample.board) == result);
            *odds = odds.or(sample.map(|sample| sample.odds().max(LEAST_ODDS)));
        }
        Ok(odds)
    }

    /// Each playout goes to the move whose odds are least sure.
    fn play_out(&mut self, samples: &mut [Sample], effort: Effort, limits: &Limits) -> Result<()> {
        let mut nodes = 0;
        while nodes < effort.nodes
            && let Some(sample) = (samples.iter_mut())
                .filter(|sample| sample.standard_error() > effort.error)
                .max_by(|one, other| one.standard_error().total_cmp(&other.standard_error()))
        {
            limits.check()?;
            let (result, searched) =
                (self.playouts).play(sample.board, sample.count(), &mut self.forecast)?;
            sample.add(result);
            nodes += searched;
        }
        Ok(())
    }

    /// The network's odds for a board after a move. They are 0 only for a certain loss.
    fn estimate(&mut self, board: &Board) -> f64 {
        match doom::may_last(board, self.forecast.target, self.forecast.four_chance) {
            true => self.forecast.look_ahead(board, LOOK_AHEAD).max(LEAST_ODDS),
            false => 0.0,
        }
    }
}
