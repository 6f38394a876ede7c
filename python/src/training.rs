//! Whole games, as the bytes of arrays.

use pilot2048_analysis::bench::{Job, Runner, Segment, Trace};
use pilot2048_core::{Decision, Position};
use pyo3::{prelude::*, types::PyByteArray};

use crate::{player::Player, waiting::interruptible};

/// Boards, moves, values, whether those are exact, goals and rewards, in native byte order.
#[derive(Default)]
struct Columns([Vec<u8>; 6]);

impl Trace for Columns {
    fn add(&mut self, board: &Position, decision: &Decision, reward: u32) {
        let [boards, moves, values, exact, goals, rewards] = &mut self.0;
        boards.extend(board.exponents());
        moves.push(decision.best as u8);
        values.extend(
            decision
                .values
                .map(|value| value.unwrap_or(f32::NAN).to_ne_bytes())
                .as_flattened(),
        );
        exact.extend(decision.exact().map(|exact| u8::from(exact == Some(true))));
        goals.extend(decision.goal.unwrap_or(0).to_ne_bytes());
        rewards.extend(reward.to_ne_bytes());
    }
}

#[pyfunction]
pub fn play<'py>(
    py: Python<'py>,
    player: Player,
    numbers: Vec<u32>,
    seed: u64,
    threads: usize,
    tick: Py<PyAny>,
) -> PyResult<Vec<[Bound<'py, PyByteArray>; 6]>> {
    let play = move |stop| {
        let registry = player.registry(&stop);
        let pipelines = &[player.pipeline(&registry).into()];
        let jobs = numbers.iter().map(|&number| Job {
            contestant: 0,
            number,
        });
        let mut games = Vec::new();
        let runner = Runner {
            players: pipelines,
            segment: &Segment::default(),
            seed,
            threads,
            stop,
        };
        runner.run(jobs, |_, game, columns: Columns| {
            games.push((game.number, columns));
            Ok(())
        })?;
        games.sort_unstable_by_key(|&(number, _)| number);
        Ok(games)
    };
    let games = interruptible(py, play, || tick.call0(py).map(drop))?;
    let arrays = |(_, Columns(columns))| columns.map(|bytes: Vec<u8>| PyByteArray::new(py, &bytes));
    Ok(games.into_iter().map(arrays).collect())
}
