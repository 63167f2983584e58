"""Random games to the end, many at a time.

Games run side by side in *lanes*, and one loop makes a move in all of them with vector
instructions. Two facts keep that loop short:

- A random game goes as well from a transposed or flipped board. So a lane does either at random
  and always slides up. If nothing moves it tries again, so each legal direction is as likely.
- The score can be read off the last board: making the tile 2**n from 2s scores (n - 1) * 2**n,
  and each 4 that was spawned is 4 points less.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from bitboard import (
    CELL_BITS,
    ONE,
    ZERO,
    flip_vertically,
    is_stuck,
    pick_empty_cell,
    slide_up,
    transpose,
)
from sweepbench.jit import kernel

LANES = 32
STEPS_PER_CHECK = 8  # A finished game leaves its lane idle until the next check.
_BOARD, _RNG, _FOURS = 0, LANES, 2 * LANES  # Where each part of the lanes' state starts.
_IDLE = -1
_LOW_32, _TENTH_OF_30_BITS = uint64(2**32 - 1), uint64(2**30 // 10)
_TRANSPOSE_BIT, _FLIP_BIT = uint64(1 << 32), uint64(1 << 33)

Uint64Array = NDArray[np.uint64]
Int64Array = NDArray[np.int64]


@kernel
def _xorshift(rng: uint64) -> uint64:
    """Marsaglia's xorshift."""
    rng ^= rng << 13
    rng ^= rng >> 7
    return rng ^ rng << 17


@kernel
def _splitmix(seed: uint64) -> uint64:
    """SplitMix64's finalizer, which makes unrelated states from neighbouring seeds."""
    seed = (seed ^ seed >> 30) * uint64(0xBF58476D1CE4E5B9)
    seed = (seed ^ seed >> 27) * uint64(0x94D049BB133111EB)
    return seed ^ seed >> 31 | ONE


@kernel
def _add_tile(board: uint64, rng: uint64) -> tuple[uint64, uint64]:
    """The board with a new tile, and 1 if that is a 4."""
    four = uint64(rng >> 34 < _TENTH_OF_30_BITS)
    return board | pick_empty_cell(board, rng & _LOW_32) << four, four


@kernel
def _step_lanes(lanes: Uint64Array) -> int:
    """Try one move in every lane. Returns how many moved."""
    moves = 0
    for lane in range(LANES):
        board, rng = lanes[_BOARD + lane], _xorshift(lanes[_RNG + lane])
        board = transpose(board) if rng & _TRANSPOSE_BIT else board
        board = flip_vertically(board) if rng & _FLIP_BIT else board
        slid = slide_up(board)
        after, four = _add_tile(slid, rng)
        moved = slid != board
        lanes[_BOARD + lane], lanes[_RNG + lane] = after if moved else board, rng
        lanes[_FOURS + lane] += four if moved else ZERO
        moves += moved
    return moves


@kernel
def implied_score(board: uint64) -> int:
    """The points that making these tiles from 2s would score."""
    points = 0
    for shift in range(0, 64, 4):
        rank = int(np.int64(board >> shift & CELL_BITS))
        points += max(rank - 1, 0) << rank
    return points


def play_out(starts: Uint64Array, rollouts: int, seed: int) -> tuple[Int64Array, int]:
    """Play `rollouts` games from each board, which has just been slid and awaits its new tile.

    Returns each board's total over its games of the last board's implied score, less the spawned
    4s, and the number of moves made.
    """
    lanes, totals = np.zeros(3 * LANES, np.uint64), np.zeros(len(starts), np.int64)
    origins = np.full(LANES, _IDLE)  # Each lane's index in `starts`.
    return totals, _play_out(starts, rollouts, seed, lanes, origins, totals)


@kernel
def _play_out(
    starts: Uint64Array,
    rollouts: int,
    seed: int,
    lanes: Uint64Array,
    origins: Int64Array,
    totals: Int64Array,
) -> int:
    for lane in range(LANES):
        lanes[_RNG + lane] = _splitmix(uint64(seed * LANES + lane + 1) * uint64(0x9E3779B97F4A7C15))
    games, started, ended, moves = rollouts * len(starts), 0, 0, 0
    while ended < games:
        for lane in range(LANES):
            if origins[lane] != _IDLE and is_stuck(lanes[_BOARD + lane]):
                fours = np.int64(lanes[_FOURS + lane])
                totals[origins[lane]] += implied_score(lanes[_BOARD + lane]) - 4 * fours
                origins[lane] = _IDLE
                ended += 1
            if origins[lane] == _IDLE and started < games:
                origins[lane] = started // rollouts
                rng = lanes[_RNG + lane] = _xorshift(lanes[_RNG + lane])
                lanes[_BOARD + lane], lanes[_FOURS + lane] = _add_tile(starts[origins[lane]], rng)
                started += 1
        for _ in range(STEPS_PER_CHECK):
            moves += _step_lanes(lanes)
    return moves
