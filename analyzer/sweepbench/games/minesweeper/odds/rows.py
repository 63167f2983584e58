"""The engine for people: rows of text in, an array or a clear error out."""

import operator
import threading
from collections.abc import Iterable

import numpy as np

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.odds.engine import cell_odds
from sweepbench.games.minesweeper.odds.position import clue_at_fault
from sweepbench.games.minesweeper.odds.workspace import (
    DEFAULT_BUDGET,
    IMPOSSIBLE,
    MAX_SIDE,
    OVER_BUDGET,
    Clues,
    Floats,
    new_workspace,
)

_UNKNOWN = 9
_MEANINGS = {ord(str(n)): n for n in range(9)} | dict.fromkeys(b"HhFf", 0xFF)
_TO_CLUE = bytes(_MEANINGS.get(byte, _UNKNOWN) for byte in range(256))


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.work = new_workspace()


_thread = _PerThread()


def mine_probabilities(rows: Iterable[str], mines: int) -> Floats:
    """The exact probability of a mine on each cell, as a height x width array.

    `rows` holds a string for each row: 0 to 8 for a revealed cell, H for a hidden one and F for a
    flag, which is not trusted. `mines` is the number on the whole board. Revealed cells get NaN,
    and certain ones exactly 0 or 1. Raises ValueError if the rows are malformed, if no layout fits
    them, or if the position is too tangled to count.
    """
    clues, width, height = _parse(rows)
    mines = _check_mines(mines, clues.size)
    out = np.empty(clues.size)
    status = cell_odds(_thread.work, clues, width, height, mines, DEFAULT_BUDGET, out)
    if status == IMPOSSIBLE:
        raise InputError(_why_impossible(clues, width, mines))
    if status == OVER_BUDGET:
        raise InputError(
            "This position is too tangled for exact odds: counting its layouts passes the limit "
            "on work. Reveal more cells, so that the clues fall into smaller groups."
        )
    return out.reshape(height, width)


def _parse(rows: Iterable[str]) -> tuple[Clues, int, int]:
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
    clues = bytearray(text, "ascii", "replace").translate(_TO_CLUE)
    if (bad := clues.find(_UNKNOWN)) >= 0:
        raise InputError(
            f"The cell at x={bad % width}, y={bad // width} is {text[bad]!r}. "
            "Use 0 to 8 for a revealed cell, H for a hidden one and F for a flag."
        )
    return np.frombuffer(clues, np.int8), width, height


def _check_mines(mines: int, cells: int) -> int:
    try:
        count = operator.index(mines)
    except TypeError:
        raise InputError(f"The mine count must be a whole number, not {mines!r}.") from None
    if not 0 <= count <= cells:
        raise InputError(f"No layout fits: {cells} cells cannot hold {count} mines.")
    return count


def _why_impossible(clues: Clues, width: int, mines: int) -> str:
    index = clue_at_fault(_thread.work)
    if index < 0:
        return f"No layout fits these clues with a mine count of {mines}. Check the count."
    return (
        f"No layout fits: the {clues[index]} at x={index % width}, y={index // width} cannot be "
        "met. Check it and the clues around it."
    )
