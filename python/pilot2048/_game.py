"""The rules: one seeded game, and the moves of a batch of boards."""

import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import MAX_SEED, NO_STEP_LIMIT, SizeLike, chance, size_of, whole
from ._board import DIRECTIONS, Board, BoardLike, size_and_starts, size_from_shape, trusted


class Game:
    """Game `number` of `seed`, with the same tiles as in `bench` for the same moves.

    It has `size`, or begins on the board `start`; by default it is a new 4x4 game. A copy, by
    `copy` or `pickle`, is independent of it, and gets the same tiles.
    """

    def __init__(
        self,
        seed: int,
        number: int = 0,
        four_chance: float = 0.1,
        *,
        size: SizeLike | None = None,
        start: BoardLike | None = None,
    ) -> None:
        self._games = _engine.Games(
            (*size_and_starts(size, start), chance("four_chance", four_chance), NO_STEP_LIMIT),
            [(whole("seed", seed, 0, MAX_SEED), whole("number", number, 0, MAX_SEED))],
        )

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _games=copy.deepcopy(self._games))
        return twin

    @property
    def board(self) -> Board:
        """A copy of the board as it is now."""
        return trusted(self._games.state(0)[0])

    @property
    def score(self) -> int:
        """The sum of all tiles made by merging."""
        return self._games.state(0)[1]

    @property
    def moves(self) -> int:
        """How many moves took effect."""
        return self._games.state(0)[2]

    @property
    def is_over(self) -> bool:
        """Whether no move is legal."""
        return self._games.state(0)[3]

    def play(self, direction: str | int | None) -> bool:
        """Moves, and adds the new tile. An illegal move changes nothing, and gives False.

        `direction` is one of DIRECTIONS, or its index.
        """
        if isinstance(direction, int | np.integer):
            return self._games.play(0, whole("direction", direction, 0, 3))
        if not isinstance(direction, str) or direction not in DIRECTIONS:
            raise ValueError(f"direction must be up, down, left or right, not {direction!r}")
        return self._games.play(0, DIRECTIONS.index(direction))

    def __repr__(self) -> str:
        return f"{self.board}\nScore {self.score} after {self.moves} moves"

    def _repr_png_(self) -> bytes:
        return self.board._repr_png_()


class Slides(NamedTuple):
    """What each of the four moves does to each of n boards, in the order of DIRECTIONS.

    Attributes:
        afterstates: (n, 4, ...) exponents after the move and before the new tile, shaped as the
            boards were. An illegal move leaves the board as it is.
        rewards: (n, 4) the merge score of each move.
        legal: (n, 4) whether the move changes the board.
    """

    afterstates: NDArray[np.uint8]
    rewards: NDArray[np.uint32]
    legal: NDArray[np.bool_]


def slide(boards: ArrayLike, size: SizeLike | None = None) -> Slides:
    """Tries every move on a batch of exponents, shaped (n, rows, columns) or (n, cells).

    Flat boards are taken as squares of 9 or more cells, unless `size` gives their rows and columns.
    """
    given = np.asarray(boards)
    found = size_from_shape(given.shape[1:], None if size is None else size_of(size))
    if found is None or given.dtype.kind not in "iuf":
        raise ValueError(
            "boards must be numbers of shape (n, rows, columns) or (n, cells), not "
            f"{given.dtype} of shape {given.shape}; for one board pass board[None], and for flat "
            "boards that are not a square of 9 or more pass size="
        )
    cells = given if given.dtype == np.uint8 else _as_exponents(given)
    afterstates, rewards, legal = _engine.slide(cells.tobytes(), found)
    moves = (len(given), len(DIRECTIONS))
    return Slides(
        np.ndarray((*moves, *given.shape[1:]), np.uint8, afterstates),
        np.ndarray(moves, np.uint32, rewards),
        np.ndarray(moves, np.bool_, legal),
    )


def _as_exponents(numbers: NDArray[np.generic]) -> NDArray[np.uint8]:
    with np.errstate(invalid="ignore"):
        cells = numbers.astype(np.uint8)
    if len(wrong := numbers[cells != numbers]):
        raise ValueError(f"boards must hold exponents, such as 11 for 2048, and not {wrong[0]}")
    return cells
