"""The grades of one game, and the bytes in which run files keep them. This needs no Numba."""

import math
import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sweepbench.errors import InputError

# Run files hold these numbers, so new names go at the end.
GRADES = ("first", "safe", "forced", "risky", "needless", "blunder", "ungraded")
FIRST, SAFE, FORCED, RISKY, NEEDLESS, BLUNDER, UNGRADED = range(len(GRADES))
MISTAKES = ("needless", "blunder")
REASONS = ("one_clue", "two_clues", "frontier", "mine_count")
ONE_CLUE, TWO_CLUES, FRONTIER, MINE_COUNT = range(len(REASONS))
NONE = -1  # the grade of a flag or of a click on a revealed cell; the reason of a sound move

# A move's grade, its risk, the lowest risk on the board, and the reason for a mistake.
Verdict = tuple[str | None, float | None, float | None, str | None]

NOTABLE = np.dtype(
    [("move", "<u4"), ("grade", "i1"), ("reason", "i1"), ("risk", "<f8"), ("best_risk", "<f8")]
)
# A row of `guesses` is the risk, whether the click survived, the features and the surprises that
# `results.luck` explains, as whole numbers of this unit.
LUCK_UNIT = 100_000
FEATURES, SURPRISES = 4, 5
COLUMNS = 2 + FEATURES + SURPRISES

_VERSION = 1
_HEADER = struct.Struct("<BIII")  # version, moves, notable clicks, guesses


@dataclass(frozen=True, eq=False)
class Grades:
    """Nearly every click is `safe`, so only the others are written out.

    `grade`, `reason`, `risk` and `best_risk` have an entry for each move. The first two index
    GRADES and REASONS, or are NONE; the last two are NaN where they are not known.
    """

    reveals: NDArray[np.bool_]  # for each move, whether it is a click on an unrevealed cell
    notable: NDArray[np.void]  # those of them that are not `safe`, in order
    guesses: NDArray[np.int32]  # a row for the first click and for each graded guess

    @cached_property
    def grade(self) -> NDArray[np.int8]:
        return self._for_each_move("grade", SAFE, NONE)

    @cached_property
    def reason(self) -> NDArray[np.int8]:
        return self._for_each_move("reason", NONE, NONE)

    @cached_property
    def risk(self) -> NDArray[np.float64]:
        return self._for_each_move("risk", 0.0, math.nan)

    @cached_property
    def best_risk(self) -> NDArray[np.float64]:
        return self._for_each_move("best_risk", 0.0, math.nan)

    def _for_each_move(self, field: str, if_safe: float, if_no_click: float) -> NDArray[Any]:
        values = np.where(self.reveals, if_safe, if_no_click).astype(NOTABLE[field])
        values[self.notable["move"]] = self.notable[field]
        return values

    def of_move(self, index: int) -> Verdict:
        return name_verdict(
            self.grade.item(index),
            self.risk.item(index),
            self.best_risk.item(index),
            self.reason.item(index),
        )

    def facts(self) -> dict[str, Any]:
        """What a summary needs of this game, fit for JSON. Counts of zero are left out."""
        grades: dict[str, int] = {}
        reasons: dict[str, int] = {}
        last = last_reason = None
        last_click = self.reveals.tobytes().rfind(1)
        if safe := int(np.count_nonzero(self.reveals)) - len(self.notable):
            grades["safe"], last = safe, "safe"
        for move, grade, reason, _, _ in self.notable.tolist():
            grades[GRADES[grade]] = grades.get(GRADES[grade], 0) + 1
            if reason != NONE:
                reasons[REASONS[reason]] = reasons.get(REASONS[reason], 0) + 1
            if move == last_click:
                last, last_reason = GRADES[grade], None if reason == NONE else REASONS[reason]
        return {
            "grades": grades,
            "reasons": reasons,
            "last": last,
            "last_reason": last_reason,
            "guesses": {"features": FEATURES, "rows": (self.guesses / LUCK_UNIT).tolist()},
        }

    def pack(self) -> bytes:
        """The header, a bit for each move, the notable clicks and the guesses; little-endian."""
        header = _HEADER.pack(_VERSION, len(self.reveals), len(self.notable), len(self.guesses))
        bits = np.packbits(self.reveals)
        return (
            header + bits.tobytes() + self.notable.tobytes() + self.guesses.astype("<i4").tobytes()
        )

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        if len(data) < _HEADER.size or data[0] != _VERSION:
            raise _unreadable()
        _, moves, notable, guesses = _HEADER.unpack_from(data)
        notable_at = _HEADER.size + (moves + 7) // 8
        guesses_at = notable_at + notable * NOTABLE.itemsize
        if len(data) != guesses_at + 4 * guesses * COLUMNS:
            raise _unreadable()
        bits = np.frombuffer(data[_HEADER.size : notable_at], np.uint8)
        return cls(
            np.unpackbits(bits, count=moves).view(np.bool_),
            np.frombuffer(data[notable_at:guesses_at], NOTABLE),
            np.frombuffer(data[guesses_at:], "<i4").reshape(guesses, COLUMNS),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grades) and self.pack() == other.pack()


def name_verdict(grade: int, risk: float, best_risk: float, reason: int) -> Verdict:
    if grade == NONE:
        return None, None, None, None
    if grade == UNGRADED:
        return GRADES[grade], None, None, None
    return GRADES[grade], risk, best_risk, None if reason == NONE else REASONS[reason]


def _unreadable() -> InputError:
    return InputError(
        "A game's saved grades are damaged, or come from a later version of sweepbench. "
        "Upgrade sweepbench, or play the run again."
    )
