"""The stages in order, and the way from their results back to the board."""

import math

from sweepbench.games.minesweeper.odds.frontier import build_graph, cell_at
from sweepbench.games.minesweeper.odds.graph import count_forward, weigh_backward
from sweepbench.games.minesweeper.odds.mine_count import apply_mine_count, ignore_mine_count
from sweepbench.games.minesweeper.odds.position import load, square_at
from sweepbench.games.minesweeper.odds.workspace import (
    MINE,
    OK,
    OPEN,
    OVER_BUDGET,
    UNDECIDED,
    Clues,
    Floats,
    Record,
    Workspace,
)
from sweepbench.jit import kernel


@kernel
def cell_odds(
    workspace: Workspace,
    clues: Clues,
    width: int,
    height: int,
    mines: int,
    budget: int,
    out: Floats,
) -> int:
    """Put the probability of a mine on each cell in `out`. Returns a status."""
    work = workspace[0]
    status = load(work, clues, width, height, mines)
    if status == OK:
        status = solve(work, budget, True)
    if status == OK:
        _write(work, out)
    return status


@kernel
def frontier_certainties(
    workspace: Workspace, clues: Clues, width: int, height: int, budget: int, out: Floats
) -> int:
    """Put 0 or 1 in `out` on the cells that the clues alone decide. Returns a status."""
    work = workspace[0]
    status = load(work, clues, width, height, 0)
    if status == OK:
        status = solve(work, budget, False)
    if status == OK:
        _write(work, out)
    return status


@kernel
def solve(work: Record, budget: int, use_mine_count: bool) -> int:
    """Find the risks in a loaded position, in time that depends on its frontier alone.

    It reads `known` of the squares, `square` and `need` of the clues, `undecided` and `mines_left`.
    A search may change those and solve again.
    """
    work.steps_left = budget
    status = build_graph(work)
    if status != OK:
        return status
    if not count_forward(work):
        return OVER_BUDGET
    if use_mine_count:
        status = apply_mine_count(work)
    else:
        ignore_mine_count(work)
    if status == OK:
        weigh_backward(work)
    return status


@kernel
def risk_at(work: Record, square: int) -> float:
    """After `solve`: the probability of a mine on an unrevealed square."""
    known = work.squares[square].known
    if known != UNDECIDED:
        return 1.0 if known == MINE else 0.0
    cell = cell_at(work, square)
    return float(work.boxes[work.cells[cell].box].risk if cell >= 0 else work.interior_risk)


@kernel
def _write(work: Record, out: Floats) -> None:
    for y in range(work.height):
        for x in range(work.width):
            square = square_at(work, x, y)
            is_open = work.squares[square].known == OPEN
            out[y * work.width + x] = math.nan if is_open else risk_at(work, square)
