//! Seeded games that are stepped together. `Game` and both environments are made of them.

use pilot2048_analysis::bench::Segment;
use pilot2048_core::{Direction, Game};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
    types::PyType,
};

use crate::{
    arrays::{self, Array, array},
    boards::{Rows, Shape, board_of, segment_of},
    failure::OrRaise,
};

/// The size, the start boards, the chance of a 4, and the steps after which a game is truncated.
type Settings = (Shape, Vec<Rows>, f64, u64);
/// What a pickle holds of a game: its seed, number and steps, whether it has ended, and its board,
/// score and moves. The state of the random generator follows from those.
type Stored = (u64, u64, u64, bool, Rows, u64, u64);

#[pyclass(module = "pilot2048._engine")]
#[derive(Clone)]
pub struct Games {
    settings: Settings,
    segment: Segment,
    episodes: Vec<Episode>,
}

#[derive(Clone)]
struct Episode {
    game: Game,
    seed: u64,
    number: u64,
    /// Illegal moves count too.
    steps: u64,
    has_ended: bool,
}

#[pymethods]
impl Games {
    /// `games` has the seed and the number of each.
    #[new]
    fn new(settings: Settings, games: Vec<(u64, u64)>) -> PyResult<Self> {
        let mut this = Self {
            segment: segment_of(settings.0, settings.1.clone(), None)?,
            settings,
            episodes: Vec::new(),
        };
        let begin = |(seed, number)| this.begin(seed, number);
        this.episodes = games.into_iter().map(begin).collect();
        Ok(this)
    }

    /// At each index, begins the first game of the seed, or else the next game.
    fn reset(&mut self, seeds: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        for (index, seed) in seeds {
            let next = self.next(self.episode(index)?);
            self.episodes[index] = seed.map_or(next, |seed| self.begin(seed, 0));
        }
        Ok(())
    }

    /// Makes a move in each game, or with `restarts` begins the next game where one has ended.
    ///
    /// Gives the boards, legal moves, rewards, and whether each game is lost and is truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        moves: &[u8],
        restarts: bool,
    ) -> PyResult<[Array<'py>; 5]> {
        let moves = arrays::directions(moves, |index| format!("in game {index}")).or_raise()?;
        if moves.len() != self.episodes.len() {
            return Err(PyValueError::new_err("each game needs one move"));
        }
        let play = |(index, direction): (usize, Direction)| {
            if restarts && self.episodes[index].has_ended {
                self.episodes[index] = self.next(&self.episodes[index]);
                return 0f64.to_ne_bytes();
            }
            let Episode { game, steps, .. } = &mut self.episodes[index];
            let before = game.score();
            game.play(direction);
            *steps += 1;
            f64::from((game.score() - before) as u32).to_ne_bytes()
        };
        let rewards = array(py, moves.into_iter().enumerate().map(play))?;
        // A second pass is quicker than one, in which each board would be read while it is written.
        let (most_steps, mut ends) = (self.settings.3, Vec::with_capacity(self.episodes.len()));
        let judge = |episode: &mut Episode| {
            let legal = arrays::legal_moves(episode.game.board());
            let (is_lost, is_truncated) = (legal == [0; 4], episode.steps >= most_steps);
            episode.has_ended = is_lost | is_truncated;
            ends.push([is_lost, is_truncated].map(u8::from));
            legal
        };
        let legal = array(py, self.episodes.iter_mut().map(judge))?;
        let [lost, truncated] = [0, 1].map(|end| array(py, ends.iter().map(|ends| [ends[end]])));
        Ok([self.boards(py)?, legal, rewards, lost?, truncated?])
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        arrays::exponents(py, self.episodes.iter().map(|it| it.game.board()))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let boards = self.episodes.iter().map(|it| it.game.board());
        array(py, boards.map(arrays::legal_moves))
    }

    /// One game's board, score and moves, and whether it is lost.
    fn state(&self, index: usize) -> PyResult<(Rows, u64, u64, bool)> {
        let game = &self.episode(index)?.game;
        let board = game.board();
        Ok((board.rows(), game.score(), game.moves(), board.is_lost()))
    }

    /// Makes a move in one game, and gives whether it was legal.
    fn play(&mut self, index: usize, direction: i64) -> PyResult<bool> {
        let place = |_| format!("in game {index}");
        let direction = arrays::directions(&direction.to_ne_bytes(), place).or_raise()?[0];
        self.episode(index)?;
        Ok(self.episodes[index].game.play(direction))
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Settings, [u64; 0]), Vec<Stored>) {
        let store = |it: &Episode| {
            let (rows, score, moves) = (it.game.board().rows(), it.game.score(), it.game.moves());
            (
                it.seed,
                it.number,
                it.steps,
                it.has_ended,
                rows,
                score,
                moves,
            )
        };
        let stored = self.episodes.iter().map(store).collect();
        (py.get_type::<Self>(), (self.settings.clone(), []), stored)
    }

    fn __setstate__(&mut self, stored: Vec<Stored>) -> PyResult<()> {
        let restore = |(seed, number, steps, has_ended, rows, score, moves)| {
            let begun = self.begin(seed, number);
            Ok(Episode {
                game: begun.game.resumed(board_of(rows)?, score, moves),
                steps,
                has_ended,
                ..begun
            })
        };
        self.episodes = PyResult::from_iter(stored.into_iter().map(restore))?;
        Ok(())
    }
}

impl Games {
    fn episode(&self, index: usize) -> PyResult<&Episode> {
        (self.episodes.get(index)).ok_or_else(|| PyIndexError::new_err("there is no such game"))
    }

    fn begin(&self, seed: u64, number: u64) -> Episode {
        Episode {
            game: self.segment.game(seed, number, self.settings.2),
            seed,
            number,
            steps: 0,
            has_ended: false,
        }
    }

    fn next(&self, episode: &Episode) -> Episode {
        self.begin(episode.seed, episode.number.wrapping_add(1))
    }
}
