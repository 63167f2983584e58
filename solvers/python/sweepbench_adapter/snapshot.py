"""Keeps a run to one version of a solver, while its author goes on editing.

Its own modules are read from copies that were made when the run began. They keep their real paths,
so `__file__` and traces still lead to the project. Any other module is reported to sweepbench,
which compares its file between processes.
"""

from __future__ import annotations

import json
import linecache
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Sequence

_sources: dict[str, bytes] = {}  # By real path.
_PYTHON, _ADAPTER = f"{Path(os.__file__).parent}{os.sep}", f"{Path(__file__).parents[1]}{os.sep}"


def use(folder: str | None) -> None:
    """The folder has `paths.json`, and the copy of each path under its index."""
    if folder is None:
        return
    paths = json.loads(Path(folder, "paths.json").read_bytes())
    _sources.update((path, Path(folder, str(n)).read_bytes()) for n, path in enumerate(paths))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
    if not all(Path(x).is_file() and Path(x).read_bytes() == _sources[x] for x in _sources):
        # Numba would file what it compiles from our copies under the edited files' dates.
        os.environ["NUMBA_CACHE_DIR"] = str(Path(folder, "numba"))


def source(path: str) -> bytes:
    return _sources[path] if path in _sources else Path(path).read_bytes()


def code(path: str) -> CodeType:
    """From source each time: cached bytecode misses an edit made within the same second."""
    compiled = compile(text := source(path), path, "exec", dont_inherit=True)
    linecache.cache[path] = (len(text), None, decode_source(text).splitlines(True), path)
    return compiled


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return code(self.path)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        """Python's own choice, unless a folder before it has a module that has been copied."""
        found = PathFinder.find_spec(name, path)
        last = name.rpartition(".")[2]
        for folder in sys.path if path is None else path:
            stem = os.path.normpath(f"{folder or '.'}{os.sep}{last}")
            for file in (f"{stem}{os.sep}__init__.py", f"{stem}.py"):
                if file in _sources:
                    return spec_from_file_location(name, file, loader=Loader(name, file))
            if found and (found.origin or "").startswith((f"{stem}.", f"{stem}{os.sep}")):
                break
        return found


class Libraries:
    """The modules that are neither the solver's own, nor Python's, nor the adapter's."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._count = 0

    def newly_loaded(self) -> dict[str, str]:
        """Their files, by name."""
        if len(sys.modules) == self._count:
            return {}
        modules, self._count = dict(sys.modules), len(sys.modules)
        names = modules.keys() - self._seen
        self._seen |= names
        files = {name: _file_of(modules[name]) for name in names}
        return {name: file for name, file in files.items() if file and _is_library(file)}


def _file_of(module: object) -> str | None:
    try:  # Not `getattr`, which would make a lazy module load.
        file = object.__getattribute__(module, "__dict__").get("__file__")
    except AttributeError:
        return None
    return os.path.abspath(file) if isinstance(file, str) else None  # noqa: PTH100


def _is_library(file: str) -> bool:
    is_standard = file.startswith(_PYTHON) and f"-packages{os.sep}" not in file
    return not (file in _sources or is_standard or file.startswith(_ADAPTER))
