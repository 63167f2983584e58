"""A 2048 solver to build on.

sweepbench run Solver.py --game 2048               how high does it score?
sweepbench watch Solver.py --game 2048             see it play
sweepbench compare Solver.py corner --game 2048    is it better than a built-in?
"""

from __future__ import annotations

from sweepbench_api import Direction, Slide

# Each direction with its step in x and y, the favourite first.
STEPS = {
    Direction.UP: (0, -1),
    Direction.LEFT: (-1, 0),
    Direction.RIGHT: (1, 0),
    Direction.DOWN: (0, 1),
}


class Solver:
    """Each game gets a new Solver, so `self` is the place for what you learn during one."""

    def GetNextMove(self, grid: list[list[int]]) -> Direction | Slide:
        """Return a Direction, or Slide(direction, "why"). `grid[y][x]` is a tile's value, or 0."""
        # Your turn: work out the grid after each move, and take the one that looks best.
        return next(direction for direction, step in STEPS.items() if can_move(grid, *step))


def can_move(grid: list[list[int]], dx: int, dy: int) -> bool:
    """Whether some tile has an empty cell or an equal tile one step away."""
    tiles = {(x, y): tile for y, row in enumerate(grid) for x, tile in enumerate(row)}
    return any(tile and tiles.get((x + dx, y + dy)) in (0, tile) for (x, y), tile in tiles.items())
