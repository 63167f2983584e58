"""Who is better: paired tests on the boards that two solvers both played."""

from itertools import combinations

import msgspec

from sweepbench.results import stats
from sweepbench.results.scoreboard import Scoreboard
from sweepbench.results.sequential import SequentialTest

ALPHA = 0.05
MOST_FOR_ALL_PAIRS = 8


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


def pairings(solvers: list[int]) -> list[tuple[int, int]]:
    if len(solvers) > MOST_FOR_ALL_PAIRS:
        return [(solvers[0], other) for other in solvers[1:]]
    return list(combinations(solvers, 2))


def compare_all(scores: Scoreboard) -> list[Comparison]:
    plan = scores.plan
    found = []
    for deck in range(len(plan.decks)):
        shared = scores.shared(deck)
        found += [_compare(scores, deck, a, b, shared) for a, b in pairings(plan.playing)]
    for pair, adjusted in zip(found, stats.holm([pair.p_value for pair in found]), strict=True):
        pair.adjusted_p_value = adjusted
        if adjusted <= ALPHA and pair.only_a != pair.only_b:
            pair.better = pair.a if pair.only_a > pair.only_b else pair.b
        elif pair.games:
            pair.games_to_decide = stats.games_to_decide(pair.only_a, pair.only_b, pair.games)
    return found


def _compare(scores: Scoreboard, deck: int, a: int, b: int, shared: bytes) -> Comparison:
    plan, games = scores.plan, shared.count(1)
    wins_a, wins_b = scores.wins((deck, a), shared), scores.wins((deck, b), shared)
    only_a, only_b = (wins_a & ~wins_b).bit_count(), (wins_b & ~wins_a).bit_count()
    if plan.until_decided and games:
        test = SequentialTest()
        for number in range(games):
            test.add(*(scores.outcome((deck, solver), number) == "won" for solver in (a, b)))
        p_value, interval = test.p_value, test.interval() if games else None
    else:
        p_value = stats.mcnemar(only_a, only_b)
        interval = stats.paired_interval(only_a, only_b, games)
    names = (plan.solvers[a].label, plan.solvers[b].label, plan.decks[deck].board)
    difference = (only_a - only_b) / games if games else None
    return Comparison(*names, games, only_a, only_b, difference, interval, p_value)
