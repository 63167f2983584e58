"""Slides at random: the floor that any solver should beat."""

import random

from sweepbench_api import Direction


class Solver:
    def get_next_move(self, grid: list[list[int]]) -> Direction:
        # A direction that moves nothing costs nothing, so there is no need to check.
        return random.choice(list(Direction))
