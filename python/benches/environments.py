"""Steps a CPU second on one core, of our vector environment and of pgx's, with legal-move masks.

pip install gymnasium pgx && taskset -c 0 python python/benches/environments.py
"""

import time
from collections.abc import Callable

import gymnasium
import jax
import numpy as np
import pgx
from numpy.typing import NDArray
from pgx.experimental import auto_reset

import pilot2048

BOARDS = 4096
SECONDS = 1.0
ROUNDS = 3

# Makes a move on each board, and gives the masks of legal moves.
Step = Callable[[NDArray[np.int64]], NDArray[np.bool_]]


def ours() -> Step:
    """The vector environment, as `make_vec` gives it."""
    env = gymnasium.make_vec("pilot2048:pilot2048/2048-v0", num_envs=BOARDS)
    env.reset(seed=1)
    return lambda actions: env.step(actions)[4]["action_mask"].view(np.bool_)


def theirs() -> Step:
    """Pgx's environment, compiled as one function with its random keys and its resets."""
    env = pgx.make("2048")
    step_all = jax.vmap(auto_reset(env.step, env.init))

    def advance(state: object, actions: object, key: object) -> tuple[object, object]:
        key, used = jax.random.split(key)
        return step_all(state, actions, jax.random.split(used, BOARDS)), key

    compiled, key = jax.jit(advance), jax.random.key(1)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, BOARDS))

    def step(actions: NDArray[np.int64]) -> NDArray[np.bool_]:
        nonlocal state, key
        state, key = compiled(state, actions, key)
        return np.asarray(jax.block_until_ready(state).legal_action_mask)

    return step


def steps_a_second(step: Step) -> float:
    """Plays random legal moves. Choosing them is not timed, and nor is the first step."""
    random = np.random.default_rng(1)
    masks = step(np.zeros(BOARDS, np.int64))
    spent, steps = 0.0, 0
    while spent < SECONDS:
        actions = (random.random(masks.shape) + masks).argmax(1)
        start = time.process_time()
        masks = step(actions)
        spent += time.process_time() - start
        steps += BOARDS
    return steps / spent


def slides_a_second() -> float:
    """Boards of real games, with all four moves of each."""
    games = pilot2048.trajectories(BOARDS // 64, searcher="Random")
    boards = np.concatenate([game.boards for game in games])[:BOARDS]
    start, count = time.process_time(), 0
    while (spent := time.process_time() - start) < SECONDS:
        count += len(pilot2048.slide(boards).legal)
    return count / spent


steps = ours(), theirs()
rate, rival = np.median([[steps_a_second(step) for step in steps] for _ in range(ROUNDS)], axis=0)
print(f"pilot2048  {rate:12,.0f} steps a CPU second, {rate / rival:.1f} times as many")
print(f"pgx        {rival:12,.0f}")
print(f"slide      {slides_a_second():12,.0f} boards")
