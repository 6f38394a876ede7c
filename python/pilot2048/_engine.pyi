from collections.abc import Callable, Sequence
from typing import TypeAlias, final

__all__ = [
    "Game",
    "Heuristic",
    "Player",
    "all_cores",
    "bench",
    "paint",
    "parse_board",
    "play",
    "read",
    "take_notices",
]

_Rows: TypeAlias = Sequence[Sequence[int]]

def parse_board(text: str, exponents: bool) -> list[list[int]]: ...
def paint(rows: _Rows) -> bytes: ...
def read(picture: str | bytes | tuple[int, int, bytes], estimator: str) -> str: ...
def take_notices() -> list[str]: ...
def bench(
    players: Sequence[Player], games: int, seed: int, threads: int, progress: Callable[[int], None]
) -> str: ...
def play(
    player: Player, numbers: Sequence[int], seed: int, threads: int, tick: Callable[[], None]
) -> list[list[bytearray]]: ...
def all_cores() -> int: ...

@final
class Game:
    def __new__(cls, seed: int, number: int, four_chance: float) -> Game: ...
    def state(self) -> tuple[list[list[int]], int, int, bool]: ...
    def play(self, direction: int) -> bool: ...

@final
class Heuristic:
    def __new__(
        cls,
        name: str,
        call: Callable[[bytearray], bytes],
        after_move: bool,
        lost: float,
        adds_rewards: bool,
    ) -> Heuristic: ...
    def check(self) -> str | None: ...

@final
class Player:
    def __new__(
        cls,
        preset: str | None,
        searcher: str | None,
        heuristic: Heuristic | str | None,
        four_chance: float,
    ) -> Player: ...
    def rival(self, rival: Heuristic | str) -> Player: ...
    def calls_python(self) -> bool: ...
    def hint(self, rows: _Rows) -> str: ...
