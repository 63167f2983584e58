"""How often each hidden cell of each 3x3 window has turned out to be a mine.

A window is nine characters, row by row, with a clue in the centre. A *slot* is an index into it.
Each window is counted as two patterns: as it is, and in a general form that leaves out the clues
around the centre. General patterns are few and soon learned, and carry over to other boards. Exact
ones say more, once they have been seen often enough.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

HIDDEN, FLAG, OUTSIDE, ANY = "#", "F", "-", "."
Z_99 = 2.5758293035489
MIN_TRUSTED_CONFIDENCE = 0.8  # A prediction reaches this when it is right 27 times out of 27.

_QUARTER_TURN = (6, 3, 0, 7, 4, 1, 8, 5, 2)
_MIRROR = (2, 1, 0, 5, 4, 3, 8, 7, 6)
_HIDE_NUMBERS = str.maketrans(dict.fromkeys("012345678" + OUTSIDE, ANY))


def _symmetries() -> list[tuple[int, ...]]:
    turns = [tuple(range(9))]
    for _ in range(3):
        turns.append(tuple(turns[-1][slot] for slot in _QUARTER_TURN))
    return turns + [tuple(turn[slot] for slot in _MIRROR) for turn in turns]


_SYMMETRIES = [(itemgetter(*order), order) for order in _symmetries()]


class Pattern(NamedTuple):
    """A window as it lies on the board, and the key of its entry in the table."""

    window: str
    key: str
    slots: tuple[int, ...]  # The slot of each of the key's hidden cells.


class Prediction(NamedTuple):
    """What one entry says of one hidden cell. The greater prediction is the one to act on."""

    is_unanimous: bool  # Whether every time it was seen went the same way.
    confidence: float
    is_mine: bool
    slot: int
    pattern: Pattern

    @property
    def is_trusted(self) -> bool:
        return self.is_unanimous and self.confidence >= MIN_TRUSTED_CONFIDENCE


@lru_cache(maxsize=2**17)
def pattern_of(window: str) -> Pattern:
    """Rotations and reflections share the key that sorts first."""
    key, order = min(("".join(turn(window)), order) for turn, order in _SYMMETRIES)
    return Pattern(window, key, tuple(slot for slot in order if window[slot] == HIDDEN))


@lru_cache(maxsize=2**17)
def patterns_of(window: str) -> tuple[Pattern, Pattern]:
    general = window.translate(_HIDE_NUMBERS)
    return pattern_of(general[:4] + window[4] + general[5:]), pattern_of(window)


def confidence(right: int, seen: int) -> float:
    """The low end of Wilson's 99% interval for the chance of being right again."""
    z_squared = Z_99**2
    margin = Z_99 * sqrt(right * (seen - right) / seen + z_squared / 4)
    return max((right + z_squared / 2 - margin) / (seen + z_squared), 0)


class Table:
    def __init__(self, entries: dict[str, list[int]], games: int) -> None:
        # By key: the times seen, then the times that each of its hidden cells was a mine.
        self.entries = entries
        self.games = games
        self.predictions = lru_cache(maxsize=2**15)(self._predictions)

    def _predictions(self, window: str) -> list[Prediction]:
        """A flag for each cell that has always been a mine, and a click for each of the others."""
        found = []
        for pattern in patterns_of(window):
            if counts := self.entries.get(pattern.key):
                seen = counts[0]
                for slot, mines in zip(pattern.slots, counts[1:], strict=True):
                    right = seen if mines == seen else seen - mines
                    bound = confidence(right, seen)
                    found.append(Prediction(right == seen, bound, mines == seen, slot, pattern))
        return found

    def learn(self, examples: Iterable[tuple[str, list[bool]]]) -> None:
        """Count one game's windows, each with which of its nine cells were mines."""
        self.games += 1
        self.predictions.cache_clear()
        for window, mined in examples:
            for pattern in patterns_of(window):
                counts = self.entries.setdefault(pattern.key, [0] * (1 + len(pattern.slots)))
                counts[0] += 1
                for column, slot in enumerate(pattern.slots, 1):
                    counts[column] += mined[slot]
