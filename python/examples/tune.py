"""Tunes three weights with SciPy, and tests them against Entropy on games that it has not seen.

pip install scipy && python python/examples/tune.py
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, differential_evolution

import pilot2048

SEARCHER = "Expectimax(depth: 2)"
TUNING_SEED, FRESH_SEED = 1000, 2000


def weighted(weights: NDArray[np.float64]) -> pilot2048.Heuristic:
    """Wants empty cells, large tiles toward the top left, and neighbours of like size."""
    room, order, smoothness = weights
    distance = np.add.outer(range(4), range(4)).ravel().astype(np.float32)

    def tuned(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
        cells = boards.astype(np.float32)
        grid = cells.reshape(-1, 4, 4)
        steps = np.abs(np.diff(grid, axis=1)).sum((1, 2)) + np.abs(np.diff(grid)).sum((1, 2))
        values = room * (boards == 0).sum(1) - order * (cells**2 @ distance) / 20
        return np.asarray(values - smoothness * steps, np.float32)

    return pilot2048.Heuristic(tuned, stage="after_move", lost=-2000)


def cost(weights: NDArray[np.float64]) -> float:
    """Every candidate plays the same games."""
    played = pilot2048.bench(8, TUNING_SEED, None, SEARCHER, weighted(weights), progress=False)
    return -played.mean_score


bounds = Bounds(np.zeros(3), np.ones(3))
best = differential_evolution(cost, bounds, popsize=4, maxiter=4, polish=False, rng=1).x
print("Weights:", best.round(3))
print(pilot2048.bench(100, FRESH_SEED, searcher=SEARCHER, heuristic="Entropy", vs=weighted(best)))
