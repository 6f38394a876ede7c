"""From a picture to a board, and from a board to a move."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import issue_warnings, text
from ._board import Board, BoardLike, Direction
from ._heuristic import Heuristic, player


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
    return Reading(None if reason else Board(fields["board"]), fields["status"], reason)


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


@dataclass(frozen=True)
class Answer:
    """Advice on a board, with the fields of `pilot2048 hint --json`.

    Attributes:
        best: None if no move is left.
        values: None where a move is illegal. With a `goal` they are the chances of making that
            tile, and otherwise in the heuristic's units.
        exact: False where a value is an estimate.
        note: What a losing value means, if there is one.
    """

    board: Board
    best: Direction | None
    values: dict[str, float | None]
    exact: dict[str, bool | None]
    goal: int | None
    note: str | None

    def __str__(self) -> str:
        def line(row: str, direction: str) -> str:
            value = self.values[direction]
            shown = "illegal" if value is None else format(value, ".3%" if self.goal else ".4f")
            estimate = "~" if self.exact[direction] is False else ""
            return (
                f"{row}   {'>' if direction == self.best else ' '} {direction:5} {estimate}{shown}"
            )

        lines = list(map(line, str(self.board).splitlines(), self.values))
        goal = f"Chances to make a {self.goal}" if self.goal else None
        return "\n".join(filter(None, [*lines, goal, self.note]))


def hint(
    board: BoardLike,
    preset: str | None = None,
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    exponents: bool = False,
) -> Answer:
    """The best move on `board`, and the value of each.

    `preset` is a name such as "strong". `searcher` and `heuristic` replace its own, and are RON
    text such as "Expectimax(depth: 3)"; `heuristic` may also be a Heuristic. `board` and
    `exponents` are as for Board.

    If none of the three is given, the preset is "strong", as for the command. Otherwise what is
    not given comes from the preset "classic".
    """
    if preset is None and searcher is None and heuristic is None:
        preset = "strong"
    board = Board(board, exponents and not isinstance(board, Board))
    fields = json.loads(player(preset, searcher, heuristic, four_chance).hint(board))
    issue_warnings()
    return Answer(
        board,
        fields["best"],
        fields["values"],
        fields["exact"],
        fields.get("goal"),
        fields.get("note"),
    )
