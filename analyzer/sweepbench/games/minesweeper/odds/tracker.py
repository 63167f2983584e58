"""The odds of a game as it goes. A turn adds its new clues to the workspace of the turn before."""

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper.board import sides_in_range
from sweepbench.games.minesweeper.odds.approximate import approximate_odds
from sweepbench.games.minesweeper.odds.engine import ALREADY_LOADED, fill_odds
from sweepbench.games.minesweeper.odds.propagate import load, padded_at, reveal
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    IMPOSSIBLE,
    OVER_BUDGET,
    WORKSPACE,
    Clues,
    Floats,
)
from sweepbench.games.minesweeper.padded_grid import HIDDEN, MINE, OUTSIDE
from sweepbench.jit import Memory, allocate, bind, kernel

Grid = NDArray[np.int8]  # As a solver gets it: a number, -1 for a hidden cell, or FLAG.
FLAG = -2


class Tracker:
    """For games on one board. After `update`, `clues` and `risks` describe the position."""

    def __init__(self, width: int, height: int, mines: int) -> None:
        assert sides_in_range(width, height)  # The kernels check no bounds.
        self.mines = mines
        self.clues: Clues = np.empty((height, width), np.int8)
        self.risks: Floats = np.empty((height, width))
        self._grid = np.empty_like(self.clues)
        self._listed = np.empty(width * height, np.bool_)
        found = np.empty((2, width * height), np.int32)
        self._new_mines, self._safe = found[0].data, found[1].data
        work = allocate(WORKSPACE)
        self._follow = bind(_follow, work, self._grid, self.clues, mines)
        self._solve = bind(fill_odds, work, self.clues, ALREADY_LOADED, DEFAULT_BUDGET, self.risks)
        self._list = bind(
            _list_certain, self._grid.ravel(), self.risks.ravel(), self._listed, found
        )
        self.new_game()

    def new_game(self) -> None:
        self._listed.fill(False)
        self.clues.fill(OUTSIDE)  # No position follows from this, so the next is loaded afresh.

    def update(self, grid: Grid) -> bool:
        """Tell whether the risks are exact. Raises ValueError if no layout fits."""
        self._grid[...] = grid
        self._follow()
        status = self._solve()
        if status == IMPOSSIBLE:
            self.new_game()
            raise ValueError(f"No layout of {self.mines} mines fits the clues on this board.")
        if status == OVER_BUDGET:
            self.risks[...] = approximate_odds(self.clues, self.mines)
        return status != OVER_BUDGET

    def certain_cells(self) -> tuple[list[int], list[int]]:
        """The mines that have no flag and were not listed before, and the safe cells."""
        mines, safe = self._list()
        return self._new_mines[:mines].tolist(), self._safe[:safe].tolist()


@kernel
def _follow(workspace: Memory, grid: Grid, clues: Clues, mines: int) -> None:
    work, follows = workspace[0], True
    for y in range(grid.shape[0]):
        for x in range(grid.shape[1]):
            code = grid[y, x] if grid[y, x] >= 0 else HIDDEN  # A flag proves nothing.
            if code != clues[y, x]:
                padded = padded_at(work, x, y)
                follows = follows and clues[y, x] == HIDDEN and work.grid[padded].code != MINE
                if follows:
                    reveal(work, padded, code)
                clues[y, x] = code
    if not follows:
        load(work, clues, mines)


@kernel
def _list_certain(
    grid: Grid, risks: Floats, listed: NDArray[np.bool_], found: NDArray[np.int32]
) -> tuple[int, int]:
    mines = safe = 0
    for cell in range(len(risks)):
        if risks[cell] == 0:
            found[1, safe] = cell
            safe += 1
        elif risks[cell] == 1 and not listed[cell]:
            listed[cell], found[0, mines] = True, cell
            mines += grid[cell] != FLAG
    return mines, safe
