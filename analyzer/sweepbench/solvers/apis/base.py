"""What sweepbench needs to know of another project's solver API."""

import re
from collections.abc import Mapping
from typing import NamedTuple


class RequiredRules(NamedTuple):
    """The only rules that an API's solvers can play under, and what to tell the user of them."""

    rules: Mapping[str, str]
    notice: str  # When they are chosen for the user.
    conflict: str  # After the solver's name, when flags choose others.
    file_conflict: str  # The same, when board files do.


class SolverApi(NamedTuple):
    key: str  # As in api=KEY.
    game: str
    file_stem: str  # The usual name of a solver's file, in lower case.
    pattern: re.Pattern[str]  # It tells a Python file that is written to this API.
    required: RequiredRules | None = None
    takeover_problem: str | None = None  # Why it cannot be given a game under way, if it cannot.
