//! Boards and sizes as Python gives them, and what the rules say of them.

use std::path::PathBuf;

use pilot2048_analysis::bench::{self, Segment};
use pilot2048_core::{Direction, Error, Frame, Notation, Position, Size};
use pilot2048_vision::ClassicPainter;
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyByteArray, PyBytes},
};

use crate::{
    arrays::{Array, array},
    failure::OrRaise,
    notices,
};

/// How wide a board is drawn.
pub const PICTURE_PIXELS: u32 = 400;

/// Tile values.
pub type Rows = Vec<Vec<u32>>;
/// Rows and columns.
pub type Shape = (usize, usize);

pub fn board_of(rows: Rows) -> PyResult<Position> {
    Position::try_from(rows).or_raise()
}

pub fn size_of((rows, columns): Shape) -> PyResult<Size> {
    Size::new(rows, columns).or_raise()
}

pub fn segment_of(shape: Shape, starts: Vec<Rows>, target: Option<u32>) -> PyResult<Segment> {
    let starts = PyResult::from_iter(starts.into_iter().map(board_of))?;
    Segment::new(size_of(shape)?, starts, target).or_raise()
}

#[pyfunction]
pub fn parse_size(text: &str) -> PyResult<Shape> {
    let size: Size = text.parse().or_raise()?;
    Ok((size.rows(), size.columns()))
}

#[pyfunction]
pub fn max_exponent(shape: Shape) -> PyResult<u8> {
    Ok(size_of(shape)?.max_exponent())
}

#[pyfunction]
pub fn parse_board(text: &str, exponents: bool) -> PyResult<Rows> {
    let mut notation = Notation::default();
    notation.exponents = exponents;
    let typed = notation.parse(text).or_raise()?;
    typed.doubt.into_iter().for_each(notices::add);
    Ok(typed.board.rows())
}

#[pyfunction]
pub fn start_boards(path: PathBuf) -> PyResult<Vec<Rows>> {
    let boards = bench::start_boards(&path).map_err(|error| Error::failed(format!("{error:#}")));
    Ok(boards.or_raise()?.iter().map(Position::rows).collect())
}

fn picture(rows: Rows) -> PyResult<Frame> {
    Ok(ClassicPainter::new(PICTURE_PIXELS).paint(&board_of(rows)?, None))
}

#[pyfunction]
pub fn png(py: Python<'_>, rows: Rows) -> PyResult<Bound<'_, PyBytes>> {
    let png = pilot2048_vision::encode_png(&picture(rows)?).or_raise()?;
    Ok(PyBytes::new(py, &png))
}

/// The picture's width, and its RGBA bytes.
#[pyfunction]
pub fn pixels(py: Python<'_>, rows: Rows) -> PyResult<(u32, Array<'_>)> {
    let frame = picture(rows)?;
    Ok((frame.width(), PyByteArray::new(py, frame.rgba())))
}

/// For each move on each board: the exponents after it, its score, and whether it is legal.
#[pyfunction]
pub fn slide<'py>(py: Python<'py>, boards: &[u8], shape: Shape) -> PyResult<[Array<'py>; 3]> {
    let size = size_of(shape)?;
    let largest = boards.iter().fold(0, |largest, &cell| cell.max(largest));
    if largest > Position::MAX_EXPONENT {
        return Err(PyValueError::new_err(format!(
            "boards must hold exponents, such as 11 for 2048, and {largest} is too large for one"
        )));
    }
    let boards = boards.chunks_exact(size.cells());
    let count = Direction::ALL.len() * boards.len();
    let mut scores = Vec::with_capacity(count);
    let afterstates = PyByteArray::new_with(py, count * size.cells(), |bytes| {
        let mut places = bytes.chunks_exact_mut(size.cells());
        for cells in boards {
            let board = Position::from_exponents_unchecked(size, cells);
            // All four slide before any is copied, so that no copy waits for its slide.
            let mut after = [board; 4];
            let moves = after.iter_mut().zip(Direction::ALL);
            scores.extend(moves.map(|(after, direction)| after.slide_in_place(direction)));
            for (after, place) in after.iter().zip(&mut places) {
                place.copy_from_slice(after.exponents());
            }
        }
        Ok(())
    })?;
    let rewards = scores.iter().map(|score| score.unwrap_or(0).to_ne_bytes());
    let legal = scores.iter().map(|score| [u8::from(score.is_some())]);
    Ok([afterstates, array(py, rewards)?, array(py, legal)?])
}
