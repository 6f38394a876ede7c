//! The grades of many moves, summed up.

use std::{cmp::Reverse, collections::BTreeMap, ops::AddAssign};

use crate::{Grade, GradedMove, Reason, ReasonKind};

/// Accuracy is the share of the chance that is kept over this many average moves. Over one move,
/// every player would have a mark in the nineties.
const ACCURACY_MOVES: i32 = 20;

/// The grades of a game so far, or of several games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    counts: [usize; Grade::ALL.len()],
    shares_lost: f64,
    kinds: BTreeMap<ReasonKind, usize>,
}

impl Tally {
    /// Counts a move, with its reason if it is a mistake or a blunder.
    pub fn add(&mut self, graded: &GradedMove, reason: Option<&Reason>) {
        self.counts[graded.grade as usize] += 1;
        self.shares_lost += graded.share_lost();
        if let Some(reason) = reason {
            *self.kinds.entry(reason.kind).or_default() += 1;
        }
    }

    /// How many moves have `grade`.
    pub fn count(&self, grade: Grade) -> usize {
        self.counts[grade as usize]
    }

    /// How many moves have a grade.
    pub fn moves(&self) -> usize {
        self.counts.iter().sum()
    }

    /// How many are mistakes or blunders.
    pub fn mistakes(&self) -> usize {
        self.count(Grade::Mistake) + self.count(Grade::Blunder)
    }

    /// A mark from 0 to 100, to one decimal; `None` if no move has a grade.
    pub fn accuracy(&self) -> Option<f64> {
        let kept = 1.0 - self.shares_lost / self.moves() as f64;
        (self.moves() > 0).then(|| (1000.0 * kept.powi(ACCURACY_MOVES)).floor() / 10.0)
    }

    /// The kind of reason that most mistakes and blunders have, and how many have it.
    pub fn commonest_mistake(&self) -> Option<(ReasonKind, usize)> {
        let kinds = self.kinds.iter().map(|(&kind, &count)| (kind, count));
        kinds.min_by_key(|&(_, count)| Reverse(count))
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        self.shares_lost += other.shares_lost;
        for (&kind, more) in &other.kinds {
            *self.kinds.entry(kind).or_default() += more;
        }
    }
}
