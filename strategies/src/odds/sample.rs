//! The playouts of one move so far, and what they say.

use pilot2048_core::Board;

/// The network's estimate is about as near the truth as the mean of this many playouts.
const ESTIMATE_WEIGHT: f64 = 1.0;
/// Playouts vary where the network errs, and there `strong` outplays their player: by about this
/// share of their standard deviation.
const SEARCH_GAIN: f64 = 0.15;
/// Playouts leave at least this share of the estimated chance, and of the estimated regret. Their
/// noise must not turn a small one into none.
const LEAST_SHARE: f64 = 0.125;
/// A few playouts often miss a rare result, so their variance starts from that of this many more.
const PRIOR_PLAYOUTS: f64 = 4.0;
/// The control variate leaves about this share of the variance of whole wins and losses.
const VARIANCE_LEFT: f64 = 0.16;
/// Even a board that looks hopeless may hide a way out, so it starts with this much variance.
const LEAST_PRIOR_VARIANCE: f64 = 0.003;

pub struct Sample {
    /// After the move.
    pub board: Board,
    estimate: f64,
    baseline: f64,
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Sample {
    pub fn new(board: Board, estimate: f64, baseline: f64) -> Self {
        Self {
            board,
            estimate,
            baseline,
            count: 0.0,
            sum: 0.0,
            sum_of_squares: 0.0,
        }
    }

    pub fn count(&self) -> u64 {
        self.count as u64
    }

    pub fn add(&mut self, result: f64) {
        self.count += 1.0;
        self.sum += result;
        self.sum_of_squares += result * result;
    }

    /// Infinite before the first playout.
    pub fn standard_error(&self) -> f64 {
        let share = self.estimate / self.baseline;
        let prior = (VARIANCE_LEFT * share * (1.0 - share)).max(LEAST_PRIOR_VARIANCE);
        let squares = self.squared_deviations() + PRIOR_PLAYOUTS * prior;
        (squares / (self.count + PRIOR_PLAYOUTS - 1.0) / self.count).sqrt()
    }

    pub fn odds(&self) -> f64 {
        let mean = (self.sum + ESTIMATE_WEIGHT * self.estimate) / (self.count + ESTIMATE_WEIGHT);
        let deviation = (self.squared_deviations() / self.count.max(1.0)).sqrt();
        let highest = self.baseline - LEAST_SHARE * (self.baseline - self.estimate);
        (mean + SEARCH_GAIN * deviation)
            .min(highest)
            .max(LEAST_SHARE * self.estimate)
    }

    fn squared_deviations(&self) -> f64 {
        (self.sum_of_squares - self.sum * self.sum / self.count.max(1.0)).max(0.0)
    }
}
