"""A Minesweeper solver to build on.

sweepbench run Solver.py              how often does it win?
sweepbench watch Solver.py            see it play
sweepbench compare Solver.py pairs    is it better than a built-in?
"""

from __future__ import annotations

import random

from sweepbench_api import Cell, CellState, Move, MoveType


class Solver:
    """Each game gets a new Solver, so `self` is the place for what you learn during one."""

    def GetNextMove(self, grid: list[list[Cell]]) -> Move:
        """Return one move. `grid[y][x]` has X, Y, State and Value (None unless revealed)."""
        cells = [cell for row in grid for cell in row]

        for clue in cells:
            if not clue.Value:
                continue
            near = neighbours(grid, clue)
            hidden = [cell for cell in near if cell.State == CellState.HIDDEN]
            flags = sum(cell.State == CellState.FLAGGED for cell in near)
            if hidden and flags == clue.Value:
                return Move(MoveType.CLICK, hidden[0].X, hidden[0].Y, "All its mines are flagged.")
            if hidden and flags + len(hidden) == clue.Value:
                return Move(MoveType.FLAG, hidden[0].X, hidden[0].Y, "It needs every cell left.")

        # Your turn: two clues that share cells often prove what neither proves alone.

        # `random` is seeded for each game, so a run can be repeated. print() goes to the log.
        hidden = [cell for cell in cells if cell.State == CellState.HIDDEN]
        guess = random.choice(hidden or [cell for cell in cells if cell.Value is None])
        return Move(MoveType.CLICK, guess.X, guess.Y, "A random guess.")


def neighbours(grid: list[list[Cell]], centre: Cell) -> list[Cell]:
    """The cells that touch this one: up to eight."""
    x, y = centre.X, centre.Y
    rows = grid[max(y - 1, 0) : y + 2]
    return [cell for row in rows for cell in row[max(x - 1, 0) : x + 2] if cell is not centre]
