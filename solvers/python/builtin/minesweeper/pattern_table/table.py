"""How often each hidden cell of each 3x3 window has turned out to be a mine.

A window is nine characters, row by row, with a revealed number in the middle. Each is counted
twice: as it is, and in outline, where the numbers around the middle one are left out. Outlines
are few and soon learned, and carry over to other boards. Whole windows know more, once seen enough.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

HIDDEN, FLAG, OUTSIDE, ANY = "#", "F", "-", "."
Z_99 = 2.5758293035489
TRUSTED = 0.8  # The confidence at which what has never failed is no guess: 27 times out of 27.

_QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
_MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)
_BLUR = str.maketrans(dict.fromkeys("012345678" + OUTSIDE, ANY))


def _symmetries() -> list[tuple[int, ...]]:
    turns = [tuple(range(9))]
    for _ in range(3):
        turns.append(tuple(turns[-1][place] for place in _QUARTER_TURN))
    return turns + [tuple(turn[place] for place in _MIRROR) for turn in turns]


_SYMMETRIES = [(itemgetter(*order), order) for order in _symmetries()]


class View(NamedTuple):
    """A window as it lies on the board, and the table's entry for it."""

    window: str
    key: str
    places: tuple[int, ...]  # In the window, of each of the key's hidden cells.


class Verdict(NamedTuple):
    """What one entry says of one hidden cell. The greater verdict is the one to act on."""

    unbroken: bool  # Whether every time it was seen went the same way.
    confidence: float
    is_mine: bool
    place: int
    view: View

    @property
    def is_trusted(self) -> bool:
        return self.unbroken and self.confidence >= TRUSTED


@lru_cache(maxsize=2**17)
def view_of(window: str) -> View:
    """Rotations and reflections share the key that sorts first."""
    key, order = min(("".join(turn(window)), order) for turn, order in _SYMMETRIES)
    return View(window, key, tuple(place for place in order if window[place] == HIDDEN))


@lru_cache(maxsize=2**17)
def views_of(window: str) -> tuple[View, View]:
    outline = window.translate(_BLUR)
    return view_of(outline[:4] + window[4] + outline[5:]), view_of(window)


def confidence(right: int, seen: int) -> float:
    """The low end of Wilson's 99% interval for the chance of being right again."""
    pull = Z_99**2
    doubt = Z_99 * sqrt(right * (seen - right) / seen + pull / 4)
    return max((right + pull / 2 - doubt) / (seen + pull), 0)


class Table:
    def __init__(self, entries: dict[str, list[int]], games: int) -> None:
        # By key: the times seen, then the times that each of its hidden cells was a mine.
        self.entries = entries
        self.games = games
        self.verdicts = lru_cache(maxsize=2**15)(self._verdicts)

    def _verdicts(self, window: str) -> list[Verdict]:
        """A flag for each cell that has always been a mine, and a click for each of the others."""
        found = []
        for view in views_of(window):
            if counts := self.entries.get(view.key):
                seen = counts[0]
                for place, mines in zip(view.places, counts[1:], strict=True):
                    right = seen if mines == seen else seen - mines
                    bound = confidence(right, seen)
                    found.append(Verdict(right == seen, bound, mines == seen, place, view))
        return found

    def learn(self, lessons: Iterable[tuple[str, list[bool]]]) -> None:
        """Count one game's windows, each with which of its nine cells were mines."""
        self.games += 1
        self.verdicts.cache_clear()
        for window, mined in lessons:
            for view in views_of(window):
                counts = self.entries.setdefault(view.key, [0] * (1 + len(view.places)))
                counts[0] += 1
                for column, place in enumerate(view.places, 1):
                    counts[column] += mined[place]
