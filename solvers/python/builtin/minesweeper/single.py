"""A corner first, then one clue at a time, then a random guess."""

import random
from collections import deque
from functools import cache
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from sweepbench_api import Cell, CellState, GameInfo, Mark, Move, MoveType

Grid = list[list[Cell]]
Point = tuple[int, int]

ROW_BY_ROW = attrgetter("y", "x")


class Clue(NamedTuple):
    """A revealed number: `needs` more mines lie among the undecided `cells` around it."""

    x: int
    y: int
    needs: int
    cells: list[Point]


@cache
def neighbours(x: int, y: int, width: int, height: int) -> list[Point]:
    """The neighbours of a cell, row by row."""
    return [
        (nx, ny)
        for ny in range(max(y - 1, 0), min(y + 2, height))
        for nx in range(max(x - 1, 0), min(x + 2, width))
        if (nx, ny) != (x, y)
    ]


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.queue: deque[Move] = deque()
        # Flags on the board may be somebody else's, and wrong. Only these are proved.
        self.mines: set[Point] = set()
        self.safe: set[Point] = set()
        self.rows: Grid = [[]] * game.height  # As of the last look at the clues.
        self.clues: dict[Point, Clue] = {}  # The numbers that still have undecided neighbours.
        self.changed: set[Point] = set()  # The cells revealed or proved since that look.

    def get_next_move(self, grid: Grid) -> Move:
        while self.queue or self.deduce(self.changed_clues(grid)):
            move = self.queue.popleft()
            resulting = CellState.FLAGGED if move.move_type == MoveType.FLAG else CellState.REVEALED
            if grid[move.y][move.x].state != resulting:
                return move
        if all(cell.value is None for row in grid for cell in row):
            return Move(MoveType.CLICK, 0, 0, "A corner is the likeliest cell to open an area.")
        return self.guess(grid)

    def changed_clues(self, grid: Grid) -> list[Clue]:
        """Bring `clues` up to date. Only those that have changed can prove something new."""
        stale: set[Point] = set()
        for row, before in zip(grid, self.rows, strict=True):
            if row != before:  # Quick, since grids share the cells that have not changed.
                for cell, old in zip_longest(row, before):
                    if cell is not old and cell.value is not None:
                        self.changed.add((cell.x, cell.y))
                        stale.add((cell.x, cell.y))
        for point in self.changed:
            stale.update(self.clues.keys() & neighbours(*point, self.game.width, self.game.height))
        self.rows, self.changed = grid, set()
        found = (self.read_clue(grid, x, y) for x, y in stale)
        return sorted(filter(None, found), key=ROW_BY_ROW)

    def read_clue(self, grid: Grid, x: int, y: int) -> Clue | None:
        if not (value := grid[y][x].value):
            return None
        near = neighbours(x, y, self.game.width, self.game.height)
        hidden = [point for point in near if grid[point[1]][point[0]].value is None]
        if cells := [point for point in hidden if point not in self.mines]:
            self.clues[x, y] = Clue(x, y, value - (len(hidden) - len(cells)), cells)
            return self.clues[x, y]
        self.clues.pop((x, y), None)
        return None

    def deduce(self, clues: list[Clue]) -> bool:
        """Queue what each clue proves alone, and tell whether there was anything."""
        for clue in clues:
            if clue.needs == 0:
                note = f"The clue at ({clue.x}, {clue.y}) has all its mines."
                self.prove(MoveType.CLICK, clue.cells, note, clue)
            elif clue.needs == len(clue.cells):
                note = f"The clue at ({clue.x}, {clue.y}) needs every cell that it has left."
                self.prove(MoveType.FLAG, clue.cells, note, clue)
        return bool(self.queue)

    def prove(self, action: MoveType, cells: list[Point], note: str, *clues: Clue) -> None:
        known, color = (self.mines, "red") if action == MoveType.FLAG else (self.safe, "green")
        marks = []
        if self.game.marks:
            marks = [Mark(c.x, c.y, "blue") for c in clues] + [Mark(x, y, color) for x, y in cells]
        for x, y in cells:
            if (x, y) not in known:
                known.add((x, y))
                self.changed.add((x, y))
                self.queue.append(Move(action, x, y, note, marks))

    def guess(self, grid: Grid) -> Move:
        cells = [c for row in grid for c in row if c.value is None and (c.x, c.y) not in self.mines]
        cell = cells[self.random_index(len(cells))]
        return Move(MoveType.CLICK, cell.x, cell.y, "Nothing is certain: a random guess.")

    def random_index(self, count: int) -> int:
        return random.randrange(count)
