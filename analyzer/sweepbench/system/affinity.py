"""Keeps a worker and a quick solver on one core.

The two take turns, so a second core gains them nothing, and waking it costs more than a quick turn
does. Only the solver's answering thread is pinned, so its compiler and collector threads go where
they like. Once turns get slow it is all undone, in case the solver has threads to put to work. A
core is claimed first, so that two runs on one machine never pin to the same one.
"""

import contextlib
import os
import re
import socket
import sys
from pathlib import Path

QUICK_TURN = 0.0005  # Seconds. Past this, a wake-up on another core no longer shows.
_SWITCHES = re.compile(rb"ctxt_switches:\s*(\d+)")


class Affinity:
    def __init__(self) -> None:
        self._allowed = os.sched_getaffinity(0) if sys.platform == "linux" else set()
        self._claim: socket.socket | None = None
        self._core: int | None = None
        self._worker_pinned = False
        self._pinned: dict[int, int] = {}  # The process id, by solver.
        self._pace: dict[int, float] = {}

    def before_game(self, solver: int, pid: int | None) -> None:
        """`pid` is None if the game will start a process, which must not inherit the pin."""
        pin = pid is not None and self._pace.get(solver, 1) < QUICK_TURN and self._has_core()
        wanted = {self._core} if pin and self._core is not None else self._allowed
        with contextlib.suppress(OSError, ValueError):  # A process or thread may end meanwhile.
            if pin != self._worker_pinned:
                os.sched_setaffinity(0, wanted)
                self._worker_pinned = pin
            if pid is None or pin == (self._pinned.get(solver) == pid):
                return
            self._pinned[solver] = pid if pin else 0
            for thread in [_busiest_thread(pid)] if pin else _all_threads(pid):
                os.sched_setaffinity(thread, wanted)

    def after_game(self, solver: int, seconds_a_turn: float) -> None:
        # Quick to let go, and slow to pin again.
        pace = self._pace.get(solver, seconds_a_turn)
        self._pace[solver] = max(seconds_a_turn / 4, 0.8 * pace + 0.2 * seconds_a_turn)

    def release(self) -> None:
        if self._claim is not None:
            os.sched_setaffinity(0, self._allowed)
            self._claim.close()
            self._claim, self._worker_pinned = None, False

    def _has_core(self) -> bool:
        if self._claim is None and len(self._allowed) > 1:
            # A name in Linux's abstract namespace is held until its process ends, and has no file.
            claim = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
            for core in sorted(self._allowed, key=lambda core: core != _current_core()):
                with contextlib.suppress(OSError):
                    claim.bind(f"\0sweepbench-core-{core}")
                    self._claim, self._core = claim, core
                    return True
            claim.close()
        return self._claim is not None


def _current_core() -> int:
    return int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[36])


def _busiest_thread(pid: int) -> int:
    """The thread that has been woken most often is the one that answers turns."""

    def switches(thread: int) -> int:
        return sum(map(int, _SWITCHES.findall(Path(f"/proc/{thread}/status").read_bytes())))

    return max(_all_threads(pid), key=switches)


def _all_threads(pid: int) -> list[int]:
    """Those of a process and its descendants, any of which may have inherited a pin."""
    threads = []
    for task in Path(f"/proc/{pid}/task").iterdir():
        threads.append(int(task.name))
        with contextlib.suppress(OSError):
            for child in (task / "children").read_text().split():
                threads += _all_threads(int(child))
    return threads
