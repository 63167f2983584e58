"""The way from Python into the grading kernels."""

import threading
from collections.abc import Sequence

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games.minesweeper import grades, odds
from sweepbench.games.minesweeper.board import FIRST_CLICK_RULES, MAX_SIDE, BoardSize
from sweepbench.games.minesweeper.grades import Grades, Verdict, name_verdict
from sweepbench.games.minesweeper.grading.knowledge import KNOWLEDGE
from sweepbench.games.minesweeper.grading.replay import GAME_BUDGET, REPLAY, replay
from sweepbench.games.minesweeper.grading.verdict import judge
from sweepbench.games.minesweeper.odds.workspace import allocate
from sweepbench.games.minesweeper.position import Position


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.work = odds.new_workspace()
        self.game = allocate(REPLAY)
        self.scratch = allocate(KNOWLEDGE)


_thread = _PerThread()


def grade_game(
    board: BoardSize,
    first_click: str,
    mine_cells: Sequence[int],
    moves: Sequence[int],
    budget: int = GAME_BUDGET,
) -> Grades:
    """Grade the moves of a game, finished or not. A cell is `y * width + x`."""
    _check_size(board)
    most = min(len(moves), board.cells)
    reveals = np.zeros(len(moves), np.bool_)
    notable = np.empty(most, grades.NOTABLE)
    guesses = np.empty((most, grades.COLUMNS), np.int32)
    noted, guessed = replay(
        _thread.game,
        _thread.work,
        _thread.scratch,
        board.width,
        board.height,
        FIRST_CLICK_RULES.index(first_click),
        budget,
        np.array(mine_cells, np.int64),
        np.array(moves, np.int64),
        reveals,
        notable,
        guesses,
    )
    return Grades(reveals, notable[:noted].copy(), guesses[:guessed].copy())


def grade_click(position: Position, x: int, y: int) -> Verdict:
    """The grade, risk, best risk and reason of a click, as `Grades.of_move` gives them."""
    width, height, mines, _ = position
    _check_size(position.board)
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(f"The cell ({x}, {y}) is off the {width}x{height} board.")
    clues, cell = np.frombuffer(position.clues(), np.int8), y * width + x
    if clues.size != width * height:
        raise InputError(f"The position's rows do not make a {width}x{height} board.")
    if clues[cell] != odds.UNREVEALED:
        return None, None, None, None
    if clues.max() == odds.UNREVEALED:
        return name_verdict(grades.FIRST, mines / clues.size, mines / clues.size, grades.NONE)
    risks = np.empty(clues.size)
    status = odds.cell_odds(_thread.work, clues, width, height, mines, odds.DEFAULT_BUDGET, risks)
    if status == odds.IMPOSSIBLE:
        raise InputError("No layout fits this position. Check its clues and its mine count.")
    if status == odds.OVER_BUDGET:
        return "ungraded", None, None, None
    grade, best, reason = judge(_thread.work, _thread.scratch, clues, risks, width, cell)
    return name_verdict(grade, risks.item(cell), best, reason)


def _check_size(board: BoardSize) -> None:
    # The kernels check no bounds, and their memory is made for the largest board.
    if not (1 <= board.width <= MAX_SIDE and 1 <= board.height <= MAX_SIDE):
        raise InputError(f"The board {board} is out of range: use sides from 1 to {MAX_SIDE}.")
