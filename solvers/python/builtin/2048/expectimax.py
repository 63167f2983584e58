"""Searches its moves and the new tiles a few turns ahead, and takes the best expected board.

Option: `depth`, the number of new tiles to look ahead. A crowded board gets one more.
"""

from itertools import count

from bitboard import pack
from common import best_move, integer_option, legal_moves, merge_oversized_tiles
from expectimax_search import MAX_DEPTH, move_value, new_table
from sweepbench_api import Direction, GameInfo, Slide

TABLE = new_table()
SEARCH_IDS = count(1)


def read_depth(options: dict[str, str]) -> int:
    return integer_option(options, "depth", default=3, maximum=MAX_DEPTH)


def on_load(options: dict[str, str]) -> None:
    read_depth(options)
    values([[2, 0, 0, 0]], 1)  # Loads the kernels before any move is timed.


def values(grid: list[list[int]], depth: int) -> dict[Direction, float]:
    board, search_id = pack(grid), next(SEARCH_IDS)
    moves = legal_moves(board)
    return {
        direction: move_value(board, slid, depth, TABLE, search_id)
        for direction, slid in moves.items()
    }


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.depth = read_depth(game.options)

    def get_next_move(self, grid: list[list[int]]) -> Slide:
        found = values(grid, self.depth)
        return best_move(found, "Expected value") if found else merge_oversized_tiles(grid)
