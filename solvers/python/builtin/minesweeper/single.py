"""A corner first, then one clue at a time, then a random guess."""

import random
from collections import defaultdict, deque
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from operator import attrgetter

from sweepbench_api import Cell, CellState, GameInfo, Mark, Move, MoveType

Grid = list[list[Cell]]
Point = tuple[int, int]

ROW_BY_ROW = attrgetter("y", "x")


@dataclass(eq=False)
class Clue:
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
        self.new_mines: list[Point] = []  # Those proved since that look.
        self.touching: dict[Point, list[Clue]] = defaultdict(list)  # By undecided cell.

    def get_next_moves(self, grid: Grid) -> list[Move]:
        while self.queue or self.deduce(self.changed_clues(grid)):
            if moves := self.take_from_queue(grid):
                return moves
        if all(cell.value is None for row in grid for cell in row):
            return [Move(MoveType.CLICK, 0, 0, "A corner is the likeliest cell to open an area.")]
        return [self.guess(grid)]

    def take_from_queue(self, grid: Grid) -> list[Move]:
        """Up to a click with no known mine beside it, which may open the cells that follow it."""
        moves = []
        while self.queue:
            move = self.queue.popleft()
            is_click = move.move_type == MoveType.CLICK
            resulting = CellState.REVEALED if is_click else CellState.FLAGGED
            if grid[move.y][move.x].state != resulting:
                moves.append(move)
                near = neighbours(move.x, move.y, self.game.width, self.game.height)
                if is_click and self.mines.isdisjoint(near):
                    break
        return moves

    def changed_clues(self, grid: Grid) -> list[Clue]:
        """Bring the clues up to date. Only those that have changed can prove something new."""
        revealed = [
            cell
            for row, before in zip(grid, self.rows, strict=True)
            if row != before  # Quick, since grids share the cells that have not changed.
            for cell, old in zip_longest(row, before)
            if cell is not old and cell.value is not None and (old is None or old.value is None)
        ]
        changed = set()
        for points, mines in ((self.new_mines, 1), ([(c.x, c.y) for c in revealed], 0)):
            for point in points:
                for clue in self.touching.pop(point, ()):
                    clue.cells.remove(point)
                    clue.needs -= mines
                    changed.add(clue)
        changed.update([self.read_clue(grid, c.x, c.y, c.value) for c in revealed if c.value])
        self.rows, self.new_mines = grid, []
        return sorted([clue for clue in changed if clue.cells], key=ROW_BY_ROW)

    def read_clue(self, grid: Grid, x: int, y: int, value: int) -> Clue:
        clue = Clue(x, y, value, [])
        for point in neighbours(x, y, self.game.width, self.game.height):
            if point in self.mines:
                clue.needs -= 1
            elif grid[point[1]][point[0]].value is None:
                clue.cells.append(point)
                self.touching[point].append(clue)
        return clue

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
                if action == MoveType.FLAG:
                    self.new_mines.append((x, y))
                self.queue.append(Move(action, x, y, note, marks))

    def guess(self, grid: Grid) -> Move:
        cells = [c for row in grid for c in row if c.value is None and (c.x, c.y) not in self.mines]
        cell = cells[self.random_index(len(cells))]
        return Move(MoveType.CLICK, cell.x, cell.y, "Nothing is certain: a random guess.")

    def random_index(self, count: int) -> int:
        return random.randrange(count)
