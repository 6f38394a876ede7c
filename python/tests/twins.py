"""One heuristic, in NumPy and in C. Run this file to time them, and the training data."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import pilot2048

HERE = Path(__file__).resolve().parent
STAGES: list[Literal["before_move", "after_move"]] = ["before_move", "after_move"]
WEIGHTS = -np.add.outer(range(4), range(4)).ravel().astype(np.float32)


def places(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
    return boards.astype(np.float32) @ WEIGHTS


def twins(
    stage: Literal["before_move", "after_move"], folder: Path
) -> tuple[str, pilot2048.Heuristic]:
    library, include = folder / "places.so", HERE.parent.parent / "plugins" / "include"
    if not library.exists():
        flags = ["-O2", "-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", f"-I{include}"]
        subprocess.run(["cc", *flags, HERE / "places.c", "-o", library], check=True)
    plugin = f'Plugin(path: "{library}", options: "{stage}")'
    return plugin, pilot2048.Heuristic(places, stage, lost=-1000)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for stage in STAGES:
            plugin, function = twins(stage, Path(folder))
            in_c = pilot2048.bench(10, 1, None, "Expectimax(depth: 3)", plugin, vs=function)
            c, numpy = (1e6 * each.cpu_seconds / each.moves for each in (in_c, *in_c.rivals))
            print(f"{stage}: C {c:.0f} µs a move, NumPy {numpy:.0f} µs: {numpy / c:.1f} times")

    start = time.perf_counter()
    bench_rate = pilot2048.bench(12, preset="fast").moves / (time.perf_counter() - start)
    start = time.perf_counter()
    moves = sum(map(len, pilot2048.trajectories(12, preset="fast")))
    rate = moves / (time.perf_counter() - start)
    print(f"fast: {rate:.0f} positions a second, {rate / bench_rate:.2f} of the bench's rate")


if __name__ == "__main__":
    main()
