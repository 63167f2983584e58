"""Runs compilers, and keeps what they make in the cache under a hash of all that went in."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.paths import cache_dir

COMPILE_SECONDS = 300.0
_LINES_SHOWN = 40


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[int]:
    """Wait until no other process is making this folder. Yields the lock's file descriptor."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock.fileno()


def cached_build(
    kind: str, files: Mapping[str, str], recipe: Sequence[object], make: Callable[[Path], None]
) -> Path:
    """The folder in which `make` has run on these files. It appears whole or not at all.

    `recipe` is whatever else decides the result: the compiler's version, its flags, the adapter.
    """
    digest = hashlib.sha256(ascii((sorted(files.items()), recipe)).encode()).hexdigest()
    folder = cache_dir() / "builds" / f"{kind}-{digest[:24]}"
    try:
        if not folder.is_dir():
            with locked(folder):
                if not folder.is_dir():
                    _build(folder, files, make)
    except OSError as error:
        raise SolverError(
            f"Could not build in {folder.parent}: {error}.\n"
            "  Set SWEEPBENCH_CACHE to a folder that you can write to."
        ) from error
    return folder


def _build(folder: Path, files: Mapping[str, str], make: Callable[[Path], None]) -> None:
    draft = folder.with_suffix(f".draft{os.getpid()}")
    for abandoned in folder.parent.glob(f"{folder.name}.draft*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    try:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(text, "utf-8", "replace")
        make(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        # Safe once the folder exists: whoever still waits on the lock will find it built.
        if folder.is_dir():
            folder.with_suffix(".lock").unlink(missing_ok=True)


def run_compiler(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str],
    subject: str,
    real_names: Mapping[str, Path],
) -> None:
    """Compile in `folder`. An error speaks of the user's own files, not of our copies of them."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
    ) as compiler:
        try:
            output = compiler.communicate(timeout=COMPILE_SECONDS)[0].decode(errors="replace")
        except subprocess.TimeoutExpired:
            raise SolverError(
                f"Compiling {subject} took more than {COMPILE_SECONDS:g} s, and was stopped."
            ) from None
        finally:
            if compiler.poll() is None:
                os.killpg(compiler.pid, signal.SIGKILL)
    if compiler.returncode:
        for copy, real in real_names.items():
            output = output.replace(copy, str(real))
        lines = output.strip().splitlines() or [f"The compiler exited with {compiler.returncode}."]
        if len(lines) > _LINES_SHOWN:
            lines[_LINES_SHOWN:] = [f"... and {len(lines) - _LINES_SHOWN} more lines"]
        raise SolverError("\n".join([f"{subject} does not compile:", *lines]))
