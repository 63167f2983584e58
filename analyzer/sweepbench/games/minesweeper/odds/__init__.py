"""Exact odds.

Python calls `mine_probabilities` or `exact_odds`, or has `tracker` follow a game. A kernel calls
`fill_odds`, or the stages, with a workspace that serves one thread for any number of positions. The
stages, each explained in its own file, are `propagate` (what single clues decide), `graph_builder`
(boxes of cells, in order), `graph` (dynamic programming along them) and `mine_count` (tying the
regions together). `engine` runs them.
"""

from .api import NoLayoutFits, OverBudget, exact_odds, mine_probabilities, this_thread
from .approximate import approximate_odds
from .engine import ANY_MINE_COUNT, fill_odds, risk_at, solve
from .graph_builder import add_clue, frontier_index
from .propagate import apply_one_clue_rule, are_twins, decide, load, padded_at, point_of, reveal
from .workspace import DEFAULT_BUDGET, MAX_PADDED, OK, WORKSPACE, Clues, Floats
