"""Checks of arguments, so that a slip is a ValueError that names it."""

import numbers
import warnings

from . import _engine

MAX_SEED = 2**64 - 1


def whole(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def chance(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be a chance from 0 to 1, not {value!r}")
    return float(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name} must be text, not {value!r}")
    return value


def issue_warnings() -> None:
    """Passes the engine's warnings on, as from the line that called the public function."""
    for notice in _engine.take_notices():
        warnings.warn(notice, stacklevel=3)
