"""Reads the source files of solvers: the user's, and those that we ship."""

from pathlib import Path

from sweepbench.paths import DATA
from sweepbench.text import decode

SHIPPED = DATA / "solvers"


def read_source(path: Path) -> str:
    # Ours are UTF-8, so a run of built-ins need not wait for the import behind `decode`.
    return path.read_text("utf-8") if path.is_relative_to(SHIPPED) else decode(path.read_bytes())


def read_folder(folder: Path, pattern: str = "*") -> dict[str, str]:
    """The text of a folder's files, by name. A solver comes first."""
    files = sorted(folder.glob(pattern), key=lambda path: (path.stem != "Solver", path.name))
    return {path.name: read_source(path) for path in files if path.is_file()}
