//! The modelled players as a searcher, and their presets.

use pilot2048_core::{
    Board, Decision, Direction, Limits, Position, Registry, Result, Searcher, Size, ValueKind,
};
use serde::{Deserialize, Serialize};

use super::{
    Skill,
    habit::{self, Habit},
    player::{self, Player, draw},
};
use crate::{
    rng::Rng,
    search::{Step, moves},
};

/// The most that one move adds to the tile sum.
const LARGEST_NEW_TILE: u32 = 4;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Modelled")]
struct Options {
    skill: Skill,
}

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Modelled",
        "Plays like a person who is a Beginner, an Intermediate or an Expert, on 4x4 boards. It \
         uses no heuristic.",
        |Options { skill }, context| match context.config().size() {
            Size::STANDARD => Ok(Box::new(Modelled::new(skill))),
            size => Err(context.refuse(format!("it plays only on 4x4 boards, not on {size}"))),
        },
    );
    for (name, skill, usual_tile) in [
        ("beginner", Skill::Beginner, "1024"),
        ("intermediate", Skill::Intermediate, "2048 or 4096"),
        ("expert", Skill::Expert, "8192"),
    ] {
        let about = format!("The coach's model of a person who usually makes {usual_tile}.");
        let ron = format!("(estimator: Digits, searcher: Modelled(skill: {skill:?}))");
        registry.add_preset(name, &about, &ron);
    }
}

/// It draws its habit from those that its first board shows, and keeps it to the end of the game.
struct Modelled {
    skill: Skill,
    /// With the tile sum of the last board, which tells whether the next one is of the same game.
    habit: Option<(Habit, u32)>,
    rng: Rng,
    step: Step,
}

impl Modelled {
    fn new(skill: Skill) -> Self {
        Self {
            skill,
            habit: None,
            rng: Rng::new(0),
            step: Step::default(),
        }
    }

    fn habit_on(&mut self, board: &Board) -> Habit {
        let sum = board.tile_sum();
        let habit = match self.habit {
            Some((habit, last)) if (last..=last + LARGEST_NEW_TILE).contains(&sum) => habit,
            _ => draw(&habit::likely(board), &mut self.rng),
        };
        self.habit = Some((habit, sum));
        habit
    }
}

impl Searcher for Modelled {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        limits.check()?;
        let board = Board::try_from(*position)?;
        let Habit {
            formation,
            symmetry,
        } = self.habit_on(&board);
        let player = Player {
            skill: self.skill,
            formation,
        };
        let upright = symmetry.board(&board);
        let (results, count) = player::results(&upright);
        let thought = draw(player.thoughts(), &mut self.rng);
        let choice = player.choose(thought, &results[..count], &mut self.step);

        let mut places = 0..count;
        let places =
            symmetry.undo(moves::slides(&upright).map(|slide| slide.and_then(|_| places.next())));
        let best = Direction::ALL
            .into_iter()
            .find(|&way| places[way as usize] == Some(choice.place));
        Ok(best.map(|best| {
            let mut decision = Decision::new(best, places.map(|place| Some(choice.values[place?])));
            decision.kinds = [ValueKind::Estimate; 4];
            decision
        }))
    }

    fn start_game(&mut self, seed: u64) {
        (self.habit, self.rng) = (None, Rng::new(seed));
    }
}
