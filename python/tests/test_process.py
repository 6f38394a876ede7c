"""Ctrl-C, exit and fork, each in an interpreter of its own."""

import os
import re
import signal
import subprocess
import sys

import pytest

START = """
import os, signal, threading, time
from pilot2048 import *
signal.signal(signal.SIGINT, signal.default_int_handler)
BOARD = "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8"
"""


def run(program: str) -> str:
    words = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", START + program]
    ended = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, "")
    return ended.stdout.strip()


@pytest.mark.parametrize(
    "call",
    [
        "bench(10**6, searcher='Random')",
        "bench(10**6, searcher='Expectimax(depth: 1)', heuristic=Heuristic(lambda b: b[:, 0]))",
        "bench(10**6, searcher=Policy(lambda boards, legal: legal.argmax(1)))",
        "sum(map(len, trajectories(10**6, searcher='Expectimax(depth: 2)')))",
    ],
)
def test_a_long_call_shows_progress_and_stops_on_ctrl_c(call: str) -> None:
    words = [sys.executable, "-c", START + call]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as child:
        try:
            assert child.stderr is not None
            assert re.match(rb"\r\d+/1", child.stderr.read(12))
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


@pytest.mark.parametrize(
    "call", ["hint(BOARD, heuristic=mine)", "bench(heuristic=mine, progress=False)", "mine.check()"]
)
def test_ctrl_c_does_not_wait_for_a_heuristic_which_is_then_not_called_again(call: str) -> None:
    program = f"""
released, calls = threading.Event(), []
def blocked(boards):
    calls.append(len(boards))
    os.kill(os.getpid(), signal.SIGINT)
    released.wait()
    return boards[:, 0]
mine = Heuristic(blocked)
try:
    {call}
except KeyboardInterrupt:
    released.set()
while _engine.is_busy():
    time.sleep(0.01)
print(len(calls))
"""
    assert run("from pilot2048 import _engine" + program) == "1"


@pytest.mark.parametrize(
    "call",
    [
        "bench(10**6, searcher='Expectimax(depth: 2)', heuristic=mine, threads=2, progress=False)",
        "hint(BOARD, searcher='Minimax(depth: 12)', heuristic=mine)",
        "started.set(); list(trajectories(10**6, searcher='Random', progress=False))",
        "started.set(); bench(10**6, 1, None, Policy(lambda _, it: it.argmax(1)), progress=False)",
        "started.set(); read(png)",
    ],
)
def test_python_exits_cleanly_beside_a_daemon_thread(call: str) -> None:
    program = f"""
started, png = threading.Event(), Board(BOARD)._repr_png_()
mine = Heuristic(lambda boards: started.set() or (boards == 0).sum(1))
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
started.wait()
class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
gives_the_thread_a_turn_during_shutdown = SlowToGo()
"""
    run(program)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.parametrize("call", ["hint(BOARD).best", "read(png).status"])
def test_a_child_answers_if_it_is_forked_beside_the_first_call(call: str) -> None:
    program = f"""
png = Board(BOARD)._repr_png_()
first = threading.Thread(target=lambda: {call})
first.start()
children = []
while first.is_alive() and len(children) < 8 or not children:
    children.append(os.fork())
    if children[-1] == 0:
        signal.alarm(60)
        os._exit(0 if {call} else 1)
    time.sleep(0.002)
print({{os.waitpid(child, 0)[1] for child in children}})
"""
    assert run(program) == "{0}"
