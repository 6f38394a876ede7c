"""Checks of arguments, so that a slip is a ValueError that names it."""

import numbers
import warnings
from collections.abc import Sequence
from typing import TypeAlias

from . import _engine

Size: TypeAlias = tuple[int, int]
SizeLike: TypeAlias = Sequence[int] | str | int

MAX_SEED = 2**64 - 1
MAX_TILE = 2**30
NO_STEP_LIMIT = 2**64 - 1
STANDARD_SIZE: Size = (4, 4)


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


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def size_of(size: SizeLike) -> Size:
    """From (rows, columns), text such as "3x4", or the side of a square."""
    if isinstance(size, str):
        return _engine.parse_size(size)
    sides = size if isinstance(size, Sequence) else (size, size)
    if len(sides) != 2 or not all(isinstance(side, numbers.Integral) for side in sides):
        raise ValueError(f"size must be the rows and the columns, such as (3, 4), not {size!r}")
    return _engine.parse_size(f"{sides[0]}x{sides[1]}")


def tile(name: str, value: object) -> int | None:
    if value is None:
        return None
    if (number := whole(name, value, 2, MAX_TILE)).bit_count() != 1:
        raise ValueError(f"{name} must be a tile such as 2048, not {value!r}")
    return number


def name_of(function: object, name: str | None) -> str:
    """What results call a caller's function."""
    if not callable(function):
        raise ValueError(f"function must be callable, not {function!r}")
    return text("name", name or getattr(function, "__name__", type(function).__name__))


def issue_warnings() -> None:
    """Passes the engine's warnings on, as from the line that called the public function."""
    for notice in _engine.take_notices():
        warnings.warn(notice, stacklevel=3)
