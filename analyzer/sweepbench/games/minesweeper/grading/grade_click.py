"""Grade one click from the exact odds, and find the simplest reasoning that avoids a mistake."""

import math

import numpy as np

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.grading import grades
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.odds import Clues, Floats
from sweepbench.games.minesweeper.rules import HIDDEN, MINE
from sweepbench.jit import Memory, Struct, kernel

# The margin keeps a gap of exactly 0.1 `forced`, whichever way it was rounded.
RISKY_GAP = 0.1 + 1e-9


@kernel
def grade_from_odds(
    proofs: Memory, workspace: Memory, clues: Clues, risks: Floats, x: int, y: int
) -> tuple[int, float, float, int]:
    """The grade, risk, best risk and reason of a click on an unrevealed cell.

    `proofs` is a workspace that holds the position, and gains the cells that `risks` prove.
    """
    known = proofs[0]
    risk, best = risks[y, x], _keep_certainties(known, risks)
    if risk == 0:
        return grades.SAFE, risk, best, grades.NONE
    if is_coin_toss(known, odds.padded_at(known, x, y), risk):
        return grades.FORCED, risk, best, grades.NONE
    if risk == 1 or best == 0:
        grade = grades.BLUNDER if risk == 1 else grades.NEEDLESS
        return grade, risk, best, _simplest_reason(workspace, clues, x, y)
    return grades.RISKY if risk - best > RISKY_GAP else grades.FORCED, risk, best, grades.NONE


@kernel
def _keep_certainties(known: Struct, risks: Floats) -> float:
    """Returns the lowest risk."""
    best = math.inf
    for y in range(known.height):
        for x in range(known.width):
            risk, padded = risks[y, x], odds.padded_at(known, x, y)
            best = risk if risk < best else best
            if (risk == 0 or risk == 1) and known.grid[padded].code == HIDDEN:
                odds.decide(known, padded, risk == 1)
    return best


@kernel
def _simplest_reason(workspace: Memory, clues: Clues, x: int, y: int) -> int:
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
    risks = np.empty(clues.shape)
    if odds.fill_odds(workspace, clues, odds.ANY_MINE_COUNT, odds.DEFAULT_BUDGET, risks) == odds.OK:
        for risk in risks.flat:
            if risk == 0 or risks[y, x] == 1:
                return grades.FRONTIER
    return grades.MINE_COUNT


@kernel
def is_coin_toss(known: Struct, padded: int, risk: float) -> bool:
    """Whether a cell and its twin are the last two of a clue, once all that is certain is known."""
    if abs(risk - 0.5) > 1e-6:  # Swapping the twins pairs off the layouts.
        return False
    for to_clue in known.around:
        clue = known.grid[padded + to_clue]
        for i in range(8 if clue.need == 1 and clue.undecided == 2 else 0):
            twin = padded + to_clue + known.around[i]
            is_other = twin != padded and known.grid[twin].code == HIDDEN
            if is_other and odds.are_twins(known, padded, twin):
                return True
    return False
