"""2048's own figures for a solver: its scores, and the tiles that it reaches."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate

from sweepbench.games.base import JsonDict, MetricsAccumulator
from sweepbench.stats.moments import Moments

PERCENTILES = (5, 50, 95)


class Twenty48Metrics(MetricsAccumulator):
    """Counts each value. The rules allow only so many, however long the run is."""

    def __init__(self) -> None:
        self.scores: Counter[int] = Counter()
        self.tiles: Counter[int] = Counter()
        self.moments = Moments()

    def add(self, index: int, outcome: str, facts: JsonDict) -> None:
        self.scores[facts["score"]] += 1
        self.moments.add(facts["score"])
        self.tiles[facts["max_tile"]] += 1

    def figures(self) -> JsonDict:
        if not self.scores:
            return dict.fromkeys(("score", "mean_score_ci", "max_tile", "tiles_reached"))
        return {
            "score": spread(self.scores),
            "mean_score_ci": self.moments.interval(),
            "max_tile": spread(self.tiles),
            "tiles_reached": reached(self.tiles),
        }


def spread(counts: Counter[int]) -> dict[str, float]:
    """Percentiles go by nearest rank, so that each is a value that some game had."""
    values, games = sorted(counts), counts.total()
    so_far = list(accumulate(100 * counts[value] for value in values))
    return {
        "mean": sum(value * count for value, count in counts.items()) / games,
        **{f"p{p}": values[bisect_left(so_far, p * games)] for p in PERCENTILES},
        "max": values[-1],
    }


def reached(largest: Counter[int]) -> dict[str, float]:
    """For each tile up to the largest of all, the share of games that made it."""
    tiles = [2**power for power in range(1, max(largest).bit_length())]
    games = largest.total()
    return {str(tile): sum(n for x, n in largest.items() if x >= tile) / games for tile in tiles}
