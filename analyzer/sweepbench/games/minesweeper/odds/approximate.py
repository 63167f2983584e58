"""Something to play by when a position is past the budget.

What a part of the clues proves, all of them prove. So solve overlapping windows of the board, each
with the clues on its rim left out, since their neighbours lie outside it.
"""

import itertools

import numpy as np

from sweepbench.games.minesweeper.odds.api import this_thread
from sweepbench.games.minesweeper.odds.engine import ANY_MINE_COUNT, fill_odds
from sweepbench.games.minesweeper.odds.mine_count import NO_INFORMATION
from sweepbench.games.minesweeper.odds.workspace import DEFAULT_BUDGET, OK, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import HIDDEN, MINE, SAFE, padded_indices

CORE = 6  # the side of the part of a window whose answers are kept
RIM = 4


def approximate_odds(clues: Clues, mines: int) -> Floats:
    """Risks of which 0 and 1 are proved, and the rest is a guess."""
    odds = _one_clue_odds(clues, mines)
    if (odds == 0).any():
        return odds
    height, width = clues.shape
    corners = list(itertools.product(range(0, height, CORE), range(0, width, CORE)))
    for y, x in corners:
        top, left = max(y - RIM, 0), max(x - RIM, 0)
        rows, columns = slice(top, y + CORE + RIM), slice(left, x + CORE + RIM)
        if clues[rows, columns].min() == HIDDEN:
            continue
        found = _window_odds(clues, rows, columns, 2 * DEFAULT_BUDGET // len(corners))
        if found is not None:
            kept = odds[y : y + CORE, x : x + CORE]
            core = found[y - top :, x - left :][:CORE, :CORE]
            np.copyto(kept, core, where=(kept < 1) & (core != NO_INFORMATION))
    return odds


def _one_clue_odds(clues: Clues, mines: int) -> Floats:
    # The one-clue rule comes first, and takes none of the budget.
    fill_odds(this_thread.workspace, clues, ANY_MINE_COUNT, 0, np.empty(clues.shape))
    padded = np.reshape(padded_indices(*clues.shape[::-1]), clues.shape)
    codes = this_thread.workspace["grid"]["code"][0, padded]
    cases = [codes < HIDDEN, codes == SAFE, codes == MINE]
    return np.select(cases, [np.nan, 0.0, 1.0], (mines + 1) / (clues.size + 2))


def _window_odds(clues: Clues, rows: slice, columns: slice, budget: int) -> Floats | None:
    window = clues[rows, columns].copy()
    # A left-out clue reads as hidden. That only adds layouts, so what is proved still holds.
    for lines, cut, length in [(window, rows, len(clues)), (window.T, columns, len(clues.T))]:
        if cut.start > 0:
            lines[0] = HIDDEN
        if cut.stop < length:
            lines[-1] = HIDDEN
    odds = np.empty(window.shape)
    status = fill_odds(this_thread.workspace, window, ANY_MINE_COUNT, budget, odds)
    return odds if status == OK else None
