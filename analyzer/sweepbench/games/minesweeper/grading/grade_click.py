"""Grade one click from the exact odds, and find the simplest reasoning that avoids a mistake."""

import math

import numpy as np

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.grading import grades
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.odds import Clues, Floats
from sweepbench.games.minesweeper.padded_grid import HIDDEN, MINE
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.optional import Grade
from sweepbench.jit import Memory, Struct, kernel

# The margin keeps a gap of exactly 0.1 `forced`, whichever way it was rounded.
RISKY_GAP = 0.1 + 1e-9


def grade_click(position: Position, x: int, y: int) -> Grade | None:
    """The grade of a click on a cell of the board, or None if the cell is revealed."""
    clues, mines = position.clues(), position.mines
    if clues[y, x] != HIDDEN:
        return None
    if clues.min() == HIDDEN:
        return grades.make_grade(grades.FIRST, mines / clues.size, mines / clues.size)
    try:
        risks = odds.exact_odds(clues, mines)
    except odds.OverBudget:
        return grades.make_grade(grades.UNGRADED)
    workspace = odds.this_thread.workspace  # It still holds the position.
    found = grade_from_odds(workspace, workspace, clues, risks, np.empty_like(risks), x, y)
    return grades.make_grade(*found)


@kernel
def grade_from_odds(
    proofs_memory: Memory,
    workspace: Memory,
    clues: Clues,
    risks: Floats,
    spare: Floats,
    x: int,
    y: int,
) -> tuple[int, float, float, int]:
    """The grade, risk, best risk and reason of a click on an unrevealed cell.

    `proofs_memory` holds the position, and gains the cells that `risks` prove. `spare` is
    room for more odds.
    """
    proofs = proofs_memory[0]
    risk, best = risks[y, x], keep_certainties(proofs, risks)
    if risk == 0:
        return grades.SAFE, risk, best, grades.NONE
    if is_coin_toss(proofs, odds.padded_at(proofs, x, y), risk):
        return grades.FORCED, risk, best, grades.NONE
    if risk == 1 or best == 0:
        grade = grades.BLUNDER if risk == 1 else grades.NEEDLESS
        return grade, risk, best, _simplest_reason(workspace, clues, spare, x, y)
    return grades.RISKY if risk - best > RISKY_GAP else grades.FORCED, risk, best, grades.NONE


@kernel
def keep_certainties(proofs: Struct, risks: Floats) -> float:
    """Decide the cells that these risks prove. Returns the lowest risk."""
    best = math.inf
    for y in range(proofs.height):
        for x in range(proofs.width):
            risk, padded = risks[y, x], odds.padded_at(proofs, x, y)
            best = risk if risk < best else best
            if (risk == 0 or risk == 1) and proofs.grid[padded].code == HIDDEN:
                odds.decide(proofs, padded, risk == 1)
    return best


@kernel
def _simplest_reason(workspace: Memory, clues: Clues, risks: Floats, x: int, y: int) -> int:
    """A mistake is avoided by finding any safe cell, or by seeing that this one is a mine."""
    work = workspace[0]
    odds.load(work, clues, 0)
    clicked, safe_to_find = work.grid[odds.padded_at(work, x, y)], work.undecided - work.mines_left
    odds.apply_one_clue_rule(work)
    if work.undecided - work.mines_left < safe_to_find or clicked.code == MINE:
        return grades.ONE_CLUE
    apply_two_clue_rule(work)
    if work.undecided - work.mines_left < safe_to_find or clicked.code == MINE:
        return grades.TWO_CLUES
    # This is a part of the work that gave the odds, so it is within the budget too.
    if odds.fill_odds(workspace, clues, odds.ANY_MINE_COUNT, odds.DEFAULT_BUDGET, risks) == odds.OK:
        for risk in risks.flat:
            if risk == 0 or risks[y, x] == 1:
                return grades.FRONTIER
    return grades.MINE_COUNT


@kernel
def is_coin_toss(proofs: Struct, padded: int, risk: float) -> bool:
    """Whether a cell and its twin are the last two of a clue, once all that is certain is known."""
    if abs(risk - 0.5) > 1e-6:  # Swapping the twins pairs off the layouts.
        return False
    for to_clue in proofs.around:
        clue = proofs.grid[padded + to_clue]
        for i in range(8 if clue.need == 1 and clue.undecided == 2 else 0):
            twin = padded + to_clue + proofs.around[i]
            is_other = twin != padded and proofs.grid[twin].code == HIDDEN
            if is_other and odds.are_twins(proofs, padded, twin):
                return True
    return False
