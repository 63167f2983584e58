"""Clicks at random: the floor that any solver should beat."""

import random

from sweepbench_api import Cell, CellState, Move, MoveType


class Solver:
    def get_next_move(self, grid: list[list[Cell]]) -> Move:
        hidden = [cell for row in grid for cell in row if cell.state != CellState.REVEALED]
        cell = random.choice(hidden)
        return Move(MoveType.CLICK, cell.x, cell.y, "A random guess.")
