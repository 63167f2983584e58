"""The stages in order, and the way from their results back to the board."""

import math

from sweepbench.games.minesweeper.odds.graph import count_forward, weigh_backward
from sweepbench.games.minesweeper.odds.graph_builder import build_graph, frontier_index, list_clues
from sweepbench.games.minesweeper.odds.mine_count import apply_mine_count, ignore_mine_count
from sweepbench.games.minesweeper.odds.propagate import apply_one_clue_rule, load, padded_at
from sweepbench.games.minesweeper.odds.workspace import IMPOSSIBLE, OK, OVER_BUDGET, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import HIDDEN, MINE
from sweepbench.jit import Memory, Struct, kernel

# In place of a number of mines.
ANY_MINE_COUNT = -1
ALREADY_LOADED = -2  # The workspace holds the position, with its mine count.


@kernel
def fill_odds(workspace: Memory, clues: Clues, mines: int, budget: int, odds: Floats) -> int:
    """Put each cell's risk in `odds`, and NaN on the clues, if the status that it returns is OK.

    A risk is exactly 0 or 1 if, and only if, the cell is certain, and is otherwise right to 1e-9.
    With ANY_MINE_COUNT, only those of 0 and 1 have a meaning. Whether a position is OVER_BUDGET
    depends on it alone, and never on the machine. No side may pass MAX_SIDE.
    """
    work = workspace[0]
    if mines != ALREADY_LOADED:
        load(work, clues, mines)
    if not apply_one_clue_rule(work):
        return IMPOSSIBLE
    status = solve(work, budget, mines != ANY_MINE_COUNT) if list_clues(work) else OVER_BUDGET
    for y in range(work.height if status == OK else 0):
        first = padded_at(work, 0, y)
        for x in range(work.width):
            odds[y, x] = math.nan if clues[y, x] < HIDDEN else risk_at(work, first + x)
    return status


@kernel
def solve(work: Struct, budget: int, use_mine_count: bool) -> int:
    """Find the risks in a loaded position, in time that depends on its frontier alone.

    It reads `code` in the grid, `padded` and `need` of the listed clues, `undecided` and
    `mines_left`. A search may change those and solve again.
    """
    work.steps_left = budget
    status = build_graph(work)
    if status != OK:
        return status
    if not count_forward(work):
        return OVER_BUDGET
    status = apply_mine_count(work) if use_mine_count else ignore_mine_count(work)
    if status == OK:
        weigh_backward(work)
    return status


@kernel
def risk_at(work: Struct, padded: int) -> float:
    """After `solve`: the risk of an unrevealed cell."""
    code = work.grid[padded].code
    if code != HIDDEN:
        return 1.0 if code == MINE else 0.0
    index = frontier_index(work, padded)
    return float(work.boxes[work.frontier[index].box].risk if index >= 0 else work.interior_risk)
