"""A count of finished games on standard error."""

import sys
import time

# A quick call stays silent, and a log file gets few lines.
_SECONDS_BETWEEN_LINES = 1.0


class Progress:
    def __init__(self, total: int, is_wanted: bool) -> None:
        self._total = total
        self._is_wanted = is_wanted and sys.stderr is not None
        self._last_time = time.monotonic()
        self._shown: int | None = None

    def show(self, done: int) -> None:
        is_due = time.monotonic() - self._last_time >= _SECONDS_BETWEEN_LINES
        if self._is_wanted and is_due and done != self._shown:
            self._last_time, self._shown = time.monotonic(), done
            print(f"\r{done}/{self._total} games", end="", file=sys.stderr, flush=True)

    def close(self, done: int | None = None) -> None:
        if self._shown is not None:
            print("" if done is None else f"\r{done}/{self._total} games", file=sys.stderr)
            self._shown = None
