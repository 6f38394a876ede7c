"""Keeps the engine's threads from spoiling a fork, or the interpreter's exit."""

import atexit
import os
import threading

from . import _engine
from ._hint import kept_coach


def _before_fork() -> None:
    # Data that another thread is just loading would stay locked in the child for ever.
    if threading.active_count() > 1 or _engine.is_busy():
        _engine.load_data()


def _after_fork() -> None:
    _engine.after_fork()
    # Another thread may have been inside it.
    kept_coach.cache_clear()


def install_hooks() -> None:
    atexit.register(_engine.before_exit)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
