"""The way from Python into the grading kernels. The first call compiles them, unless cached."""

import threading

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import FIRST_CLICK_RULES, check_sides
from sweepbench.games.minesweeper.grading.control_variates import EXPOSURE
from sweepbench.games.minesweeper.grading.game_grades import COLUMNS, NOTABLE, GameGrades
from sweepbench.games.minesweeper.grading.grade_click import grade_from_odds
from sweepbench.games.minesweeper.grading.grades import FIRST, UNGRADED, make_grade
from sweepbench.games.minesweeper.grading.replay import replay
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.rules import HIDDEN, BoardState
from sweepbench.games.optional import Grade
from sweepbench.jit import allocate

# The steps for a whole game. Once they are spent, a click that needs the engine is `ungraded`.
GAME_BUDGET = 20 * odds.DEFAULT_BUDGET


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.memory = odds.this_thread.workspace, allocate(odds.WORKSPACE), allocate(EXPOSURE)


_this_thread = _PerThread()


def grade_game(state: BoardState, first_click: str, budget: int = GAME_BUDGET) -> GameGrades:
    """Grade the moves of a game, finished or not."""
    width, height, mines = state.board
    check_sides(state.board)  # The kernels check no bounds.
    move_starts = np.fromiter([*state.move_starts, len(state.uncovered)], np.int32)
    reveals = move_starts[:-1] < move_starts[1:]
    notable = np.empty(np.count_nonzero(reveals), NOTABLE)
    guesses = np.empty((len(notable), COLUMNS), np.int32)
    noted, guessed = replay(
        _this_thread.memory,
        np.full((height, width), HIDDEN, np.int8),
        mines,
        FIRST_CLICK_RULES.index(first_click),
        budget,
        np.frombuffer(state.solution, np.uint8),
        np.fromiter(state.uncovered, np.int32),
        move_starts,
        notable,
        guesses,
    )
    return GameGrades(reveals, notable[:noted].copy(), guesses[:guessed].copy())


def grade_click(position: Position, x: int, y: int) -> Grade | None:
    """The grade of a click in a position, or None if the cell is revealed."""
    width, height, mines, _ = position
    check_sides(position.board)
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(f"The cell ({x}, {y}) is off the {width}x{height} board.")
    clues = position.clues()
    if clues.shape != (height, width):
        raise InputError(f"The position's rows do not make a {width}x{height} board.")
    if clues[y, x] != HIDDEN:
        return None
    if clues.min() == HIDDEN:
        return make_grade(FIRST, mines / clues.size, mines / clues.size)
    try:
        risks = odds.exact_odds(clues, mines)
    except odds.OverBudget:
        return make_grade(UNGRADED)
    workspace = odds.this_thread.workspace  # It still holds the position.
    return make_grade(*grade_from_odds(workspace, workspace, clues, risks, x, y))
