//! The bytes of NumPy arrays, in native byte order.

use pilot2048_core::{Direction, Error, Position, Result};
use pyo3::{prelude::*, types::PyByteArray};

pub type Array<'py> = Bound<'py, PyByteArray>;

/// An array with the `N` bytes of each item.
pub fn array<const N: usize>(
    py: Python<'_>,
    items: impl ExactSizeIterator<Item = [u8; N]>,
) -> PyResult<Array<'_>> {
    PyByteArray::new_with(py, N * items.len(), |bytes| {
        let places = bytes.as_chunks_mut().0.iter_mut();
        places.zip(items).for_each(|(place, item)| *place = item);
        Ok(())
    })
}

/// A row of exponents for each of `boards`, which have one size.
pub fn exponents<'py, 'a>(
    py: Python<'py>,
    boards: impl ExactSizeIterator<Item = &'a Position>,
) -> PyResult<Array<'py>> {
    let mut boards = boards.peekable();
    let cells = boards.peek().map_or(1, |board| board.size().cells());
    PyByteArray::new_with(py, cells * boards.len(), |bytes| {
        for (place, board) in bytes.chunks_exact_mut(cells).zip(boards) {
            // A copy of constant length needs no call.
            match board.board() {
                Some(board) => place.copy_from_slice(board.exponents()),
                None => place.copy_from_slice(board.exponents()),
            }
        }
        Ok(())
    })
}

/// Four booleans, for whether each move is legal.
pub fn legal_moves(board: &Position) -> [u8; 4] {
    board.legal_moves().map(u8::from)
}

/// The moves in an array of `int64`. `place` says where the move at an index was meant for.
pub fn directions(numbers: &[u8], place: impl Fn(usize) -> String) -> Result<Vec<Direction>> {
    let numbers = (numbers.as_chunks().0.iter()).map(|&bytes| i64::from_ne_bytes(bytes));
    let is_wrong = |&(_, number): &(usize, i64)| !(0..4).contains(&number);
    if let Some((index, number)) = numbers.clone().enumerate().find(is_wrong) {
        return Err(Error::failed(format!(
            "a move is 0 to 3, for up, down, left and right, and not {number}, {}",
            place(index)
        )));
    }
    Ok(Vec::from_iter(
        numbers.map(|number| Direction::ALL[number as usize]),
    ))
}
