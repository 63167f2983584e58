"""The engine for Python: a position in, and its odds or a clear error out."""

import operator
import threading
from collections.abc import Iterable

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import MAX_SIDE
from sweepbench.games.minesweeper.odds.engine import fill_odds
from sweepbench.games.minesweeper.odds.propagate import point_of
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    OK,
    OVER_BUDGET,
    WORKSPACE,
    Clues,
    Floats,
)
from sweepbench.games.minesweeper.position import clues_of
from sweepbench.games.minesweeper.rules import LETTERS
from sweepbench.jit import allocate

_EITHER_CASE = (LETTERS + LETTERS.lower()).encode()


class OverBudget(InputError):
    """Counting a position's layouts would take too long."""


class NoLayoutFits(InputError):
    """`clue` is the point of one that cannot be met, or None if the mine count is to blame."""

    clue: tuple[int, int] | None = None


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = allocate(WORKSPACE)


this_thread = _PerThread()


def mine_probabilities(rows: Iterable[str], mines: int) -> Floats:
    """The exact probability of a mine on each cell, as a height x width array.

    `rows` holds a string for each row: 0 to 8 for a revealed cell, H for a hidden one and F for a
    flag, which is not trusted. `mines` is the number on the whole board. Revealed cells get NaN,
    and certain ones exactly 0 or 1. Raises ValueError if the rows are malformed, if no layout fits
    them, or if the position is too tangled to count.
    """
    clues = _parse(rows)
    return exact_odds(clues, _check_mines(mines, clues.size))


def exact_odds(clues: Clues, mines: int) -> Floats:
    """Each cell's risk, with NaN on the clues. Raises NoLayoutFits or OverBudget."""
    workspace, odds = this_thread.workspace, np.empty(clues.shape)
    fits = max(clues.shape) <= MAX_SIDE  # The kernels check no bounds.
    status = fill_odds(workspace, clues, mines, DEFAULT_BUDGET, odds) if fits else OVER_BUDGET
    if status == OK:
        return odds
    if status == OVER_BUDGET:
        raise OverBudget(
            "This position is too tangled for exact odds: counting its layouts passes the limit "
            "on work. Reveal more cells, so that the clues fall into smaller groups."
        )
    if (padded := workspace["unmet_clue"].item()) < 0:
        raise NoLayoutFits(
            f"No layout fits these clues with a mine count of {mines}. Check the count."
        )
    x, y = point_of(workspace["stride"].item(), padded)
    error = NoLayoutFits(
        f"No layout fits: the {clues[y, x]} at x={x}, y={y} cannot be met. "
        "Check it and the clues around it."
    )
    error.clue = x, y
    raise error


def _parse(rows: Iterable[str]) -> Clues:
    try:
        lines = list(rows)
        text = "".join(lines)
    except TypeError:
        text = None
    if text is None or isinstance(rows, str):
        raise InputError('Give the rows as a list of strings, such as ["1HH", "HHH"].')
    if not text:
        raise InputError("The position is empty. Give at least one row of one cell.")
    width, height = len(lines[0]), len(lines)
    if max(width, height) > MAX_SIDE:
        raise InputError(f"The position is {width}x{height}, but sides run from 1 to {MAX_SIDE}.")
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
    return clues_of(text.upper(), height)


def _check_mines(mines: int, cells: int) -> int:
    try:
        count = operator.index(mines)
    except TypeError:
        raise InputError(f"The mine count must be a whole number, not {mines!r}.") from None
    if not 0 <= count <= cells:
        raise InputError(f"No layout fits: {cells} cells cannot hold {count} mines.")
    return count
