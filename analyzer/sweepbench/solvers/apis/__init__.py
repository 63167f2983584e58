"""The solver APIs other than our own: those of courses, and text protocols."""

import re
from pathlib import Path

from sweepbench.errors import InputError
from sweepbench.solvers.apis.base import SolverApi
from sweepbench.solvers.apis.minesweeper.courses import CS50, UCI
from sweepbench.solvers.apis.minesweeper.text import CODINGAME, TEXT
from sweepbench.solvers.source_files import read_source

APIS = {api.key: api for api in (CS50, UCI, TEXT, CODINGAME)}
OURS = "sweepbench"
MOVE_METHOD = "(?i:get_?next_?moves?)"  # Its spellings in our own API, as a regular expression.
OUR_PATTERN = re.compile(rf"def\s+{MOVE_METHOD}\s*\(", re.I)


def api_of(entry: Path | None, key: str | None) -> SolverApi | None:
    """The one that `api=` names, or else the one that a Python file is written to. None is ours."""
    is_python = entry is not None and entry.suffix.lower() == ".py"
    if key is None:
        source = read_source(entry) if entry and is_python else ""
        found = (api for api in APIS.values() if api.pattern and api.pattern.search(source))
        return None if OUR_PATTERN.search(source) else next(found, None)
    if key.lower() == OURS:
        return None
    if key.lower() not in APIS:
        raise InputError(f"There is no api={key}. Choose from {', '.join([OURS, *APIS])}.")
    if APIS[key.lower()].pattern and not is_python:
        raise InputError(f"api={key} is for Python source files. Name one, or drop api=.")
    return APIS[key.lower()]
