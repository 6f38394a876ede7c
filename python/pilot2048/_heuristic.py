"""A Python function as a heuristic."""

import math
import numbers
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import STANDARD_SIZE, SizeLike, name_of, size_of

_LARGEST_VALUE = float(np.finfo(np.float32).max)


def _is_float32(value: object) -> bool:
    return isinstance(value, numbers.Real) and abs(float(value)) <= _LARGEST_VALUE


class Heuristic:
    """Says how good boards are; higher is better.

    Args:
        function: Maps a uint8 array of exponents, shaped (n, cells), to n finite values. A
            board's value must not depend on the others in its batch. It runs on another thread.
        stage: Whether it values boards where the player is to move, or boards after a move and
            before the new tile.
        lost: The value of a lost game, at or below that of every live board.
        adds_rewards: Whether the search adds the merge scores along the way.
        name: For results; the function's own by default.
        size: The rows and columns of the boards that it knows. Other sizes are refused.
    """

    _native: _engine.Heuristic
    _text: str
    _arguments: tuple[object, ...]

    def __init__(
        self,
        function: Callable[[NDArray[np.uint8]], ArrayLike],
        stage: Literal["before_move", "after_move"] = "before_move",
        lost: float = -1e6,
        adds_rewards: bool = False,
        *,
        name: str | None = None,
        size: SizeLike = STANDARD_SIZE,
    ) -> None:
        label, size = name_of(function, name), size_of(size)
        if stage not in ("before_move", "after_move"):
            raise ValueError(f"stage must be 'before_move' or 'after_move', not {stage!r}")
        if not _is_float32(lost):
            raise ValueError(f"lost must be finite as a float32, not {lost!r}")
        cells = math.prod(size)

        def call(exponents: bytearray) -> bytes:
            count = len(exponents) // cells
            values = np.asarray(function(np.ndarray((count, cells), np.uint8, exponents)))
            if values.shape != (count,) or values.dtype.kind not in "biuf":
                raise ValueError(
                    f"heuristic {label}: it must give numbers of shape ({count},) for {count} "
                    f"boards, and gave {values.dtype} of shape {values.shape}"
                )
            return values.astype(np.float32, copy=False).tobytes()

        self._native = _engine.Heuristic(
            label, call, stage == "after_move", float(lost), bool(adds_rewards), size
        )
        self._text = f"Heuristic({label}, {stage=}, {lost=}, {adds_rewards=}, {size=})"
        self._arguments = (function, stage, lost, adds_rewards, label, size)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        function, stage, lost, adds_rewards, name, size = state
        Heuristic.__init__(self, function, stage, lost, adds_rewards, name=name, size=size)

    def check(self) -> None:
        """Runs the checks of `pilot2048 plugin check`, and raises ValueError if one fails."""
        if failure := self._native.check():
            raise ValueError(failure)

    def __repr__(self) -> str:
        return self._text
