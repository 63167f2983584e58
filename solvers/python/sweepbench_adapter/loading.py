"""Loads the user's file and finds the solver in it."""

from __future__ import annotations

import ast
import builtins
import importlib.machinery
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

import sweepbench_api
from sweepbench_api import Unusable

NEXT_MOVE = ("GetNextMove", "get_next_move", "getNextMove")
NEXT_MOVES = ("GetNextMoves", "get_next_moves", "getNextMoves")


def load(path: Path) -> ModuleType:
    """Run the file as a module that has the API in scope and can import the files beside it."""
    for name in sweepbench_api.__all__:
        setattr(builtins, name, getattr(sweepbench_api, name))
    vars(builtins)["xrange"] = range  # MineSweeperAnalyzer's solvers were written for Python 2.
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(path.parent))
    sys.argv = [str(path)]

    name = path.stem if path.stem not in sys.modules else "sweepbench_solver"
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # From source each time: cached bytecode misses an edit made within the same second.
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    return module


def api_names(module: ModuleType) -> set[str]:
    """The API's types that the file names, less those that it defines itself."""
    tree = ast.parse(Path(str(module.__file__)).read_bytes())
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    api = {name: getattr(sweepbench_api, name) for name in sweepbench_api.__all__}
    return {name for name in named & api.keys() if getattr(module, name, api[name]) is api[name]}


def find_attribute(owner: object, names: tuple[str, ...]) -> Any:
    """The first of these spellings that the object has, or None."""
    return next((getattr(owner, name) for name in names if hasattr(owner, name)), None)


def _can_move(candidate: object) -> bool:
    return find_attribute(candidate, NEXT_MOVE + NEXT_MOVES) is not None


def solver_factory(module: ModuleType) -> Callable[[], object]:
    """`Solver`, else the file's only class that can move, else its top-level function."""
    named: type | None = getattr(module, "Solver", None)
    if named is not None and _can_move(named):
        return named
    classes = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__ and _can_move(value)
    }
    if len(classes) == 1:
        return classes.pop()
    if not classes and _can_move(module):
        return lambda: module
    raise Unusable("The file needs a `class Solver` with a method `GetNextMove(self, grid)`.")
