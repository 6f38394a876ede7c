"""Boards, and the seeded game."""

import copy
import warnings
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import MAX_SEED, chance, issue_warnings, whole

Direction: TypeAlias = Literal["up", "down", "left", "right"]
BoardLike: TypeAlias = str | Sequence[Sequence[int]] | Sequence[int] | NDArray[Any]

DIRECTIONS: tuple[Direction, ...] = ("up", "down", "left", "right")
"""The moves, in the order that arrays number them."""

_MAX_EXPONENT = 17
_SHAPES = ((4, 4), (16,))


def _from_one_hot(array: NDArray[Any]) -> NDArray[Any]:
    """The exponents, from an array whose first or last axis has a 1 at each cell's exponent."""
    readings = [
        planes.argmax(axis=-1).ravel()
        for planes in (array, np.moveaxis(array, 0, -1))
        if planes.shape[:-1] in _SHAPES and ((planes == 1).sum(axis=-1) == 1).all()
    ]
    if not readings or np.count_nonzero(array) != 16:
        raise ValueError(
            f"an array of shape {array.shape} must be one-hot: for each cell a single 1, at 0 for "
            "an empty cell, at 1 for a 2, at 2 for a 4, and so on"
        )
    if not np.array_equal(readings[0], readings[-1]):
        raise ValueError(
            f"either end of the shape {array.shape} may be the one-hot axis; "
            "pass array.argmax(axis) with exponents=True"
        )
    return np.asarray(readings[0])


def _may_be_exponents(cells: NDArray[Any]) -> bool:
    return bool(cells.any() and np.isin(cells, range(_MAX_EXPONENT + 1)).all())


def _from_numbers(board: BoardLike, exponents: bool) -> list[list[int]]:
    cells = np.asarray(board)
    # A batch of one board, as a network takes it.
    if cells.ndim > 1 and len(cells) == 1:
        cells = cells[0]
    is_numbers = cells.dtype.kind in "biuf"
    has_planes = cells.shape[:-1] in _SHAPES or cells.shape[1:] in _SHAPES
    if is_numbers and has_planes and np.isin(cells, (0, 1)).all():
        cells, exponents = _from_one_hot(cells), True
    if cells.shape not in _SHAPES or cells.dtype.kind not in "iuf":
        raise ValueError(
            "a board is text, 4x4 numbers or a one-hot array, "
            f"not {cells.dtype} of shape {cells.shape}"
        )
    advice = "if the numbers are exponents, pass exponents=True"
    try:
        rows = _engine.parse_board(" ".join(map(str, cells.ravel().tolist())), exponents)
    except ValueError as error:
        if exponents or not _may_be_exponents(cells):
            raise
        raise ValueError(f"{error}; {advice}") from None
    # Trajectories have this type, which is too small for the tiles of a whole game.
    if cells.dtype == np.uint8 and not exponents and _may_be_exponents(cells):
        warnings.warn(f"this uint8 array is read as tile values; {advice}", stacklevel=3)
    return rows


class Board(list[list[int]]):
    """Four rows of tile values, with 0 for an empty cell. A notebook shows it as a picture."""

    def __init__(self, board: BoardLike, exponents: bool = False) -> None:
        """Takes any text that `pilot2048 hint` takes, 4x4 or 16 numbers, or a one-hot array.

        The numbers are tile values, or with `exponents` their logarithms: 1 for a 2, 2 for a 4.
        A one-hot array has one more axis, first or last, with a 1 at each cell's exponent.
        """
        if isinstance(board, str):
            super().__init__(_engine.parse_board(board, bool(exponents)))
        else:
            super().__init__(_from_numbers(board, bool(exponents)))
        issue_warnings()

    def __str__(self) -> str:
        return "\n".join("".join(f"{tile or '.':>7}" for tile in row) for row in self)

    def _repr_png_(self) -> bytes:
        return _engine.paint(self)


class Game:
    """Game `number` of `seed`, with the same tiles as in `bench` for the same moves.

    A copy, by `copy` or `pickle`, is independent of it, and gets the same tiles.
    """

    def __init__(self, seed: int, number: int = 0, four_chance: float = 0.1) -> None:
        self._game = _engine.Game(
            whole("seed", seed, 0, MAX_SEED),
            whole("number", number, 0, MAX_SEED),
            chance("four_chance", four_chance),
            b"",
        )

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=copy.deepcopy(self._game))
        return twin

    @property
    def board(self) -> Board:
        """A copy of the board as it is now."""
        board = Board.__new__(Board)
        board.extend(self._game.state()[0])
        return board

    @property
    def score(self) -> int:
        """The sum of all tiles made by merging."""
        return self._game.state()[1]

    @property
    def moves(self) -> int:
        """How many moves took effect."""
        return self._game.state()[2]

    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
        return self._game.state()[3]

    def play(self, direction: str | int | None) -> bool:
        """Moves, and adds the new tile. An illegal move changes nothing, and gives False.

        `direction` is one of DIRECTIONS, or its index.
        """
        if isinstance(direction, int | np.integer):
            return self._game.play(whole("direction", direction, 0, 3))
        if not isinstance(direction, str) or direction not in DIRECTIONS:
            raise ValueError(f"direction must be up, down, left or right, not {direction!r}")
        return self._game.play(DIRECTIONS.index(direction))

    def __repr__(self) -> str:
        return f"{self.board}\nScore {self.score} after {self.moves} moves"

    def _repr_png_(self) -> bytes:
        return self.board._repr_png_()
