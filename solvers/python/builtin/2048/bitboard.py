"""A 2048 board in one 64-bit number.

Cell (x, y) is the four bits from 16y + 4x, and holds n for the tile 2**n, or 0 for none. A *mask*
picks out cells by their lowest bit. Nothing here branches on a board or reads a table, so the
compiler can turn a loop over many boards into vector instructions.

Four bits end at 32768. Tiles from there up all count as 32768 and never merge, so that every move
found here is also a move in the real game.
"""

import numpy as np
from numpy import uint64

from sweepbench.jit import kernel

UP, DOWN, LEFT, RIGHT = range(4)
MAX_RANK = 15

ZERO, ONE, CELL_BITS = uint64(0), uint64(1), uint64(15)
LOW_BITS = uint64(0x1111_1111_1111_1111)
_SEVENS = uint64(0x7777_7777_7777_7777)
_ROW0, _ROW1, _ROW2 = (uint64(0xFFFF << 16 * y) for y in range(3))
_EVEN_ROWS = _ROW0 | _ROW2
_FIRST_3_COLUMNS = uint64(0x0111_0111_0111_0111)


def pack(grid: list[list[int]]) -> uint64:
    board = 0
    for row in reversed(grid):
        for tile in reversed(row):
            board = board << 4 | min((tile >> 1).bit_length(), MAX_RANK)
    return np.uint64(board)


@kernel
def empty_cells(board: uint64) -> uint64:
    """A mask of the cells that hold 0."""
    return ~(((board & _SEVENS) + _SEVENS) | board) >> 3 & LOW_BITS


@kernel
def transpose(board: uint64) -> uint64:
    swap = (board ^ board >> 12) & uint64(0x0000_F0F0_0000_F0F0)
    board ^= swap ^ swap << 12
    swap = (board ^ board >> 24) & uint64(0x0000_0000_FF00_FF00)
    return board ^ swap ^ swap << 24


@kernel
def flip_vertically(board: uint64) -> uint64:
    board = board >> 32 | board << 32
    return board >> 16 & _EVEN_ROWS | (board & _EVEN_ROWS) << 16


@kernel
def _pull_up(board: uint64, cells: uint64) -> uint64:
    """Each of these cells takes the value of the one below it."""
    return board ^ (board ^ board >> 16) & cells


@kernel
def _remove_cells(board: uint64, mask: uint64) -> uint64:
    """Remove the masked cells of the top three rows, lowest first, and close up the columns."""
    cells = (mask << 4) - mask
    third, second, first = cells & _ROW2, cells & _ROW1, cells & _ROW0
    board = _pull_up(board, third | third << 16)
    board = _pull_up(board, second | second << 16 | second << 32)
    first |= first << 16
    return _pull_up(board, first | first << 32)


@kernel
def slide_up(board: uint64) -> uint64:
    board = _remove_cells(board, empty_cells(board))
    pairs = empty_cells(board ^ board >> 16) & ~(empty_cells(board) | empty_cells(~board))
    # A tile merges once, and the upper pair goes first.
    pairs &= ~((pairs & _ROW0) << 16)
    pairs &= ~((pairs & _ROW1) << 16)
    return _remove_cells(board + (pairs << 16), pairs)


@kernel
def slide(board: uint64, direction: int) -> uint64:
    """The board after a move, and before its new tile."""
    if direction >= LEFT:
        board = transpose(board)
    if direction == UP or direction == LEFT:  # noqa: SIM109 (faster in Numba)
        board = slide_up(board)
    else:
        board = flip_vertically(slide_up(flip_vertically(board)))
    return transpose(board) if direction >= LEFT else board


@kernel
def is_stuck(board: uint64) -> bool:
    pairs = empty_cells(board ^ board >> 16) | empty_cells(board ^ board >> 4) & _FIRST_3_COLUMNS
    return bool(empty_cells(board) | pairs & ~empty_cells(~board) == ZERO)


@kernel
def running_count(mask: uint64) -> uint64:
    """In each cell, the number of masked cells up to and including it. There must be under 16."""
    return mask * LOW_BITS


@kernel
def pick_empty_cell(board: uint64, fraction: uint64) -> uint64:
    """A mask of one empty cell, chosen by a fraction of 2**32. The board must have a tile."""
    empties = empty_cells(board)
    counts = running_count(empties)
    chosen = (fraction * (counts >> 60) >> 32) + ONE
    return empty_cells(counts ^ chosen * LOW_BITS) & empties
