"""Learns an n-tuple network by temporal differences, and benches it against Entropy.

pip install gymnasium && python python/examples/ntuple.py [STEPS]
"""

import sys
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pilot2048

GAMES_AT_ONCE = 512
STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
# The bench's seed must not be one that the training has played.
TRAINING_SEED, BENCH_SEED = 1000, 1

# Two lines and three squares of cells. Each has a table, which its eight symmetric images share.
TUPLES = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6], [5, 6, 9, 10]]
EXPONENTS = 18
GRID = np.arange(16).reshape(4, 4)
IMAGES = [np.rot90(grid, turns).ravel() for grid in (GRID, GRID.T) for turns in range(4)]
CELLS = np.array([image[cells] for cells in TUPLES for image in IMAGES])
LEARNING_RATE = 0.2 / len(CELLS)

# One matrix product reads every tuple's exponents as the digits of a number.
PLACE_VALUES = (EXPONENTS ** np.arange(4) @ np.eye(16)[CELLS]).T.astype(np.float32)
TABLE_STARTS = np.repeat(np.arange(len(TUPLES)) * EXPONENTS**4, len(IMAGES))
weights = np.zeros(len(TUPLES) * EXPONENTS**4, np.float32)


def look_ahead(boards: NDArray[np.uint8]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Each move's reward plus its afterstate's value, and the weights that the value sums."""
    afterstates, rewards, legal = pilot2048.slide(boards)
    numbers = afterstates.reshape(-1, 16).astype(np.float32) @ PLACE_VALUES
    features = numbers.astype(np.intp).reshape(len(boards), 4, -1) + TABLE_STARTS
    return np.where(legal, rewards + weights.take(features).sum(-1), -np.inf), features


def train() -> None:
    """Moves each afterstate's value toward the return of the best move on the next board."""
    env = gymnasium.make_vec("pilot2048:pilot2048/2048-v0", num_envs=GAMES_AT_ONCE)
    boards, _ = env.reset(seed=TRAINING_SEED)
    lost = moved = np.zeros(GAMES_AT_ONCE, np.bool_)
    last_features = np.empty((0, len(CELLS)), np.intp)
    for _ in range(STEPS):
        returns, features = look_ahead(boards)
        moves = returns.argmax(1)
        targets = np.where(lost, 0, returns.max(1))[moved]
        errors = targets - weights.take(last_features).sum(-1)
        # A weight that several games share gets only one of their updates, which keeps it stable.
        weights[last_features] += LEARNING_RATE * errors[:, None]
        # The next step of a lost game only begins a new one.
        moved = ~lost
        last_features = features[moved, moves[moved]]
        boards, _, lost, _, _ = env.step(moves)


def network(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Plays the best move, with no search."""
    return np.asarray(look_ahead(boards)[0].argmax(1))


train()
print(f"Trained on {STEPS * GAMES_AT_ONCE:,} moves in {time.process_time():.0f} CPU seconds")
mine = pilot2048.Policy(network)
print(pilot2048.bench(200, BENCH_SEED, None, "Expectimax(depth: 2)", "Entropy", vs=mine))
