"""The odds of many positions in one call, as labels for learning."""

import math

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper.odds.api import this_thread
from sweepbench.games.minesweeper.odds.engine import fill_odds
from sweepbench.games.minesweeper.odds.workspace import DEFAULT_BUDGET, OK, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import HIDDEN
from sweepbench.jit import Memory, kernel


def odds_of_each(boards: NDArray[np.int8], mines: NDArray[np.int64]) -> NDArray[np.float32]:
    """A hidden cell is -1. A clue's risk is 0, and past the engine's budget the others' is NaN."""
    clues, odds = np.where(boards < 0, np.int8(HIDDEN), boards), np.empty(boards.shape, np.float32)
    _fill_each(this_thread.workspace, clues, mines, np.empty(boards.shape[1:]), odds)
    return odds


@kernel
def _fill_each(
    workspace: Memory,
    clues: Clues,
    mines: NDArray[np.int64],
    risks: Floats,
    odds: NDArray[np.float32],
) -> None:
    for row in range(len(clues)):
        is_exact = fill_odds(workspace, clues[row], mines[row], DEFAULT_BUDGET, risks) == OK
        for y in range(risks.shape[0]):
            for x in range(risks.shape[1]):
                is_clue = clues[row, y, x] != HIDDEN
                odds[row, y, x] = 0 if is_clue else risks[y, x] if is_exact else math.nan
