"""Who is better: paired tests on the games that two solvers both played."""

from itertools import combinations

import msgspec

from sweepbench.stats import proportions
from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.moments import Moments
from sweepbench.stats.proportions import ALPHA, Interval, holm
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.plan import SeriesKey
from sweepbench.storage.run_reader import RunReader

MAX_SOLVERS_FOR_ALL_PAIRS = 8


class ScoreGap(msgspec.Struct):
    """A's mean score less B's, by the paired t-test."""

    difference: float
    difference_ci: Interval | None
    p_value: float
    adjusted_p_value: float = 1.0
    better: str | None = None


class Comparison(msgspec.Struct):
    a: str
    b: str
    board: str
    games: int
    only_a: int
    only_b: int
    difference: float | None
    difference_ci: Interval | None
    p_value: float
    adjusted_p_value: float = 1.0
    better: str | None = None
    games_to_decide: int | None = None
    score: ScoreGap | None = None

    @property
    def stronger(self) -> str | None:
        """Who is shown to win more; failing that, who is shown to score more."""
        return self.better or (self.score.better if self.score else None)


def pairings(solvers: list[int]) -> list[tuple[int, int]]:
    if len(solvers) > MAX_SOLVERS_FOR_ALL_PAIRS:
        return [(solvers[0], other) for other in solvers[1:]]
    return list(combinations(solvers, 2))


def compare_all(run: RunReader, table: OutcomeTable) -> list[Comparison]:
    plan, scored = run.plan, run.game.metrics and run.game.metrics.scored
    found: list[Comparison] = []
    for board in range(len(plan.board_sets)):
        pairs = {
            (a, b): _compare(table, SeriesKey(board, a), SeriesKey(board, b))
            for a, b in pairings(plan.playing)
        }
        # A run that stops once its wins are decided would bias a test of its scores.
        if pairs and scored and not plan.until_decided and any(table.shared(board)):
            for key, gap in _score_gaps(table, board).items():
                pairs[key].score = ScoreGap(gap.mean, gap.interval(), gap.p_value())
        found += pairs.values()
    for pair, adjusted in zip(found, holm([pair.p_value for pair in found]), strict=True):
        pair.adjusted_p_value = adjusted
        if adjusted <= ALPHA and pair.only_a != pair.only_b:
            pair.better = pair.a if pair.only_a > pair.only_b else pair.b
        elif pair.games:
            pair.games_to_decide = proportions.games_to_decide(pair.only_a, pair.only_b, pair.games)
    _judge_scores(found)
    return found


def _score_gaps(table: OutcomeTable, board: int) -> dict[tuple[int, int], Moments]:
    solvers = table.plan.playing
    gaps = {pair: Moments() for pair in pairings(solvers)}
    by_solver = [table.shared_records(SeriesKey(board, solver)) for solver in solvers]
    for records in zip(*by_solver, strict=True):
        scores = {record.solver_index: record.stats()["score"] for record in records}
        for (a, b), gap in gaps.items():
            gap.add(scores[a] - scores[b])
    return gaps


def _judge_scores(pairs: list[Comparison]) -> None:
    """The tests of scores are a family of their own for Holm's correction."""
    tested = [(pair, pair.score) for pair in pairs if pair.score]
    adjusted = holm([gap.p_value for _, gap in tested])
    for (pair, gap), p_value in zip(tested, adjusted, strict=True):
        gap.adjusted_p_value = p_value
        if p_value <= ALPHA:
            gap.better = pair.a if gap.difference > 0 else pair.b


def _compare(table: OutcomeTable, a: SeriesKey, b: SeriesKey) -> Comparison:
    plan, games = table.plan, table.shared(a.board_index).count(1)
    only_a, only_b = (table.won_by_only(x, y).bit_count() for x, y in ((a, b), (b, a)))
    interval: Interval | None
    if plan.until_decided and games:
        test = ConfidenceSequence()
        for index in range(games):
            test.add(table.outcome(a, index) == "won", table.outcome(b, index) == "won")
        p_value, interval = test.p_value, test.interval()
    else:
        p_value = proportions.mcnemar(only_a, only_b)
        interval = proportions.paired_interval(only_a, only_b, games)
    names = (plan.label(a), plan.label(b), plan.board(a))
    difference = (only_a - only_b) / games if games else None
    return Comparison(*names, games, only_a, only_b, difference, interval, p_value)
