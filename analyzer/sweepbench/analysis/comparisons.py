"""Who is better: paired tests on the boards that two solvers both played."""

from collections.abc import Iterator
from itertools import combinations

import msgspec

from sweepbench.stats import proportions
from sweepbench.stats.confidence_sequence import ConfidenceSequence
from sweepbench.stats.moments import Moments
from sweepbench.storage.outcomes import Lane, OutcomeTable
from sweepbench.storage.record import GameRecord
from sweepbench.storage.run_file import RunFile

ALPHA = 0.05
MOST_FOR_ALL_PAIRS = 8


class ScoreGap(msgspec.Struct):
    """A's mean score less B's, by the paired t-test."""

    difference: float
    difference_ci: tuple[float, float] | None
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
    difference_ci: tuple[float, float] | None
    p_value: float
    adjusted_p_value: float = 1.0
    better: str | None = None
    games_to_decide: int | None = None
    score: ScoreGap | None = None

    @property
    def stronger(self) -> str | None:
        """Who is shown to win more; failing that, who is shown to score more."""
        if self.better or not (self.score and self.score.better):
            return self.better
        return self.a if self.score.difference > 0 else self.b


def pairings(solvers: list[int]) -> list[tuple[int, int]]:
    if len(solvers) > MOST_FOR_ALL_PAIRS:
        return [(solvers[0], other) for other in solvers[1:]]
    return list(combinations(solvers, 2))


def compare_all(run: RunFile, scores: OutcomeTable) -> list[Comparison]:
    plan = scores.plan
    found: list[Comparison] = []
    for deck in range(len(plan.decks)):
        shared = scores.shared(deck)
        pairs = {(a, b): _compare(scores, deck, a, b, shared) for a, b in pairings(plan.playing)}
        # A run that stops once its wins are decided would bias a test of its scores.
        if pairs and run.game.scored and not plan.until_decided and any(shared):
            for key, gap in _score_gaps(run, deck, shared).items():
                pairs[key].score = ScoreGap(gap.mean, gap.interval(), gap.p_value())
        found += pairs.values()
    for pair, adjusted in zip(
        found, proportions.holm([pair.p_value for pair in found]), strict=True
    ):
        pair.adjusted_p_value = adjusted
        if adjusted <= ALPHA and pair.only_a != pair.only_b:
            pair.better = pair.a if pair.only_a > pair.only_b else pair.b
        elif pair.games:
            pair.games_to_decide = proportions.games_to_decide(pair.only_a, pair.only_b, pair.games)
    _judge_scores(found)
    return found


def _score_gaps(run: RunFile, deck: int, shared: bytes) -> dict[tuple[int, int], Moments]:
    solvers = run.plan.playing
    gaps = {pair: Moments() for pair in pairings(solvers)}
    lanes = [counted_records(run, (deck, solver), shared) for solver in solvers]
    for records in zip(*lanes, strict=True):
        points = {record.solver: record.read_facts()["score"] for record in records}
        for (a, b), gap in gaps.items():
            gap.add(points[a] - points[b])
    return gaps


def _judge_scores(pairs: list[Comparison]) -> None:
    """The tests of scores are a family of their own for Holm's correction."""
    tested = [(pair, pair.score) for pair in pairs if pair.score]
    adjusted = proportions.holm([gap.p_value for _, gap in tested])
    for (pair, gap), p_value in zip(tested, adjusted, strict=True):
        gap.adjusted_p_value = p_value
        if p_value <= ALPHA:
            gap.better = pair.a if gap.difference > 0 else pair.b


def counted_records(run: RunFile, lane: Lane, shared: bytes) -> Iterator[GameRecord]:
    """A solver's records for the games that count, without their bulk."""
    for record in run.records(*lane, bulk=False):
        if record.number < len(shared) and shared[record.number]:
            yield record


def _compare(scores: OutcomeTable, deck: int, a: int, b: int, shared: bytes) -> Comparison:
    plan, games = scores.plan, shared.count(1)
    wins_a, wins_b = scores.wins((deck, a), shared), scores.wins((deck, b), shared)
    only_a, only_b = (wins_a & ~wins_b).bit_count(), (wins_b & ~wins_a).bit_count()
    if plan.until_decided and games:
        test = ConfidenceSequence()
        for number in range(games):
            test.add(*(scores.outcome((deck, solver), number) == "won" for solver in (a, b)))
        p_value, interval = test.p_value, test.interval() if games else None
    else:
        p_value = proportions.mcnemar(only_a, only_b)
        interval = proportions.paired_interval(only_a, only_b, games)
    names = (plan.solvers[a].label, plan.solvers[b].label, plan.decks[deck].board)
    difference = (only_a - only_b) / games if games else None
    return Comparison(*names, games, only_a, only_b, difference, interval, p_value)
