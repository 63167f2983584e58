"""Runs compilers, and keeps what they make in the cache under a hash of all that went in."""

import hashlib
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.paths import cache_dir
from sweepbench.system import OS
from sweepbench.system.files import lock, remove_drafts, staged

COMPILE_SECONDS = 300.0
_LINES_SHOWN = 40


def cached_folder(kind: str, key: bytes, fill: Callable[[Path], None]) -> Path:
    """The folder that `fill` has filled for this key. It appears whole or not at all."""
    folder = cache_dir() / "builds" / f"{kind}-{hashlib.sha256(key).hexdigest()[:24]}"
    try:
        if not folder.is_dir():
            with lock(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    remove_drafts(folder)
                    with staged(folder) as draft:
                        draft.mkdir()
                        fill(draft)
            # Safe once the folder exists: whoever still waits on the lock will find it built.
            folder.with_suffix(".lock").unlink(missing_ok=True)
    except OSError as error:
        raise SolverError(
            f"Could not build in {folder.parent}: {error}.\n"
            "  Set SWEEPBENCH_CACHE to a folder that you can write to."
        ) from error
    return folder


def cached_build(
    kind: str, files: Mapping[str, str], recipe: Sequence[object], make: Callable[[Path], None]
) -> Path:
    """The folder in which `make` has run on these files.

    `recipe` is whatever else decides the result: the compiler's version, its flags, the adapter.
    """

    def fill(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8", "replace")
        make(folder)

    return cached_folder(kind, ascii((sorted(files.items()), recipe)).encode(), fill)


def run_compiler(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str],
    subject: str,
    real_names: Mapping[str, Path],
) -> None:
    """Compile in `folder`. An error speaks of the user's own files, not of our copies of them."""
    try:
        status, output = OS.run_child(
            command, folder, {**os.environ, **environment}, COMPILE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise SolverError(
            f"Compiling {subject} took more than {COMPILE_SECONDS:g} s, and was stopped."
        ) from None
    if status:
        for copy, real in real_names.items():
            output = output.replace(copy, str(real))
        lines = output.strip().splitlines() or [f"The compiler exited with {status}."]
        if len(lines) > _LINES_SHOWN:
            lines[_LINES_SHOWN:] = [f"... and {len(lines) - _LINES_SHOWN} more lines"]
        raise SolverError("\n".join([f"{subject} does not compile:", *lines]))
