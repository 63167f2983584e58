"""How long each solver keeps a run waiting."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

_SLOW_FACTOR = 10
_NOTICED_SECONDS = 5.0  # In all.
_SLOW_GAME_SECONDS = 0.25
_LONG_SECONDS = 30.0  # After so long, even quick games are worth a word.


class Pace:
    """All by solver index."""

    def __init__(self) -> None:
        self.unfinished: Counter[int] = Counter()  # The games that workers have been given.
        self.games: Counter[int] = Counter()
        self._seconds: dict[int, float] = defaultdict(float)
        self._heard_at: dict[int, float] = {}

    def begin(self, solver: int, games: int) -> None:
        if not self.unfinished[solver]:
            self._heard_at[solver] = time.monotonic()
        self.unfinished[solver] += games

    def finish(self, solver: int, seconds: float) -> None:
        self.unfinished[solver] -= 1
        self.games[solver] += 1
        self._seconds[solver] += seconds
        self._heard_at[solver] = time.monotonic()

    def silence(self, solver: int) -> float:
        """For how many seconds it has been playing without finishing a game."""
        return time.monotonic() - self._heard_at[solver] if self.unfinished[solver] > 0 else 0

    def seconds(self, solver: int) -> float:
        return self._seconds[solver] + self.silence(solver)

    def straggler(self, solvers: Sequence[int]) -> int | None:
        """The one that is far slower than the typical other, once that is felt."""
        if len(solvers) < 2:
            return None
        each = {solver: self.seconds(solver) / max(self.games[solver], 1) for solver in solvers}
        slowest = max(solvers, key=each.__getitem__)
        typical = median([each[x] for x in solvers if x != slowest and self.games[x]] or [0])
        felt = _NOTICED_SECONDS if each[slowest] >= _SLOW_GAME_SECONDS else _LONG_SECONDS
        is_slow = each[slowest] >= _SLOW_FACTOR * typical and self.seconds(slowest) >= felt
        return slowest if is_slow else None
