"""Loads a Python file with a top-level `policy` into this process, where it can play in batches."""

import contextlib
import importlib
import io
import re
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from sweepbench.errors import SolverError
from sweepbench.paths import PACKAGE
from sweepbench.solvers.apis import MOVE_METHOD
from sweepbench.solvers.build.languages.python.environments import environment_with
from sweepbench.solvers.build.languages.python.imports import ImportGraph
from sweepbench.solvers.policy import Policy
from sweepbench.solvers.source_files import read_source
from sweepbench.solvers.spec import SolverSpec
from sweepbench.text import printable

_POLICY = re.compile(r"^(def\s+policy\b|policy\s*[:=]|from\s.*\simport\s.*\bpolicy\b)", re.M)
_ON_LOAD = ("on_load", "OnLoad", "onLoad")


def is_loadable_policy(spec: SolverSpec) -> bool:
    """One that needs another interpreter plays through the adapter, a game at a time."""
    language, entry = spec.language, spec.entry
    if not (language and entry) or language.key != "python" or "python" in spec.options:
        return False
    if spec.api or spec.class_name or not _POLICY.search(read_source(entry)):
        return False
    graph = ImportGraph(spec.project)
    if language.is_solver(entry) or any(
        re.search(MOVE_METHOD, read_source(x)) for x in graph.files
    ):
        return False
    return environment_with(graph.libraries, entry.parent) is None


def load_policy(spec: SolverSpec, label: str) -> Policy:
    """Its errors, now and later, are SolverErrors that hold their traceback."""
    file = _PolicyFile(spec)
    with _errors(f"{label} did not start"), file.running():
        policy = file.load()

    def function(observations: Any) -> Any:
        with _errors(f"{label} crashed"), file.running():
            return policy(observations)

    return Policy(function, policy.batch, label)


class _PolicyFile:
    def __init__(self, spec: SolverSpec) -> None:
        self._spec, self._graph = spec, ImportGraph(spec.project)
        self._files = set(map(str, self._graph.files))
        self._path = [*map(str, self._graph.search_path), *sys.path]
        self._main = ModuleType("__main__")
        self._modules = {"__main__": self._main}

    def load(self) -> Policy:
        if self._graph.package:
            module = importlib.import_module(self._graph.module)
        else:
            entry, module = self._graph.files[0], ModuleType("sweepbench_policy")
            module.__file__, sys.modules[module.__name__] = str(entry), module
            # A model that a script has pickled looks for its classes in `__main__`.
            vars(self._main)["__getattr__"] = lambda name: getattr(module, name)
            exec(compile(read_source(entry), entry, "exec"), vars(module))
        if on_load := next((getattr(module, x) for x in _ON_LOAD if hasattr(module, x)), None):
            on_load({name: value for name, value in self._spec.options.items() if name != "name"})
        return module.policy if isinstance(module.policy, Policy) else Policy(module.policy)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """With its own folder, modules and output. Two solvers may each have a `model.py`."""
        ours = sys.path, sys.argv, sys.dont_write_bytecode, sys.modules["__main__"]
        sys.path, sys.argv, sys.dont_write_bytecode = self._path, [str(self._spec.entry)], True
        sys.modules.update(self._modules)
        count, output = len(sys.modules), io.StringIO()
        try:
            with contextlib.chdir(self._spec.folder), contextlib.redirect_stdout(output):
                yield
        finally:
            for name, module in list(sys.modules.items()) if len(sys.modules) != count else ():
                if getattr(module, "__dict__", {}).get("__file__") in self._files:
                    self._modules[name] = module
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.path, sys.argv, sys.dont_write_bytecode, sys.modules["__main__"] = ours
            sys.stderr.write(printable(output.getvalue()))


@contextlib.contextmanager
def _errors(heading: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        report = traceback.TracebackException.from_exception(error)
        ours = (str(PACKAGE), "<frozen", contextlib.__file__)
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        lines = "".join(report.format()).splitlines()
        raise SolverError("\n  ".join([f"{heading}:", *lines])) from None
