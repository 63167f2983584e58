"""Plays random games to the end after each direction, and takes the best mean score.

Option: `rollouts`, the number of games for each direction.
"""

import random

import numpy as np

from bitboard import pack
from choosing import best_of, legal_moves, merge_giants, whole_option
from rollouts import play_out, worth
from sweepbench_api import Direction, GameInfo, Slide


def rollouts_in(options: dict[str, str]) -> int:
    return whole_option(options, "rollouts", default=1500, most=10_000_000)


def on_load(options: dict[str, str]) -> None:
    rollouts_in(options)
    mean_points(pack([[2, 0, 0, 0]]), 1)  # Loads the kernels, off the clock.


def mean_points(board: np.uint64, rollouts: int) -> dict[Direction, float]:
    """For each legal direction, the mean of the points scored from here to the end."""
    moves = legal_moves(board)
    totals, _ = play_out(np.array([*moves.values()], np.uint64), rollouts, random.getrandbits(48))
    return dict(zip(moves, (totals / rollouts - worth(board)).tolist(), strict=True))


class Solver:
    def on_start(self, game: GameInfo) -> None:
        self.rollouts = rollouts_in(game.options)

    def get_next_move(self, grid: list[list[int]]) -> Slide:
        means = mean_points(pack(grid), self.rollouts)
        return best_of(means, "Mean points to come") if means else merge_giants(grid)
