"""Advice on boards."""

import dataclasses
import functools
import itertools
import json
import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar, overload

from . import _engine
from ._arguments import SizeLike, chance, issue_warnings, optional_text, size_of, tile
from ._board import Board, BoardLike, BoardsLike, Direction, is_batch, trusted
from ._heuristic import Heuristic
from ._player import player

Level: TypeAlias = Literal["beginner", "intermediate", "expert", "engine"]
_Line = TypeVar("_Line")


def from_json(kind: type[_Line], line: dict[str, Any], **others: Any) -> _Line:
    """A dataclass from a line of a command's JSON."""
    names = [field.name for field in dataclasses.fields(kind)]  # type: ignore[arg-type]
    fields = {name: line[name] for name in names if name in line}
    if "board" in fields:
        fields["board"] = trusted(fields["board"])
    return kind(**fields, **others)


def check_level(named: Level | None, used: Sequence[Level | None]) -> None:
    if named is not None and any(level != named for level in used):
        message = f"the level {named} is known only with odds, on 4x4 with a four_chance of 0.1"
        warnings.warn(message, stacklevel=3)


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
        odds: Each move's chance of making `target` if the engine plays on, if odds were asked for.
            A chance is None where it is unknown or the move is illegal.
        no_odds_reason: Why no chance is known, if that is so.
        level: With odds, the kind of player that `best` and `grades` are for.
        level_odds: As `odds`, if a player of that level plays on.
        avoid: The mistakes and blunders, worst first, each with its `move`, `grade` and `reason`.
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
    level: Level | None = None
    level_odds: dict[str, float | None] | None = None
    grades: dict[str, str | None] | None = None
    avoid: list[dict[str, Any]] | None = None

    def __str__(self) -> str:
        def figure(direction: str) -> str:
            value = self.values[direction]
            if value is None:
                return "illegal"
            if self.level_odds and (odds := self.level_odds[direction]) is not None:
                return f"{_percent(odds)} chance of {self.target}"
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
        level = self.level and f"Level: {self.level}"
        return "\n".join(filter(None, [*lines, goal, level, self.note, self.no_odds_reason]))


def _percent(odds: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if 0 < odds < 0.01:
        return "<1%"
    return ">99%" if 0.99 < odds < 1 else f"{odds:.0%}"


def _coach(
    preset: str | None,
    searcher: str | None,
    heuristic: Heuristic | str | None,
    four_chance: float,
    gives_odds: bool,
    level: str | None,
    target: int | None,
) -> _engine.Coach:
    own = player(preset, searcher, heuristic, four_chance)
    return _engine.Coach(own, gives_odds, level, target)


# Reading a small size's solution takes far longer than a move does, so its coach is kept.
kept_coach = functools.lru_cache(maxsize=1)(_coach)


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
    level: Level | None = None,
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
    level: Level | None = None,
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
    level: Level | None = None,
    target: int | None = None,
) -> Answer | list[Answer]:
    """The best move on `board`, and the value of each. A batch of boards gets a list of answers.

    `preset` is a name such as "strong". `searcher` and `heuristic` replace its own, and are RON
    text such as "Expectimax(depth: 3)"; `heuristic` may also be a Heuristic. `board`, `exponents`
    and `size` are as for Board. A batch is a list of boards, or an array with one more axis.

    If none of the three is given, the coach answers, as in the command: it plays by the preset
    "strong", and gives odds unless `odds` is False. Otherwise what is not given comes from the
    preset "classic", and there are odds only if they, a `level` or a `target` are asked for.

    The odds are for the tile `target`, or else for the next big tile. The best move is for a player
    of `level`. The coach tells that from the board.
    """
    is_coach = preset is None and searcher is None and heuristic is None
    wants_odds = is_coach or level is not None or target is not None
    is_many = is_batch(board, exponents, None if size is None else size_of(size))
    listed: Any = board if is_many else [board]
    boards = [Board(each, exponents, size=size) for each in listed]
    is_solved = any(math.prod(each.size) <= _engine.MOST_SOLVED_CELLS for each in boards)
    coach = (kept_coach if is_solved and heuristic is None else _coach)(
        "strong" if is_coach else optional_text("preset", preset),
        optional_text("searcher", searcher),
        heuristic,
        chance("four_chance", four_chance),
        wants_odds if odds is None else bool(odds),
        optional_text("level", level),
        tile("target", target),
    )
    answers = [from_json(Answer, line) for line in json.loads(coach.hint(boards))]
    issue_warnings()
    check_level(level, [each.level for each in answers])
    return answers if is_many else answers[0]
