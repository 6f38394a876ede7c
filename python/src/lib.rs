//! The native part of the Python module. `pilot2048/_engine.pyi` describes it.
//!
//! Results cross as JSON or as bytes, and the Python side gives them types.

mod failure;
mod heuristic;
mod notices;
mod player;
mod training;
mod waiting;

use std::path::PathBuf;

use pilot2048::bindings;
use pilot2048_core::{Board, Direction, Frame, Notation, Slot};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyBytes};

use self::failure::{OrRaise, json};

/// Tile values as lists, which `[[u32; 4]; 4]` becomes.
type Rows = [[u32; 4]; 4];

fn board_of(rows: Rows) -> PyResult<Board> {
    Board::try_from(rows).or_raise()
}

#[pyfunction]
fn parse_board(text: &str, exponents: bool) -> PyResult<Rows> {
    let mut notation = Notation::default();
    notation.exponents = exponents;
    let typed = notation.parse(text).or_raise()?;
    typed.doubt.into_iter().for_each(notices::add);
    Ok(typed.board.rows())
}

#[pyfunction]
fn paint(py: Python<'_>, rows: Rows) -> PyResult<Bound<'_, PyBytes>> {
    let png = bindings::painted(&board_of(rows)?).or_raise()?;
    Ok(PyBytes::new(py, &png))
}

#[pyfunction]
fn all_cores() -> usize {
    bindings::all_cores().get()
}

#[derive(FromPyObject)]
enum Picture {
    Content(PyBackedBytes),
    Rgba(u32, u32, PyBackedBytes),
    File(PathBuf),
}

#[pyfunction]
fn read(py: Python<'_>, picture: Picture, estimator: &str) -> PyResult<String> {
    py.detach(|| {
        let frame = match &picture {
            Picture::Content(bytes) => pilot2048_vision::read_picture(&bytes[..]),
            Picture::Rgba(width, height, bytes) => {
                Frame::from_rgba(*width, *height, bytes.to_vec())
            }
            Picture::File(path) => pilot2048_vision::load_picture(path),
        };
        let registry = pilot2048::registry();
        let mut config = bindings::defaults(&registry).or_raise()?;
        config
            .set(&registry, Slot::Estimator, estimator)
            .or_raise()?;
        let estimator = pilot2048_core::Pipeline::new(&registry, config)
            .estimator()
            .or_raise()?;
        let reading = estimator.estimate(&frame.or_raise()?, None).or_raise()?;
        json(&bindings::finding(&reading))
    })
}

#[pyclass]
struct Game(pilot2048_core::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(seed: u64, number: u64, four_chance: f64) -> Self {
        Self(pilot2048_core::Game::new(seed, number, four_chance))
    }

    fn state(&self) -> (Rows, u64, u64, bool) {
        let board = self.0.board();
        (
            board.rows(),
            self.0.score(),
            self.0.moves(),
            board.is_lost(),
        )
    }

    fn play(&mut self, direction: usize) -> PyResult<bool> {
        let direction = Direction::ALL.get(direction);
        Ok(self
            .0
            .play(*direction.ok_or_else(|| PyValueError::new_err("no such direction"))?))
    }
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        Game, all_cores, heuristic::Heuristic, notices::take_notices, paint, parse_board,
        player::Player, player::bench, read, training::play,
    };

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::notices::listen();
        Ok(())
    }
}
