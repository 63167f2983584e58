"""Follow the log of what a game's moves uncovered, and grade each click.

A cell that has been proved safe stays safe, and one or two clues prove nearly all of them. So the
odds engine runs only for the few clicks that they leave open, and what it proves is kept too. All
that is proved lives in a second workspace, `proofs`, whose `steps_left` is the game's budget.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import FIRST_CLICK_RULES, sides_in_range
from sweepbench.games.minesweeper.grading import control_variates, game_grades, grades
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.grading.game_grades import COLUMNS, VARIATES, GameGrades
from sweepbench.games.minesweeper.grading.grade_click import grade_from_odds
from sweepbench.games.minesweeper.grading.luck_features import luck_features
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, OK, Clues, Floats
from sweepbench.games.minesweeper.rules import HIDDEN, MINE, SAFE, BoardState
from sweepbench.jit import Memory, PerThread, Struct, is_compiled, kernel

# The steps for a whole game. Once they are spent, a click that needs the engine is `ungraded`.
GAME_BUDGET = 20 * DEFAULT_BUDGET
STEPS_PER_CELL = 8  # for passing over the board, each time that the engine runs
OPENING, UNPROTECTED = map(FIRST_CLICK_RULES.index, ("opening", "unprotected"))

_this_thread = PerThread(proofs=odds.WORKSPACE, exposure=control_variates.EXPOSURE)


def grade_game(state: BoardState, first_click: str, budget: int = GAME_BUDGET) -> GameGrades:
    """Grade the moves of a game, finished or not."""
    arguments = _arguments(state, first_click, budget)
    noted, guessed = _grade_moves(*arguments)
    move_starts, notable, guesses = arguments[-3:]
    reveals = move_starts[:-1] < move_starts[1:]
    return GameGrades(reveals, notable[:noted].copy(), guesses[:guessed].copy())


def is_ready(state: BoardState) -> bool:
    """Whether `grade_game` has been compiled."""
    return is_compiled(_grade_moves, *_arguments(state, FIRST_CLICK_RULES[0], 0))


def _arguments(state: BoardState, first_click: str, budget: int) -> tuple[Any, ...]:
    width, height, mines = state.board
    assert sides_in_range(width, height)  # The kernels check no bounds.
    clicks = min(len(state.move_starts), len(state.uncovered))  # At most so many have a grade.
    return (
        odds.this_thread.workspace,
        _this_thread.proofs,
        _this_thread.exposure,
        np.full((height, width), HIDDEN, np.int8),
        *np.empty((2, height, width)),
        mines,
        FIRST_CLICK_RULES.index(first_click),
        budget,
        np.frombuffer(state.solution, np.uint8),
        np.fromiter(state.uncovered, np.int32),
        np.fromiter([*state.move_starts, len(state.uncovered)], np.int32),
        np.empty(clicks, game_grades.NOTABLE),
        np.empty((clicks, COLUMNS), np.int32),
    )


@kernel
def _grade_moves(
    workspace: Memory,
    proofs_memory: Memory,
    exposure_memory: Memory,
    clues: Clues,
    risks: Floats,
    spare_risks: Floats,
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
    proofs, exposure = proofs_memory[0], exposure_memory[0]
    odds.load(proofs, clues, mines)
    proofs.steps_left = budget
    control_variates.reset(exposure, proofs)
    noted = guessed = 0
    for move in range(len(move_starts) - 1):
        start, end = move_starts[move], move_starts[move + 1]
        if start == end:
            continue
        click, density = uncovered[start], exposure.density
        if start == 0:
            risk = density if rule == UNPROTECTED else 0.0
            grade, best, reason = grades.FIRST, risk, grades.NONE
        elif _is_deduced_safe(proofs, click):
            grade, risk, best, reason = grades.SAFE, 0.0, 0.0, grades.NONE
        else:
            grade, risk, best, reason = _grade_with_engine(
                workspace, proofs_memory, clues, mines, risks, spare_risks, click
            )
        if grade != grades.SAFE:
            note = notable[noted]
            note.move, note.grade, note.reason = move, grade, reason
            note.risk, note.best_risk = risk, best
            noted += 1
        if start == 0 or 0 < risk < 1:
            features = (1.0, density, 0.0, 0.0)
            if start:
                features = luck_features(proofs, risks, click, workspace[0].log_layouts)
            row = (risk, 1.0 * (solution[click] != MINE), *features)
            for column in range(COLUMNS):
                guesses[guessed, column] = _fixed(row[column]) if column < len(row) else 0
            control_variates.start_guess(exposure, click)
            guessed += 1
        if solution[click] != MINE:
            control_variates.expose_click(exposure, proofs, click, start == 0 and rule == OPENING)
            for index in range(start, end):
                _reveal(proofs, clues, uncovered[index], solution[uncovered[index]])
                control_variates.expose_around(exposure, proofs, uncovered[index], solution)
            for term in range(VARIATES):
                guesses[guessed - 1, term - VARIATES] = _fixed(exposure.sums[term])
    return noted, guessed


@kernel
def _fixed(value: float) -> int:
    return round(value * game_grades.LUCK_UNIT)


@kernel
def _reveal(proofs: Struct, clues: Clues, padded: int, clue: int) -> None:
    if proofs.grid[padded].code == HIDDEN:
        odds.decide(proofs, padded, False)
    x, y = odds.point_of(proofs.stride, padded)
    clues[y, x] = proofs.grid[padded].code = clue
    odds.read_clue(proofs, padded)


@kernel
def _is_deduced_safe(proofs: Struct, padded: int) -> bool:
    clicked = proofs.grid[padded]
    if clicked.code == HIDDEN:
        odds.apply_one_clue_rule(proofs)
    if clicked.code == HIDDEN:
        apply_two_clue_rule(proofs)
    return bool(clicked.code == SAFE)


@kernel
def _grade_with_engine(
    workspace: Memory,
    proofs_memory: Memory,
    clues: Clues,
    mines: int,
    risks: Floats,
    spare_risks: Floats,
    padded: int,
) -> tuple[int, float, float, int]:
    proofs = proofs_memory[0]
    if proofs.steps_left > 0:
        status = odds.fill_odds(workspace, clues, mines, DEFAULT_BUDGET, risks)
        spent = DEFAULT_BUDGET - workspace[0].steps_left if status == OK else DEFAULT_BUDGET
        proofs.steps_left -= spent + STEPS_PER_CELL * clues.size
        if status == OK:
            x, y = odds.point_of(proofs.stride, padded)
            return grade_from_odds(proofs_memory, workspace, clues, risks, spare_risks, x, y)
    return grades.UNGRADED, math.nan, math.nan, grades.NONE
