"""Plays random games to the end after each direction, and takes the best mean score.

Option: `rollouts`, the number of games for each direction.
"""

import random

import numpy as np

from bitboard import pack
from common import best_move, integer_option, legal_moves, merge_oversized_tiles
from rollouts import implied_score, play_out
from sweepbench_api import Direction, GameInfo, Slide


def read_rollouts(options: dict[str, str]) -> int:
    return integer_option(options, "rollouts", default=1500, maximum=10_000_000)


def on_load(options: dict[str, str]) -> None:
    read_rollouts(options)
    mean_points(pack([[2, 0, 0, 0]]), 1)  # Loads the kernels before any move is timed.


def mean_points(board: np.uint64, rollouts: int) -> dict[Direction, float]:
    """For each legal direction, the mean of the points scored from here to the end."""
    moves = legal_moves(board)
    totals, _ = play_out(np.array([*moves.values()], np.uint64), rollouts, random.getrandbits(48))
    return dict(zip(moves, (totals / rollouts - implied_score(board)).tolist(), strict=True))


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.rollouts = read_rollouts(game.options)

    def get_next_move(self, grid: list[list[int]]) -> Slide:
        means = mean_points(pack(grid), self.rollouts)
        return best_move(means, "Mean points to come") if means else merge_oversized_tiles(grid)
