"""What passes between a run and its workers."""

import math
from collections.abc import Callable, Collection
from typing import Protocol

import msgspec

from sweepbench.config import RunConfig
from sweepbench.solvers.build.program import Program
from sweepbench.storage.plan import LibraryFile, SeriesKey
from sweepbench.storage.record import GameRecord

# A worker keeps processes for this many solvers. For another, it ends the one idle longest.
MAX_LIVE_SOLVERS = 8


class WorkerSetup(msgspec.Struct, tag=True):
    config: RunConfig
    programs: dict[int, Program]  # By solver index.


class Task(msgspec.Struct, tag=True):
    """Some games of one series: the index and the id of each."""

    series: SeriesKey
    games: list[tuple[int, str]]
    quick: bool = False  # Whether it should be over so soon that another can queue behind it.
    time_budget: float = math.inf  # Seconds of thinking, after which a game is broken off.


class Shutdown(msgspec.Struct, tag=True):
    """Let the solvers exit in their own way, then stop."""


class GameFinished(msgspec.Struct, tag=True, array_like=True):
    record: GameRecord
    seconds: float
    warning: str | None = None  # What went wrong once the game was over.
    libraries: dict[str, LibraryFile] = {}  # Those that the solver has loaded since the last game.


class SolverFailed(msgspec.Struct, tag=True, array_like=True):
    """A solver cannot play. The rest of its task is dropped."""

    solver_index: int
    reason: str


class OutOfTime(msgspec.Struct, tag=True, array_like=True):
    """A solver has used up its time budget. The rest of its task is dropped."""

    solver_index: int


WorkerMessage = GameFinished | SolverFailed | OutOfTime
# Given the number of workers, and the solvers that the worker in question played last.
NextTask = Callable[[int, Collection[int]], Task | None]


def most_recent(solvers: list[int], played: int) -> list[int]:
    """The solvers that a worker has processes for, once it has played this one."""
    return [*(solver for solver in solvers if solver != played), played][-MAX_LIVE_SOLVERS:]


class Backend(Protocol):
    """Somewhere to play tasks."""

    task_seconds: float  # How long a task should take.

    def step(self, next_task: NextTask) -> list[WorkerMessage]:
        """Hand out tasks, wait a moment, and return what the workers have sent."""

    def close(self, graceful: bool) -> None: ...
