//! A game with each move graded, as a value.

pub mod json;
pub mod page;
pub mod text;

use std::{
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use anyhow::Result;
use pilot2048_core::Limits;

use crate::{
    coach::{self, Coaching, Focus, Grade, Outlook, Verdict},
    games::{Transcript, Turn},
    threads,
};

/// How many turns a thread takes at a time.
const SHARE: usize = 16;

pub struct ReviewedMove {
    /// From 1. Moves that were not seen are counted too.
    pub number: u64,
    pub turn: Turn,
    pub outlook: Outlook,
    /// `None` if the move could not be told.
    pub verdict: Option<Verdict>,
    /// The odds once the new tile had appeared, where that board was seen.
    pub odds_after: Option<f64>,
}

impl ReviewedMove {
    /// What the new tile added to the odds of the move.
    pub fn luck(&self) -> Option<f64> {
        Some(self.odds_after? - self.verdict?.played_odds)
    }

    /// Whether the new tile cost as much as a mistake would have.
    pub fn is_unlucky(&self) -> bool {
        let fall = self.verdict.zip(self.odds_after);
        fall.is_some_and(|(move_, after)| {
            Grade::of_fall(move_.played_odds, after) >= Grade::Mistake
        })
    }
}

pub struct Review<'a> {
    pub game: &'a Transcript,
    pub moves: Vec<ReviewedMove>,
}

impl<'a> Review<'a> {
    /// `progress` hears how many more turns are done.
    pub fn new(
        game: &'a Transcript,
        coaching: &Coaching,
        target: Option<u32>,
        threads: NonZeroUsize,
        progress: impl Fn(usize) + Sync,
    ) -> Result<Self> {
        let mut outlooks: Vec<Outlook> = (game.turns.iter())
            .map(|turn| Outlook::hopeless(coach::target(&turn.board, target)))
            .collect();
        let shares = Mutex::new(game.turns.chunks(SHARE).zip(outlooks.chunks_mut(SHARE)));
        let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || -> Result<()> {
            let mut coach = coaching.coach()?;
            while let Some((turns, outlooks)) = next_share() {
                for (turn, outlook) in turns.iter().zip(outlooks) {
                    let (focus, limits) = (Focus::Played(turn.played), Limits::default());
                    let advice = coach.advise(&turn.board, outlook.target, focus, &limits)?;
                    *outlook = advice.outlook.unwrap_or(*outlook);
                }
                progress(turns.len());
            }
            Ok(())
        };
        threads::run_on_each(threads.get(), work)?;
        Ok(Self::of_outlooks(game, &outlooks))
    }

    fn of_outlooks(game: &'a Transcript, outlooks: &[Outlook]) -> Self {
        let mut moves_before = 0;
        let reviewed = |(at, (&turn, &outlook)): (usize, (&Turn, &Outlook))| {
            let following = game.turns.get(at + 1).zip(outlooks.get(at + 1));
            let odds_after = match following {
                _ if turn.unseen != Some(0) => None,
                _ if turn.next.is_lost() && turn.next.max_tile() < outlook.target => Some(0.0),
                Some((later, its)) if later.board == turn.next && its.target == outlook.target => {
                    its.best_odds()
                }
                _ => None,
            };
            let number = moves_before + 1;
            moves_before += turn.moves();
            ReviewedMove {
                number,
                turn,
                outlook,
                verdict: turn
                    .played
                    .and_then(|played| Verdict::new(&outlook, played)),
                odds_after,
            }
        };
        let moves = game.turns.iter().zip(outlooks).enumerate();
        Self {
            game,
            moves: moves.map(reviewed).collect(),
        }
    }

    pub fn count(&self, grade: Grade) -> usize {
        let verdicts = self.moves.iter().filter_map(|reviewed| reviewed.verdict);
        verdicts.filter(|verdict| verdict.grade == grade).count()
    }

    /// The moves that were made, but could not be told.
    pub fn untold(&self) -> u64 {
        let graded = self.moves.iter().filter(|one| one.verdict.is_some());
        self.game.moves() - graded.count() as u64
    }

    /// Up to `most` of the costliest moves that were worse than good, in the order of play.
    pub fn worst_moves(&self, most: usize) -> Vec<&ReviewedMove> {
        self.largest(most, |reviewed| {
            let verdict = reviewed.verdict?;
            (verdict.grade > Grade::Good).then(|| verdict.cost())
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
