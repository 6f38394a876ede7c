//! What a move cost, and the word for that.

use std::fmt;

use pilot2048_core::Direction;
use serde::Serialize;

use super::{Level, MoveOdds};

/// The least shares of the chance that an inaccuracy, a mistake and a blunder give away. A mistake
/// begins above the usual error of the odds, so that this error alone makes none.
pub(super) const INACCURACY: f64 = 0.02;
const MISTAKE: f64 = 0.07;
const BLUNDER: f64 = 0.2;
/// A better player than a beginner recovers from more, so the same faults show in smaller shares.
const MISTAKE_ABOVE_BEGINNER: f64 = 0.05;
/// Lower odds are too rough to divide by, so a loss counts as a share of these.
pub(super) const LOWEST_BASE: f64 = 0.05;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// It was the best move.
    Best,
    /// It was about as good as the best move.
    Good,
    /// It gave away a little of the chance.
    Inaccuracy,
    /// It gave away clearly more than the error of the odds.
    Mistake,
    /// It gave away a large part of the chance.
    Blunder,
}

impl Grade {
    /// From the best to the worst.
    pub const ALL: [Self; 5] = [
        Self::Best,
        Self::Good,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// For any fall of the odds, be it by a move or by a new tile.
    pub(crate) fn of_fall(before: f64, after: f64) -> Self {
        Self::of_share(share_lost(before, after, LOWEST_BASE), Level::Engine)
    }

    fn of_share(lost: f64, level: Level) -> Self {
        let mistake = match level {
            Level::Beginner | Level::Engine => MISTAKE,
            Level::Intermediate | Level::Expert => MISTAKE_ABOVE_BEGINNER,
        };
        match lost {
            BLUNDER.. => Self::Blunder,
            _ if lost >= mistake => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

fn share_lost(before: f64, after: f64, lowest_base: f64) -> f64 {
    match before > after {
        true => (before - after) / before.max(lowest_base),
        false => 0.0,
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// A move beside the best one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GradedMove {
    /// The move.
    pub played: Direction,
    /// The best move.
    pub best: Direction,
    /// The tile that the odds are for. Where a person's target is nearly safe, it may be a later one.
    pub target: u32,
    /// The odds after the move.
    pub played_odds: f64,
    /// The odds after the best move.
    pub best_odds: f64,
    /// How good the move was.
    pub grade: Grade,
    share_lost: f64,
}

impl GradedMove {
    /// `None` if the move is illegal, or if its odds or those of the best move are unknown.
    pub fn new(odds: &MoveOdds, played: Direction) -> Option<Self> {
        odds.graded[played as usize]
    }

    pub(super) fn from_odds(
        [played, best]: [Direction; 2],
        target: u32,
        [played_odds, best_odds]: [f64; 2],
        lowest_base: f64,
        level: Level,
    ) -> Self {
        let share_lost = share_lost(best_odds, played_odds, lowest_base);
        Self {
            played,
            best,
            target,
            played_odds,
            best_odds,
            grade: if played == best {
                Grade::Best
            } else {
                Grade::of_share(share_lost, level)
            },
            share_lost,
        }
    }

    /// The share of the best move's odds that it gave away, from 0 to 1. The grade follows from it.
    pub fn share_lost(&self) -> f64 {
        self.share_lost
    }

    /// The odds that it gave away.
    pub fn cost(&self) -> f64 {
        (self.best_odds - self.played_odds).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_is_graded_as_a_share_of_the_chance_that_there_was() {
        for (before, after, grade) in [
            (0.99, 0.98, "good"),
            (0.99, 0.95, "inaccuracy"),
            (0.99, 0.9, "mistake"),
            (0.99, 0.7, "blunder"),
            (0.1, 0.07, "blunder"),
            (0.002, 0.0015, "good"),
            (0.5, 0.6, "good"),
        ] {
            assert_eq!(Grade::of_fall(before, after).to_string(), grade);
        }
    }
}
