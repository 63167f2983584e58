"""A corner first, every certain move, else the cell with the lowest exact risk."""

from functools import lru_cache

import numpy as np

from sweepbench.games.minesweeper.best_move import safest_cell
from sweepbench.games.minesweeper.odds.tracker import Grid, Tracker
from sweepbench_api import GameInfo, Mark, Move, Moves, MoveType

MAX_MARKS = 40

tracker_for = lru_cache(maxsize=1)(Tracker)
safest_cell(tracker_for(2, 2, 1).risks)  # Loads the kernels now, before any move's clock runs.


class Solver:
    grid_format = "array"

    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.odds = tracker_for(game.width, game.height, game.mines)
        self.odds.new_game()
        self.risks = self.odds.risks.ravel()

    def get_next_moves(self, grid: Grid) -> list[Move | Moves]:
        is_exact = self.odds.update(grid)
        mines, safe = self.odds.certain_cells()
        note = "Every layout that fits the clues has a mine here."
        moves = self.certain(MoveType.FLAG, mines, note, "red")
        if safe:
            note = "No layout that fits the clues has a mine here."
            return moves + self.certain(MoveType.CLICK, safe, note, "green")
        if grid.max() < 0:
            return [self.first_move()]
        if not is_exact:
            return [*moves, self.click(self.safest(), "Too tangled to count: a rough guess.")]
        return [*moves, self.guess()]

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
        return safest_cell(self.odds.risks)

    def click(self, cell: int, note: str | None = None) -> Move:
        return Move(MoveType.CLICK, cell % self.game.width, cell // self.game.width, note)

    def mark(self, cell: int, color: str = "yellow") -> Mark:
        """A cell with its risk in percent."""
        y, x = divmod(cell, self.game.width)
        return Mark(x, y, color, str(min(round(100 * self.risks[cell]), 99)))
