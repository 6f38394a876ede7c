"""Seeded games: their figures, or their moves."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import MAX_SEED, issue_warnings, whole
from ._heuristic import Heuristic, choice, player
from ._progress import Progress

_MAX_GAMES = 10_000_000
_MAX_THREADS = 1024
# With fewer, threads idle while the longest game of a round ends; more only take memory.
_GAMES_A_THREAD = 6


@dataclass(frozen=True)
class Difference:
    """A rival's score less the first contestant's, game by game."""

    against: str
    games: int
    mean: float
    ci95: float | None
    beyond_noise: bool


@dataclass(frozen=True)
class BenchResult:
    """A contestant's figures, with the fields of `pilot2048 bench --json`.

    Attributes:
        ci95: Half the width of the mean's 95% interval; None for one game.
        reached: The share of games that made each tile.
        losses: How many games ended in each 512 of tile sum, by its lowest sum.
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
    losses: dict[int, int]
    difference: Difference | None
    rivals: tuple["BenchResult", ...]
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return "\n".join([self._text, *map(repr, self.rivals)])


def _result(fields: dict[str, Any], text: str, rivals: Sequence[BenchResult] = ()) -> BenchResult:
    difference = fields.pop("difference", None)
    return BenchResult(
        reached={int(tile): share for tile, share in fields.pop("reached").items()},
        losses={int(low): count for low, count in fields.pop("losses").items()},
        difference=difference and Difference(**difference),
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
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    vs: Heuristic | str | Sequence[Heuristic | str] = (),
    four_chance: float = 0.1,
    threads: int | None = None,
    progress: bool = True,
) -> BenchResult:
    """Plays seeded games, as `pilot2048 bench` does.

    Args:
        preset: A name such as "strong"; "classic" by default. `searcher` and `heuristic` replace
            its own, as in `hint`.
        vs: Rivals on the same games: a Heuristic, or any text that `--vs` takes.
        threads: Games at once. The default is all cores, or one if a heuristic is in Python.
        progress: Whether a long run counts its games on standard error.
    """
    games, seed = whole("games", games, 1, _MAX_GAMES), whole("seed", seed, 0, MAX_SEED)
    own = player(preset, searcher, heuristic, four_chance)
    rivals = vs if isinstance(vs, Sequence) and not isinstance(vs, str) else [vs]
    players = [own, *(own.rival(choice("vs", rival)) for rival in rivals)]
    total = games * len(players)
    counter = Progress(total, progress)
    try:
        threads = min(_threads(threads, players), total)
        first, *others = json.loads(_engine.bench(players, games, seed, threads, counter.show))
        counter.close(total)
    finally:
        counter.close()
    issue_warnings()
    return _result(first[0], first[1], [_result(*other) for other in others])


@dataclass(frozen=True, eq=False)
class Trajectory:
    """One whole game of n moves. Directions are numbered as in DIRECTIONS.

    Attributes:
        boards: (n, 16) exponents, before each move.
        moves: (n,) the move that was made.
        values: (n, 4) each move's value; NaN where it is illegal.
        exact: (n, 4) False where a value is an estimate, or the move illegal.
        goals: (n,) where not 0, the values are a table's chances of making this tile.
        rewards: (n,) the merge score of each move.
    """

    number: int
    boards: NDArray[np.uint8]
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
    searcher: str | None = None,
    heuristic: Heuristic | str | None = None,
    *,
    four_chance: float = 0.1,
    threads: int | None = None,
    progress: bool = True,
) -> Iterator[Trajectory]:
    """The games that `bench` plays with these arguments, in order, as arrays.

    It plays a few games ahead, so its memory does not grow with `games`.
    """
    games, seed = whole("games", games, 1, _MAX_GAMES), whole("seed", seed, 0, MAX_SEED)
    own = player(preset, searcher, heuristic, four_chance)
    return _rounds(own, range(games), seed, _threads(threads, [own]), Progress(games, progress))


def _rounds(
    own: _engine.Player, numbers: range, seed: int, threads: int, counter: Progress
) -> Iterator[Trajectory]:
    size, done = _GAMES_A_THREAD * threads, 0

    def tick() -> None:
        counter.show(done)

    try:
        for done in numbers[::size]:
            batch = numbers[done : done + size]
            played = _engine.play(own, batch, seed, min(threads, len(batch)), tick)
            issue_warnings()
            for number, (boards, moves, values, exact, goals, rewards) in zip(
                batch, played, strict=True
            ):
                yield Trajectory(
                    number,
                    np.frombuffer(boards, np.uint8).reshape(-1, 16),
                    np.frombuffer(moves, np.uint8),
                    np.frombuffer(values, np.float32).reshape(-1, 4),
                    np.frombuffer(exact, np.bool_).reshape(-1, 4),
                    np.frombuffer(goals, np.uint32),
                    np.frombuffer(rewards, np.uint32),
                )
        counter.close(len(numbers))
    finally:
        counter.close()
