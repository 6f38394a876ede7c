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
        target: The tile that the odds are for.
        odds: Each move's chance of making `target`, if odds were asked for. A chance is None where
            it is unknown or the move is illegal.
        no_odds_reason: Why no chance is known, if that is so.
    """

    board: Board
    best: Direction | None
    values: dict[str, float | None]
    exact: dict[str, bool | None]
    goal: int | None
    note: str | None
    target: int | None = None
    odds: dict[str, float | None] | None = None
    no_odds_reason: str | None = None

    def __str__(self) -> str:
        def figure(direction: str) -> str:
            value = self.values[direction]
            if value is None:
                return "illegal"
            if self.odds and (chance := self.odds[direction]) is not None:
                return f"{_percent(chance)} chance of {self.target}"
            estimate = "~" if self.exact[direction] is False else ""
            return estimate + format(value, ".3%" if self.goal else ".6g")

        lines = [
            f"{row}   {'>' if direction == self.best else ' '} {direction:5} {figure(direction)}"
            for row, direction in zip(str(self.board).splitlines(), self.values, strict=True)
        ]
        goal = f"Chances to make a {self.goal}" if self.goal and not self.odds else None
        return "\n".join(filter(None, [*lines, goal, self.note, self.no_odds_reason]))


def _percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def hint(
    board: BoardLike,
    preset: str | None = None,
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    exponents: bool = False,
    odds: bool | None = None,
) -> Answer:
    """The best move on `board`, and the value of each.

    `preset` is a name such as "strong". `searcher` and `heuristic` replace its own, and are RON
    text such as "Expectimax(depth: 3)"; `heuristic` may also be a Heuristic. `board` and
    `exponents` are as for Board.

    If none of the three is given, the coach answers, as in the command: it plays by the preset
    "strong", and gives odds unless `odds` is False. Otherwise what is not given comes from the
    preset "classic", and there are odds only if `odds` is True.
    """
    if preset is None and searcher is None and heuristic is None:
        preset, odds = "strong", True if odds is None else odds
    board = Board(board, exponents and not isinstance(board, Board))
    fields = json.loads(player(preset, searcher, heuristic, four_chance).hint(board, bool(odds)))
    issue_warnings()
    return Answer(
        board,
        fields["best"],
        fields["values"],
        fields["exact"],
        fields.get("goal"),
        fields.get("note"),
        fields.get("target"),
        fields.get("odds"),
        fields.get("no_odds_reason"),
    )
