"""Starts an adapter whose runtime cannot move its own file descriptors."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

# A JVM cannot open a path with accents unless the locale is UTF-8. One fixed locale also makes a
# solver format numbers and change letter case alike on every machine.
UTF8_LOCALE = {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}


def with_private_pipes(command: Sequence[str | Path], environment: Mapping[str, str]) -> list[str]:
    """The command, with the protocol on descriptors 3 and 4, stdin empty and stdout in the log.

    The shell replaces itself with the command, so no extra process stays.
    """
    exports = "".join(f"export {name}={value}; " for name, value in environment.items())
    script = f'{exports}exec "$@" 3<&0 4>&1 </dev/null >&2'
    return ["/bin/sh", "-c", script, "sh", *map(str, command)]
