"""Grade one click from the exact odds, and find the least reasoning that avoids a mistake."""

import math

import numpy as np

from sweepbench.games.minesweeper import grades
from sweepbench.games.minesweeper.grading.knowledge import (
    PROVED_MINE,
    apply_one_clue,
    apply_two_clues,
    square_of,
    study,
)
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, OK, frontier_certainties
from sweepbench.games.minesweeper.odds.workspace import Clues, Floats, Record, Workspace
from sweepbench.jit import kernel

# The margin keeps a gap of exactly 0.1 `forced`, whichever way it was rounded.
RISKY_GAP = 0.1 + 1e-9


@kernel
def judge(
    work: Workspace, scratch: Workspace, clues: Clues, odds: Floats, width: int, cell: int
) -> tuple[int, float, int]:
    """The grade, the best risk and the reason of a click on an unrevealed cell."""
    risk, best = odds[cell], math.inf
    for each in odds:
        if each < best:
            best = each
    if risk == 0:
        return grades.SAFE, best, grades.NONE
    if risk == 1 or (best == 0 and not is_coin_toss(clues, odds, width, cell)):
        grade = grades.BLUNDER if risk == 1 else grades.NEEDLESS
        return grade, best, _least_reasoning(work, scratch[0], clues, width, cell)
    if risk - best > RISKY_GAP and not is_coin_toss(clues, odds, width, cell):
        return grades.RISKY, best, grades.NONE
    return grades.FORCED, best, grades.NONE


@kernel
def _least_reasoning(work: Workspace, mind: Record, clues: Clues, width: int, cell: int) -> int:
    """A mistake is avoided by finding any safe cell, or by seeing that this one is a mine."""
    height = len(clues) // width
    study(mind, clues, width, height)
    clicked = mind.squares[square_of(mind, cell)]
    apply_one_clue(mind)
    if mind.safe_count or clicked.known == PROVED_MINE:
        return grades.ONE_CLUE
    apply_two_clues(mind)
    if mind.safe_count or clicked.known == PROVED_MINE:
        return grades.TWO_CLUES
    # This is a part of the work that gave the odds, so it is within the budget too.
    certain = np.empty(len(clues))
    if frontier_certainties(work, clues, width, height, DEFAULT_BUDGET, certain) == OK:
        for each in range(len(clues)):
            if certain[each] == 0 or (each == cell and certain[each] == 1):
                return grades.FRONTIER
    return grades.MINE_COUNT


@kernel
def is_coin_toss(clues: Clues, odds: Floats, width: int, cell: int) -> bool:
    """Whether an undecided cell shares one mine with a twin that nothing can tell from it."""
    if not is_even(odds[cell]):  # Swapping the twins pairs off the layouts.
        return False
    for place in range(9):
        clue = _beside(cell, place, width, len(clues))
        if clue >= 0 and clues[clue] >= 0:
            twin = _only_other_undecided(odds, width, clue, cell)
            if twin >= 0 and _is_walled(odds, width, cell, twin) & _is_walled(
                odds, width, twin, cell
            ):
                return True
    return False


@kernel
def is_even(risk: float) -> bool:
    return abs(risk - 0.5) < 1e-6


@kernel
def _beside(cell: int, place: int, width: int, cells: int) -> int:
    """The cell at one of the nine places around and on a cell, or -1 if that is off the board."""
    x, near = cell % width + place % 3 - 1, cell + (place // 3 - 1) * width + place % 3 - 1
    return near if 0 <= x < width and 0 <= near < cells else -1


@kernel
def _only_other_undecided(odds: Floats, width: int, clue: int, cell: int) -> int:
    found = -1
    for place in range(9):
        near = _beside(clue, place, width, len(odds))
        if near >= 0 and near != cell and 0 < odds[near] < 1:
            if found >= 0:
                return -1
            found = near
    return found


@kernel
def _is_walled(odds: Floats, width: int, cell: int, twin: int) -> bool:
    """Whether every cell that touches this one and not its twin is certainly a mine."""
    for place in range(9):
        near = _beside(cell, place, width, len(odds))
        if near >= 0 and near != cell and odds[near] != 1:
            rows, columns = near // width - twin // width, near % width - twin % width
            if max(abs(rows), abs(columns)) > 1:
                return False
    return True
