"""Expectimax: the best of our moves, the average over the new tiles, and so on to a set depth.

A board at the end of the search is valued line by line, from a table of all 65,536 lines. The terms
and weights are those that Robert Xiao (nneonneo) found for his 2048-ai. Values are the same for a
transposed board, so a move up or down is a move left or right on the transposed one.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from bitboard import LEFT, NONE, ONE, RIGHT, empty, running_count, slide, transpose
from sweepbench.jit import kernel

_LINE = uint64(0xFFFF)
_MEMO_BITS = 17
_ENTRY = np.dtype([("board", np.uint64), ("value", np.float64), ("stamp", np.int64)])
_DEPTHS = 16  # A stamp is the number of the search times this, plus the depth left.
MOST_DEPTH = 8
LOST = -2e6
_PRUNING = 6.0  # A line of play stops early once its chance is below 1 in this to the depth.
_CROWDED = 2  # Empty cells.

Memo = NDArray[np.void]


def _line_values() -> NDArray[np.float32]:
    ranks = (np.arange(2**16)[:, None] >> np.arange(0, 16, 4) & 15).astype(float)
    steps = np.diff(ranks**4)
    disorder = np.minimum(steps.clip(min=0).sum(1), (-steps).clip(min=0).sum(1))
    packed = np.take_along_axis(ranks, np.argsort(ranks == 0, kind="stable"), 1)
    pairs = (packed[:, 1:] == packed[:, :-1]) & (packed[:, 1:] > 0)
    can_merge = (np.pad(pairs, ((0, 0), (0, 1))) | np.pad(pairs, ((0, 0), (1, 0)))).sum(1)
    gains = 270 * (ranks == 0).sum(1) + 700 * can_merge
    return np.asarray(gains - 47 * disorder - 11 * (ranks**3.5).sum(1), np.float32)


@kernel
def _slid_lines() -> NDArray[np.uint16]:
    table = np.empty((2**16, 2), np.uint16)
    for line in range(2**16):
        table[line, 0], table[line, 1] = slide(uint64(line), LEFT), slide(uint64(line), RIGHT)
    return table


LINE_VALUES, _SLID = _line_values(), _slid_lines()


def new_memo() -> Memo:
    return np.zeros(2**_MEMO_BITS, _ENTRY)


@kernel
def _sideways(board: uint64, right: int) -> uint64:
    slid = NONE
    for shift in (0, 16, 32, 48):
        slid |= uint64(_SLID[board >> shift & _LINE, right]) << shift
    return slid


@kernel
def _rows_value(board: uint64) -> np.float32:
    upper = LINE_VALUES[board & _LINE] + LINE_VALUES[board >> 16 & _LINE]
    return np.float32(upper + (LINE_VALUES[board >> 32 & _LINE] + LINE_VALUES[board >> 48]))


@kernel
def _last_move(board: uint64) -> float:
    """The value of the best board that one move leads to."""
    best = np.float32(LOST)
    for side in (board, transpose(board)):
        for right in (0, 1):
            slid = _sideways(side, right)
            value = _rows_value(slid) + _rows_value(transpose(slid))
            best = max(best, value if slid != side else best)
    return float(best)


@kernel
def expected(board: uint64, depth: int, chance: float, memo: Memo, search: int) -> float:
    """The value of a board that awaits its new tile, looking `depth` new tiles ahead.

    `chance` is how likely the board is, in units of the least that is worth a deeper look.
    """
    entry = memo[board * uint64(0x9E3779B97F4A7C15) >> 64 - _MEMO_BITS]
    stamp = search * _DEPTHS + depth
    if entry["board"] == board and stamp <= entry["stamp"]:
        return float(entry["value"])
    gaps = empty(board)
    count = np.int64(running_count(gaps) >> 60)
    total = 0.0
    while gaps:
        two = gaps & ~(gaps - ONE)
        gaps ^= two
        for tile, share in ((two, 0.9 / count), (two << 1, 0.1 / count)):
            if depth == 1 or chance * share < 1:
                total += share * _last_move(board | tile)
                continue
            best = LOST
            for direction in range(4):
                slid = _move(board | tile, direction)
                if slid != board | tile:
                    best = max(best, expected(slid, depth - 1, chance * share, memo, search))
            total += share * best
    entry["board"], entry["value"], entry["stamp"] = board, total, stamp
    return total


@kernel
def _move(board: uint64, direction: int) -> uint64:
    """`slide`, by table."""
    if direction >= LEFT:
        return _sideways(board, direction - LEFT)
    return transpose(_sideways(transpose(board), direction))


@kernel
def value_of(board: uint64, slid: uint64, depth: int, memo: Memo, search: int) -> float:
    """The value of the move from `board` to `slid`. Each position needs a new, higher `search`.

    Games are lost on crowded boards, where a deeper look is also cheap.
    """
    crowded = np.int64(running_count(empty(board)) >> 60) <= _CROWDED
    return expected(slid, depth + int(crowded), _PRUNING**depth, memo, search)
