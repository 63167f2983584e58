"""A corner first, every certain move, else the cell with the lowest exact risk."""

import numpy as np
from numpy.typing import NDArray

from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.best_move import safest_cell
from sweepbench.games.minesweeper.rules import HIDDEN
from sweepbench_api import GameInfo, Mark, Move, Moves, MoveType

Grid = NDArray[np.int8]
FLAG = -2  # In a grid. A hidden cell is -1.

MAX_MARKS = 40

odds.mine_probabilities(["1H"], 1)  # Loads the engine now, before any move's clock runs.


class Solver:
    grid_format = "array"

    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.flagged = np.zeros(game.width * game.height, bool)

    def get_next_moves(self, grid: Grid) -> list[Move | Moves]:
        # Flags prove nothing, so they read as hidden. As unsigned numbers, both are large.
        self.clues = np.minimum(grid.view(np.uint8), HIDDEN).view(np.int8)
        is_exact = self.find_risks()
        moves = self.flags(grid)
        if safe := (self.risks == 0).nonzero()[0].tolist():
            note = "No layout that fits the clues has a mine here."
            return moves + self.certain(MoveType.CLICK, safe, note, "green")
        if self.clues.min() == HIDDEN:
            return [self.first_move()]
        if not is_exact:
            return [*moves, self.click(self.safest(), "Too tangled to count: a rough guess.")]
        return [*moves, self.guess()]

    def find_risks(self) -> bool:
        """Set `risks`, which has an entry for each cell, and tell whether they are exact."""
        mines = self.game.mines
        try:
            self.risks = odds.exact_odds(self.clues, mines).ravel()
        except odds.NoLayoutFits:
            raise ValueError(f"No layout of {mines} mines fits the clues on this board.") from None
        except odds.OverBudget:
            self.risks = odds.approximate_odds(self.clues, mines).ravel()
            return False
        return True

    def flags(self, grid: Grid) -> list[Move | Moves]:
        is_mine = self.risks == 1
        found = (is_mine > self.flagged).nonzero()[0].tolist()
        self.flagged |= is_mine
        cells = [cell for cell in found if grid.item(cell) != FLAG]
        note = "Every layout that fits the clues has a mine here."
        return self.certain(MoveType.FLAG, cells, note, "red")

    def certain(
        self, action: MoveType, cells: list[int], note: str, color: str
    ) -> list[Move | Moves]:
        if not self.game.marks:
            return [Moves(action, cells, note)] if cells else []
        marks = [Mark(cell % self.game.width, cell // self.game.width, color) for cell in cells]
        return [
            Move(action, mark.x, mark.y, note, marks[done : done + MAX_MARKS])
            for done, mark in enumerate(marks)
        ]

    def first_move(self) -> Move:
        return self.click(0, "A corner is the likeliest cell to open an area.")

    def guess(self) -> Move:
        cell = self.safest()
        move = self.click(cell)
        if self.game.notes:
            move.note = f"Nothing is safe. The lowest risk is {self.risks[cell]:.1%}."
        if self.game.marks:
            next_safest = np.argsort(self.risks, kind="stable")[:MAX_MARKS].tolist()
            move.marks = [self.mark(i) for i in next_safest if self.risks[i] < 1 and i != cell]
            move.marks.append(self.mark(cell, "green"))
        return move

    def safest(self) -> int:
        return safest_cell(self.risks.reshape(self.clues.shape))

    def click(self, cell: int, note: str | None = None) -> Move:
        return Move(MoveType.CLICK, cell % self.game.width, cell // self.game.width, note)

    def mark(self, cell: int, color: str = "yellow") -> Mark:
        """A cell with its risk in percent."""
        y, x = divmod(cell, self.game.width)
        return Mark(x, y, color, str(min(round(100 * self.risks[cell]), 99)))
