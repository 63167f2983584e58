"""What sweepbench needs to know of a solver API other than its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sweepbench.games.base import JsonDict, Move


class RequiredRules(NamedTuple):
    """The only rules that an API's solvers can play under, and what to tell the user of them."""

    rules: Mapping[str, str]
    notice: str  # When they are chosen for the user.
    conflict: str  # After the solver's name, when flags choose others.
    file_conflict: str  # The same, when board files do.
    board: str | None = None  # The only board, if there is but one.


class TextGame(ABC):
    """One game, as a program that speaks a text protocol reads and answers it."""

    reply_form: str  # What a reply looks like, for someone whose program gave none.

    @abstractmethod
    def __init__(self, start: JsonDict) -> None:
        """From the fields of `start`. Raises SolverError for a game that it cannot express."""

    @abstractmethod
    def request(self, turn: JsonDict) -> bytes:
        """The program's input, from the fields of a compact `turn`."""

    @abstractmethod
    def moves(self, line: str) -> Sequence[Move] | None:
        """None for a line that is no reply."""


class SolverApi(NamedTuple):
    """A course's API, which the Python adapter serves, or else a text protocol."""

    key: str  # As in api=KEY.
    game: str
    file_stem: str | None = None  # The usual name of a course solver's file, in lower case.
    pattern: re.Pattern[str] | None = None  # It tells a Python file that is written to this API.
    text: type[TextGame] | None = None
    required: RequiredRules | None = None
    takeover_problem: str | None = None  # Why it cannot be given a game under way, if it cannot.
