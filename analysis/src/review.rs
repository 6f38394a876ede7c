//! A game with each move graded, as a value.

use std::{collections::BTreeSet, num::NonZeroUsize};

use pilot2048_core::{Limits, Result};
use serde_json::{Map, Value, json};

use crate::{
    coach::{self, Analyser, ByDirection, Grade, GradedMove, MoveOdds, Scope},
    games::{GameRecord, Turn},
    parallel,
};

/// A move of a game, with its odds and its grade.
pub struct ReviewedMove {
    /// Its number, from 1. Moves that were not seen are counted too.
    pub number: u64,
    /// The move, with the boards before and after it.
    pub turn: Turn,
    /// The odds on the board before it.
    pub odds: MoveOdds,
    /// `None` if the move or its odds are unknown.
    pub graded: Option<GradedMove>,
    /// The odds once the new tile had appeared, where that board was seen.
    pub odds_after: Option<f64>,
}

impl ReviewedMove {
    /// What the new tile added to the odds of the move.
    pub fn luck(&self) -> Option<f64> {
        Some(self.odds_after? - self.graded?.played_odds)
    }

    /// Whether the new tile cost as much as a mistake would have.
    pub fn is_unlucky(&self) -> bool {
        let fall = self.graded.zip(self.odds_after);
        fall.is_some_and(|(move_, after)| {
            Grade::of_fall(move_.played_odds, after) >= Grade::Mistake
        })
    }

    /// Its line in `review --json`.
    pub fn json(&self) -> Value {
        let Self {
            turn, odds, graded, ..
        } = self;
        let mut line = json!({
            "move": self.number,
            "board": turn.board,
            "played": turn.played,
            "best": odds.best,
            "target": odds.target,
            "odds": ByDirection::from(odds.odds),
            "grade": graded.map(|graded| graded.grade),
            "cost": graded.map(|graded| graded.cost()),
            "luck": self.luck(),
        });
        if let Some(reason) = &odds.no_odds_reason {
            line["no_odds_reason"] = reason.as_str().into();
        }
        if turn.is_undone {
            line["undone"] = true.into();
        }
        if turn.unseen != Some(0) {
            line["unseen"] = turn.unseen.into();
        }
        line
    }
}

/// A game with each move graded.
pub struct Review<'a> {
    /// The game.
    pub game: &'a GameRecord,
    /// One for each of its turns.
    pub moves: Vec<ReviewedMove>,
}

impl<'a> Review<'a> {
    /// Reviews `game` with an analyser that gives odds. They are for `target` until it is made.
    ///
    /// The threads of `limits` share the turns, and `progress` is called after each turn.
    pub fn new(
        game: &'a GameRecord,
        analyser: &Analyser,
        target: Option<u32>,
        limits: &Limits,
        progress: impl Fn() + Sync,
    ) -> Result<Self> {
        let mut each_turn = limits.clone();
        let threads = each_turn.threads.take().map_or(1, NonZeroUsize::get);
        let mut all_odds = vec![MoveOdds::default(); game.turns.len()];
        let turns = game.turns.iter().zip(&mut all_odds);
        parallel::try_for_each(turns, threads, |(), (turn, odds)| {
            let (target, scope) = (
                coach::target(&turn.board, target),
                Scope::Played(turn.played),
            );
            let advice = analyser.advise_within(
                &turn.board,
                target,
                analyser.level_for(&game.end),
                scope,
                &each_turn,
            )?;
            *odds = advice.odds.unwrap_or_default();
            progress();
            Ok(())
        })?;
        Ok(Self::of_odds(game, &all_odds))
    }

    fn of_odds(game: &'a GameRecord, all_odds: &[MoveOdds]) -> Self {
        let mut moves_before = 0;
        let reviewed = |(at, (&turn, odds)): (usize, (&Turn, &MoveOdds))| {
            let following = game.turns.get(at + 1).zip(all_odds.get(at + 1));
            let odds_after = match following {
                _ if turn.unseen != Some(0) => None,
                _ if turn.next.is_lost() && Some(turn.next.max_tile()) < odds.target => Some(0.0),
                Some((later, its)) if later.board == turn.next && its.target == odds.target => {
                    its.best.and_then(|best| its.of(best))
                }
                _ => None,
            };
            let number = moves_before + 1;
            moves_before += turn.moves();
            ReviewedMove {
                number,
                turn,
                odds: odds.clone(),
                graded: turn.played.and_then(|played| GradedMove::new(odds, played)),
                odds_after,
            }
        };
        let moves = game.turns.iter().zip(all_odds).enumerate();
        Self {
            game,
            moves: moves.map(reviewed).collect(),
        }
    }

    /// How many moves have `grade`.
    pub fn count(&self, grade: Grade) -> usize {
        let graded = self.moves.iter().filter_map(|reviewed| reviewed.graded);
        graded.filter(|graded| graded.grade == grade).count()
    }

    /// How many moves were made whose direction the record does not show.
    pub fn untold(&self) -> u64 {
        let told = self.moves.iter().filter(|one| one.turn.played.is_some());
        self.game.moves() - told.count() as u64
    }

    /// Why some moves have no odds, each reason once.
    pub fn no_odds_reasons(&self) -> Vec<&str> {
        let reasons = (self.moves.iter()).filter_map(|one| one.odds.no_odds_reason.as_deref());
        Vec::from_iter(BTreeSet::from_iter(reasons))
    }

    /// The game's line in `review --json`.
    pub fn json(&self) -> Value {
        let counts = Grade::ALL.map(|grade| (grade.to_string(), self.count(grade).into()));
        json!({
            "moves": self.game.moves(),
            "score": self.game.score(),
            "complete": self.game.is_complete(),
            "max_tile": self.game.end.max_tile(),
            "board": self.game.end,
            "grades": Map::from_iter(counts),
            "untold": self.untold(),
        })
    }

    /// Up to `most` of the costliest moves that were worse than good, in the order of play.
    pub fn worst_moves(&self, most: usize) -> Vec<&ReviewedMove> {
        self.largest(most, |reviewed| {
            let graded = reviewed.graded?;
            (graded.grade > Grade::Good).then(|| graded.cost())
        })
    }

    /// The same for the unluckiest new tiles.
    pub fn worst_luck(&self, most: usize) -> Vec<&ReviewedMove> {
        self.largest(most, |one| Some(-one.luck()?).filter(|_| one.is_unlucky()))
    }

    fn largest(
        &self,
        most: usize,
        size: impl Fn(&ReviewedMove) -> Option<f64>,
    ) -> Vec<&ReviewedMove> {
        let sized = self.moves.iter().filter_map(|one| Some((size(one)?, one)));
        let mut sized: Vec<_> = sized.collect();
        sized.sort_by(|one, other| other.0.total_cmp(&one.0));
        sized.truncate(most);
        sized.sort_by_key(|(_, reviewed)| reviewed.number);
        sized.into_iter().map(|(_, reviewed)| reviewed).collect()
    }
}
