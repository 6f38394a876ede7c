//! Plain advice, or advice with odds, as the flags ask.

use pilot2048_core::{Board, Limits, Result};

use crate::{
    advice::{Advice, Adviser},
    cli::HintArgs,
    coach::{Coach, Coaching, Focus},
};

pub enum Counsel {
    Values(Adviser),
    Odds(Box<Coach>),
}

impl Counsel {
    pub fn new(coaching: &Coaching, args: &HintArgs) -> Result<Self> {
        Ok(match args.odds {
            true => Self::Odds(Box::new(coaching.coach()?)),
            false => Self::Values(Adviser::new(&coaching.pipeline)?),
        })
    }

    pub fn advise(&mut self, board: &Board, target: u32, limits: &Limits) -> Result<Advice> {
        match self {
            Self::Values(adviser) => adviser.advise(board, limits),
            Self::Odds(coach) => coach.advise(board, target, Focus::EveryMove, limits),
        }
    }
}
