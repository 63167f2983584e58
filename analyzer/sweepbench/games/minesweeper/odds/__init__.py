"""Exact odds. Importing this package imports Numba.

Python calls `mine_probabilities` or `exact_odds`. A kernel calls `fill_odds`, or the stages, with a
workspace that serves one thread for any number of positions. The stages, each explained in its own
file, are `propagate` (what single clues decide), `frontier` (boxes of cells, in order), `graph`
(dynamic programming along them) and `mine_count` (tying the regions together). `engine` runs them.
"""

from sweepbench.games.minesweeper.odds.api import (
    NoLayoutFits,
    OverBudget,
    exact_odds,
    mine_probabilities,
    this_thread,
)
from sweepbench.games.minesweeper.odds.approximate import approximate_odds
from sweepbench.games.minesweeper.odds.engine import ANY_MINE_COUNT, fill_odds, risk_at, solve
from sweepbench.games.minesweeper.odds.frontier import add_clue, frontier_index
from sweepbench.games.minesweeper.odds.propagate import (
    apply_one_clue_rule,
    are_twins,
    decide,
    load,
    padded_at,
    point_of,
    read_clue,
    touches,
)
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    MAX_PADDED,
    OK,
    WORKSPACE,
    Clues,
    Floats,
)

__all__ = [
    "ANY_MINE_COUNT",
    "DEFAULT_BUDGET",
    "MAX_PADDED",
    "OK",
    "WORKSPACE",
    "Clues",
    "Floats",
    "NoLayoutFits",
    "OverBudget",
    "add_clue",
    "apply_one_clue_rule",
    "approximate_odds",
    "are_twins",
    "decide",
    "exact_odds",
    "fill_odds",
    "frontier_index",
    "load",
    "mine_probabilities",
    "padded_at",
    "point_of",
    "read_clue",
    "risk_at",
    "solve",
    "this_thread",
    "touches",
]
