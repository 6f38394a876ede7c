"""Boards, and the seeded game."""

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


class Board(list[list[int]]):
    """Four rows of tile values, with 0 for an empty cell. A notebook shows it as a picture."""

    def __init__(self, board: BoardLike, exponents: bool = False) -> None:
        """Takes any text that `pilot2048 hint` takes, or 4x4 or 16 numbers."""
        if not isinstance(board, str):
            cells = np.asarray(board)
            if cells.shape not in ((4, 4), (16,)) or cells.dtype.kind not in "iuf":
                raise ValueError(
                    f"a board is text or 4x4 numbers, not {cells.dtype} of shape {cells.shape}"
                )
            board = " ".join(map(str, cells.ravel().tolist()))
        super().__init__(_engine.parse_board(board, bool(exponents)))
        issue_warnings()

    def __str__(self) -> str:
        return "\n".join("".join(f"{tile or '.':>7}" for tile in row) for row in self)

    def _repr_png_(self) -> bytes:
        return _engine.paint(self)


class Game:
    """Game `number` of `seed`, with the same tiles as in `bench` for the same moves."""

    def __init__(self, seed: int, number: int = 0, four_chance: float = 0.1) -> None:
        self._game = _engine.Game(
            whole("seed", seed, 0, MAX_SEED),
            whole("number", number, 0, MAX_SEED),
            chance("four_chance", four_chance),
        )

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
