"""A 2048 board in one 64-bit number.

Cell (x, y) is the four bits from 16y + 4x, and holds n for the tile 2**n, or 0 for none. A *flag*
is the lowest bit of a cell. Nothing here branches on a board or reads a table, so the compiler can
turn a loop over many boards into vector instructions.

Four bits end at 32768. Tiles from there up all count as 32768 and never merge, so that every move
found here is also a move in the real game.
"""

import numpy as np
from numpy import uint64

from sweepbench.jit import kernel

UP, DOWN, LEFT, RIGHT = range(4)
TOP_RANK = 15

NONE, ONE, CELL = uint64(0), uint64(1), uint64(15)
FLAGS = uint64(0x1111_1111_1111_1111)
_SEVENS = uint64(0x7777_7777_7777_7777)
_ROW0, _ROW1, _ROW2 = (uint64(0xFFFF << 16 * y) for y in range(3))
_EVEN_ROWS = _ROW0 | _ROW2
_HAS_RIGHT = uint64(0x0111_0111_0111_0111)


def pack(grid: list[list[int]]) -> uint64:
    board = 0
    for row in reversed(grid):
        for tile in reversed(row):
            board = board << 4 | min((tile >> 1).bit_length(), TOP_RANK)
    return np.uint64(board)


@kernel
def empty(board: uint64) -> uint64:
    """Flags on the cells that hold 0."""
    return ~(((board & _SEVENS) + _SEVENS) | board) >> 3 & FLAGS


@kernel
def transpose(board: uint64) -> uint64:
    swap = (board ^ board >> 12) & uint64(0x0000_F0F0_0000_F0F0)
    board ^= swap ^ swap << 12
    swap = (board ^ board >> 24) & uint64(0x0000_0000_FF00_FF00)
    return board ^ swap ^ swap << 24


@kernel
def upside_down(board: uint64) -> uint64:
    board = board >> 32 | board << 32
    return board >> 16 & _EVEN_ROWS | (board & _EVEN_ROWS) << 16


@kernel
def _pull_up(board: uint64, cells: uint64) -> uint64:
    """Each of these cells takes the value of the one below it."""
    return board ^ (board ^ board >> 16) & cells


@kernel
def _take_out(board: uint64, flags: uint64) -> uint64:
    """Remove the flagged cells of the top three rows, lowest first, and close up the columns."""
    cells = (flags << 4) - flags
    third, second, first = cells & _ROW2, cells & _ROW1, cells & _ROW0
    board = _pull_up(board, third | third << 16)
    board = _pull_up(board, second | second << 16 | second << 32)
    first |= first << 16
    return _pull_up(board, first | first << 32)


@kernel
def slide_up(board: uint64) -> uint64:
    board = _take_out(board, empty(board))
    pairs = empty(board ^ board >> 16) & ~(empty(board) | empty(~board))
    # A tile merges once, and the upper pair goes first.
    pairs &= ~((pairs & _ROW0) << 16)
    pairs &= ~((pairs & _ROW1) << 16)
    return _take_out(board + (pairs << 16), pairs)


@kernel
def slide(board: uint64, direction: int) -> uint64:
    """The board after a move, and before its new tile."""
    if direction >= LEFT:
        board = transpose(board)
    if direction == UP or direction == LEFT:  # noqa: SIM109 (faster in Numba)
        board = slide_up(board)
    else:
        board = upside_down(slide_up(upside_down(board)))
    return transpose(board) if direction >= LEFT else board


@kernel
def is_stuck(board: uint64) -> bool:
    pairs = empty(board ^ board >> 16) | empty(board ^ board >> 4) & _HAS_RIGHT
    return bool(empty(board) | pairs & ~empty(~board) == NONE)


@kernel
def running_count(flags: uint64) -> uint64:
    """In each cell, the number of flags up to and including its own. There must be under 16."""
    return flags * FLAGS


@kernel
def any_empty(board: uint64, fraction: uint64) -> uint64:
    """A flag on one empty cell, chosen by a fraction of 2**32. The board must have a tile."""
    gaps = empty(board)
    counts = running_count(gaps)
    chosen = (fraction * (counts >> 60) >> 32) + ONE
    return empty(counts ^ chosen * FLAGS) & gaps
