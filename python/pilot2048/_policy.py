"""A Python function as a whole player."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import name_of
from ._board import DIRECTIONS


class Policy:
    """Chooses moves for many games at once. `bench` takes it as `searcher` or in `vs`.

    Args:
        function: Gets uint8 exponents shaped (n, cells), and booleans shaped (n, 4) that say which
            moves are legal. It gives n moves, as indices of DIRECTIONS or as their names. Each
            board is from another game, and has a legal move. It is called on another thread.
        name: For results; the function's own by default.
    """

    def __init__(
        self,
        function: Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any],
        *,
        name: str | None = None,
    ) -> None:
        self._name = name_of(function, name)
        self._function = function

    @property
    def _native(self) -> _engine.Policy:
        return _engine.Policy(self._name, self._call)

    def _call(self, exponents: bytearray, legal: bytearray, first_board: str) -> bytes:
        count = len(legal) // len(DIRECTIONS)
        boards = np.frombuffer(exponents, np.uint8).reshape(count, -1)
        given = self._function(boards, np.frombuffer(legal, np.bool_).reshape(count, -1))
        moves = np.asarray(given)
        if moves.dtype.kind == "U" and np.isin(moves, DIRECTIONS).all():
            moves = (moves[..., None] == np.array(DIRECTIONS)).argmax(axis=-1)
        if moves.shape != (count,) or moves.dtype.kind not in "iu":
            raise ValueError(
                f"policy {self._name}: it must give whole numbers or directions of shape "
                f"({count},), and gave {moves.dtype} of shape {moves.shape}, for {count} boards "
                f"of which the first is {first_board}"
            )
        return moves.astype(np.int64, copy=False).tobytes()

    def __repr__(self) -> str:
        return f"Policy({self._name})"
