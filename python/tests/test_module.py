import copy
import dataclasses
import json
import pickle
import re
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pytest
from numpy.typing import NDArray
from PIL import Image
from twins import HERE, STAGES, places, twins

import pilot2048
from pilot2048 import Board, Game, Heuristic, bench, hint, read, review, trajectories

Command = Callable[..., list[Any]]
ROWS = [[8192, 2048, 1024, 4], [512, 128, 32, 2], [8, 4, 0, 0], [2, 0, 0, 0]]
STARTS = ["32 16 8 4/0 0 0 0/0 0 0 0/0 0 0 2", "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0"]
SHALLOW = "Expectimax(depth: 1)"

pytestmark = pytest.mark.filterwarnings("ignore:endgame tables are missing")


def test_hint_equals_the_commands_for_every_kind_of_board(command: Command) -> None:
    (expected,) = command("hint", "dba2975132001000", "--preset", "strong")
    for board in ("dba2975132001000", ROWS, np.array(ROWS, float), np.ravel(ROWS)):
        answer = hint(board, preset="strong")
        assert {name: getattr(answer, name) for name in expected} == expected
    assert f"> {expected['best']}" in str(answer)
    assert hint("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2").best is None
    with pytest.warns(UserWarning, match="as an exponent"):
        hint("2200040000000008")


def as_json(result: pilot2048.BenchResult) -> Any:
    """Without the time, and without the fields that the command leaves out."""
    fields = dataclasses.asdict(
        result, dict_factory=lambda items: {name: it for name, it in items if it is not None}
    )
    for name in ("cpu_seconds", "rivals", "_text"):
        del fields[name]
    return json.loads(json.dumps(fields).replace('"start"', '"from"'))


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ([], {}),
        (["--size=3x4"], {"size": (3, 4)}),
        (["--from=starts.txt", "--target=64"], {"start": Path("starts.txt"), "target": 64}),
        (["--from=starts.txt"], {"start": STARTS}),
    ],
)
def test_bench_equals_the_commands(
    command: Command, flags: list[str], arguments: dict[str, Any]
) -> None:
    Path("starts.txt").write_text("\n".join(STARTS))
    lines = command("bench", "--games=6", "--seed=9", "--searcher", SHALLOW, "--vs=Random", *flags)
    result = bench(6, 9, searcher=SHALLOW, vs="Random", **arguments)
    for found, expected in zip((result, *result.rivals), lines, strict=True):
        del expected["cpu_seconds"]
        assert as_json(found) == expected
    assert "6 paired games" in repr(result)


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(
    "searcher",
    ["Expectimax(depth: 3)", "Minimax(depth: 2)", "Endgame(searcher: Expectimax(nodes: 300))"],
)
def test_numpy_plays_as_its_twin_in_c(
    stage: Literal["before_move", "after_move"], searcher: str, tmp_path: Path
) -> None:
    plugin, function = twins(stage, tmp_path)
    in_c = bench(2, searcher=searcher, heuristic=plugin, vs=function, threads=2)
    (in_numpy,) = in_c.rivals
    assert (in_numpy.name, in_numpy.moves) == ("places", in_c.moves)
    assert in_numpy.difference is not None
    assert (in_numpy.difference.mean, in_numpy.difference.ci95) == (0, 0)


def test_a_librarys_path_is_a_heuristic(tmp_path: Path) -> None:
    _, function = twins("before_move", tmp_path)
    assert hint(ROWS, None, SHALLOW, "places.so") == hint(ROWS, None, SHALLOW, function)


def test_trajectories_are_the_benchs_games_and_replay_in_game() -> None:
    games = list(trajectories(15, 3, searcher=SHALLOW, threads=2))
    assert [game.number for game in games] == list(range(15))
    result = bench(15, 3, searcher=SHALLOW)
    assert np.mean([game.score for game in games]) == pytest.approx(result.mean_score)

    kept, game = games[13], Game(3, number=13)
    for board, move, values, reward in zip(
        kept.boards, kept.moves, kept.values, kept.rewards, strict=True
    ):
        assert Board(board, exponents=True) == game.board
        expected = hint(game.board, searcher=SHALLOW).values.values()
        np.testing.assert_array_equal(values, np.array(list(expected), np.float32))
        score = game.score
        assert game.play(move) and game.score - score == reward
    assert game.is_over and not game.play("left")
    assert (kept.exact == ~np.isnan(kept.values)).all() and not kept.goals.any()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_independent_and_goes_on_alike(duplicate: Callable[[Any], Any]) -> None:
    def play(game: Game) -> str:
        for move in range(30):
            game.play(move % 3)
        return repr(game)

    game = Game(5, number=2, four_chance=0.5)
    before, twin = play(game), duplicate(game)
    after = play(twin)
    assert repr(game) == before != after
    assert play(game) == after
    assert duplicate(game.board) == game.board
    mine = Heuristic(places, "after_move", lost=-1000)
    assert hint(ROWS, None, SHALLOW, duplicate(mine)) == hint(ROWS, None, SHALLOW, mine)


def test_exponents_and_one_hot_arrays_are_boards() -> None:
    exponents = np.array([[5, 3, 1, 0], [2, 2, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]])
    board = Board("32 8 2 0/4 4 0 0/2 0 0 0/0 0 0 2")
    assert hint(exponents, exponents=True) == hint(board)
    for planes, kind in ((16, np.uint8), (18, np.float32), (12, np.bool_)):
        last = np.eye(planes, dtype=kind)[exponents]
        first = np.moveaxis(last, -1, 0)
        assert Board(last[:3]) == board[:3]
        for array in (last, first, last.reshape(16, planes), first[None]):
            assert Board(array) == board
    with pytest.warns(UserWarning, match="exponents=True"):
        Board(np.array([2, 2] + [0] * 14, np.uint8))


def test_read_takes_a_path_bytes_or_an_array(tmp_path: Path) -> None:
    board = Board("64 16 8 2/4 2 0 0/0 0 0 0/0 0 2 0")
    png = board._repr_png_()
    (tmp_path / "shot.png").write_bytes(png)
    for picture in (png, "shot.png", tmp_path / "shot.png"):
        assert read(picture) == pilot2048.Reading(board, "playing", None)
    assert read(np.asarray(Image.open("shot.png").convert("RGB"))).board == board
    blank = read(np.zeros((200, 300, 3), np.uint8))
    assert (blank.board, blank.status) == (None, "none") and blank.reason


def test_a_heuristics_exception_arrives_with_its_traceback() -> None:
    def broken(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
        if boards.max() > 7:
            raise KeyError("too large")
        return places(boards)

    for call in (
        lambda: hint(ROWS, heuristic=Heuristic(broken)),
        lambda: bench(4, heuristic=Heuristic(broken), threads=2),
        lambda: list(trajectories(4, searcher="Expectimax", heuristic=Heuristic(broken))),
    ):
        with pytest.raises(KeyError, match="too large") as caught:
            call()
        assert traceback.extract_tb(caught.tb)[-1].name == "broken"


def test_a_heuristic_of_another_size_gets_its_cells() -> None:
    def room(boards: NDArray[np.uint8]) -> Any:
        return (boards.reshape(-1, 2, 5) == 0).sum((1, 2))

    mine = Heuristic(room, "after_move", size=(2, 5))
    mine.check()
    answer = hint("2 2 0 0 0/4 8 0 0 0", None, SHALLOW, mine)
    assert answer.values == {"up": None, "down": None, "left": 7, "right": 7}
    assert bench(3, searcher=SHALLOW, heuristic=mine, size="2x5").moves > 30
    broken = Heuristic(lambda boards: room(boards) * np.nan, size=(2, 5))
    with pytest.raises(ValueError, match="NaN"):
        hint("2 2 0 0 0/4 8 0 0 0", None, SHALLOW, broken)


def test_check_runs_a_plugins_checks() -> None:
    Heuristic(places).check()
    with pytest.raises(ValueError, match="batch size"):
        Heuristic(lambda boards: np.arange(len(boards))).check()


def with_values(function: Callable[[int], Any]) -> object:
    return hint(ROWS, heuristic=Heuristic(lambda boards: function(len(boards))))


WRONG: Any = object()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: with_values(lambda n: np.full(n, np.nan)), "NaN, which is not finite, for the"),
        (lambda: with_values(lambda n: np.full(n, -1e9)), "of -10000000000 would do"),
        (lambda: with_values(lambda n: np.zeros((n, 2))), "must give numbers of shape"),
        (lambda: with_values(lambda n: None), "gave object"),
        (lambda: hint("2 3"), "`3` is not a tile"),
        (lambda: hint([2] * 12), r"shape \(12,\).*size="),
        (lambda: hint(np.full((4, 4), -2)), "`-2` is not a tile"),
        (lambda: hint(next(trajectories(1, searcher=SHALLOW)).boards[50]), "exponents=True"),
        (lambda: hint(np.zeros((4, 4, 16))), "must be one-hot"),
        (lambda: hint(np.roll(np.eye(16), 1, axis=0)), "either end"),
        (lambda: hint(WRONG), "a board is"),
        (lambda: hint(ROWS, preset="best"), "valid names are classic"),
        (lambda: hint(ROWS, searcher="Minimax(depth: 0)"), "from 1 to 12"),
        (lambda: hint(ROWS, heuristic=WRONG), "Heuristic"),
        (lambda: hint(ROWS, level=WRONG), "level"),
        (lambda: review("absent.vrs"), "absent.vrs"),
        (lambda: review([]), "no game"),
        (lambda: bench(0), "games must be"),
        (lambda: bench(target=1000), "target must be a tile"),
        (lambda: bench(size=(3, 3), target=2048), "up to 1024"),
        (lambda: bench(size=5, heuristic=Heuristic(places)), "places knows only 4x4"),
        (lambda: bench(start=[]), "no board"),
        (lambda: bench(seed=-1), "seed must be"),
        (lambda: bench(vs=["Nothing"]), "`Nothing`"),
        (lambda: trajectories(threads=0), "threads must be"),
        (lambda: Game(1, four_chance=float("nan")), "four_chance"),
        (lambda: Game(1).play("north"), "north"),
        (lambda: Heuristic(places, lost=-float("inf")), "finite"),
        (lambda: Heuristic(places, WRONG), "stage"),
        (lambda: read(b"text"), "not a PNG"),
        (lambda: read("absent.png"), "absent.png"),
        (lambda: read(np.zeros((0, 0, 3), np.uint8)), "0x0"),
    ],
)
def test_bad_input_is_a_value_error_that_names_its_cause(
    call: Callable[[], object], cause: str
) -> None:
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("name", ["python.md", "learning.md"])
def test_the_manuals_code_runs_as_it_stands(name: str) -> None:
    page = (HERE.parent.parent / "docs" / name).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) > 2
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)
