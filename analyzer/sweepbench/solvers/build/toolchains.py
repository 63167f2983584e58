"""Finds Node, the JDK and the .NET SDK: the user's own first, then the one in the cache."""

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
class Found:
    """A toolchain on this machine. `program` runs solvers; the compiler lies near it."""

    program: Path
    version: str

    @property
    def major(self) -> int:
        return _numbers(self.version)[0]


class Toolchain(ABC):
    """Where a language's tools may be, and the conda-forge package that provides them."""

    key: str
    title: str
    oldest: int
    package: str
    # The program to look for on PATH, in the folder that `variable` names, and in our own install.
    name: str
    variable: str | None = None
    under_variable: str = ""
    under_prefix: str

    @property
    def prefix(self) -> Path:
        return cache_dir() / "toolchains" / self.key

    @abstractmethod
    def inspect(self, program: Path) -> Found | None:
        """What this program is, or None if it does not run or cannot build a solver."""

    def find(self) -> Found | None:
        return next((found for found in self._present() if found.major >= self.oldest), None)

    def require(self) -> Found:
        if found := self.find():
            return found
        raise SolverError(
            f"This solver needs {self.title} {self.oldest} or later, but {self.shortfall()}.\n"
            f"  Install it, without root: sweepbench setup {self.key}"
        )

    def shortfall(self) -> str:
        """Why `find` came back with nothing."""
        if old := next(self._present(), None):
            return f"{old.program} is version {old.version}"
        return "none was found"

    def _present(self) -> Iterator[Found]:
        return filter(None, map(self.inspect, self._candidates()))

    def _candidates(self) -> Iterator[Path]:
        if self.variable and (home := os.environ.get(self.variable)):
            yield Path(home, self.under_variable, self.name).absolute()
        if on_path := shutil.which(self.name):
            yield Path(on_path).absolute()
        if (self.prefix / FINISHED).exists():
            yield self.prefix / self.under_prefix / self.name


class Node(Toolchain):
    key = "js"
    title = "Node.js"
    oldest = 18
    package = "nodejs 24.*"
    name = "node"
    under_prefix = "bin"

    def inspect(self, program: Path) -> Found | None:
        version = re.search(r"^v(\d[\d.]*)", _output(program, "--version"), re.M)
        return Found(program, version[1]) if version else None


class Jdk(Toolchain):
    key = "java"
    title = "JDK"
    oldest = 17
    package = "openjdk 25.*"
    name = "javac"
    variable = "JAVA_HOME"
    under_variable = "bin"
    under_prefix = "lib/jvm/bin"

    def inspect(self, program: Path) -> Found | None:
        home = program.resolve().parent.parent
        if not (home / "release").is_file():
            # A version manager's shim, or the stub of macOS: only the JVM knows where it lives.
            settings = _output(program, "-J-XshowSettings:properties", "-version")
            if not (line := re.search(r"java\.home = (.+)", settings)):
                return None
            home = Path(line[1])
        if not all((home / part).is_file() for part in ("release", "bin/java", "bin/javac")):
            return None
        release = (home / "release").read_text("utf-8", "replace")
        version = re.search(r'^JAVA_VERSION="(\d[^"]*)"', release, re.M)
        return Found(home / "bin" / "java", version[1]) if version else None


class Dotnet(Toolchain):
    key = "csharp"
    title = ".NET SDK"
    oldest = 8
    package = "dotnet-sdk 10.*"
    name = "dotnet"
    variable = "DOTNET_ROOT"
    under_prefix = "lib/dotnet"

    def inspect(self, program: Path) -> Found | None:
        listed = re.findall(r"^(\d\S*) \[(.+)\]", _output(program, "--list-sdks"), re.M)
        sdks = [Found(Path(folder).parent / self.name, version) for version, folder in listed]
        whole = [sdk for sdk in sdks if self.compiler(sdk).is_file() and self.references(sdk)]
        return max(whole, key=lambda sdk: _numbers(sdk.version), default=None)

    def compiler(self, sdk: Found) -> Path:
        return sdk.program.parent / "sdk" / sdk.version / "Roslyn" / "bincore" / "csc.dll"

    def references(self, sdk: Found) -> list[Path]:
        """The standard library, as the compiler wants it."""
        packs = sdk.program.parent / "packs" / "Microsoft.NETCore.App.Ref"
        folders = sorted(packs.glob(f"{sdk.major}.*/ref/net{sdk.major}.*"))
        return sorted(folders[-1].glob("*.dll")) if folders else []


NODE, JDK, DOTNET = Node(), Jdk(), Dotnet()
TOOLCHAINS: dict[str, Toolchain] = {toolchain.key: toolchain for toolchain in (NODE, JDK, DOTNET)}


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def _output(program: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout + done.stderr) if done.returncode == 0 else ""
