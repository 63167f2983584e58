"""Finds a language's compiler and runtime: the user's own first, then the one in the cache."""

import os
import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sweepbench.errors import SolverError
from sweepbench.paths import cache_dir

# Written last, so that a folder without it is an install that was cut short.
FINISHED = ".sweepbench-installed"


@dataclass(frozen=True)
class Installation:
    """A toolchain on this machine. `program` runs solvers; the compiler lies near it."""

    program: Path
    version: str

    @property
    def major(self) -> int:
        return version_numbers(self.version)[0]


class Toolchain(ABC):
    """Where a language's tools may be, and the conda-forge package that provides them."""

    title: str
    oldest: int | str  # A major version, or more of one, such as "0.21".
    package: str
    # The program to look for on PATH, in the folder that `variable` names, and in our own install.
    name: str
    variable: str | None = None
    under_variable: str = ""
    under_prefix: str
    needs: tuple["Toolchain", ...] = ()  # Other languages' toolchains that this one needs too.

    def __init__(self, language: str) -> None:
        self.language = language  # Its key.

    @property
    def prefix(self) -> Path:
        return cache_dir() / "toolchains" / self.language

    @abstractmethod
    def inspect(self, program: Path) -> Installation | None:
        """What this program is, or None if it does not run or cannot build a solver."""

    def find(self) -> Installation | None:
        return next(filter(self.is_recent, self._installations()), None)

    def is_recent(self, found: Installation) -> bool:
        return version_numbers(found.version) >= version_numbers(str(self.oldest))

    def require(self) -> Installation:
        if found := self.find():
            return found
        raise SolverError(
            f"This solver {self.why_missing()}.\n"
            f"  Install it, without root: sweepbench setup {self.language}"
        )

    def why_missing(self) -> str:
        old = next(self._installations(), None)
        instead = f"{old.program} is version {old.version}" if old else "none was found"
        return f"needs {self.title} {self.oldest} or later, but {instead}"

    def _installations(self) -> Iterator[Installation]:
        return filter(None, map(self.inspect, self._candidates()))

    def _candidates(self) -> Iterator[Path]:
        if self.variable and (home := os.environ.get(self.variable)):
            yield Path(home, self.under_variable, self.name).absolute()
        if on_path := shutil.which(self.name):
            yield Path(on_path).absolute()
        if (self.prefix / FINISHED).exists():
            yield self.prefix / self.under_prefix / self.name


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def output_of(program: Path, *arguments: str) -> str:
    """All that the program prints, or nothing if it fails."""
    try:
        done = subprocess.run(
            [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout + done.stderr) if done.returncode == 0 else ""
