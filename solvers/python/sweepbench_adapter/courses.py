"""Plays solvers that were written for a course, each in the game that its course gives it.

Neither course's game floods. So such a solver hears of one cell at a time, and goes on to ask for
cells that are already open here. Those clicks change nothing, and have no grade.
"""

from __future__ import annotations

import random
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, Callable

from sweepbench_api import Cell, GameInfo, Move, MoveType, Unusable


class Cs50:
    """Harvard CS50 AI: cells are (row, column), and it is not told the mine count."""

    class_name = "MinesweeperAI"

    def __init__(self, student: Any) -> None:
        self.student = student
        self.asked: tuple[int, int] | None = None

    def on_start(self, game: GameInfo) -> None:
        self.ai = self.student(height=game.height, width=game.width)

    def get_next_move(self, grid: list[list[Cell]]) -> Move | None:
        if self.asked is None:  # What is open before its first move, it is told as if it had asked.
            news = [(cell.Y, cell.X) for row in grid for cell in row if cell.Value is not None]
        else:
            news = [self.asked]
        for row, column in news:
            self.ai.add_knowledge((row, column), grid[row][column].Value)

        cell, note = self.ai.make_safe_move(), "make_safe_move"
        if cell is None:
            cell, note = self.ai.make_random_move(), "make_random_move"
        if cell is None:
            return None
        row, column = self.asked = tuple(cell)
        return Move(MoveType.CLICK, column, row, note)


class Uci:
    """UCI CS171: x and y count from the bottom left, and the game starts on an open zero."""

    class_name = "MyAI"

    def __init__(self, student: Any) -> None:
        self.student = student
        self.ai: Any = None
        self.uncovered: set[tuple[int, int]] = set()
        self.asked: tuple[int, int] | None = None  # The cell whose number it is owed.

    def on_start(self, game: GameInfo) -> None:
        self.game = game
        self.start = game.start
        self.moves_left = 2 * game.width * game.height

    def get_next_move(self, grid: list[list[Cell]]) -> Move | None:
        game = self.game
        if self.start is None:
            chance = random.Random(game.seed)
            self.start = x, y = chance.randrange(game.width), chance.randrange(game.height)
            return Move(MoveType.CLICK, x, y, "The course's game opens a random zero for it.")
        if self.ai is None:
            self.asked = x, y = self.start
            if grid[y][x].Value != 0:
                raise Unusable("A UCI solver must start on a zero. Use --first-click opening.")
            self.ai = self.student(game.height, game.width, game.mines, x, game.height - 1 - y)

        while self.moves_left:
            self.moves_left -= 1
            move = self._ask(grid)
            # It may ask again and again for a number that it has had. That is no stall to it.
            if move is None or move.MoveType != MoveType.CLICK or self.asked not in self.uncovered:
                return move
        return None

    def _ask(self, grid: list[list[Cell]]) -> Move | None:
        number: int | None = -1
        if self.asked is not None:
            self.uncovered.add(self.asked)
            number = grid[self.asked[1]][self.asked[0]].Value
        action = self.ai.getAction(number)
        kind = getattr(action.getMove(), "value", action.getMove())
        if kind == 0:
            return None
        x, y = action.getX(), self.game.height - 1 - action.getY()
        self.asked = (x, y) if kind == 1 else None
        ours: Any = {1: MoveType.CLICK, 2: MoveType.FLAG, 3: MoveType.UNFLAG}.get(kind, str(kind))
        return Move(ours, x, y, f"It calls this cell ({action.getX()}, {action.getY()}).")


COURSES: dict[str, Any] = {"cs50": Cs50, "uci": Uci}


def prepare(api: str) -> None:
    """Before the file is loaded. The solver's own folder still comes first."""
    if api == "uci":
        sys.path.insert(0, str(Path(__file__).with_name("uci_modules")))


def course_factory(api: str, module: ModuleType) -> Callable[[], object]:
    course = COURSES[api]
    student = getattr(module, course.class_name, None)
    if student is None:
        raise Unusable(f"With api={api}, the file needs a `class {course.class_name}`.")
    return lambda: course(student)
