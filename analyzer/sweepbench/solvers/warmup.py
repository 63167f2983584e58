"""Builds a solver, and compiles its kernels before its clock or many workers need them."""

import contextlib
import hashlib
import importlib.util
import sys
from pathlib import Path

from sweepbench import compiling
from sweepbench.config import DEFAULTS
from sweepbench.errors import file_errors
from sweepbench.games.base import Game
from sweepbench.paths import CACHE_FIX, PACKAGE, cache_dir
from sweepbench.solvers.build.fingerprints import compiled_sources, source_files
from sweepbench.solvers.build.program import Program, build
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.spec import SolverSpec
from sweepbench.system.files import lock
from sweepbench.text import Say


class Marker:
    """Remembers that some kernels are in the cache, which is quicker than asking each of them.

    A wrong marker costs only time: whoever needs a kernel then compiles it.
    """

    def __init__(self, what: str, sources: list[Path]) -> None:
        self.notice = compiling.notice(what)
        numba = importlib.util.find_spec("numba")
        assert numba and numba.origin
        files = [
            *sources,
            Path(numba.origin),
            *(x for name in ("games", "jit") for x in (PACKAGE / name).rglob("*.py")),
        ]
        state = repr([what, sys.version, sorted((x, x.stat().st_mtime_ns) for x in files)])
        self._path = cache_dir() / "kernels" / hashlib.sha256(state.encode()).hexdigest()[:24]

    def is_set(self) -> bool:
        return self._path.exists()

    def require_writable(self) -> None:
        folder = self._path.parent
        with file_errors(f"write in {folder}", CACHE_FIX), lock(self._path.with_suffix(".lock")):
            pass

    def set(self) -> None:
        with contextlib.suppress(OSError):
            self._path.touch()


def ready_program(
    spec: SolverSpec, label: str, game: Game, say: Say, debug: bool = False
) -> Program:
    """Raises SolverError."""
    program = build(spec, label, say, debug)
    if spec.entry and compiled_sources(spec) is not None:
        marker = Marker(spec.entry.stem, source_files(spec))
        if not marker.is_set():
            say(marker.notice)
            with SolverClient(program, game, DEFAULTS) as client:
                client.launch()
            marker.set()
    return program
