"""Follow the log of what a game's moves uncovered, and grade each click.

A cell that has been proved safe stays safe, and one or two clues prove nearly all of them. So the
odds engine runs only for the few clicks that they leave open, and what it proves is kept too. All
that is proved lives in a second workspace, `proofs`, whose `steps_left` is the game's budget.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import FIRST_CLICK_RULES
from sweepbench.games.minesweeper.grading import control_variates, grades
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.grading.game_grades import COLUMNS, LUCK_UNIT, VARIATES
from sweepbench.games.minesweeper.grading.grade_click import grade_from_odds
from sweepbench.games.minesweeper.grading.luck_features import luck_features
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, OK, Clues, Floats
from sweepbench.games.minesweeper.rules import HIDDEN, MINE, SAFE
from sweepbench.jit import Memory, Struct, kernel

STEPS_PER_CELL = 8  # for passing over the board, each time that the engine runs
OPENING, UNPROTECTED = map(FIRST_CLICK_RULES.index, ("opening", "unprotected"))


@kernel
def replay(
    memory: tuple[Memory, Memory, Memory],
    clues: Clues,
    mines: int,
    rule: int,
    budget: int,
    solution: NDArray[np.uint8],
    uncovered: NDArray[np.int32],
    move_starts: NDArray[np.int32],
    notable: NDArray[np.void],
    guesses: NDArray[np.int32],
) -> tuple[int, int]:
    """Fill the last two arrays, and return how many notable clicks and guesses there are."""
    workspace, proofs, exposure = memory[0], memory[1], memory[2][0]
    known, risks = proofs[0], np.empty(clues.shape)
    odds.load(known, clues, mines)
    known.steps_left = budget
    control_variates.reset(exposure, known)
    noted = guessed = 0
    for move in range(len(move_starts) - 1):
        start, end = move_starts[move], move_starts[move + 1]
        if start == end:
            continue
        click, density = uncovered[start], exposure.density
        if start == 0:
            risk = density if rule == UNPROTECTED else 0.0
            grade, best, reason = grades.FIRST, risk, grades.NONE
        elif _is_deduced_safe(known, click):
            grade, risk, best, reason = grades.SAFE, 0.0, 0.0, grades.NONE
        else:
            grade, risk, best, reason = _grade_with_engine(
                proofs, workspace, clues, mines, risks, click
            )
        if grade != grades.SAFE:
            note = notable[noted]
            note.move, note.grade, note.reason = move, grade, reason
            note.risk, note.best_risk = risk, best
            noted += 1
        if start == 0 or 0 < risk < 1:
            features = (1.0, density, 0.0, 0.0)
            if start:
                features = luck_features(known, risks, click, workspace[0].log_layouts)
            row = (risk, 1.0 * (solution[click] != MINE), *features)
            for column in range(COLUMNS):
                guesses[guessed, column] = _fixed(row[column]) if column < len(row) else 0
            control_variates.start_guess(exposure, click)
            guessed += 1
        if solution[click] != MINE:
            control_variates.expose_click(exposure, known, click, start == 0 and rule == OPENING)
            for index in range(start, end):
                _reveal(known, clues, uncovered[index], solution[uncovered[index]])
                control_variates.expose_around(exposure, known, uncovered[index], solution)
            for term in range(VARIATES):
                guesses[guessed - 1, term - VARIATES] = _fixed(exposure.sums[term])
    return noted, guessed


@kernel
def _fixed(value: float) -> int:
    return round(value * LUCK_UNIT)


@kernel
def _reveal(known: Struct, clues: Clues, padded: int, clue: int) -> None:
    if known.grid[padded].code == HIDDEN:
        odds.decide(known, padded, False)
    x, y = odds.point_of(known.stride, padded)
    clues[y, x] = known.grid[padded].code = clue
    odds.read_clue(known, padded)


@kernel
def _is_deduced_safe(known: Struct, padded: int) -> bool:
    clicked = known.grid[padded]
    if clicked.code == HIDDEN:
        odds.apply_one_clue_rule(known)
    if clicked.code == HIDDEN:
        apply_two_clue_rule(known)
    return bool(clicked.code == SAFE)


@kernel
def _grade_with_engine(
    proofs: Memory, workspace: Memory, clues: Clues, mines: int, risks: Floats, padded: int
) -> tuple[int, float, float, int]:
    known = proofs[0]
    if known.steps_left > 0:
        status = odds.fill_odds(workspace, clues, mines, DEFAULT_BUDGET, risks)
        spent = DEFAULT_BUDGET - workspace[0].steps_left if status == OK else DEFAULT_BUDGET
        known.steps_left -= spent + STEPS_PER_CELL * clues.size
        if status == OK:
            x, y = odds.point_of(known.stride, padded)
            return grade_from_odds(proofs, workspace, clues, risks, x, y)
    return grades.UNGRADED, math.nan, math.nan, grades.NONE
