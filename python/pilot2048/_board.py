"""Boards, in every form that a caller may give them."""

import math
import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import STANDARD_SIZE, Size, SizeLike, issue_warnings, size_of

Direction: TypeAlias = Literal["up", "down", "left", "right"]
BoardLike: TypeAlias = str | Sequence[Sequence[int]] | Sequence[int] | NDArray[Any]
BoardsLike: TypeAlias = Sequence[BoardLike] | NDArray[Any]

DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
"""The moves, in the order that arrays number them."""

_SIDES = range(2, 9)
_ADVICE = "if the numbers are exponents, pass exponents=True"


def size_from_shape(shape: tuple[int, ...], size: Size | None) -> Size | None:
    """The size of a board whose array has this shape, if that is plain.

    A flat board must be square, unless `size` is given. Four flat cells may be a row of a board.
    """
    if size is not None:
        return size if shape in (size, (math.prod(size),)) else None
    if len(shape) == 1 and shape[0] not in _SIDES and (side := math.isqrt(shape[0])) ** 2 in shape:
        shape = (side, side)
    is_board = len(shape) == 2 and all(side in _SIDES for side in shape)
    return (shape[0], shape[1]) if is_board else None


def _from_one_hot(array: NDArray[Any], size: Size | None) -> NDArray[Any]:
    """The exponents, from an array whose first or last axis has a 1 at each cell's exponent."""
    # A batch of one board, as a network takes it.
    planes = array[0] if len(array) == 1 else array
    readings = [
        each.argmax(axis=-1)
        for each in (planes, np.moveaxis(planes, 0, -1))
        if size_from_shape(each.shape[:-1], size) and (each.sum(axis=-1) == 1).all()
    ]
    if not readings:
        raise ValueError(
            f"an array of 0s and 1s of shape {array.shape} must be one-hot: for each cell of one "
            f"board a single 1, at 0 for an empty cell, at 1 for a 2, and so on; {_ADVICE}"
        )
    if not np.array_equal(readings[0], readings[-1]):
        raise ValueError(
            f"either end of the shape {array.shape} may be the one-hot axis; "
            "pass array.argmax(axis) with exponents=True"
        )
    return np.asarray(readings[0])


def _is_one_hot(array: NDArray[Any], exponents: bool, size: Size | None) -> bool:
    """No tile is 1, so nothing else can be meant."""
    if exponents or array.ndim < 2 or size_from_shape(array.shape, size):
        return False
    return bool(array.size and array.dtype.kind in "biuf" and np.isin(array, (0, 1)).all())


def _may_be_exponents(cells: NDArray[Any], size: Size) -> bool:
    return bool(cells.any() and np.isin(cells, range(_engine.max_exponent(size) + 1)).all())


def _from_numbers(cells: NDArray[Any], exponents: bool, size: Size | None) -> list[list[int]]:
    if _is_one_hot(cells, exponents, size):
        cells, exponents = _from_one_hot(cells, size), True
    found = size_from_shape(cells.shape, size)
    if found is None or cells.dtype.kind not in "iuf":
        wanted = "2 to 8 rows of 2 to 8" if size is None else f"{size[0]}x{size[1]}"
        raise ValueError(
            f"a board is text, {wanted} numbers or a one-hot array, not {cells.dtype} of shape "
            f"{cells.shape}; a flat list needs size= unless it is a square of 9 or more"
        )
    text = "/".join(" ".join(map(str, row)) for row in cells.reshape(found).tolist())
    try:
        rows = _engine.parse_board(text, exponents)
    except ValueError as error:
        if exponents or not _may_be_exponents(cells, found):
            raise
        raise ValueError(f"{error}; {_ADVICE}") from None
    # Observations have this type, which is too small for the tiles of a whole game.
    if cells.dtype == np.uint8 and not exponents and _may_be_exponents(cells, found):
        warnings.warn(f"this uint8 array is read as tile values; {_ADVICE}", stacklevel=3)
    return rows


class Board(list[list[int]]):
    """Rows of tile values, with 0 for an empty cell. A notebook shows it as a picture."""

    def __init__(
        self, board: BoardLike, exponents: bool = False, *, size: SizeLike | None = None
    ) -> None:
        """Takes any text that `pilot2048 hint` takes, rows of numbers, or a one-hot array.

        The numbers are tile values, or with `exponents` their logarithms: 1 for a 2, 2 for a 4.
        A one-hot array has one more axis, first or last, with a 1 at each cell's exponent.
        A flat list of numbers is taken as a square, unless `size` gives its rows and columns.
        """
        wanted = None if size is None else size_of(size)
        exponents = bool(exponents) and not isinstance(board, Board)
        if isinstance(board, str):
            super().__init__(_engine.parse_board(board, exponents))
        else:
            super().__init__(_from_numbers(np.asarray(board), exponents, wanted))
        issue_warnings()
        if wanted not in (None, self.size):
            raise ValueError(f"size is {size!r}, but this board has the size {self.size}")

    @property
    def size(self) -> Size:
        """Its rows and columns."""
        return len(self), len(self[0])

    def __str__(self) -> str:
        width = max(7, *(len(str(tile)) + 1 for row in self for tile in row))
        return "\n".join("".join(f"{tile or '.':>{width}}" for tile in row) for row in self)

    def _repr_png_(self) -> bytes:
        return _engine.png(self)


def trusted(rows: list[list[int]]) -> Board:
    """A board that the engine gave, which needs no check."""
    board = Board.__new__(Board)
    board.extend(rows)
    return board


def is_batch(given: BoardLike | BoardsLike, exponents: bool, size: Size | None) -> bool:
    """Whether `given` is a list of boards rather than one."""
    if isinstance(given, str | Board):
        return False
    if isinstance(given, Sequence) and all(isinstance(each, str | Board) for each in given):
        return True
    array = np.asarray(given)
    if size_from_shape(array.shape, size) or _is_one_hot(array, exponents, size):
        return False
    return size_from_shape(array.shape[1:], size) is not None


def size_and_starts(
    size: SizeLike | None, start: BoardLike | BoardsLike | os.PathLike[str] | None
) -> tuple[Size, list[Board]]:
    """The size of some games, and the boards that they begin on in turn."""
    wanted = None if size is None else size_of(size)
    if start is None:
        return wanted or STANDARD_SIZE, []
    if isinstance(start, os.PathLike):
        boards = [trusted(rows) for rows in _engine.start_boards(os.fsdecode(start))]
    else:
        listed: Any = start if is_batch(start, False, wanted) else [start]
        boards = [Board(each, size=wanted) for each in listed]
    if not boards:
        raise ValueError("start has no board")
    return wanted or boards[0].size, boards
