"""What sweepbench needs to know of a language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path

from sweepbench.solvers.build.toolchains import Toolchain
from sweepbench.solvers.source_files import SHIPPED


class Language(ABC):
    """Finds, builds and starts solvers. Its adapter and built-ins are in `solvers/<key>/`."""

    key: str
    title: str
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    toolchain: Toolchain | None = None  # None for Python, which is already here.
    # The spec options that this language takes for itself, and does not pass to the solver.
    own_options: tuple[str, ...] = ()

    @property
    def home(self) -> Path:
        return SHIPPED / self.key

    @abstractmethod
    def is_solver(self, path: Path) -> bool:
        """Whether this source file defines a solver, which picks it out of a folder."""

    @abstractmethod
    def sources(self, entry: Path) -> list[Path]:
        """The entry file, then the files near it that it refers to. Needs no toolchain."""

    @abstractmethod
    def build(self, sources: list[Path], options: dict[str, str]) -> list[str]:
        """Compile where needed, and return the command that speaks the protocol.

        Raises SolverError with the compiler's words, or with the `setup` line to type.
        """

    @abstractmethod
    def starter(self, game: str) -> dict[str, str]:
        """The files that `new` writes, by relative path. The solver comes first."""


def with_imports(entry: Path, imports: Callable[[Path], Iterable[Path]]) -> list[Path]:
    """The entry file, then the files that it imports, and those that they import."""
    found = [entry]
    for path in found:
        found += [module for module in dict.fromkeys(imports(path)) if module not in found]
    return found
