"""What a run is to play, and how. It is stored in the run file, so fields are only ever added."""

from typing import Any

import msgspec

from sweepbench.games.base import BoardSet


class SolverEntry(msgspec.Struct):
    """A solver in a run."""

    spec: str
    label: str
    sources: dict[str, str] = {}  # SHA-256 by file name.
    failure: str | None = None  # Why it is out of the run.


class Plan(msgspec.Struct, kw_only=True):
    game: str
    seed: int
    settings: dict[str, Any]
    decks: list[BoardSet]
    solvers: list[SolverEntry]
    move_timeout: float = 10.0
    start_timeout: float = 60.0
    fresh: bool = False
    keep_going: bool = False
    grade: bool = True
    notes: bool = True
    until_decided: bool = False
    fail_under: float | None = None  # In percent.
    folder: str = "."  # Where the specs' paths start, seen from the run file's folder.
    command: str = ""
    versions: dict[str, str] = {}

    @property
    def playing(self) -> list[int]:
        """The solvers that have not failed, by position."""
        return [number for number, solver in enumerate(self.solvers) if solver.failure is None]
