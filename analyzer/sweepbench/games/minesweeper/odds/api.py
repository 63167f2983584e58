"""The engine for Python: a position in, and its odds or a clear error out."""

import operator
from collections.abc import Iterable

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games.base import Point
from sweepbench.games.minesweeper.board import MAX_SIDE, sides_in_range
from sweepbench.games.minesweeper.odds import workspace
from sweepbench.games.minesweeper.odds.engine import fill_odds
from sweepbench.games.minesweeper.odds.workspace import OK, OVER_BUDGET, Clues, Floats
from sweepbench.games.minesweeper.padded_grid import LETTERS, padded_point
from sweepbench.games.minesweeper.position import Position
from sweepbench.jit import PerThread

_EITHER_CASE = (LETTERS + LETTERS.lower()).encode()

this_thread = PerThread(workspace=workspace.WORKSPACE)


class OverBudget(InputError):
    """Counting a position's layouts would take too long."""


class NoLayoutFits(InputError):
    """`clue` is where a clue lies that cannot be met, or None if the mine count is wrong."""

    def __init__(self, message: str, clue: Point | None = None) -> None:
        super().__init__(message)
        self.clue = clue


def mine_probabilities(rows: Iterable[str], mines: int) -> Floats:
    """The exact probability of a mine on each cell, as a height x width array.

    `rows` holds a string for each row: 0 to 8 for a revealed cell, H for a hidden one and F for a
    flag, which is not trusted. `mines` is the number on the whole board. Revealed cells get NaN,
    and certain ones exactly 0 or 1. Raises ValueError if the rows are malformed, if no layout fits
    them, or if the position is too tangled to count.
    """
    position = _parse(rows, mines)
    return exact_odds(position.clues(), position.mines)


def exact_odds(clues: Clues, mines: int) -> Floats:
    """Each cell's risk, with NaN on the clues. Raises NoLayoutFits or OverBudget."""
    height, width = clues.shape
    if not sides_in_range(width, height):  # The kernels check no bounds.
        raise InputError(f"The position is {width}x{height}, but sides run from 1 to {MAX_SIDE}.")
    if not 0 <= mines <= clues.size:
        raise NoLayoutFits(f"No layout fits: {clues.size} cells cannot hold {mines} mines.")
    memory, odds = this_thread.workspace, np.empty(clues.shape)
    status = fill_odds(memory, clues, mines, workspace.DEFAULT_BUDGET, odds)
    if status == OK:
        return odds
    if status == OVER_BUDGET:
        raise OverBudget(
            "This position is too tangled for exact odds: counting its layouts passes the limit "
            "on work. Reveal more cells, so that the clues fall into smaller groups."
        )
    if (padded := memory["unmet_clue"].item()) < 0:
        raise NoLayoutFits(
            f"No layout fits these clues with a mine count of {mines}. Check the count."
        )
    x, y = padded_point(memory["stride"].item(), padded)
    problem = f"No layout fits: the {clues[y, x]} at x={x}, y={y} cannot be met."
    raise NoLayoutFits(f"{problem} Check it and the clues around it.", (x, y))


def _parse(rows: Iterable[str], mines: int) -> Position:
    """What a user of the library passed, which nothing else has checked."""
    try:
        lines = list(rows)
        text = "".join(lines)
    except TypeError:
        text = None
    if text is None or isinstance(rows, str):
        raise InputError('Give the rows as a list of strings, such as ["1HH", "HHH"].')
    if not text:
        raise InputError("The position is empty. Give at least one row of one cell.")
    width = len(lines[0])
    for y, line in enumerate(lines):
        if len(line) != width:
            raise InputError(
                f"Row y={y} has {len(line)} cells, but the first has {width}. "
                "Make all rows the same length."
            )
    letters = text.encode("ascii", "replace")
    if others := letters.translate(None, _EITHER_CASE):
        bad = letters.index(others[0])
        raise InputError(
            f"The cell at x={bad % width}, y={bad // width} is {text[bad]!r}. "
            "Use 0 to 8 for a revealed cell, H for a hidden one and F for a flag."
        )
    try:
        return Position(width, len(lines), operator.index(mines), tuple(lines))
    except TypeError:
        raise InputError(f"The mine count must be a whole number, not {mines!r}.") from None
