"""Who is better: paired tests on the games that two solvers both played."""

from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Literal

import msgspec

from sweepbench.stats import proportions
from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.estimate import estimate_mean
from sweepbench.stats.moments import Moments
from sweepbench.stats.proportions import ALPHA, Interval, holm
from sweepbench.stats.sequential import SequentialTest
from sweepbench.storage.outcomes import OutcomeTable
from sweepbench.storage.plan import SeriesKey
from sweepbench.storage.run_reader import RunReader

if TYPE_CHECKING:
    from sweepbench.stats.control_variates import Floats

MAX_SOLVERS_FOR_ALL_PAIRS = 8

AdjustedScores = Mapping[SeriesKey, "Floats"]  # Of the series that have them.


class WinGap(msgspec.Struct):
    """A's win rate less B's, by one test."""

    difference: float
    difference_ci: Interval
    p_value: float


class ScoreGap(msgspec.Struct):
    """A's mean score less B's, by the paired t-test."""

    difference: float
    difference_ci: Interval | None
    p_value: float
    adjusted_p_value: float = 1.0
    better: str | None = None


class Comparison(msgspec.Struct):
    """Up to `adjusted_p_value` it describes raw wins. `better` and `equivalent` rest on `test`."""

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
    luck_adjusted: WinGap | None = None
    test: Literal["luck_adjusted", "raw"] = "raw"
    equivalent: bool | msgspec.UnsetType = msgspec.UNSET  # Set where there is a margin.
    score: ScoreGap | None = None

    @property
    def gap(self) -> WinGap | None:
        """By the test that decides. None without games."""
        if self.difference is None or self.difference_ci is None:
            return None
        return self.luck_adjusted or WinGap(self.difference, self.difference_ci, self.p_value)

    @property
    def stronger(self) -> str | None:
        """Who is shown to win more; failing that, who is shown to score more."""
        return self.better or (self.score.better if self.score else None)


def pairings(solvers: list[int]) -> list[tuple[int, int]]:
    if len(solvers) > MAX_SOLVERS_FOR_ALL_PAIRS:
        return [(solvers[0], other) for other in solvers[1:]]
    return list(combinations(solvers, 2))


def compare_all(run: RunReader, table: OutcomeTable, scores: AdjustedScores) -> list[Comparison]:
    plan, scored = run.plan, run.game.metrics and run.game.metrics.scored
    found: list[Comparison] = []
    for board in range(len(plan.board_sets)):
        pairs = {
            (a, b): _compare(run, table, scores, SeriesKey(board, a), SeriesKey(board, b))
            for a, b in pairings(plan.playing)
        }
        # A run that stops once its wins are decided would bias a test of its scores.
        if pairs and scored and not plan.until_decided and any(table.shared(board)):
            for key, gap in _score_gaps(table, board).items():
                pairs[key].score = ScoreGap(gap.mean, gap.interval(), gap.p_value())
        found += pairs.values()
    _judge_wins(found, plan.margin)
    _judge_scores(found)
    return found


def _judge_wins(pairs: list[Comparison], margin_points: float | None) -> None:
    raw = holm([pair.p_value for pair in pairs])
    deciding = holm([pair.gap.p_value if pair.gap else 1.0 for pair in pairs])
    for pair, raw_p_value, p_value in zip(pairs, raw, deciding, strict=True):
        pair.adjusted_p_value, gap = raw_p_value, pair.gap
        if gap and p_value <= ALPHA:
            pair.better = pair.a if gap.difference > 0 else pair.b
        elif gap:
            pair.games_to_decide = proportions.games_to_decide(pair.only_a, pair.only_b, pair.games)
        if margin_points:
            pair.equivalent = bool(gap and max(map(abs, gap.difference_ci)) <= margin_points / 100)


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


def _compare(
    run: RunReader, table: OutcomeTable, scores: AdjustedScores, a: SeriesKey, b: SeriesKey
) -> Comparison:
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
    pair = Comparison(*names, games, only_a, only_b, difference, interval, p_value)
    if a in scores and b in scores:
        if not plan.until_decided:
            pair.luck_adjusted = WinGap(*estimate_mean(scores[a] - scores[b]))
        elif plan.stops_on_adjusted:
            pair.luck_adjusted = _sequential_gap(run, table, a, b)
    pair.test = "luck_adjusted" if pair.luck_adjusted else "raw"
    return pair


def _sequential_gap(run: RunReader, table: OutcomeTable, a: SeriesKey, b: SeriesKey) -> WinGap:
    test = SequentialTest()
    for records in zip(table.shared_records(a), table.shared_records(b), strict=True):
        test.add(*map(run.luck, records))
    test.catch_up()
    return WinGap(test.sequence.difference, test.sequence.interval(), test.sequence.p_value)
