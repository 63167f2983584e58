"""Fits our flags for the JVM to those in the user's environment."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.solvers.build.toolchains import output_of

# The JVM reads the first two before its command line, and the last one after it.
VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
# It would print "Picked up ..." for each, into every error and log.
WITHOUT_VARIABLES = ("env", *(word for name in VARIABLES for word in ("-u", name)))
# A whole class's solvers may be alive at once: few threads, and a heap that starts small.
_PREFERRED = ("-XX:+UseSerialGC", "-XX:CICompilerCount=2", "-Xms16m")


def are_set() -> bool:
    return any(os.environ.get(name) for name in VARIABLES)


def java_command(java: Path, flags: Sequence[str]) -> list[str]:
    """With the user's options, and those that we prefer if the JVM takes them together."""
    if not are_set():
        return [str(java), *_PREFERRED, *flags]
    preferred = [flag for flag in _PREFERRED if output_of(java, flag, "-version")]
    tool, launcher, last = map(_words, VARIABLES)
    return [*WITHOUT_VARIABLES, str(java), *tool, *launcher, *preferred, *flags, *last]


def _words(name: str) -> list[str]:
    words = shlex.shlex(os.environ.get(name, ""), posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError as error:
        raise SolverError(f"Cannot split {name}: {error}. Check its quotes.") from None
