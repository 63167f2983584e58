"""Tells the user of a build that is usually quick, once it turns out not to be."""

import contextlib
import threading
from collections.abc import Iterator, Sequence

from sweepbench.solvers.build.languages.symbols import SourceSymbols
from sweepbench.text import Say

_SLOW_SECONDS = 2.0
_FEW_FILES = 10  # So few take long only on a busy machine, where a line for each solver is noise.


@contextlib.contextmanager
def announced_if_slow(files: Sequence[SourceSymbols], say: Say) -> Iterator[None]:
    timer = threading.Timer(_SLOW_SECONDS, say, [f"Building {files[0].path.name}."])
    if len(files) > _FEW_FILES:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()
