"""The other solver APIs that run unchanged, and what each needs of the game."""

import re
from pathlib import Path
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.solvers.source_files import read_source


class Convention(NamedTuple):
    key: str  # As in api=KEY.
    title: str
    sign: re.Pattern[str]
    game: str = "minesweeper"
    first_click: str | None = None  # The one rule that it can play under.
    can_take_over: bool = True  # Whether it can be given a game that is under way.


CONVENTIONS = (
    Convention("cs50", "CS50", re.compile(r"^class\s+MinesweeperAI\b", re.M)),
    Convention(
        "uci",
        "UCI CS171",
        re.compile(r"^class\s+MyAI\b", re.M),
        first_click="opening",
        can_take_over=False,
    ),
)
OURS = "sweepbench"
_OUR_SIGN = re.compile(r"def\s+get_?next_?moves?\s*\(", re.I)


def convention_of(entry: Path | None, api: str | None) -> Convention | None:
    """The one that `api=` names, or else the one that a Python file is written to."""
    is_python = entry is not None and entry.suffix.lower() == ".py"
    if api is None:
        source = read_source(entry) if entry and is_python else ""
        found = (x for x in CONVENTIONS if x.sign.search(source) and not _OUR_SIGN.search(source))
        return next(found, None)
    if api.lower() == OURS:
        return None
    for convention in CONVENTIONS:
        if convention.key == api.lower():
            if not is_python:
                raise InputError(f"api={api} is for Python source files. Name one, or drop api=.")
            return convention
    keys = ", ".join([OURS, *(convention.key for convention in CONVENTIONS)])
    raise InputError(f"There is no api={api}. Choose from {keys}.")
