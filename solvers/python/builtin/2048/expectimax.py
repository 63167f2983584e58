"""Searches its moves and the new tiles a few turns ahead, and takes the best expected board.

Option: `depth`, the number of new tiles to look ahead. A crowded board gets one more.
"""

from itertools import count

from bitboard import pack
from choosing import best_of, legal_moves, merge_giants, whole_option
from search import MOST_DEPTH, new_memo, value_of
from sweepbench_api import Direction, GameInfo, Slide

MEMO = new_memo()
SEARCHES = count(1)


def depth_in(options: dict[str, str]) -> int:
    return whole_option(options, "depth", default=3, most=MOST_DEPTH)


def on_load(options: dict[str, str]) -> None:
    depth_in(options)
    values([[2, 0, 0, 0]], 1)  # Loads the kernels, off the clock.


def values(grid: list[list[int]], depth: int) -> dict[Direction, float]:
    board, search = pack(grid), next(SEARCHES)
    moves = legal_moves(board)
    return {way: value_of(board, slid, depth, MEMO, search) for way, slid in moves.items()}


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.depth = depth_in(game.options)

    def get_next_move(self, grid: list[list[int]]) -> Slide:
        found = values(grid, self.depth)
        return best_of(found, "Expected value") if found else merge_giants(grid)
