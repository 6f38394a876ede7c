//! A game with each move graded, as a value.

mod tally;
mod trend;
mod view;

use std::{collections::BTreeSet, num::NonZeroUsize};

use pilot2048_core::{Limits, Result};
use serde_json::{Map, Value, json};

pub use self::{
    tally::Tally,
    trend::{ReviewedGame, Trend},
    view::ReviewView,
};
use crate::{
    Reason,
    coach::{self, Analyser, ByDirection, Grade, GradedMove, Level, MoveOdds, Scope},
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
    /// Why it is a mistake or a blunder, if it is one and there is a clear reason.
    pub reason: Option<Reason>,
    /// The odds once the new tile had appeared, where that board was seen.
    pub odds_after: Option<f64>,
}

impl ReviewedMove {
    /// The odds once it was made, before its new tile.
    pub fn odds_played(&self) -> Option<f64> {
        self.odds.of(self.turn.played?)
    }

    /// What the new tile added to the odds of the move.
    pub fn luck(&self) -> Option<f64> {
        Some(self.odds_after? - self.odds_played()?)
    }

    /// Whether the new tile cost as much as a mistake would have.
    pub fn is_unlucky(&self) -> bool {
        let fall = self.odds_played().zip(self.odds_after);
        fall.is_some_and(|(before, after)| Grade::of_fall(before, after) >= Grade::Mistake)
    }

    fn is_mistake(&self) -> bool {
        (self.graded).is_some_and(|graded| graded.grade >= Grade::Mistake)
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
            "level": odds.level,
            "level_odds": ByDirection::from(odds.level_odds),
            "grade": graded.map(|graded| graded.grade),
            "cost": graded.map(|graded| graded.cost()),
            "luck": self.luck(),
            "reason": self.reason,
            "reason_kind": self.reason.as_ref().map(|reason| reason.kind),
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
    /// The level whose odds grade the moves.
    pub level: Level,
    /// Their grades, summed up.
    pub tally: Tally,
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
        let level = analyser.level_for(&game.end);
        let mut each_turn = limits.clone();
        let threads = each_turn.threads.take().map_or(1, NonZeroUsize::get);
        let mut all_odds = vec![MoveOdds::default(); game.turns.len()];
        let turns = game.turns.iter().zip(&mut all_odds);
        parallel::try_for_each(turns, threads, |(), (turn, odds)| {
            let (target, scope) = (
                coach::target(&turn.board, target),
                Scope::Played(turn.played),
            );
            let advice = analyser.advise_within(&turn.board, target, level, scope, &each_turn)?;
            *odds = advice.odds.unwrap_or_default();
            progress();
            Ok(())
        })?;
        let four_chance = analyser.pipeline().config().four_chance();
        Ok(Self::of_odds(game, level, &all_odds, four_chance))
    }

    fn of_odds(
        game: &'a GameRecord,
        level: Level,
        all_odds: &[MoveOdds],
        four_chance: f64,
    ) -> Self {
        let (mut moves_before, mut tally) = (0, Tally::default());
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
            let graded = turn.played.and_then(|played| GradedMove::new(odds, played));
            let reason =
                graded.and_then(|graded| Reason::of_mistake(&turn.board, &graded, four_chance));
            if let Some(graded) = &graded {
                tally.add(graded, reason.as_ref());
            }
            ReviewedMove {
                number,
                turn,
                odds: odds.clone(),
                graded,
                reason,
                odds_after,
            }
        };
        let moves = game.turns.iter().zip(all_odds).enumerate();
        let moves = moves.map(reviewed).collect();
        Self {
            game,
            moves,
            level,
            tally,
        }
    }

    /// A mark from 0 to 100; `None` if no move has a grade.
    pub fn accuracy(&self) -> Option<f64> {
        self.tally.accuracy()
    }

    /// The mistake or blunder that lost the game: the one that gave away most of the chance of the
    /// last target, not counting what the player won back later. `None` if the game is not lost, or
    /// if the player recovered from every mistake.
    pub fn decisive_move(&self) -> Option<&ReviewedMove> {
        if !self.game.end.is_lost() {
            return None;
        }
        let kept = self.moves.iter().rev().filter(|one| !one.turn.is_undone);
        let is_last_target = |one: &&ReviewedMove| one.odds.target > Some(self.game.end.max_tile());
        let (mut decisive, mut most_lost, mut best_later) = (None, 0.0, 0.0_f64);
        for one in kept.take_while(is_last_target) {
            let best = one
                .odds
                .best
                .and_then(|best| one.odds.of(best))
                .unwrap_or(0.0);
            let lost = best - best_later.max(one.odds_played().unwrap_or(best));
            if one.is_mistake() && lost > most_lost {
                (decisive, most_lost) = (Some(one), lost);
            }
            best_later = best_later.max(best);
        }
        decisive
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
        json!({
            "moves": self.game.moves(),
            "score": self.game.score(),
            "complete": self.game.is_complete(),
            "max_tile": self.game.end.max_tile(),
            "board": self.game.end,
            "grades": grades_json(&self.tally),
            "untold": self.untold(),
            "level": self.level,
            "accuracy": self.accuracy(),
            "decisive_move": self.decisive_move().map(|one| one.number),
            "commonest_mistake": self.tally.commonest_mistake().map(|(kind, _)| kind),
        })
    }

    /// Up to `most` of the moves that were worse than good, in the order of play. The decisive move
    /// is chosen first, and then the costliest of the gravest grade.
    pub fn worst_moves(&self, most: usize) -> Vec<&ReviewedMove> {
        let decisive = self.decisive_move().map(|one| one.number);
        self.largest(most, |one| {
            let graded = one.graded.filter(|graded| graded.grade > Grade::Good)?;
            // No cost is above 1, so it only orders the moves of one grade.
            let size = f64::from(graded.grade as u8) + graded.cost();
            Some(if Some(one.number) == decisive {
                f64::INFINITY
            } else {
                size
            })
        })
    }

    /// Up to `most` of the moves with the unluckiest new tiles, in the order of play.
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

fn grades_json(tally: &Tally) -> Map<String, Value> {
    Map::from_iter(Grade::ALL.map(|grade| (grade.to_string(), tally.count(grade).into())))
}
