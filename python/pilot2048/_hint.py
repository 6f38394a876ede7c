"""Advice on boards."""

import itertools
import json
from dataclasses import dataclass
from typing import Any, overload

from . import _engine
from ._arguments import SizeLike, issue_warnings, size_of, text, tile
from ._board import Board, BoardLike, BoardsLike, Direction, is_batch, trusted
from ._heuristic import Heuristic
from ._player import player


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
    goal: int | None = None
    note: str | None = None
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

        rows = str(self.board).splitlines()
        moves = [
            f"{'>' if direction == self.best else ' '} {direction:5} {figure(direction)}"
            for direction in self.values
        ]
        lines = [
            f"{row:{len(rows[0])}}   {move}".rstrip()
            for row, move in itertools.zip_longest(rows, moves, fillvalue="")
        ]
        goal = f"Chances to make a {self.goal}" if self.goal and not self.odds else None
        return "\n".join(filter(None, [*lines, goal, self.note, self.no_odds_reason]))


def _percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


# An array's type does not tell one board from a batch, so its answer may be either.
@overload
def hint(
    board: str | Board,
    preset: str | None = None,
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    exponents: bool = False,
    size: SizeLike | None = None,
    odds: bool | None = None,
    target: int | None = None,
) -> Answer: ...
@overload
def hint(
    board: BoardLike | BoardsLike,
    preset: str | None = None,
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    exponents: bool = False,
    size: SizeLike | None = None,
    odds: bool | None = None,
    target: int | None = None,
) -> Any: ...
def hint(
    board: BoardLike | BoardsLike,
    preset: str | None = None,
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    exponents: bool = False,
    size: SizeLike | None = None,
    odds: bool | None = None,
    target: int | None = None,
) -> Answer | list[Answer]:
    """The best move on `board`, and the value of each. A batch of boards gets a list of answers.

    `preset` is a name such as "strong". `searcher` and `heuristic` replace its own, and are RON
    text such as "Expectimax(depth: 3)"; `heuristic` may also be a Heuristic. `board`, `exponents`
    and `size` are as for Board. A batch is a list of boards, or an array with one more axis.

    If none of the three is given, the coach answers, as in the command: it plays by the preset
    "strong", and gives odds unless `odds` is False. Otherwise what is not given comes from the
    preset "classic", and there are odds only if they or a `target` are asked for. The odds are for
    the tile `target`, or else for the next big tile.
    """
    is_coach = preset is None and searcher is None and heuristic is None
    own = player(
        "strong" if is_coach else preset,
        None if searcher is None else text("searcher", searcher),
        heuristic,
        four_chance,
    )
    gives_odds = (is_coach or target is not None) if odds is None else bool(odds)
    coach = _engine.Coach(own, gives_odds, tile("target", target))
    is_many = is_batch(board, exponents, None if size is None else size_of(size))
    listed: Any = board if is_many else [board]
    lines = json.loads(coach.hint([Board(each, exponents, size=size) for each in listed]))
    issue_warnings()
    answers = [Answer(**fields | {"board": trusted(fields["board"])}) for fields in lines]
    return answers if is_many else answers[0]
