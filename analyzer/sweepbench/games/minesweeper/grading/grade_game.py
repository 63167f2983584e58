"""Replay a game's moves, and grade each click.

A cell that has been proved safe stays safe, and one or two clues prove nearly all of them. So the
odds engine runs only for the few clicks that they leave open, and what it proves is kept too. All
that is proved lives in a second workspace, `proofs`, whose `steps_left` is the game's budget.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import CLICK, FIRST_CLICK_RULES, BoardSize, sides_in_range
from sweepbench.games.minesweeper.grading import control_variates, game_grades, grades
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.grading.game_grades import COLUMNS, VARIATES, GameGrades
from sweepbench.games.minesweeper.grading.grade_click import grade_from_odds
from sweepbench.games.minesweeper.grading.luck_features import luck_features
from sweepbench.games.minesweeper.odds import DEFAULT_BUDGET, OK, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import FLAGGED, HIDDEN, MINE, SAFE, padded_size
from sweepbench.games.minesweeper.rules import Codes, Indices, apply_move, padded_cell
from sweepbench.jit import Memory, PerThread, Struct, is_compiled, kernel

# The steps for a whole game. Once they are spent, a click that needs the engine is `ungraded`.
GAME_BUDGET = 20 * DEFAULT_BUDGET
STEPS_PER_CELL = 8  # for passing over the board, each time that the engine runs
OPENING, UNPROTECTED = map(FIRST_CLICK_RULES.index, ("opening", "unprotected"))

_this_thread = PerThread(proofs=odds.WORKSPACE, exposure=control_variates.EXPOSURE)


def grade_game(
    board: BoardSize,
    solution: Codes,
    moves: Sequence[int],
    first_click: str,
    budget: int = GAME_BUDGET,
) -> GameGrades:
    """Grade the moves of a game, finished or not."""
    arguments = _arguments(board, solution, moves, first_click, budget)
    noted, guessed, flags, right_flags = _grade_moves(*arguments)
    reveals, notable, guesses = arguments[-3:]
    return GameGrades(reveals, notable[:noted], guesses[:guessed], flags, right_flags)


def warm_up() -> None:
    _grade_moves(*_sample_arguments())


def is_ready() -> bool:
    """Whether `grade_game` has been compiled."""
    return is_compiled(_grade_moves, *_sample_arguments())


def _sample_arguments() -> tuple[Any, ...]:
    return _arguments(BoardSize(2, 2, 1), np.zeros(padded_size(2, 2), np.uint8), [], "safe", 0)


def _arguments(
    board: BoardSize, solution: Codes, moves: Sequence[int], first_click: str, budget: int
) -> tuple[Any, ...]:
    width, height, mines = board
    assert sides_in_range(width, height)  # The kernels check no bounds.
    clicks = min(len(moves), board.cells)  # At most so many have a grade.
    return (
        odds.this_thread.workspace,
        _this_thread.proofs,
        _this_thread.exposure,
        np.full((height, width), HIDDEN, np.int8),
        np.empty((height, width)),
        np.empty((height, width)),
        np.empty_like(solution),
        np.empty(2 * board.cells + 1, np.int32),
        mines,
        FIRST_CLICK_RULES.index(first_click),
        budget,
        solution,
        np.array(moves, np.int32),
        np.zeros(len(moves), np.bool_),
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
    visible: Codes,
    changed: Indices,
    mines: int,
    rule: int,
    budget: int,
    solution: Codes,
    moves: Indices,
    reveals: NDArray[np.bool_],
    notable: NDArray[np.void],
    guesses: NDArray[np.int32],
) -> tuple[int, int, int, int]:
    """Fill the last three arrays. Counts the notable clicks, guesses, flags and flags on mines."""
    proofs, exposure = proofs_memory[0], exposure_memory[0]
    odds.load(proofs, clues, mines)
    proofs.steps_left = budget
    control_variates.reset(exposure, proofs)
    for padded in range(len(visible)):
        visible[padded] = proofs.grid[padded].code
    noted = guessed = flags = right_flags = 0
    for move in range(len(moves)):
        click, density = padded_cell(proofs.width, moves[move] >> 2), exposure.density
        reveals[move] = moves[move] & 3 == CLICK and visible[click] >= HIDDEN
        changes = apply_move(visible, solution, proofs.width, moves[move], changed, 0)
        if not reveals[move]:
            if changes and visible[click] == FLAGGED:
                flags += 1
                right_flags += solution[click] == MINE
            continue
        is_first = guessed == 0
        if is_first:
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
        if is_first or 0 < risk < 1:
            features = (1.0, density, 0.0, 0.0)
            if not is_first:
                features = luck_features(proofs, risks, click, workspace[0].log_layouts)
            row = (risk, 1.0 * (solution[click] != MINE), *features)
            for column in range(COLUMNS):
                guesses[guessed, column] = _fixed(row[column]) if column < len(row) else 0
            control_variates.start_guess(exposure, click)
            guessed += 1
        if solution[click] != MINE:
            control_variates.expose_click(exposure, proofs, click, is_first and rule == OPENING)
            for index in range(changes):
                _reveal(proofs, clues, changed[index], solution[changed[index]])
                control_variates.expose_around(exposure, proofs, changed[index], solution)
            for term in range(VARIATES):
                guesses[guessed - 1, term - VARIATES] = _fixed(exposure.sums[term])
    # Flags in a game without a click cannot be judged, as it has no mines yet.
    return noted, guessed, flags if guessed else 0, right_flags if guessed else 0


@kernel
def _fixed(value: float) -> int:
    return round(value * game_grades.LUCK_UNIT)


@kernel
def _reveal(proofs: Struct, clues: Clues, padded: int, clue: int) -> None:
    x, y = odds.point_of(proofs.stride, padded)
    clues[y, x] = clue
    odds.reveal(proofs, padded, clue)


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
