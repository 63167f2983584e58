"""Something to play by when a position is past the budget.

What a part of the clues proves, all of them prove. So solve overlapping windows of the board, each
with the clues on its rim left out, since their neighbours lie outside it.
"""

import itertools

import numpy as np

from sweepbench.games.minesweeper.odds.engine import frontier_certainties
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    MINE,
    OK,
    SAFE,
    UNREVEALED,
    Clues,
    Floats,
    Workspace,
)

CORE = 6  # the side of the part of a window whose answers are kept
RIM = 4
_OFF_THE_FRONTIER = 0.5  # from `frontier_certainties`


def rough_odds(work: Workspace, clues: Clues, mines: int) -> Floats:
    """Risks for a height x width array of clues: 0 and 1 are proved, and the rest is a guess."""
    risks = _single_clue_odds(work, clues, mines)
    if (risks == 0).any():
        return risks
    height, width = clues.shape
    corners = list(itertools.product(range(0, height, CORE), range(0, width, CORE)))
    for y, x in corners:
        top, left = max(y - RIM, 0), max(x - RIM, 0)
        window = np.s_[top : y + CORE + RIM, left : x + CORE + RIM]
        if clues[window].max() == UNREVEALED:
            continue
        found = _window_odds(work, clues, window, 2 * DEFAULT_BUDGET // len(corners))
        if found is not None:
            kept = risks[y : y + CORE, x : x + CORE]
            core = found[y - top :, x - left :][:CORE, :CORE]
            np.copyto(kept, core, where=(kept < 1) & (core != _OFF_THE_FRONTIER))
    return risks


def _single_clue_odds(work: Workspace, clues: Clues, mines: int) -> Floats:
    height, width = clues.shape
    # Loading a position settles what single clues decide, and takes none of the budget.
    frontier_certainties(work, clues.ravel(), width, height, 0, np.empty(clues.size))
    bordered = work["squares"]["known"][0, : (height + 2) * (width + 2)]
    known = bordered.reshape(height + 2, width + 2)[1:-1, 1:-1]
    cases = [clues != UNREVEALED, known == SAFE, known == MINE]
    return np.select(cases, [np.nan, 0.0, 1.0], (mines + 1) / (clues.size + 2))


def _window_odds(
    work: Workspace, clues: Clues, window: tuple[slice, slice], budget: int
) -> Floats | None:
    rows, columns = window
    part = clues[window].copy()
    # A left-out clue reads as unrevealed. That only adds layouts, so what is proved still holds.
    for line, is_cut in [
        (part[0], rows.start > 0),
        (part[-1], rows.stop < clues.shape[0]),
        (part[:, 0], columns.start > 0),
        (part[:, -1], columns.stop < clues.shape[1]),
    ]:
        if is_cut:
            line.fill(UNREVEALED)
    found = np.empty(part.size)
    status = frontier_certainties(work, part.ravel(), part.shape[1], part.shape[0], budget, found)
    return found.reshape(part.shape) if status == OK else None
