"""A Policy in the bench."""

import pickle
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from pilot2048 import Policy, bench, hint, trajectories

START = "1024 1024 4 8/16 32 64 128/4 8 16 32/16 32 64 128"


def first_legal(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> Any:
    return legal.argmax(1)


@pytest.mark.parametrize(
    ("searcher", "size", "target"),
    [
        ("Expectimax(depth: 2)", (4, 4), None),
        ("Minimax(depth: 2)", (4, 4), 256),
        ("Expectimax(depth: 2)", (3, 4), 128),
    ],
)
def test_following_hint_plays_the_searchers_games(
    searcher: str, size: tuple[int, int], target: int | None
) -> None:
    def follow(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> Any:
        return [each.best for each in hint(boards, None, searcher, exponents=True, size=size)]

    result = bench(3, 5, searcher=searcher, vs=Policy(follow), size=size, target=target)
    (rival,) = result.rivals
    assert (rival.name, rival.moves, rival.reached) == ("follow", result.moves, result.reached)
    assert rival.difference is not None
    assert (rival.difference.mean, rival.difference.ci95) == (0, 0)


def test_a_random_policy_averages_1095_and_gets_large_batches() -> None:
    random, sizes = np.random.default_rng(1), []

    def any_legal(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> Any:
        sizes.append(len(boards))
        return (random.random(legal.shape) + legal).argmax(1)

    result = bench(20_000, searcher=Policy(any_legal), progress=False)
    assert result.games == 20_000 and result.mean_score == pytest.approx(1095, abs=15)
    assert sum(sizes) == result.moves and np.median(sizes) > 4000


def test_its_trajectories_are_its_benchs_games() -> None:
    policy = pickle.loads(pickle.dumps(Policy(first_legal)))
    games = list(trajectories(300, searcher=policy, size=(2, 3)))
    result = bench(300, searcher="Random", vs=policy, size=(2, 3)).rivals[0]
    assert [game.number for game in games] == list(range(300))
    assert np.mean([game.score for game in games]) == pytest.approx(result.mean_score)
    assert np.isnan(games[0].values).all()


def test_a_game_that_starts_at_its_target_needs_no_move() -> None:
    with pytest.warns(UserWarning, match="already have the target"):
        (game,) = trajectories(1, searcher=Policy(first_legal), start=START, target=1024)
    assert (game.boards.shape, game.last_board.max()) == ((0, 16), 10)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (lambda n: np.zeros(n, int), "up, which is illegal"),
        (lambda n: np.full(n, 4), "not 4"),
        (lambda n: np.full(n, -1), "not -1"),
        (lambda n: np.zeros((n, 4), int), r"shape \(3, 4\)"),
        (lambda n: np.full(n + 1, 2), r"shape \(4,\)"),
        (lambda n: np.full(n, 2.0), "float64"),
        (lambda n: ["west"] * n, "directions"),
        (lambda n: None, "object"),
    ],
)
def test_a_wrong_answer_names_the_policy_and_the_board(
    moves: Callable[[int], Any], cause: str
) -> None:
    policy = Policy(lambda boards, _: moves(len(boards)), name="mine")
    with pytest.raises(ValueError, match=f"policy mine: .*{cause}.*{START}"):
        bench(3, vs=policy, start=START)


def test_its_exception_arrives_with_its_traceback() -> None:
    def broken(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> Any:
        raise KeyError("no weights")

    with pytest.raises(KeyError, match="no weights") as caught:
        bench(searcher=Policy(broken))
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
