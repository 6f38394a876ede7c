//! Trains the network on games of the [playout](super::playout) player, by temporal differences.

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
    stages::{self, STAGE_SUM},
};

/// How much of a lesson comes from the moves that followed, and not from the next board's odds. The
/// lower value learns tactics quickly, but lets a small bias add up from move to move: the player
/// knows more than the network, so the boards that it picks are better than they look.
const FIRST_LAMBDA: f64 = 0.85;
const SECOND_LAMBDA: f64 = 0.975;
/// The lessons of the second round are noisier, so its steps are smaller.
const SECOND_PACE: f32 = 0.35;
/// Lessons wait in a pool and are drawn at random, since those of one game are much alike.
const POOL_SIZE: usize = 1 << 19;
const DRAWS_A_LESSON: usize = 2;
/// The share of moves at which a board that the player did not choose is taught too.
const SIDE_LESSONS: f64 = 0.25;
const MOST_MOVES: usize = 300;
/// Safe boards are common and teach little, so a game that comes to one may be dropped.
const SAFE_RISK: f64 = 0.01;
const DROP_CHANCE: f64 = 0.03;
/// Through easy stages, a risk fades by this share a move. The far future is in the stages' pass
/// rates, which are those of `strong` and not of the weaker player here.
const FADING: f64 = 1.0 / 400.0;
const MOST_LARGE_TILES_IF_EASY: u32 = 4;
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
                for _ in 0..DRAWS_A_LESSON {
                    let (board, risk) = self.pool[self.dice.below(self.pool.len())];
                    self.learner.learn(&board, risk, pace);
                }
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
        while plies.len() < MOST_MOVES {
            let ply = playout::ply(&board, network, forecast, self.player.as_mut(), dice)?;
            if let Some((_, branch)) = forecast.drawn(&board, dice.share())
                && dice.chance(SIDE_LESSONS)
            {
                others.extend(branch.boards.get(dice.below(branch.boards.len())));
            }
            let is_safe = ply.next_odds > (1.0 - SAFE_RISK) * forecast.ceiling(&board);
            let next = ply.next.filter(|next| !forecast.is_reached(next));
            plies.push((board, ply));
            match next {
                Some(next) if !(is_safe && dice.chance(DROP_CHANCE)) => board = next,
                _ => break,
            }
        }

        let (mut lessons, mut later) = (Vec::new(), None);
        for (board, ply) in plies.into_iter().rev() {
            let next = later.map_or(ply.next_odds, |later: f64| {
                ply.next_odds + self.lambda * (later - ply.next_odds)
            });
            let risk = risk(forecast, &board, next - ply.luck);
            later = Some((1.0 - risk) * forecast.ceiling(&board));
            lessons.push((board, risk as f32));
        }
        for board in others {
            if !forecast.is_reached(&board) {
                let odds = forecast.expand(network, &board);
                lessons.push((board, risk(forecast, &board, odds) as f32));
            }
        }
        Ok(lessons)
    }
}

/// What the network should say for `board`, if these are its odds.
fn risk(forecast: &Forecast, board: &Board, odds: f64) -> f64 {
    let risk = 1.0 - odds / forecast.ceiling(board);
    let stage = stages::stage(board.tile_sum());
    let is_last = stage + 1 >= forecast.target / STAGE_SUM;
    match is_last || stage.count_ones() > MOST_LARGE_TILES_IF_EASY {
        true => risk,
        // A board that is all but lost stays so.
        false => risk - FADING * risk * (1.0 - risk.clamp(0.0, 1.0)),
    }
}
