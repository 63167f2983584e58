"""Random games to the end, many at a time.

Games run side by side in *lanes*, and one loop makes a move in all of them with vector
instructions. Two facts keep that loop short:

- A random game goes as well from a turned or mirrored board. So a lane turns its board at random
  and always slides up. If nothing moves it tries again, so each legal direction is as likely.
- The score can be read off the last board: making the tile 2**n from 2s scores (n - 1) * 2**n,
  and each 4 that came ready made is 4 points less.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from bitboard import CELL, NONE, ONE, any_empty, is_stuck, slide_up, transpose, upside_down
from sweepbench.jit import kernel

LANES = 32
BURST = 8  # Tries between looks for finished games, which idle until then.
_BOARD, _DICE, _FOURS = 0, LANES, 2 * LANES  # Where each part of the lanes' state starts.
_IDLE = -1
_LOW_32, _TENTH_OF_30_BITS = uint64(2**32 - 1), uint64(2**30 // 10)
_TURN, _FLIP = uint64(1 << 32), uint64(1 << 33)

Words = NDArray[np.uint64]


@kernel
def _roll(dice: uint64) -> uint64:
    """Marsaglia's xorshift."""
    dice ^= dice << 13
    dice ^= dice >> 7
    return dice ^ dice << 17


@kernel
def _mix(seed: uint64) -> uint64:
    """SplitMix64's finish, which makes unrelated dice from neighbouring seeds."""
    seed = (seed ^ seed >> 30) * uint64(0xBF58476D1CE4E5B9)
    seed = (seed ^ seed >> 27) * uint64(0x94D049BB133111EB)
    return seed ^ seed >> 31 | ONE


@kernel
def _add_tile(board: uint64, dice: uint64) -> tuple[uint64, uint64]:
    """The board with a new tile, and 1 if that is a 4."""
    four = uint64(dice >> 34 < _TENTH_OF_30_BITS)
    return board | any_empty(board, dice & _LOW_32) << four, four


@kernel
def _try_a_move(lanes: Words) -> int:
    """In every lane. Returns how many moved."""
    moves = 0
    for lane in range(LANES):
        board, dice = lanes[_BOARD + lane], _roll(lanes[_DICE + lane])
        board = transpose(board) if dice & _TURN else board
        board = upside_down(board) if dice & _FLIP else board
        slid = slide_up(board)
        after, four = _add_tile(slid, dice)
        moved = slid != board
        lanes[_BOARD + lane], lanes[_DICE + lane] = after if moved else board, dice
        lanes[_FOURS + lane] += four if moved else NONE
        moves += moved
    return moves


@kernel
def worth(board: uint64) -> int:
    """The points that making these tiles from 2s would score."""
    points = 0
    for shift in range(0, 64, 4):
        rank = int(np.int64(board >> shift & CELL))
        points += max(rank - 1, 0) << rank
    return points


@kernel
def play_out(starts: Words, rollouts: int, seed: int) -> tuple[NDArray[np.int64], int]:
    """Play `rollouts` games from each board, which has just been slid and awaits its new tile.

    Returns each board's total over its games of the last board's worth, less the 4s that were
    given, and the number of moves made.
    """
    lanes = np.zeros(3 * LANES, np.uint64)
    for lane in range(LANES):
        lanes[_DICE + lane] = _mix(uint64(seed * LANES + lane + 1) * uint64(0x9E3779B97F4A7C15))
    owners = np.full(LANES, _IDLE)
    totals = np.zeros(len(starts), np.int64)
    games, begun, ended, moves = rollouts * len(starts), 0, 0, 0
    while ended < games:
        for lane in range(LANES):
            if owners[lane] != _IDLE and is_stuck(lanes[_BOARD + lane]):
                fours = np.int64(lanes[_FOURS + lane])
                totals[owners[lane]] += worth(lanes[_BOARD + lane]) - 4 * fours
                owners[lane] = _IDLE
                ended += 1
            if owners[lane] == _IDLE and begun < games:
                owners[lane] = begun // rollouts
                dice = lanes[_DICE + lane] = _roll(lanes[_DICE + lane])
                lanes[_BOARD + lane], lanes[_FOURS + lane] = _add_tile(starts[owners[lane]], dice)
                begun += 1
        for _ in range(BURST):
            moves += _try_a_move(lanes)
    return totals, moves
