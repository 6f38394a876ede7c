"""A fast 2048 environment, a strong engine and coach, and a fair bench for any agent.

>>> import pilot2048
>>> pilot2048.hint("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0").best
'down'

If Gymnasium is installed, importing this module registers the environment "pilot2048/2048-v0",
which `pilot2048.env` describes.

Bad input raises ValueError. Long calls release the interpreter lock and stop on Ctrl-C.
"""

from ._bench import BenchResult, Difference, Lead, Passed, Trajectory, bench, trajectories
from ._board import DIRECTIONS, Board
from ._game import Game, Slides, slide
from ._heuristic import Heuristic
from ._hint import Answer, hint
from ._policy import Policy
from ._process import install_hooks as _install_hooks
from ._read import Reading, read
from ._review import Review, ReviewedMove, Trend, review

__all__ = [
    "DIRECTIONS",
    "Answer",
    "BenchResult",
    "Board",
    "Difference",
    "Game",
    "Heuristic",
    "Lead",
    "Passed",
    "Policy",
    "Reading",
    "Review",
    "ReviewedMove",
    "Slides",
    "Trajectory",
    "Trend",
    "bench",
    "hint",
    "read",
    "review",
    "slide",
    "trajectories",
]

_install_hooks()

try:
    import gymnasium as _gymnasium
except ImportError:
    pass
else:
    _gymnasium.register(
        "pilot2048/2048-v0", "pilot2048.env:Env", vector_entry_point="pilot2048.env:VectorEnv"
    )
