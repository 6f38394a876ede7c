//! Trains the network on games of the [playout](super::playout) player.

mod learner;
mod starts;

use pilot2048_core::{Board, Game, Result, Searcher};

use self::learner::Learner;
use super::{
    dice::Dice,
    features,
    forecast::Forecast,
    network::Network,
    playout::{self, Ply},
    stages,
};

/// How much of a lesson comes from the moves that followed, and not from the next board's odds. The
/// first round learns tactics quickly that way, but its errors add up from move to move. The second
/// learns from results alone, which are noisier, and so takes smaller steps.
const FIRST_LAMBDA: f64 = 0.85;
const SECOND_LAMBDA: f64 = 1.0;
const SECOND_PACE: f32 = 0.25;
/// Lessons wait in a pool and are drawn at random, since those of one game are much alike.
const POOL_SIZE: usize = 1 << 20;
/// The share of moves at which a board that the player did not choose is taught too.
const SIDE_LESSONS: f64 = 0.15;
/// A game counts as won once it has lasted this long and is in an easy stage. What comes later is
/// in the stages' pass rates, which are those of `strong` and not of the weaker player here.
const LONG_GAME: usize = 300;
/// Safe boards are common and teach little, so a game that comes to one may count as won early.
const SAFE_RISK: f64 = 0.03;
const EARLY_END_CHANCE: f64 = 0.025;
/// The most used vectors are stored, in 32 bytes each.
const STORED_VECTORS: usize = 110_000;

/// Makes the weights of the odds' network.
pub struct Trainer {
    player: Box<dyn Searcher>,
    learner: Learner,
    forecast: Forecast,
    dice: Dice,
    /// Boards with their risks.
    pool: Vec<(Board, f32)>,
    lessons: u64,
    lambda: f64,
    pace: f32,
}

impl Trainer {
    /// `player` is that of [`PLAYER`](super::PLAYER), with the tables built.
    pub fn new(player: Box<dyn Searcher>, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            player,
            learner: Learner::new(&mut dice),
            forecast: Forecast::new(0, Game::FOUR_CHANCE),
            dice,
            pool: Vec::new(),
            lessons: 0,
            lambda: FIRST_LAMBDA,
            pace: 1.0,
        }
    }

    /// For the second round, which goes on from the [`Self::weights`] of the first.
    ///
    /// # Panics
    /// If `weights` are too short to be those.
    #[must_use]
    pub fn refining(mut self, weights: &[u8]) -> Self {
        self.learner.start_from(Network::from_bytes(weights));
        (self.lambda, self.pace) = (SECOND_LAMBDA, SECOND_PACE);
        self
    }

    /// What the network says by now, for a board after a move.
    pub fn risk(&self, board: &Board) -> f32 {
        let network = &self.learner.network;
        network.run(&network.sum(&features::of(board))).risk
    }

    /// Goes on until it has had `until` lessons. Its steps shrink toward the `last` lesson.
    ///
    /// # Errors
    /// The player's.
    pub fn train(&mut self, until: u64, last: u64) -> Result<()> {
        while self.lessons < until {
            let pace = self.pace * (1.01 - self.lessons as f32 / last as f32);
            for lesson in self.play()? {
                match self.pool.get_mut(self.lessons as usize % POOL_SIZE) {
                    Some(oldest) => *oldest = lesson,
                    None => self.pool.push(lesson),
                }
                self.lessons += 1;
                let (board, risk) = self.pool[self.dice.below(self.pool.len())];
                self.learner.learn(&board, risk, pace);
            }
        }
        Ok(())
    }

    /// The content of `assets/odds.weights`.
    pub fn weights(&self) -> Vec<u8> {
        let mut visits = self.learner.visits.clone();
        visits.sort_unstable_by(|one, other| other.cmp(one));
        let is_kept = |vector: usize| self.learner.visits[vector] > visits[STORED_VECTORS];
        self.learner.network.to_bytes(is_kept)
    }

    /// The lessons of one short game.
    fn play(&mut self) -> Result<Vec<(Board, f32)>> {
        let Self { forecast, dice, .. } = self;
        let network = &self.learner.network;
        let mut board = starts::draw(dice);
        forecast.target = stages::default_target(&board);
        let (mut plies, mut others): (Vec<(Board, Ply)>, _) = (Vec::new(), Vec::new());
        let mut later = loop {
            let ply = playout::ply(&board, network, forecast, self.player.as_mut(), dice)?;
            if let Some((_, branch)) = forecast.drawn(&board, dice.share())
                && dice.chance(SIDE_LESSONS)
            {
                others.extend(branch.boards.get(dice.below(branch.boards.len())));
            }
            let (next, odds) = (ply.next, ply.next_odds);
            plies.push((board, ply));
            match next {
                Some(next) if !forecast.is_reached(&next) => board = next,
                _ => break odds,
            }
            let ceiling = forecast.ceiling(&board);
            let is_easy = stages::is_easy(board.tile_sum());
            let is_safe = odds > (1.0 - SAFE_RISK) * ceiling;
            if is_easy && (plies.len() >= LONG_GAME || (is_safe && dice.chance(EARLY_END_CHANCE))) {
                break ceiling;
            }
        };

        let mut lessons = Vec::new();
        for (board, ply) in plies.into_iter().rev() {
            later = ply.next_odds + self.lambda * (later - ply.next_odds) - ply.luck;
            lessons.push((board, risk(forecast, &board, later)));
        }
        for board in others {
            if !forecast.is_reached(&board) {
                let odds = forecast.expand(network, &board);
                lessons.push((board, risk(forecast, &board, odds)));
            }
        }
        Ok(lessons)
    }
}

/// What the network should say for `board`, if these are its odds.
fn risk(forecast: &Forecast, board: &Board, odds: f64) -> f32 {
    // A rare win in a nearly hopeless later stage would otherwise be a huge lesson.
    (1.0 - odds / forecast.ceiling(board)).max(-1.0) as f32
}
