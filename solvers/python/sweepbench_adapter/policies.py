"""Plays a top-level `policy`, a function of many games' observations, one game at a time."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np

from sweepbench_api import Direction, Move, MoveType, Unusable

_DIRECTIONS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


def solver_class(policy: Callable[[Any], Any], game: str) -> type:
    def action_for(observation: Any, count: int) -> int:
        actions = np.asarray(policy(observation.astype(np.int8)[None]))
        if actions.shape != (1,) or actions.item() not in range(count):
            raise Unusable(
                f"For one game, the policy returned {actions!r:.80}. It must return an array of "
                f"the shape (1,), with a whole number from 0 to {count - 1}."
            )
        return int(actions[0])

    class Minesweeper:
        grid_format = "array"

        def get_next_move(self, grid: Any) -> Move:
            y, x = divmod(action_for(np.maximum(grid, -1), grid.size), grid.shape[1])
            return Move(MoveType.CLICK, x, y)

    class Twenty48:
        def get_next_move(self, grid: list[list[int]]) -> Direction:
            exponents = [[max(tile.bit_length() - 1, 0) for tile in row] for row in grid]
            return _DIRECTIONS[action_for(np.array(exponents), len(_DIRECTIONS))]

    return Minesweeper if game == "minesweeper" else Twenty48
