"""A corner first, every certain move, else the cell with the lowest exact risk."""

import numpy as np

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.odds.rough import rough_odds
from sweepbench_api import Cell, CellState, GameInfo, Mark, Move, MoveType

Grid = list[list[Cell]]

TIE = 1e-9  # Risks that are closer than this differ by rounding alone.
MOST_MARKS = 40

WORK = odds.new_workspace()
odds.mine_probabilities(["1H"], 1)  # Loads the engine now, before any move's clock runs.


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.rows: Grid = [[]] * game.height
        self.clues = np.full(game.width * game.height, odds.UNREVEALED, np.int8)
        self.risks = np.empty(self.clues.size)
        self.flagged = np.zeros(self.clues.size, bool)

    def get_next_moves(self, grid: Grid) -> list[Move]:
        self.read(grid)
        is_exact = self.find_risks()
        moves = self.flags(grid)
        if safe := (self.risks == 0).nonzero()[0].tolist():
            note = "No layout that fits the clues has a mine here."
            return moves + self.certain(MoveType.CLICK, safe, note, "green")
        if self.clues.max() == odds.UNREVEALED:
            return [self.first_move()]
        if not is_exact:
            return [*moves, self.click(self.safest(), "Too tangled to count: a rough guess.")]
        return [*moves, self.guess()]

    def read(self, grid: Grid) -> None:
        """Bring `clues` up to date. Flags prove nothing, so they read as unrevealed."""
        width = self.game.width
        for y, row in enumerate(grid):
            if row != self.rows[y]:  # Quick, since grids share the cells that have not changed.
                values = [odds.UNREVEALED if cell.value is None else cell.value for cell in row]
                self.clues[y * width : (y + 1) * width] = values
        self.rows = grid

    def find_risks(self) -> bool:
        """Fill `risks`, and tell whether they are exact."""
        width, height, mines = self.game.width, self.game.height, self.game.mines
        budget = odds.DEFAULT_BUDGET
        status = odds.cell_odds(WORK, self.clues, width, height, mines, budget, self.risks)
        if status == odds.IMPOSSIBLE:
            raise ValueError(f"No layout of {mines} mines fits the clues on this board.")
        if status == odds.OVER_BUDGET:
            self.risks = rough_odds(WORK, self.clues.reshape(height, width), mines).ravel()
        return status == odds.OK

    def flags(self, grid: Grid) -> list[Move]:
        is_mine, width = self.risks == 1, self.game.width
        found = (is_mine > self.flagged).nonzero()[0].tolist()
        self.flagged |= is_mine
        cells = [i for i in found if grid[i // width][i % width].state != CellState.FLAGGED]
        note = "Every layout that fits the clues has a mine here."
        return self.certain(MoveType.FLAG, cells, note, "red")

    def certain(self, action: MoveType, cells: list[int], note: str, color: str) -> list[Move]:
        width = self.game.width
        moves = [Move(action, cell % width, cell // width, note) for cell in cells]
        if self.game.marks:
            marks = [Mark(move.x, move.y, color) for move in moves]
            for done, move in enumerate(moves):
                move.marks = marks[done : done + MOST_MARKS]
        return moves

    def first_move(self) -> Move:
        return self.click(0, "A corner is the likeliest cell to open an area.")

    def guess(self) -> Move:
        cell = self.safest()
        move = self.click(cell)
        if self.game.notes:
            move.note = f"Nothing is safe. The lowest risk is {self.risks[cell]:.1%}."
        if self.game.marks:
            next_safest = np.argsort(self.risks, kind="stable")[:MOST_MARKS].tolist()
            move.marks = [self.mark(i) for i in next_safest if self.risks[i] < 1 and i != cell]
            move.marks.append(self.mark(cell, "green"))
        return move

    def safest(self) -> int:
        """Of the cells with the lowest risk, the one with the fewest neighbours."""
        cells = (self.risks <= np.nanmin(self.risks) + TIE).nonzero()[0]
        y, x = np.divmod(cells, self.game.width)
        columns = 1 + (x > 0) + (x < self.game.width - 1)
        rows = 1 + (y > 0) + (y < self.game.height - 1)
        return int(cells[np.argmin(columns * rows)])

    def click(self, cell: int, note: str | None = None) -> Move:
        return Move(MoveType.CLICK, cell % self.game.width, cell // self.game.width, note)

    def mark(self, cell: int, color: str = "yellow") -> Mark:
        """A cell with its risk in percent."""
        y, x = divmod(cell, self.game.width)
        return Mark(x, y, color, str(min(round(100 * self.risks[cell]), 99)))
