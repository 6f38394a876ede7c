import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest


@pytest.fixture(autouse=True)
def no_tables_or_config(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PILOT2048_DATA_DIR", str(tmp_path / "tables"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command() -> Callable[..., list[Any]]:
    """Runs the binary that PILOT2048_BINARY names, and gives its JSON lines."""

    def run(*arguments: str) -> list[Any]:
        words = [os.environ["PILOT2048_BINARY"], "--json", *arguments]
        output = subprocess.run(words, check=True, capture_output=True).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run
