"""Loads the user's file and finds the solver in it."""

from __future__ import annotations

import ast
import builtins
import importlib.machinery
import importlib.util
import sys
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

import sweepbench_api
from sweepbench_adapter import importing
from sweepbench_api import Unusable

NEXT_MOVE = ("GetNextMove", "get_next_move", "getNextMove")
NEXT_MOVES = ("GetNextMoves", "get_next_moves", "getNextMoves")


def load(path: Path, in_package: str | None) -> ModuleType:
    """Run the file with the API in scope. `in_package` is its dotted name, if it is in one."""
    for name in (*sweepbench_api.__all__, "Moves"):
        setattr(builtins, name, getattr(sweepbench_api, name))
    vars(builtins)["xrange"] = range  # MineSweeperAnalyzer's solvers were written for Python 2.
    sys.dont_write_bytecode = True
    sys.argv = [str(path)]
    name = in_package or (path.stem if path.stem not in sys.modules else "sweepbench_solver")
    # A model that a script has pickled looks for its classes in `__main__`.
    vars(sys.modules["__main__"])["__getattr__"] = partial(_own_class, name)
    if in_package:
        return importlib.import_module(in_package)
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    exec(importing.code(name, str(path)), vars(module))
    return module


def _own_class(module_name: str, name: str) -> type:
    found = getattr(sys.modules.get(module_name), name, None)
    if not isinstance(found, type):
        raise AttributeError(f"The solver's file has no class {name}. Import it there.")
    return found


def api_names(module: ModuleType) -> set[str]:
    """The API's types that the file names, less those that it defines itself."""
    tree = ast.parse(importing.source(str(module.__file__)))
    named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    api = {name: getattr(sweepbench_api, name) for name in sweepbench_api.__all__}
    return {name for name in named & api.keys() if getattr(module, name, api[name]) is api[name]}


def find_attribute(owner: object, names: tuple[str, ...]) -> Any:
    """The first of these spellings that the object has, or None."""
    return next((getattr(owner, name) for name in names if hasattr(owner, name)), None)


def _can_move(candidate: object) -> bool:
    return find_attribute(candidate, NEXT_MOVE + NEXT_MOVES) is not None


def solver_factory(module: ModuleType, class_name: str | None, game: str) -> Callable[[], object]:
    """The class asked for, else `Solver`, else the only one that can move, else a function.

    That is a `GetNextMove`, or a `policy`.
    """
    players: dict[str, Callable[[], object]] = {
        name: x
        for name, x in vars(module).items()
        if (isinstance(x, type) or name in ("Solver", class_name)) and _can_move(x)
    }
    own = {x for x in players.values() if isinstance(x, type) and x.__module__ == module.__name__}
    file = Path(str(module.__file__)).name
    if class_name:
        if class_name not in players:
            raise Unusable(
                f"{file} has no class {class_name} with GetNextMove. "
                f"Those that have it: {', '.join(players) or 'none'}."
            )
        return players[class_name]
    if "Solver" in players and (players["Solver"] in own or not own):
        return players["Solver"]
    # A base class is there for the class that extends it.
    leaves = [x for x in own if not any(x in other.__mro__[1:] for other in own)]
    if len(leaves) > 1:
        names = sorted(x.__name__ for x in leaves)
        raise Unusable(
            f"{file} has several classes with GetNextMove: {', '.join(names)}. "
            f"Pick one, as in {file}:{names[0]}."
        )
    if leaves:
        return leaves[0]
    if _can_move(module):
        return lambda: module
    if callable(getattr(module, "policy", None)):
        from sweepbench_adapter.policies import solver_class  # It needs NumPy.

        return solver_class(module.policy, game)
    raise Unusable(f"{file} needs a `class Solver` with a method `GetNextMove(self, grid)`.")
