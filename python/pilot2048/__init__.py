"""A strong 2048 engine, a screenshot reader, and a fair bench for heuristics in NumPy.

>>> import pilot2048
>>> pilot2048.hint("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0").best
'down'

Bad input raises ValueError. Long calls release the interpreter lock and stop on Ctrl-C.
"""

from ._bench import BenchResult, Difference, Trajectory, bench, trajectories
from ._board import DIRECTIONS, Board, Game
from ._heuristic import Heuristic
from ._hint import Answer, Reading, hint, read
from ._process import install_hooks as _install_hooks

__all__ = [
    "DIRECTIONS",
    "Answer",
    "BenchResult",
    "Board",
    "Difference",
    "Game",
    "Heuristic",
    "Reading",
    "Trajectory",
    "bench",
    "hint",
    "read",
    "trajectories",
]

_install_hooks()
