"""Compiles Numba kernels once, in one process, before workers or a solver's clock need them."""

import contextlib
import hashlib
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

from sweepbench.config import DEFAULTS
from sweepbench.games.base import Game
from sweepbench.paths import PACKAGE, cache_dir
from sweepbench.solvers.build.fingerprints import compiled_sources, source_files
from sweepbench.solvers.build.program import Program, build
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.solvers.spec import SolverSpec
from sweepbench.text import Say


def warm_grading(game: Game, say: Say) -> None:
    if game.grader:
        _once(f"the {game.name} grader", [], game.grader.warm_up, say)


def ready_program(
    spec: SolverSpec, label: str, game: Game, say: Say, debug: bool = False
) -> Program:
    """Build a solver, and compile its kernels if it is a built-in with any. Raises SolverError."""
    program = build(spec, label, say, debug)
    if spec.entry and compiled_sources(spec) is not None:

        def start_once() -> None:
            with SolverClient(program, game, DEFAULTS) as client:
                client.launch()

        _once(spec.entry.stem, source_files(spec), start_once, say)
    return program


def _once(what: str, sources: list[Path], compile_it: Callable[[], None], say: Say) -> None:
    """Loading kernels takes a second, so a marker remembers that Numba's cache has them.

    A wrong marker costs only time: whoever needs a kernel then compiles it.
    """
    numba = importlib.util.find_spec("numba")
    files = [*sources, *sorted((PACKAGE / "games").rglob("*.py"))]
    files += [Path(numba.origin)] if numba and numba.origin else []
    state = repr([what, sys.version, [(path, path.stat().st_mtime_ns) for path in files]])
    marker = cache_dir() / "compiled" / hashlib.sha256(state.encode()).hexdigest()[:24]
    if marker.exists():
        return
    say(f"Compiling {what}. This happens once, and can take a minute.")
    compile_it()
    with contextlib.suppress(OSError):
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
