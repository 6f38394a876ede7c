"""From a picture to a board."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import issue_warnings, text
from ._board import Board, trusted


@dataclass(frozen=True)
class Reading:
    """What a picture shows. `board` is None unless every cell is sure, and `reason` says why."""

    board: Board | None
    status: Literal["playing", "won", "over", "none"]
    reason: str | None

    def __str__(self) -> str:
        return f"{self.board or self.reason}\nStatus: {self.status}"


def read(
    picture: str | os.PathLike[str] | bytes | NDArray[np.uint8], estimator: str = "Digits"
) -> Reading:
    """Finds and reads the board in a file, in its bytes, or in a (height, width, 3) RGB array."""
    estimator = text("estimator", estimator)
    if isinstance(picture, str | os.PathLike):
        found = _engine.read(os.fsdecode(picture), estimator)
    elif isinstance(picture, bytes | bytearray | memoryview):
        found = _engine.read(bytes(picture), estimator)
    else:
        found = _engine.read(_pixels(np.asarray(picture)), estimator)
    issue_warnings()
    fields = json.loads(found)
    reason = fields.get("reason")
    return Reading(None if reason else trusted(fields["board"]), fields["status"], reason)


def _pixels(array: NDArray[Any]) -> tuple[int, int, bytes]:
    if array.ndim != 3 or array.shape[2] not in (3, 4) or array.dtype != np.uint8:
        raise ValueError(
            "a picture is a path, bytes, or uint8 of shape (height, width, 3), "
            f"not {array.dtype} of shape {array.shape}"
        )
    height, width, _ = array.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., :3] = array[..., :3]
    return width, height, rgba.tobytes()
