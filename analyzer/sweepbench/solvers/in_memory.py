"""Specs for solvers that are objects in the caller's process: a `Policy`, or a solver class."""

import dataclasses
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import cloudpickle

from sweepbench.errors import InputError
from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.cache import cached_folder
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.policy import Policy
from sweepbench.solvers.spec import IN_MEMORY, SolverSpec
from sweepbench.text import numbered

_LOADER = """\
import pickle
import sys
from pathlib import Path

sys.path += {search_path!r}
Solver = pickle.loads(Path(__file__).with_suffix(".pickle").read_bytes())
"""


def specs_in_memory(solvers: Sequence[object]) -> list[SolverSpec]:
    """Raises InputError."""
    names = numbered(map(_name, solvers))
    return [_spec(solver, name) for solver, name in zip(solvers, names, strict=True)]


def _name(solver: object) -> str:
    if isinstance(solver, Policy):
        return solver.name
    can_move = any(re.fullmatch(MOVE_METHOD, name) for name in dir(solver))
    if isinstance(solver, type) and can_move:
        return solver.__name__
    fix = "Give a spec, a path, a class with GetNextMove, or a sweepbench.Policy."
    if can_move:
        fix = f"Give its class, {type(solver).__name__}: each game makes an instance of its own."
    elif callable(solver) and not isinstance(solver, type):
        fix = "If it turns observations into actions, give sweepbench.Policy(it)."
    raise InputError(f"{solver!r:.60} is not a solver. {fix}")


def _spec(solver: object, name: str) -> SolverSpec:
    spec = SolverSpec(f"{IN_MEMORY}{name}>", Path.cwd(), {"name": name})
    if isinstance(solver, Policy):
        return dataclasses.replace(spec, policy=solver)
    # A class plays as any Python solver does, in processes of its own, from a file that loads it.
    loader = _LOADER.format(search_path=[os.path.abspath(x) for x in sys.path])  # noqa: PTH100
    files = {"solver.py": loader.encode(), "solver.pickle": _pickled(solver, name)}
    entry = cached_folder("class", files) / "solver.py"
    return dataclasses.replace(spec, language=LANGUAGES["python"], entry=entry)


def _pickled(solver: object, name: str) -> bytes:
    try:
        return bytes(cloudpickle.dumps(solver))
    except Exception as error:  # Each library raises its own kind for what it cannot pickle.
        raise InputError(
            f"{name} cannot be copied to the processes that play it: {error}. Make that object "
            "in __init__, or use a sweepbench.Policy, which plays in this process."
        ) from None
