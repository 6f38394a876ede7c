"""The player that a preset, a searcher and a heuristic make."""

from . import _engine
from ._arguments import chance, optional_text
from ._heuristic import Heuristic
from ._policy import Policy


def player(
    preset: str | None,
    searcher: Policy | str | None,
    heuristic: Heuristic | str | None,
    four_chance: float,
) -> _engine.Player:
    if not isinstance(searcher, Policy | str | None):
        raise ValueError(f"searcher must be text or a Policy(function), not {searcher!r}")
    if not isinstance(heuristic, Heuristic | str | None):
        raise ValueError(f"heuristic must be text or a Heuristic(function), not {heuristic!r}")
    searching = _engine.Player(
        optional_text("preset", preset),
        None if isinstance(searcher, Policy) else searcher,
        heuristic._native if isinstance(heuristic, Heuristic) else heuristic,
        chance("four_chance", four_chance),
    )
    return rival(searching, searcher) if isinstance(searcher, Policy) else searching


def rival(own: _engine.Player, given: Heuristic | Policy | str) -> _engine.Player:
    if not isinstance(given, Heuristic | Policy | str):
        raise ValueError(
            f"vs must be text, a Heuristic(function) or a Policy(function), not {given!r}"
        )
    return own.rival(given if isinstance(given, str) else given._native)
