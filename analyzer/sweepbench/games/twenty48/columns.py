"""2048's figures as the cells of tables."""

from collections.abc import Sequence

from sweepbench.games.base import Column, JsonDict
from sweepbench.text import percent

_STATISTICS = ("mean", "p5", "p50", "p95", "max")
_MOST_TILES = 8


def _mean_score(figures: JsonDict) -> str | None:
    if figures["score"] is None:
        return None
    mean, bounds = figures["score"]["mean"], figures["mean_score_ci"]
    return f"{mean:,.0f}" + (f" ±{bounds[1] - mean:,.0f}" if bounds else "")


def _moves(figures: JsonDict) -> str | None:
    return None if figures["moves_per_game"] is None else f"{figures['moves_per_game']:,.0f}"


COLUMNS = (Column("mean score", _mean_score), Column("moves a game", _moves))


def further_tables(figures: Sequence[JsonDict]) -> dict[str, Sequence[Column]]:
    shares = [each["tiles_reached"] for each in figures if each["tiles_reached"]]
    if not shares:
        return {}
    # From the largest tile that every game made: smaller ones would say nothing more.
    tiles = list(max(shares, key=len))
    certain = sum(all(share.get(tile) == 1 for share in shares) for tile in tiles)
    return {
        "score": [_statistic("score", name, ",.0f") for name in _STATISTICS],
        "largest tile": [_statistic("max_tile", name, ".0f") for name in _STATISTICS],
        "tiles reached": [_reached(tile) for tile in tiles[certain - 1 :][-_MOST_TILES:]],
    }


def _statistic(key: str, name: str, pattern: str) -> Column:
    return Column(name, lambda x: format(x[key][name], pattern) if x[key] else None)


def _reached(tile: str) -> Column:
    def show(figures: JsonDict) -> str | None:
        share = (figures["tiles_reached"] or {}).get(tile)
        return percent(share) if share else None

    return Column(tile, show)
