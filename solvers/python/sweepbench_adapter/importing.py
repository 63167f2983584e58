"""Sets up a solver's imports, so that a run keeps to one version while its author goes on editing.

Its own modules are read from a snapshot that was made when the run began. They keep their real
paths, so `__file__` and traces still lead to the project. The hash of every module that is loaded
goes to sweepbench, which compares it between processes.
"""

from __future__ import annotations

import hashlib
import json
import linecache
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any, Callable, Dict, Sequence, Tuple

SETTINGS_VARIABLE = "SWEEPBENCH_IMPORTS"  # For the processes that multiprocessing starts.
LoadedFiles = Dict[str, Tuple[str, str]]  # The path and the hash, by name.
_PYTHON, _ADAPTER = f"{Path(os.__file__).parent}{os.sep}", f"{Path(__file__).parents[1]}{os.sep}"

_snapshot: dict[str, bytes] = {}  # By real path.
_times_at_start: dict[str, int | None] = {}
_other_folders: list[str] = []
_names: dict[str, str] = {}  # What sweepbench knows each loaded file as, by its path.
_untold: LoadedFiles = {}
_tell: Callable[[LoadedFiles], None] = _untold.update


def set_up(settings: dict[str, Any]) -> None:
    """The snapshot's folder has `paths.json`, and the copy of each path under its index."""
    os.environ[SETTINGS_VARIABLE] = json.dumps(settings)
    first, *_other_folders[:] = settings["search_path"]
    sys.path.insert(0, first)
    if settings["at_revision"]:  # An installed copy of the project would be today's code.
        sys.path[1:1] = _other_folders
    if not (folder := settings["snapshot"]):
        return
    for index, path in enumerate(json.loads(Path(folder, "paths.json").read_bytes())):
        _snapshot[path], _times_at_start[path] = Path(folder, str(index)).read_bytes(), _time(path)
    if not all(_times_at_start[x] and Path(x).read_bytes() == _snapshot[x] for x in _snapshot):
        # Numba would file what it compiles from our copies under the edited files' dates.
        os.environ["NUMBA_CACHE_DIR"] = str(Path(folder, "numba"))
    sys.meta_path.append(_LastResort)
    _watch_loaders()


def report_to(tell: Callable[[LoadedFiles], None]) -> None:
    """It gets the files so far, and from now on each one as it is loaded."""
    global _tell
    _tell = tell
    tell(_untold)


def source(path: str) -> bytes:
    """A file that was written since this process began may be the solver's own work."""
    is_copied = path in _snapshot and _time(path) in (None, _times_at_start[path])
    return _snapshot[path] if is_copied else Path(path).read_bytes()


def code(name: str, path: str) -> CodeType:
    """From source each time: cached bytecode misses an edit made within the same second."""
    compiled = compile(text := source(path), path, "exec", dont_inherit=True)
    linecache.cache[path] = (len(text), None, decode_source(text).splitlines(True), path)
    _note(name, path, text)
    return compiled


def _time(path: str) -> int | None:
    try:
        return Path(path).stat().st_mtime_ns
    except OSError:
        return None


def _watch_loaders() -> None:
    """Every way to import a file passes through one of these two methods."""
    get_code, create_module = SourceFileLoader.get_code, ExtensionFileLoader.create_module

    def get_our_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        path = os.path.abspath(loader.path)  # noqa: PTH100 (links stay as they are)
        if path in _snapshot:
            return code(name, path)
        _note_library(name, path)
        return get_code(loader, name)

    def create_noted_module(loader: ExtensionFileLoader, spec: ModuleSpec) -> Any:
        _note_library(spec.name, os.path.abspath(loader.path))  # noqa: PTH100
        return create_module(loader, spec)

    SourceFileLoader.get_code = get_our_code  # type: ignore[assignment,method-assign]
    ExtensionFileLoader.create_module = create_noted_module  # type: ignore[assignment,method-assign]


def _note_library(name: str, path: str) -> None:
    is_standard = path.startswith(_PYTHON) and f"-packages{os.sep}" not in path
    if not is_standard and not path.startswith(_ADAPTER):
        _note(name, path, Path(path).read_bytes())


def _note(name: str, path: str, content: bytes) -> None:
    if path not in _names:
        while name in _names.values():  # Files that are loaded by path may share a name.
            name += "'"
        _names[path] = name
    _tell({_names[path]: (path, hashlib.sha256(content).hexdigest())})


class _LastResort:
    """For what Python does not find: a module elsewhere in the project, or one since deleted."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if path is None and (found := PathFinder.find_spec(name, _other_folders)):
            return found
        for folder in [*sys.path, *_other_folders] if path is None else path:
            stem = os.path.abspath(Path(folder, name.rpartition(".")[2]))  # noqa: PTH100
            for file in (f"{stem}{os.sep}__init__.py", f"{stem}.py"):
                if file in _snapshot:
                    return spec_from_file_location(name, file)
        return None
