"""Expectimax: the best of our moves, the average over the new tiles, and so on to a set depth.

A board at the end of the search is valued line by line, from a table of all 65,536 lines. The terms
and weights are those that Robert Xiao (nneonneo) found for his 2048-ai. Values are the same for a
transposed board, so a move up or down is a move left or right on the transposed one.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from bitboard import LEFT, ONE, RIGHT, ZERO, empty_cells, running_count, slide, transpose
from sweepbench.jit import kernel

_LINE = uint64(0xFFFF)
_TABLE_BITS = 17
_ENTRY = np.dtype([("board", np.uint64), ("value", np.float64), ("stamp", np.int64)])
_STAMPS_PER_SEARCH = 16  # An entry's stamp is the search's id times this, plus the depth left.
MAX_DEPTH = 8
LOST = -2e6
_PRUNING_BASE = 6.0  # A branch is pruned once its probability is below 1 / this**depth.
_MAX_EMPTY_WHEN_CROWDED = 2

TranspositionTable = NDArray[np.void]


def _line_values() -> NDArray[np.float32]:
    ranks = (np.arange(2**16)[:, None] >> np.arange(0, 16, 4) & 15).astype(float)
    steps = np.diff(ranks**4)
    non_monotonicity = np.minimum(steps.clip(min=0).sum(1), (-steps).clip(min=0).sum(1))
    packed = np.take_along_axis(ranks, np.argsort(ranks == 0, kind="stable"), 1)
    pairs = (packed[:, 1:] == packed[:, :-1]) & (packed[:, 1:] > 0)
    can_merge = (np.pad(pairs, ((0, 0), (0, 1))) | np.pad(pairs, ((0, 0), (1, 0)))).sum(1)
    gains = 270 * (ranks == 0).sum(1) + 700 * can_merge
    return np.asarray(gains - 47 * non_monotonicity - 11 * (ranks**3.5).sum(1), np.float32)


@kernel
def _fill_slid_lines(table: NDArray[np.uint16]) -> None:
    for line in range(2**16):
        table[line, 0], table[line, 1] = slide(uint64(line), LEFT), slide(uint64(line), RIGHT)


LINE_VALUES, _SLID_LINES = _line_values(), np.empty((2**16, 2), np.uint16)
_fill_slid_lines(_SLID_LINES)


def new_table() -> TranspositionTable:
    return np.zeros(2**_TABLE_BITS, _ENTRY)


@kernel
def _slide_rows(board: uint64, right: int) -> uint64:
    slid = ZERO
    for shift in (0, 16, 32, 48):
        slid |= uint64(_SLID_LINES[board >> shift & _LINE, right]) << shift
    return slid


@kernel
def _rows_value(board: uint64) -> np.float32:
    upper = LINE_VALUES[board & _LINE] + LINE_VALUES[board >> 16 & _LINE]
    return np.float32(upper + (LINE_VALUES[board >> 32 & _LINE] + LINE_VALUES[board >> 48]))


@kernel
def _best_leaf_value(board: uint64) -> float:
    """The value of the best board that one move leads to."""
    best = np.float32(LOST)
    for side in (board, transpose(board)):
        for right in (0, 1):
            slid = _slide_rows(side, right)
            value = _rows_value(slid) + _rows_value(transpose(slid))
            best = max(best, value if slid != side else best)
    return float(best)


@kernel
def expected_value(
    board: uint64, depth: int, reach: float, table: TranspositionTable, search_id: int
) -> float:
    """The value of a board that awaits its new tile, looking `depth` new tiles ahead.

    `reach` is the probability of reaching the board, in units of the least that is searched deeper.
    """
    entry = table[board * uint64(0x9E3779B97F4A7C15) >> 64 - _TABLE_BITS]
    stamp = search_id * _STAMPS_PER_SEARCH + depth
    if entry["board"] == board and stamp <= entry["stamp"]:
        return float(entry["value"])
    empties = empty_cells(board)
    count = np.int64(running_count(empties) >> 60)
    total = 0.0
    while empties:
        two = empties & ~(empties - ONE)
        empties ^= two
        for tile, probability in ((two, 0.9 / count), (two << 1, 0.1 / count)):
            if depth == 1 or reach * probability < 1:
                total += probability * _best_leaf_value(board | tile)
                continue
            best = LOST
            for direction in range(4):
                slid = _slide_by_table(board | tile, direction)
                if slid != board | tile:
                    value = expected_value(slid, depth - 1, reach * probability, table, search_id)
                    best = max(best, value)
            total += probability * best
    entry["board"], entry["value"], entry["stamp"] = board, total, stamp
    return total


@kernel
def _slide_by_table(board: uint64, direction: int) -> uint64:
    """`slide`, by table."""
    if direction >= LEFT:
        return _slide_rows(board, direction - LEFT)
    return transpose(_slide_rows(transpose(board), direction))


@kernel
def move_value(
    board: uint64, slid: uint64, depth: int, table: TranspositionTable, search_id: int
) -> float:
    """The value of the move from `board` to `slid`. Each position needs a higher `search_id`.

    Games are lost on crowded boards, where a deeper search is also cheap.
    """
    crowded = np.int64(running_count(empty_cells(board)) >> 60) <= _MAX_EMPTY_WHEN_CROWDED
    return expected_value(slid, depth + int(crowded), _PRUNING_BASE**depth, table, search_id)
