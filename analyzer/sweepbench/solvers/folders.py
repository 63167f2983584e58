"""Walks a user's folder, past what their tools have put there."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_NEVER_SOURCE = re.compile(r"[._].*|node_modules|site-packages|sweepbench-runs")
_BUILD_OUTPUT = re.compile(r"bin|build|cmake-build-.*|dist|obj|out|target|.*\.egg-info", re.I)
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
# The folder that holds one of these is an environment, or a build of CMake's.
_GENERATED_MARKERS = {*_ENVIRONMENT_MARKERS, "CMakeCache.txt"}
_TESTS = re.compile(r"(.*\.)?tests?", re.I)


def files_by_depth(top: Path) -> Iterator[list[Path]]:
    """The files in a folder, then those one level down, and so on. Folders of tests come last.

    Hidden files, environments, `node_modules` and build output are left out.
    """
    level: list[str] = [str(top)]
    tests: list[str] = []
    visited: set[str] = set()
    while level:
        files: list[str] = []
        below: list[str] = []
        for folder in level:
            for entry in _entries(folder, folder == str(top), visited):
                if not _is_folder(entry):
                    files.append(entry.path)
                elif not is_generated(Path(entry), top):
                    (tests if _TESTS.fullmatch(entry.name) else below).append(entry.path)
        yield [Path(name) for name in sorted(files)]
        level, tests = (below, tests) if below else (tests, [])


def files_in(top: Path) -> Iterator[Path]:
    """The files of `files_by_depth`, one by one."""
    return (path for level in files_by_depth(top) for path in level)


def nearest_with(start: Path, *patterns: str) -> Path | None:
    """The first file or folder of such a name in `start`, or in a folder above it.

    The search ends with the top of a git repository, and never enters the home folder from below.
    """
    for folder in (start, *start.parents):
        if folder != start and str(folder) == os.path.expanduser("~"):  # noqa: PTH111 (no raise)
            break
        if found := [path for pattern in patterns for path in sorted(folder.glob(pattern))]:
            return found[0]
        if os.path.lexists(folder / ".git"):
            break
    return None


def _entries(folder: str, is_top: bool, visited: set[str]) -> list[os.DirEntry[str]]:
    """Nothing for a folder that a tool made, that cannot be read, or that a link leads back to."""
    if (real := os.path.realpath(folder)) in visited:
        return []
    visited.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = list(listing)
    except OSError:
        if is_top:
            raise
        return []
    if not is_top and any(entry.name in _GENERATED_MARKERS for entry in entries):
        return []
    return [entry for entry in entries if not entry.name.startswith(".")]


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def is_environment(folder: Path) -> bool:
    """Whether it is a Python environment."""
    return any(os.path.lexists(folder / marker) for marker in _ENVIRONMENT_MARKERS)


def is_generated(folder: Path, top: Path) -> bool:
    """Whether its name is one that tools give to their own folders."""
    if _NEVER_SOURCE.fullmatch(folder.name):
        return True
    # In a Maven layout, `build` or `target` may be a package.
    is_package = "main" in folder.relative_to(top).parts
    return bool(_BUILD_OUTPUT.fullmatch(folder.name)) and not is_package
