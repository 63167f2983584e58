"""Wraps Minesweeper solvers that were written for a course's API, under that course's rules.

Neither course's game has a flood fill. So such a solver is told one cell at a time, and goes on to
click cells that are already revealed here. Those clicks change nothing, and have no grade.
"""

from __future__ import annotations

import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

from sweepbench_api import Cell, GameInfo, Move, MoveType, Unusable

GAME = "minesweeper"


class Cs50:
    """Harvard CS50 AI: cells are (row, column), and it is not told the mine count."""

    class_name = "MinesweeperAI"

    def __init__(self, solver_class: Any) -> None:
        self.solver_class = solver_class
        self.last_click: tuple[int, int] | None = None

    def on_start(self, game: GameInfo) -> None:
        self.ai = self.solver_class(height=game.height, width=game.width)

    def get_next_move(self, grid: list[list[Cell]]) -> Move | None:
        if self.last_click is None:  # Report the cells that were revealed before its first move.
            unreported = [
                (cell.Y, cell.X) for row in grid for cell in row if cell.Value is not None
            ]
        else:
            unreported = [self.last_click]
        for row, column in unreported:
            self.ai.add_knowledge((row, column), grid[row][column].Value)

        cell, note = self.ai.make_safe_move(), "make_safe_move"
        if cell is None:
            cell, note = self.ai.make_random_move(), "make_random_move"
        if cell is None:
            return None
        row, column = self.last_click = tuple(cell)
        return Move(MoveType.CLICK, column, row, note)


class Uci:
    """UCI CS171: x and y count from the bottom left, and the game starts on an open zero."""

    class_name = "MyAI"

    def __init__(self, solver_class: Any) -> None:
        self.solver_class = solver_class
        self.ai: Any = None
        self.uncovered: set[tuple[int, int]] = set()
        self.last_click: tuple[int, int] | None = None  # The cell whose number it gets next.

    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.start = game.start
        self.moves_left = 2 * game.width * game.height

    def get_next_move(self, grid: list[list[Cell]]) -> Move | None:
        game = self.game
        if self.start is None:
            rng = random.Random(game.seed)
            self.start = x, y = rng.randrange(game.width), rng.randrange(game.height)
            return Move(MoveType.CLICK, x, y, "The course's game opens a random zero for it.")
        if self.ai is None:
            self.last_click = x, y = self.start
            if grid[y][x].Value != 0:
                raise Unusable("A UCI solver must start on a zero. Use --first-click opening.")
            self.ai = self.solver_class(game.height, game.width, game.mines, x, game.height - 1 - y)

        while self.moves_left:
            self.moves_left -= 1
            move = self._next_action(grid)
            # It may uncover a cell again. Answer that here, or it would count as a stall.
            is_repeat = self.last_click in self.uncovered
            if move is None or move.MoveType != MoveType.CLICK or not is_repeat:
                return move
        return None

    def _next_action(self, grid: list[list[Cell]]) -> Move | None:
        number: int | None = -1
        if self.last_click is not None:
            self.uncovered.add(self.last_click)
            number = grid[self.last_click[1]][self.last_click[0]].Value
        action = self.ai.getAction(number)
        move_type = getattr(action.getMove(), "value", action.getMove())
        if move_type == 0:
            return None
        x, y = action.getX(), self.game.height - 1 - action.getY()
        self.last_click = (x, y) if move_type == 1 else None
        converted: Any = {1: MoveType.CLICK, 2: MoveType.FLAG, 3: MoveType.UNFLAG}.get(
            move_type, str(move_type)
        )
        return Move(converted, x, y, f"It calls this cell ({action.getX()}, {action.getY()}).")


COURSES: dict[str, Any] = {"cs50": Cs50, "uci": Uci}


def prepare(api: str) -> None:
    """Call before loading the file, so that the solver's own folder comes first in the path."""
    if api == "uci":
        sys.path.insert(0, str(Path(__file__).with_name("uci_modules")))


def course_factory(api: str, module: ModuleType) -> Callable[[], object]:
    course = COURSES[api]
    solver_class = getattr(module, course.class_name, None)
    if solver_class is None:
        raise Unusable(f"With api={api}, the file needs a `class {course.class_name}`.")
    return lambda: course(solver_class)
