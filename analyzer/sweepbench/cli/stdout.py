"""Standard output that may lose its reader, as in `sweepbench run … | head`."""

import io
import os
import sys
from typing import Any


class _PipeThatMayClose(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            discard_the_rest()
            return len(data)


def ignore_broken_pipe() -> None:
    """The command then runs to its end, and its exit code still tells its result."""
    if not sys.stdout.isatty():
        pipe = io.BufferedWriter(_PipeThatMayClose(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, sys.stdout.encoding, "replace")


def discard_the_rest() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
