//! Advice on boards.

use std::{
    num::NonZeroUsize,
    sync::{Arc, atomic::AtomicBool},
};

use pilot2048_analysis::{Analyser, all_cores, parallel};
use pilot2048_core::{Limits, Result};
use pyo3::prelude::*;

use crate::{
    boards::{Rows, board_of},
    failure::json,
    player::Player,
    waiting::interruptible,
};

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Coach {
    player: Player,
    gives_odds: bool,
    target: Option<u32>,
}

#[pymethods]
impl Coach {
    #[new]
    fn new(player: Player, gives_odds: bool, target: Option<u32>) -> Self {
        Self {
            player,
            gives_odds,
            target,
        }
    }

    /// The lines of `hint --json`, as one list.
    fn hint(&self, py: Python<'_>, boards: Vec<Rows>) -> PyResult<String> {
        let boards: Vec<_> = PyResult::from_iter(boards.into_iter().map(board_of))?;
        (boards.iter()).try_for_each(|board| self.player.check_size(board.size()))?;
        let coach = self.clone();
        let advise = move |stop| {
            coach.with_analyser(stop, |analyser, mut limits| {
                // The cores share one board's search, or else take a board each.
                let cores = limits.threads.take_if(|_| boards.len() > 1);
                let threads = cores.map_or(1, NonZeroUsize::get).min(boards.len());
                let mut answers = Vec::from_iter(boards.iter().map(|_| None));
                let places = boards.iter().zip(&mut answers);
                parallel::try_for_each(places, threads, |(), (board, answer)| {
                    *answer = Some(analyser.advise(board, coach.target, &limits)?);
                    Ok(())
                })?;
                Ok(answers)
            })
        };
        json(&interruptible(py, advise, || Ok(()))?)
    }
}

impl Coach {
    fn with_analyser<T>(
        &self,
        stop: Arc<AtomicBool>,
        work: impl FnOnce(&Analyser, Limits) -> Result<T>,
    ) -> Result<T> {
        let (registry, config) = (self.player.registry(&stop), self.player.config.clone());
        let analyser = match self.gives_odds {
            true => Analyser::with_odds(&registry, config)?,
            false => Analyser::new(&registry, config)?,
        };
        let mut limits = Limits::default();
        limits.stop = Some(stop);
        limits.threads = (!self.player.calls_python()).then(all_cores);
        work(&analyser, limits)
    }
}
