//! How a modelled player chooses its move on an upright board.

use pilot2048_core::{Board, Game, Heuristic};

use super::{Skill, formation::Formation};
use crate::{
    heuristics::learned,
    rng::Rng,
    search::{Model, Step, kernel},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub skill: Skill,
    pub formation: Formation,
}

/// How much thought goes into one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thought {
    /// The move that looks second best.
    Slip,
    /// The move that looks best.
    Glance,
    /// The move whose best reply to the new tile looks best on average.
    LookAhead,
}

/// A player's move.
pub struct Choice {
    /// Among the legal moves.
    pub place: usize,
    /// How well each of those keeps the formation.
    pub values: [f32; 4],
}

impl Player {
    pub const COUNT: usize = Skill::ALL.len() * Formation::ALL.len();
    /// In the order of their numbers.
    #[cfg(feature = "train")]
    pub const ALL: [Self; Self::COUNT] = {
        let (mut all, mut at) = (
            [Self {
                skill: Skill::Beginner,
                formation: Formation::Snake,
            }; Self::COUNT],
            0,
        );
        while at < Self::COUNT {
            all[at].skill = Skill::ALL[at / Formation::ALL.len()];
            all[at].formation = Formation::ALL[at % Formation::ALL.len()];
            at += 1;
        }
        all
    };

    pub fn number(self) -> usize {
        self.skill as usize * Formation::ALL.len() + self.formation as usize
    }

    /// Its ways to choose a move, each with its chance.
    pub fn thoughts(self) -> &'static [(Thought, f64)] {
        use Thought::{Glance, LookAhead, Slip};
        match self.skill {
            Skill::Beginner => &[(Glance, 0.58), (LookAhead, 0.4), (Slip, 0.02)],
            Skill::Intermediate | Skill::Expert => &[(LookAhead, 1.0)],
        }
    }

    /// It shuns a move whose regret, as `Learned` sees it, is this much above the safest move's.
    fn noticed_regret(self) -> Option<f32> {
        match self.skill {
            Skill::Beginner => None,
            Skill::Intermediate => Some(0.05),
            Skill::Expert => Some(0.0015),
        }
    }

    /// `results` are those of the legal moves.
    pub fn choose(self, thought: Thought, results: &[Board], step: &mut Step) -> Choice {
        let mut values = [0.0; 4];
        let of_results = &mut values[..results.len()];
        let valued = match thought {
            Thought::LookAhead if results.len() > 1 => step.look_ahead(
                &Model::new(&self.formation, Game::FOUR_CHANCE),
                results,
                of_results,
            ),
            _ => self.formation.evaluate_batch(results, of_results),
        };
        valued.expect("a formation has a value for every board");

        let mut liking = values;
        let liking = &mut liking[..results.len()];
        if thought == Thought::Slip && results.len() > 1 {
            liking[highest(liking)] = f32::NEG_INFINITY;
        }
        if let Some(noticed) = self.noticed_regret() {
            let regrets = &mut [0.0; 4][..results.len()];
            learned::regrets(results, regrets);
            let most = regrets.iter().copied().fold(1.0, f32::min) + noticed;
            for (liking, _) in (liking.iter_mut().zip(regrets)).filter(|(_, it)| **it > most) {
                *liking = f32::NEG_INFINITY;
            }
        }
        Choice {
            place: highest(liking),
            values,
        }
    }
}

/// One of the `options`, whose chances add up to 1.
pub fn draw<T: Copy>(options: &[(T, f64)], rng: &mut Rng) -> T {
    let mut rest = rng.share();
    let is_drawn = |(_, chance): &&(T, f64)| {
        rest -= chance;
        rest < 0.0
    };
    options.iter().find(is_drawn).unwrap_or(&options[0]).0
}

/// The results of the legal moves, and their count.
pub fn results(board: &Board) -> ([Board; 4], usize) {
    let mut results = [Board::default(); 4];
    let count = kernel::slide_all(&[*board], &mut results, &mut [0]);
    (results, count)
}

/// The place of the first of the highest values.
fn highest(values: &[f32]) -> usize {
    (0..values.len()).fold(
        0,
        |best, at| if values[at] > values[best] { at } else { best },
    )
}
