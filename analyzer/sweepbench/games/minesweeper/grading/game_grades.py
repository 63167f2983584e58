"""The grades of one game, and the bytes in which run files keep them."""

import struct
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.grading.grades import GRADES, NONE, REASONS, SAFE, make_grade
from sweepbench.games.optional import Grade

NOTABLE = np.dtype(
    [("move", "<u4"), ("grade", "i1"), ("reason", "i1"), ("risk", "<f8"), ("best_risk", "<f8")]
)
# A row of `guesses` is the risk, whether the click survived, the luck features and the control
# variates, as whole numbers of this unit.
LUCK_UNIT = 100_000
FEATURES, VARIATES = 4, 5
COLUMNS = 2 + FEATURES + VARIATES

_VERSION = 1
_HEADER = struct.Struct("<BIII")  # version, moves, notable clicks, guesses


@dataclass(frozen=True, eq=False)
class GameGrades:
    """Nearly every click is `safe`, so only the others are written out."""

    reveals: NDArray[np.bool_]  # for each move, whether it is a click on an unrevealed cell
    notable: NDArray[np.void]  # those of them that are not `safe`, in order
    guesses: NDArray[np.int32]  # a row for the first click and for each graded guess
    flags: int = 0  # placed. These two are kept in the stats alone.
    right_flags: int = 0

    def by_move(self) -> list[Grade | None]:
        """None for a flag, and for a click on a revealed cell."""
        safe = make_grade(SAFE, 0.0, 0.0)
        grades = [safe if reveals else None for reveals in self.reveals.tolist()]
        for move, grade, reason, risk, best_risk in self.notable.tolist():
            grades[move] = make_grade(grade, risk, best_risk, reason)
        return grades

    def stats(self) -> dict[str, Any]:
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
            # Run file format 1 stores these rows twice: here, and in the bytes of `pack`.
            "guesses": {"features": FEATURES, "rows": (self.guesses / LUCK_UNIT).tolist()},
            "flags": self.flags,
            "right_flags": self.right_flags,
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


def _unreadable() -> InputError:
    return InputError(
        "A game's saved grades are damaged, or come from a later version of sweepbench. "
        "Upgrade sweepbench, or play the run again."
    )
