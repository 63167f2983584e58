"""Which games of a run are played and won, at one byte a game."""

from collections import Counter
from collections.abc import Iterator

from sweepbench.storage.record import OUTCOMES
from sweepbench.storage.run_file import RunFile

Lane = tuple[int, int]  # A deck and a solver.
_CODES = {outcome: code for code, outcome in enumerate(OUTCOMES, 1)}
_IS_PLAYED = bytes([0] + [1] * 255)
_IS_WON = bytes(code == _CODES["won"] for code in range(256))


class OutcomeTable:
    def __init__(self, run: RunFile) -> None:
        self.plan = plan = run.plan
        lanes = [(d, s) for d in range(len(plan.decks)) for s in range(len(plan.solvers))]
        self._outcomes = {lane: bytearray() for lane in lanes}
        self.counts: dict[Lane, Counter[str]] = {lane: Counter() for lane in lanes}
        for lane in lanes:
            for number, outcome in run.outcomes(*lane):
                self.add(lane, number, outcome)

    def add(self, lane: Lane, number: int, outcome: str) -> None:
        row = self._outcomes[lane]
        if number >= len(row):
            row.extend(bytes(number + 1 - len(row)))
        row[number] = _CODES[outcome]
        self.counts[lane][outcome] += 1

    def outcome(self, lane: Lane, number: int) -> str | None:
        row = self._outcomes[lane]
        return OUTCOMES[row[number] - 1] if number < len(row) and row[number] else None

    def missing(self, lane: Lane) -> Iterator[int]:
        games = self.plan.decks[lane[0]].games
        return (number for number in range(games) if not self.outcome(lane, number))

    def shared(self, deck: int) -> bytes:
        """For each index, 1 if every solver still in the run has played it."""
        rows = [self._outcomes[deck, solver] for solver in self.plan.playing]
        size = min(self.plan.decks[deck].games, min(map(len, rows), default=0))
        played = (1 << 8 * size) - 1
        for row in rows:
            played &= _bits(row.translate(_IS_PLAYED))
        flags = played.to_bytes(size, "little")
        if self.plan.until_decided:  # Its test takes the games in order, with no gaps.
            return flags.partition(b"\0")[0]
        return flags

    def wins(self, lane: Lane, shared: bytes) -> int:
        """The shared games that were won, as a set of bits."""
        return _bits(self._outcomes[lane].translate(_IS_WON)) & _bits(shared)


def _bits(flags: bytes | bytearray) -> int:
    return int.from_bytes(flags, "little")
