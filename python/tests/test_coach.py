"""`hint` and `review`, against the commands."""

import dataclasses
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from pilot2048 import Board, hint, review, trajectories

Command = Callable[..., list[Any]]
RISKY = "4 4 32 8/4 64 16 1024/2 128 256 8/0 16 2 16"


def assert_has(found: Any, line: dict[str, Any]) -> None:
    fields = json.loads(json.dumps(vars(found), default=vars))
    assert {name: fields.get(name, "missing") for name in line} == line


@pytest.mark.parametrize(
    ("board", "flags", "arguments"),
    [
        (RISKY, [], {}),
        (RISKY, ["--level=expert", "--target=4096"], {"level": "expert", "target": 4096}),
        (RISKY, ["--preset=fast", "--odds"], {"preset": "fast", "odds": True}),
        ("16 8 4/2 0 0", [], {}),
        ("2 0 0 4 0/4 8 2 0 0/16 32 8 4 2/64 32 16 8 4/128 256 512 64 2", [], {}),
    ],
)
def test_the_coach_is_the_commands(
    command: Command, board: str, flags: list[str], arguments: dict[str, Any]
) -> None:
    (line,), answer = command("hint", board, *flags), hint(board, **arguments)
    assert_has(answer, line)
    assert f"> {answer.best}" in str(answer)


def test_the_coachs_text_has_its_odds() -> None:
    assert re.search(r"> \w+ +\d+% chance of 2048", str(hint(RISKY, level="engine")))
    assert hint(RISKY, odds=False).odds is None
    with pytest.warns(UserWarning, match="level"):
        assert hint("16 8 4/2 0 0", level="beginner").level == "engine"


@pytest.mark.parametrize("size", [(4, 4), (3, 4)])
def test_a_batch_gets_each_boards_answer(size: tuple[int, int]) -> None:
    (game,) = trajectories(1, searcher="Random", size=size)
    boards = [Board(each, exponents=True, size=size) for each in game.boards[20:24]]
    answers = [hint(board, "fast") for board in boards]
    for batch in (boards, list(map(str, boards)), np.array(boards)):
        assert hint(batch, "fast") == answers
    assert hint(game.boards[20:21], "fast", exponents=True, size=size) == answers[:1]
    assert hint([]) == []


@pytest.mark.parametrize("size", ["4x4", "2x3"])
def test_a_review_is_the_commands(command: Command, size: str) -> None:
    flags = ["--searcher=Random", "--games=2", "--target=16", f"--size={size}"]
    command("bench", *flags, "--save-games=games")
    paths = sorted(Path("games").iterdir())
    *lines, summary = command("review", *map(str, paths))
    trend = review(paths)
    assert_has(trend, summary)
    found = [part for game in trend.reviews for part in (*game.turns, game)]
    for part, line in zip(found, lines, strict=True):
        assert_has(part, {name: it for name, it in line.items() if name not in ("file", "game")})
    assert review(str(paths[1])) == trend.reviews[1]
    (game,) = trajectories(1, searcher="Random", size=size, target=16)
    assert review(game) == trend.reviews[0]
    with pytest.raises(ValueError, match="does not lead from"):
        review(dataclasses.replace(game, moves=game.moves ^ np.uint8(1)))
    with pytest.raises(ValueError, match="number 1"):
        review(paths[0], game=2)
