"""Reads the source files of solvers: the user's, and those that we ship."""

from pathlib import Path

from sweepbench.paths import DATA
from sweepbench.text import decode

SHIPPED = DATA / "solvers"


def read_source(path: Path) -> str:
    """Its text, with every kind of line end as a line feed."""
    if path.is_relative_to(SHIPPED):
        return path.read_text("utf-8")  # A run of built-ins need not wait for `decode`'s import.
    return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")


def read_folder(folder: Path, pattern: str = "*") -> dict[str, str]:
    """The text of a folder's files, by name. A solver comes first."""
    files = sorted(folder.glob(pattern), key=lambda path: (path.stem != "Solver", path.name))
    return {path.name: read_source(path) for path in files if path.is_file()}
