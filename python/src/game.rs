//! The seeded game.

use pilot2048_core::{Direction, Size};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyType};

use crate::Rows;

/// The seed, the game's number, the chance of a 4, and the moves so far. They make a game again in
/// any release, so a pickle holds them and not the state of the random generator.
type Recipe = (u64, u64, f64, Vec<u8>);

#[pyclass(module = "pilot2048._engine")]
#[derive(Clone)]
pub struct Game {
    game: pilot2048_core::Game,
    recipe: Recipe,
}

#[pymethods]
impl Game {
    #[new]
    fn new(seed: u64, number: u64, four_chance: f64, moves: &[u8]) -> PyResult<Self> {
        let mut game = Self {
            game: pilot2048_core::Game::new(Size::STANDARD, seed, number, four_chance),
            recipe: (seed, number, four_chance, Vec::new()),
        };
        for &direction in moves {
            game.play(direction)?;
        }
        Ok(game)
    }

    fn state(&self) -> (Rows, u64, u64, bool) {
        let (game, board) = (&self.game, self.game.board());
        (board.rows(), game.score(), game.moves(), board.is_lost())
    }

    fn play(&mut self, index: u8) -> PyResult<bool> {
        let direction = (Direction::ALL.get(usize::from(index)))
            .ok_or_else(|| PyValueError::new_err("no such direction"))?;
        let has_moved = self.game.play(*direction);
        self.recipe.3.extend(has_moved.then_some(index));
        Ok(has_moved)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Recipe) {
        (py.get_type::<Self>(), self.recipe.clone())
    }
}
