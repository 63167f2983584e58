"""Exact mine probabilities. Importing this package imports Numba.

From Python:

    mine_probabilities(rows, mines) -> height x width floats, NaN on revealed cells

From Python or from another kernel, with `work = new_workspace()` made once for each thread:

    cell_odds(work, clues, width, height, mines, budget, out) -> status
    frontier_certainties(work, clues, width, height, budget, out) -> status

`clues` is a flat int8 array, row by row: 0 to 8 on a revealed cell, `UNREVEALED` (-1) on any other.
`budget` is a number of steps, usually `DEFAULT_BUDGET`. `out` is a flat float64 array of the same
length, which is filled only when the status is `OK`:

- `cell_odds` gives the probability of a mine. It is exactly 0 or 1 if, and only if, the cell is
  certain, and is otherwise right to 1e-9.
- `frontier_certainties` does not use the mine count. It gives exactly 0 or 1 where the clues alone
  decide a cell, and a value of no meaning strictly between them elsewhere.

Both put NaN on revealed cells. The status is `IMPOSSIBLE` when no layout fits, and then
`clue_at_fault(work)` is the index of a clue that cannot be met, or -1 if the mine count is to
blame. It is `OVER_BUDGET` when the steps or the workspace run out, which depends on the position
alone and never on the machine. One workspace serves boards of any size up to 1000x1000.

The stages, each explained in its own file, are `position` (what single clues decide), `frontier`
(boxes of cells, in order), `graph` (dynamic programming along them) and `mine_count` (tying the
regions together). `engine` runs them.
"""

from sweepbench.games.minesweeper.odds.engine import cell_odds, frontier_certainties
from sweepbench.games.minesweeper.odds.position import clue_at_fault
from sweepbench.games.minesweeper.odds.rows import mine_probabilities
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    IMPOSSIBLE,
    OK,
    OVER_BUDGET,
    UNREVEALED,
    Workspace,
    new_workspace,
)

__all__ = [
    "DEFAULT_BUDGET",
    "IMPOSSIBLE",
    "OK",
    "OVER_BUDGET",
    "UNREVEALED",
    "Workspace",
    "cell_odds",
    "clue_at_fault",
    "frontier_certainties",
    "mine_probabilities",
    "new_workspace",
]
