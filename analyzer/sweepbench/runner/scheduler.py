"""Decides which games to play next, and when a solver or the whole run is done."""

import math
from collections import Counter, deque
from itertools import islice

import msgspec

from sweepbench.runner.messages import OUT_OF_TIME, Failed, Played, Task
from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.storage.outcomes import Lane, OutcomeTable
from sweepbench.storage.record import FAULTS
from sweepbench.text import counted

PROBATION = 10  # A solver whose first games all end in faults is out.
TASK_SECONDS = 0.1
_MOST_IN_A_TASK = 500


class Scheduler:
    """Solvers and boards advance together, so that a run stopped early is still a fair one."""

    def __init__(
        self, scores: OutcomeTable, task_seconds: float = TASK_SECONDS, budget: float | None = None
    ) -> None:
        self.scores, self.plan = scores, scores.plan
        self.plan_changed = False
        self._task_seconds, self.budget = task_seconds, budget
        self._spent: Counter[int] = Counter()  # Microseconds, by solver.
        lanes = [(d, s) for d in range(len(self.plan.decks)) for s in self.plan.playing]
        self._missing = {lane: scores.missing(lane) for lane in lanes}
        self._next = {lane: deque(islice(self._missing[lane], 1)) for lane in lanes}
        self._seconds: dict[Lane, float] = {}
        self._size = dict.fromkeys(lanes, 1)
        self._first_games = sorted(
            (number, deck)
            for deck, cards in enumerate(self.plan.decks)
            for number in range(min(cards.games, PROBATION))
        )[:PROBATION]
        judged = len(self._first_games) == PROBATION and not self.plan.keep_going
        self._on_probation = set(self.plan.playing if judged else ())
        self._test = ConfidenceSequence() if self.plan.until_decided else None
        self.decided = False
        for solver in self.plan.playing:
            self._judge(solver)
        self._advance_test()

    @property
    def total(self) -> int:
        return sum(deck.games for deck in self.plan.decks) * len(self.plan.playing)

    @property
    def played(self) -> int:
        counts, playing = self.scores.counts, set(self.plan.playing)
        return sum(counts[lane].total() for lane in counts if lane[1] in playing)

    @property
    def done(self) -> bool:
        return self.decided or self.played >= self.total

    def next_task(self, workers: int) -> Task | None:
        waiting = [(x[0], *lane) for lane, x in self._next.items() if x and self._may_play(lane)]
        if not waiting or self.decided:
            return None
        first, *_ = choice = min(waiting)
        lane = choice[1:]
        deck, seconds = self.plan.decks[lane[0]], self._seconds.get(lane)
        size = 1
        if seconds is not None and lane[1] not in self._on_probation:
            # Tasks grow while they stay short, and shrink toward the end so that all end together.
            fair_share = (deck.games - first) // (2 * workers)
            fits = int(self._task_seconds / seconds)
            size = max(min(fits, fair_share, 2 * self._size[lane], _MOST_IN_A_TASK), 1)
        self._size[lane] = size
        numbers = self._next[lane]
        numbers += islice(self._missing[lane], size)
        games = [numbers.popleft() for _ in range(min(size, len(numbers)))]
        quick = seconds is not None and seconds <= self._task_seconds
        left = math.inf if self.budget is None else self.budget - self._spent[lane[1]] / 1e6
        return Task(*lane, [(number, deck.id(number)) for number in games], quick, left)

    def _may_play(self, lane: Lane) -> bool:
        deck, solver = lane
        if solver in self._on_probation:
            return (self._next[lane][0], deck) in self._first_games
        return True

    def accept(self, played: Played) -> bool:
        """Score a game, and tell whether it belongs in the run."""
        record = played.record
        lane = (record.deck, record.solver)
        if self.decided or lane not in self._next or self.scores.outcome(lane, record.number):
            return False
        self.scores.add(lane, record.number, record.outcome)
        before = self._seconds.get(lane, played.seconds)
        # The first games pay for starting up, so the estimate must be able to fall fast.
        self._seconds[lane] = max(
            min(0.8 * before + 0.2 * played.seconds, 20 * played.seconds), 1e-6
        )
        if record.solver in self._on_probation:
            self._judge(record.solver)
        self._advance_test()
        self._charge(record.solver, record.ms)
        return True

    def _charge(self, solver: int, ms: float) -> None:
        self._spent[solver] += round(ms * 1000)
        if self.budget is not None and self._spent[solver] > self.budget * 1e6:
            unfinished = self._tally(solver).total() < sum(x.games for x in self.plan.decks)
            if unfinished and not self.decided:
                self.fail(Failed(solver, OUT_OF_TIME))

    def _tally(self, solver: int) -> Counter[str]:
        decks = range(len(self.plan.decks))
        return sum((self.scores.counts[deck, solver] for deck in decks), Counter())

    def straggler(self) -> int | None:
        """A solver that has taken far longer than the typical one, among several."""
        spent = sorted((self._spent[solver], solver) for solver in self.plan.playing)
        if len(spent) > 2 and spent[-1][0] > max(20 * spent[len(spent) // 2][0], 30e6):
            return spent[-1][1]
        return None

    def fail(self, failed: Failed) -> bool:
        """Take a solver out of the run, and tell whether it was still in."""
        entrant = self.plan.solvers[failed.solver]
        if entrant.failure is not None:
            return False
        entrant.failure, self.plan_changed = failed.reason, True
        if failed.reason == OUT_OF_TIME:
            tally = self._tally(failed.solver)
            entrant.failure = (
                f"{entrant.label} used up its --time-budget of {self.budget:g} s after "
                f"{counted(tally.total(), 'game')}, of which it won {tally['won']:,}. "
                "Resuming the run gives it more."
            )
        self._next = {lane: x for lane, x in self._next.items() if lane[1] != failed.solver}
        return True

    def _judge(self, solver: int) -> None:
        if solver not in self._on_probation:
            return
        outcomes = [self.scores.outcome((deck, solver), n) for n, deck in self._first_games]
        if any(outcome and outcome not in FAULTS for outcome in outcomes):
            self._on_probation.remove(solver)
        elif all(outcomes):
            reason = (
                f"{self.plan.solvers[solver].label} ended its first {PROBATION} games in faults "
                f"({', '.join(sorted(set(filter(None, outcomes))))}). "
                "Fix it, or play on regardless with --keep-going."
            )
            self.fail(Failed(solver, reason))

    def _advance_test(self) -> None:
        """Feed the test in index order, so that it stops at the same game under any --jobs."""
        if (test := self._test) is None:
            return
        while not test.decided:
            a, b = (self.scores.outcome((0, solver), test.games) for solver in (0, 1))
            if a is None or b is None:
                return
            test.add(a == "won", b == "won")
        self.plan.decks[0] = msgspec.structs.replace(self.plan.decks[0], games=test.games)
        self.decided = self.plan_changed = True
