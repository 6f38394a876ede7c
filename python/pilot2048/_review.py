"""Games with each move graded."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, overload

import numpy as np

from . import _engine
from ._arguments import issue_warnings, optional_text, tile, whole
from ._bench import Trajectory
from ._board import Board, Direction
from ._hint import Level, check_level, from_json
from ._player import player

Source: TypeAlias = str | os.PathLike[str] | Trajectory


@dataclass(frozen=True)
class ReviewedMove:
    """A move, with the fields of its line in `pilot2048 review --json`.

    Attributes:
        move: Its number, from 1.
        board: The board before it.
        played: None if the record does not tell.
        odds: Each move's chance of `target` if the engine plays on.
        level_odds: The same if a player of `level` does.
        cost: How much of the best move's chance it gave away.
        luck: What the new tile then added to the chance.
        reason: Why a mistake or a blunder is bad.
        unseen: How many moves are missing after it; None if that is unknown.
    """

    move: int
    board: Board
    played: Direction | None
    best: Direction | None
    target: int | None
    odds: dict[str, float | None]
    level: Level
    level_odds: dict[str, float | None]
    grade: str | None
    cost: float | None
    luck: float | None
    reason: str | None
    reason_kind: str | None
    no_odds_reason: str | None = None
    undone: bool = False
    unseen: int | None = 0


@dataclass(frozen=True)
class Review:
    """A game, with the fields of its line in `pilot2048 review --json`.

    Attributes:
        complete: False if boards are missing, so that `moves` and `score` are too low.
        board: The last board.
        grades: How many moves got each grade.
        untold: How many moves were made whose direction the record does not show.
        accuracy: A mark from 0 to 100.
        decisive_move: The number of the move that lost the game, if one did.
        turns: Its moves, in the order of play.
    """

    moves: int
    score: int
    complete: bool
    max_tile: int
    board: Board
    grades: dict[str, int]
    untold: int
    level: Level
    accuracy: float | None
    decisive_move: int | None
    commonest_mistake: str | None
    turns: list[ReviewedMove] = field(repr=False)


@dataclass(frozen=True)
class Trend:
    """Several games, with the fields of the last line of `pilot2048 review --json FILE...`.

    Attributes:
        accuracy_trend: The mean accuracy in the "earlier" and in the "later" half of the games.
        reviews: Each game, in order.
    """

    games: int
    mean_score: float
    grades: dict[str, int]
    accuracy: float | None
    accuracy_trend: dict[str, float] | None
    commonest_mistake: str | None
    reviews: list[Review] = field(repr=False)


def _native(source: Source) -> str | tuple[tuple[int, int], bytes, bytes]:
    if isinstance(source, Trajectory):
        boards = np.vstack([source.boards, source.last_board]).astype(np.uint8)
        return source.size, boards.tobytes(), source.moves.astype(np.uint8).tobytes()
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"a game is a path or a Trajectory, not {source!r:.80}")
    return os.fsdecode(source)


@overload
def review(  # type: ignore[overload-overlap]  # Text is one path, though it is iterable.
    source: Source,
    *,
    game: int | None = None,
    level: Level | None = None,
    target: int | None = None,
    four_chance: float = 0.1,
) -> Review: ...
@overload
def review(
    source: Iterable[Source],
    *,
    game: int | None = None,
    level: Level | None = None,
    target: int | None = None,
    four_chance: float = 0.1,
) -> Trend: ...
def review(
    source: Source | Iterable[Source],
    *,
    game: int | None = None,
    level: Level | None = None,
    target: int | None = None,
    four_chance: float = 0.1,
) -> Review | Trend:
    """Grades each move of a game, as `pilot2048 review` does.

    Args:
        source: A Trajectory, or the path of anything that the command reads. For a list of them,
            all their games are reviewed and summed up.
        game: Which game of a file, from 1. Of one file that has several, the default is the last.
        level: Whose odds grade the moves. By default the game shows it.
        target: The tile that the odds are for until it is made; by default the next big one.
    """
    is_many = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    listed: Any = source if is_many else [source]
    if not (sources := [_native(each) for each in listed]):
        raise ValueError("there is no game to review")
    coach = _engine.Coach(
        player("strong", None, None, four_chance),
        True,
        optional_text("level", level),
        tile("target", target),
    )
    choice = not is_many if game is None else whole("game", game, 1, 2**32 - 1)
    games, summary = json.loads(coach.review(sources, choice))
    issue_warnings()
    reviews = [
        from_json(Review, fields, turns=[from_json(ReviewedMove, line) for line in lines])
        for fields, lines in games
    ]
    check_level(level, [each.level for each in reviews])
    return from_json(Trend, summary, reviews=reviews) if is_many else reviews[0]
