"""The Gymnasium environments, and `slide`."""

import copy
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from pilot2048 import Board, Game, read, slide, trajectories

ID = "pilot2048:pilot2048/2048-v0"
START = "1024 1024 4 8/16 32 64 128/4 8 16 32/16 32 64 128"

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("arguments", [{}, {"size": (2, 3)}, {"size": "8x8"}, {"start": START}])
def test_gymnasium_finds_no_fault(arguments: dict[str, Any]) -> None:
    check_env(gymnasium.make(ID, **arguments).unwrapped)


@pytest.mark.parametrize("size", [(4, 4), (3, 5)])
def test_episodes_are_the_benchs_games(size: tuple[int, int]) -> None:
    env = gymnasium.make(ID, size=size, four_chance=0.3)
    for game in trajectories(3, 8, searcher="Random", size=size, four_chance=0.3):
        board, info = env.reset(seed=None if game.number else 8)
        for at, move in enumerate(game.moves):
            np.testing.assert_array_equal(board, game.boards[at].reshape(size))
            np.testing.assert_array_equal(info["action_mask"], ~np.isnan(game.values[at]))
            board, reward, terminated, _, info = env.step(move)
            assert (reward, terminated) == (game.rewards[at], at == len(game) - 1)
        np.testing.assert_array_equal(board.ravel(), game.last_board)


def test_an_illegal_move_changes_nothing() -> None:
    env, game = gymnasium.make(ID, start=START), Game(4, start=START)
    before, info = env.reset(seed=4)
    assert env.action_space.sample(info["action_mask"]) in (2, 3)
    after, reward, terminated, _, _ = env.step(0)
    assert (after == before).all() and (reward, terminated) == (0, False)
    after, reward, _, _, _ = env.step(2)
    assert game.play("left") and (Board(after, exponents=True), reward) == (game.board, 2048)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "arguments", [{}, {"size": (2, 3), "max_episode_steps": 30}, {"start": START, "four_chance": 1}]
)
def test_a_batch_equals_single_environments(mode: AutoresetMode, arguments: dict[str, Any]) -> None:
    batch = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **arguments)
    singles = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **arguments)
    assert not isinstance(batch, gymnasium.vector.SyncVectorEnv)
    assert batch.observation_space == singles.observation_space
    batch.action_space.seed(1)
    seeds: list[Any] = [7, None, [3, None, 3, 2**63, 0]]
    ends = 0
    for seed in seeds:
        assert data_equivalence(batch.reset(seed=seed), singles.reset(seed=seed), exact=True)
        for _ in range(200):
            actions = batch.action_space.sample()
            found = batch.step(actions)
            assert data_equivalence(found, singles.step(actions), exact=True)
            ended = found[2] | found[3]
            ends += ended.sum()
            if mode is AutoresetMode.DISABLED and ended.any():
                ours, theirs = (it.reset(options={"reset_mask": ended}) for it in (batch, singles))
                np.testing.assert_array_equal(ours[0], theirs[0])
    assert ends > 10


def test_unseeded_environments_differ_and_their_seed_repeats_them() -> None:
    one, other = (gymnasium.make_vec(ID, 20) for _ in range(2))
    boards = one.reset()[0]
    assert (boards != other.reset()[0]).any()
    assert (boards == other.reset(seed=one.np_random_seed)[0]).all()
    for env in (one, other):
        env.np_random = np.random.default_rng(5)
    assert (one.reset()[0] == other.reset()[0]).all()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_alike(duplicate: Callable[[Any], Any]) -> None:
    def play(env: gymnasium.vector.VectorEnv[Any, Any, Any]) -> list[Any]:
        return [env.step(np.full(3, turn % 4)) for turn in range(50)]

    env = gymnasium.make_vec(ID, 3, size=(2, 3), max_episode_steps=40)
    env.reset(seed=1)
    play(env)
    twin = duplicate(env)
    assert data_equivalence(tuple(play(twin)), tuple(play(env)), exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_rendering_shows_the_board() -> None:
    env = gymnasium.make(ID, start=START, render_mode="rgb_array")
    env.reset()
    assert read(np.asarray(env.render())).board == Board(START)
    batch = gymnasium.make_vec(ID, 2, start=START, render_mode="ansi")
    batch.reset()
    assert batch.render() == (f"{Board(START)}\nScore 0\n",) * 2


@pytest.mark.parametrize("size", [(4, 4), (2, 2), (3, 5)])
def test_slide_gives_what_the_games_did(size: tuple[int, int]) -> None:
    (game,) = trajectories(1, searcher="Random", size=size)
    afterstates, rewards, legal = slide(game.boards, size)
    played = np.arange(len(game)), game.moves
    np.testing.assert_array_equal(afterstates[played], game.afterstates)
    np.testing.assert_array_equal(rewards[played], game.rewards)
    np.testing.assert_array_equal(legal, (afterstates != game.boards[:, None]).any(-1))
    following = np.vstack([game.boards[1:], game.last_board])
    assert ((following != game.afterstates).sum(1) == 1).all()
    grids = slide(game.boards.reshape(-1, *size).astype(np.float32)).afterstates
    np.testing.assert_array_equal(grids, afterstates.reshape(-1, 4, *size))
    assert slide(game.boards[:0], size).rewards.shape == (0, 4)


def started(count: int) -> gymnasium.vector.VectorEnv[Any, Any, Any]:
    env = gymnasium.make_vec(ID, count)
    env.reset()
    return env


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gymnasium.make(ID, size=(1, 4)), "2 to 8 rows"),
        (lambda: gymnasium.make(ID, size=(4, 4, 4)), "size must be"),
        (lambda: gymnasium.make(ID, size=3, start=START), "this board has"),
        (lambda: gymnasium.make(ID, start="2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2"), "no legal move"),
        (lambda: gymnasium.make(ID).reset(options={"board": START}), "no option 'board'"),
        (lambda: started(2).step([0]), "each of the 2 games"),
        (lambda: started(2).step([0.5, 1]), "float64"),
        (lambda: started(2).step([0, 256]), "not 256, in game 1"),
        (lambda: started(2).reset(seed=[1]), "a list of 2"),  # type: ignore[arg-type]
        (lambda: slide(np.zeros((4, 4))), r"board\[None\]"),
        (lambda: slide(np.zeros((1, 12))), "size="),
        (lambda: slide(np.full((1, 16), 256)), "not 256"),
        (lambda: slide(np.full((1, 16), 64)), "64 is too large"),
        (lambda: slide(np.full((1, 16), np.nan)), "not nan"),
    ],
)
def test_bad_input_names_its_cause(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_module_works_without_gymnasium() -> None:
    program = "import sys; sys.modules['gymnasium'] = None; import pilot2048; pilot2048.Game(1)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_example_soon_beats_entropy() -> None:
    example = Path(__file__).resolve().parents[1] / "examples" / "ntuple.py"
    words = [sys.executable, str(example), "1500"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.run(words, check=True, capture_output=True, text=True, env=environment)
    assert "better, beyond noise" in output.stdout
