"""Stops a trial that is clearly worse than the best one so far.

The two are compared on the same games at fixed checkpoints: the first 20 games, the first 40, and
so on. Games beyond a checkpoint are left out, so the order in which they end changes nothing.
"""

from collections.abc import Sequence

from sweepbench.runner.scheduler import Scheduler
from sweepbench.stats.estimate import Estimate, estimate_mean
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile
from sweepbench.storage.tuning import PackedScores
from sweepbench.workflows.tune.scores import FirstGames, Scores

_FIRST_CHECKPOINT = 20
_MAX_UNSAVED = 5000


class Pruned(Exception):
    """Ends a trial's batch."""


def checkpoints(games: int) -> list[int]:
    """The last is all the games. The one before it leaves enough of them to be worth saving."""
    early = (_FIRST_CHECKPOINT * 2**doublings for doublings in range(games.bit_length()))
    return [*(count for count in early if count <= 0.75 * games), games]


class Pruner:
    """Follows one trial's run. `best` has the best trial's scores at each checkpoint, if any."""

    def __init__(self, run: RunFile, best: Sequence[PackedScores]) -> None:
        self._run, self._best = run, best
        self._checkpoints = checkpoints(run.plan.board_sets[0].games)
        self._unsaved: list[GameRecord] = []
        self.scores: list[Scores] = []  # At each checkpoint that it has reached.
        self.difference: Estimate | None = None  # From the best, at the latest of them.

    @property
    def games(self) -> int:
        """On each board, at the latest checkpoint."""
        return self._checkpoints[len(self.scores) - 1]

    def follow(self, scheduler: Scheduler, records: list[GameRecord]) -> None:
        """While the games are played. Raises Pruned."""
        if not self._best or self._run.plan.solvers[0].failure:
            return
        boards = range(len(self._run.plan.board_sets))
        played = min(len(scheduler.outcomes.shared(x).partition(b"\0")[0]) for x in boards)
        is_due = any(count <= played for count in self._checkpoints[len(self.scores) : -1])
        self._unsaved += records
        if self._unsaved and (is_due or len(self._unsaved) > _MAX_UNSAVED):
            self._run.save(self._unsaved)  # The batch saves them too, but only later.
            self._unsaved.clear()
            # Games that did not wait for the grader are graded, and so judged, at the batch's end.
            if not (self._run.plan.grade and self._run.game.grader and self._run.has_ungraded()):
                self._advance(min(played, self._checkpoints[-1] - 1))

    def finish(self) -> None:
        """Once all the games are played. Raises Pruned."""
        self._advance(self._checkpoints[-1])

    def _advance(self, played: int) -> None:
        for count in self._checkpoints[len(self.scores) :]:
            if count > played:
                return
            self.scores.append(scores := FirstGames(self._run, count).scores())
            if self._best and count > 1:
                best = Scores.unpack(self._best[len(self.scores) - 1])
                self.difference = estimate_mean(scores.minus(best))
                if self.difference.interval[1] < 0 and count < self._checkpoints[-1]:
                    raise Pruned
