"""Seeded games: their figures, or their moves."""

import json
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import MAX_SEED, Size, SizeLike, issue_warnings, tile, whole
from ._board import BoardLike, BoardsLike, size_and_starts
from ._heuristic import Heuristic
from ._player import player, rival
from ._policy import Policy
from ._progress import Progress

_MAX_GAMES = 10_000_000
_MAX_THREADS = 1024
# With fewer, threads idle while the longest game of a round ends; more only take memory.
_GAMES_A_THREAD = 6
# Enough for a network's batch. As many games of a strong player take about 200 MB.
_GAMES_OF_A_POLICY = 256


@dataclass(frozen=True)
class Passed:
    """The share of games that made the target, with its 95% interval."""

    share: float
    interval95: list[float]


@dataclass(frozen=True)
class Lead:
    """A rival's figure less the first contestant's, game by game."""

    mean: float
    ci95: float | None
    beyond_noise: bool


@dataclass(frozen=True)
class Difference(Lead):
    """The lead in score. With a target, `passed` is the lead in the share that made it."""

    against: str
    games: int
    passed: Lead | None


@dataclass(frozen=True)
class BenchResult:
    """A contestant's figures, with the fields of `pilot2048 bench --json`.

    Attributes:
        ci95: Half the width of the mean's 95% interval; None for one game.
        reached: The share of games that made each tile.
        start: The JSON's `from`: the start board, or how many there were.
        passed: Set if there is a target.
        losses: How many games were lost in each band of tile sums, by its lowest sum. A band is
            512 wide on 4x4.
        difference: Set for a rival.
        rivals: The results of those in `vs`, in order.
    """

    name: str
    size: str
    games: int
    mean_score: float
    ci95: float | None
    median_score: float
    reached: dict[int, float]
    moves: int
    cpu_seconds: float
    start: str | None
    target: int | None
    passed: Passed | None
    losses: dict[int, int]
    difference: Difference | None
    rivals: tuple["BenchResult", ...]
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return "\n".join([self._text, *map(repr, self.rivals)])


def _difference(fields: dict[str, Any]) -> Difference:
    passed = fields.pop("passed", None)
    return Difference(passed=passed and Lead(**passed), **fields)


def _result(fields: dict[str, Any], text: str, rivals: Sequence[BenchResult] = ()) -> BenchResult:
    passed, difference = fields.pop("passed", None), fields.pop("difference", None)
    return BenchResult(
        reached={int(tile): share for tile, share in fields.pop("reached").items()},
        start=fields.pop("from", None),
        target=fields.pop("target", None),
        passed=passed and Passed(**passed),
        losses={int(low): count for low, count in fields.pop("losses").items()},
        difference=difference and _difference(difference),
        rivals=tuple(rivals),
        _text=text,
        **fields,
    )


def _threads(asked: int | None, players: Sequence[_engine.Player]) -> int:
    if asked is not None:
        return whole("threads", asked, 1, _MAX_THREADS)
    # Threads that wait for the interpreter lock only slow each other down.
    return 1 if any(each.calls_python() for each in players) else _engine.all_cores()


def bench(
    games: int = 100,
    seed: int = 1,
    preset: str | None = None,
    searcher: Policy | str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    vs: Heuristic | Policy | str | Sequence[Heuristic | Policy | str] = (),
    size: SizeLike | None = None,
    start: BoardLike | BoardsLike | os.PathLike[str] | None = None,
    target: int | None = None,
    four_chance: float = 0.1,
    threads: int | None = None,
    progress: bool = True,
) -> BenchResult:
    """Plays seeded games, as `pilot2048 bench` does.

    Args:
        preset: A name such as "strong"; "classic" by default. `searcher` and `heuristic` replace
            its own, as in `hint`. `searcher` may also be a Policy.
        vs: Rivals on the same games: a Policy, a Heuristic, or any text that `--vs` takes.
        size: Rows and columns. The default is that of `start`, or (4, 4).
        start: A board that every game begins on, or a list or a Path of boards to take in turn.
        target: A game ends once it has this tile. Above 25 cells, the default is 2048.
        threads: Games at once. The default is all cores, or one if a heuristic is in Python.
        progress: Whether a long run counts its games on standard error.
    """
    games, seed = whole("games", games, 1, _MAX_GAMES), whole("seed", seed, 0, MAX_SEED)
    own = player(preset, searcher, heuristic, four_chance)
    rivals = vs if isinstance(vs, Sequence) and not isinstance(vs, str) else [vs]
    players = [own, *(rival(own, each) for each in rivals)]
    total = games * len(players)
    threads = min(_threads(threads, players), total)
    native = _engine.Bench(
        players, *size_and_starts(size, start), tile("target", target), seed, threads
    )
    counter = Progress(total, progress)
    try:
        first, *others = json.loads(native.summaries(games, counter.show))
        counter.close(total)
    finally:
        counter.close()
    issue_warnings()
    return _result(first[0], first[1], [_result(*other) for other in others])


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One whole game of n moves. Directions are numbered as in DIRECTIONS.

    Attributes:
        size: The board's rows and columns.
        boards: (n, cells) exponents, before each move.
        afterstates: (n, cells) exponents, after each move and before its new tile.
        last_board: (cells,) exponents, at the end of the game.
        moves: (n,) the move that was made.
        values: (n, 4) each move's value; NaN where it is illegal, and for a Policy.
        exact: (n, 4) False where a value is an estimate, or the move illegal.
        goals: (n,) where not 0, the values are a table's chances of making this tile.
        rewards: (n,) the merge score of each move.
    """

    number: int
    size: Size
    boards: NDArray[np.uint8]
    afterstates: NDArray[np.uint8]
    last_board: NDArray[np.uint8]
    moves: NDArray[np.uint8]
    values: NDArray[np.float32]
    exact: NDArray[np.bool_]
    goals: NDArray[np.uint32]
    rewards: NDArray[np.uint32]

    @property
    def score(self) -> int:
        """The sum of the rewards."""
        return int(self.rewards.sum())

    def __len__(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        return f"<Trajectory of game {self.number}: {len(self)} moves, score {self.score}>"


def trajectories(
    games: int = 100,
    seed: int = 1,
    preset: str | None = None,
    searcher: Policy | str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    size: SizeLike | None = None,
    start: BoardLike | BoardsLike | os.PathLike[str] | None = None,
    target: int | None = None,
    four_chance: float = 0.1,
    threads: int | None = None,
    progress: bool = True,
) -> Iterator[Trajectory]:
    """The games that `bench` plays with these arguments, in order, as arrays.

    It plays a few games ahead, so its memory does not grow with `games`.
    """
    games, seed = whole("games", games, 1, _MAX_GAMES), whole("seed", seed, 0, MAX_SEED)
    own = player(preset, searcher, heuristic, four_chance)
    size, starts = size_and_starts(size, start)
    threads = min(_threads(threads, [own]), games)
    native = _engine.Bench([own], size, starts, tile("target", target), seed, threads)
    ahead = _GAMES_OF_A_POLICY if isinstance(searcher, Policy) else _GAMES_A_THREAD * threads
    return _rounds(native, size, games, ahead, Progress(games, progress))


def _rounds(
    native: _engine.Bench, size: Size, games: int, ahead: int, counter: Progress
) -> Iterator[Trajectory]:
    done = 0

    def tick() -> None:
        counter.show(done)

    try:
        for done in range(0, games, ahead):
            played = native.trajectories(done, min(done + ahead, games), tick)
            issue_warnings()
            for number, columns in enumerate(played, done):
                yield _trajectory(number, size, columns)
        counter.close(games)
    finally:
        counter.close()


def _trajectory(number: int, size: Size, columns: list[bytearray]) -> Trajectory:
    boards, afterstates, moves, values, exact, goals, rewards, last_board = columns
    count, cells = len(moves), math.prod(size)
    return Trajectory(
        number=number,
        size=size,
        boards=np.ndarray((count, cells), np.uint8, boards),
        afterstates=np.ndarray((count, cells), np.uint8, afterstates),
        last_board=np.frombuffer(last_board, np.uint8),
        moves=np.frombuffer(moves, np.uint8),
        values=np.ndarray((count, 4), np.float32, values),
        exact=np.ndarray((count, 4), np.bool_, exact),
        goals=np.frombuffer(goals, np.uint32),
        rewards=np.frombuffer(rewards, np.uint32),
    )
