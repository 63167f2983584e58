"""Deals boards that logic alone can clear from an opening in their middle.

Layouts are drawn until one can be cleared, so each such layout is equally likely. A layout is
tried with the cheap rules first, and with the odds engine only where they are stuck.
"""

from functools import lru_cache

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.board import BoardSize, middle_cell
from sweepbench.games.minesweeper.grading.deduction import apply_two_clue_rule
from sweepbench.games.minesweeper.grading.grade_click import keep_certainties
from sweepbench.games.minesweeper.odds import OK, Clues, Floats
from sweepbench.games.minesweeper.odds.engine import ALREADY_LOADED
from sweepbench.games.minesweeper.padded_grid import HIDDEN, SAFE, padded_size
from sweepbench.games.minesweeper.rules import PROGRESS, Codes, Keys, fill_solution, padded_cell
from sweepbench.games.splitmix import STEP
from sweepbench.jit import Memory, kernel

MAX_CELLS = 10_000
# Steps for a position. A layout that needs more is passed over, so ids depend on this number.
_BUDGET = 50_000_000
_CELLS_A_SEARCH = 5_000_000  # Over all the layouts of one search, which bounds its time.
_SAMPLE_SEARCHES = 2  # A board is too dense unless each of these finds a layout.


@lru_cache(maxsize=4096)  # A game is dealt again to be graded, replayed or exported.
def clearable_stream(board: BoardSize, stream: int) -> int:
    """The first place in a stream of random numbers that deals a no-guess layout."""
    while True:
        is_found, stream = _search(board, stream)
        if is_found:
            return stream
        check_dealable(board)


@lru_cache(maxsize=64)
def check_dealable(board: BoardSize) -> None:
    """Raises InputError. The answer is the same for every seed."""
    for sample in range(_SAMPLE_SEARCHES):
        if not _search(board, rng.stream("no-guess sample", "", sample))[0]:
            raise InputError(
                f"The board {board} is too dense for no-guess games: logic could clear none of "
                f"{_CELLS_A_SEARCH // board.cells:,} layouts in a row. Use fewer mines."
            )


def _search(board: BoardSize, stream: int) -> tuple[bool, int]:
    """Whether it found a layout; and that layout's stream, or else the next one to try."""
    if board.cells > MAX_CELLS:
        raise InputError(
            f"The board {board} is too large for no-guess games. Use at most {MAX_CELLS:,} cells."
        )
    progress, shape = np.zeros(1, PROGRESS), (board.height, board.width)
    progress[["width", "height", "mines", "stream", "spared"]][0] = (*board, stream, 1)
    is_found = _draw_until_clearable(
        odds.this_thread.workspace,
        progress,
        np.empty(padded_size(board.width, board.height), np.uint8),
        np.empty(board.cells, np.uint64),
        np.full(shape, HIDDEN, np.int8),
        np.empty(shape),
        middle_cell(board),
        _CELLS_A_SEARCH // board.cells,
    )
    return is_found, int(progress["stream"].item())


@kernel
def _draw_until_clearable(
    workspace: Memory,
    memory: Memory,
    solution: Codes,
    keys: Keys,
    blank: Clues,
    risks: Floats,
    start: int,
    layouts: int,
) -> bool:
    progress = memory[0]
    for _ in range(layouts):
        for padded in range(len(solution)):
            solution[padded] = 0
        progress.is_placed = False
        fill_solution(progress, solution, keys, start)
        odds.load(workspace[0], blank, progress.mines)
        odds.decide(workspace[0], padded_cell(progress.width, start), False)
        if _is_clearable(workspace, solution, blank, risks):
            return True
        progress.stream += STEP * np.uint64(len(keys))
    return False


@kernel
def _is_clearable(workspace: Memory, solution: Codes, blank: Clues, risks: Floats) -> bool:
    """Reveal each cell that is proved safe, for as long as there is one."""
    work = workspace[0]
    while work.undecided > work.mines_left:
        has_revealed = False
        for padded in range(work.size):
            if work.grid[padded].code == SAFE:
                odds.reveal(work, padded, solution[padded])
                odds.apply_one_clue_rule(work)
                has_revealed = True
        if has_revealed:
            continue
        safe_to_find = work.undecided - work.mines_left
        apply_two_clue_rule(work)
        if work.undecided - work.mines_left == safe_to_find:
            if odds.fill_odds(workspace, blank, ALREADY_LOADED, _BUDGET, risks) == OK:
                keep_certainties(work, risks)
            if work.undecided - work.mines_left == safe_to_find:
                return False
    return True
