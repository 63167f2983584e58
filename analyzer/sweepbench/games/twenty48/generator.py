"""Game ids, and the new tiles that each one stands for."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from sweepbench.games import rng
from sweepbench.games.base import split_id
from sweepbench.games.twenty48.rules import Grid, empty_cells

_ID = re.compile(r"2048-(t?[0-9]{1,20})-([0-9]{1,20})")
_BLOCK = 256


class Spawn(NamedTuple):
    x: int
    y: int
    value: int


class SeededSpawns(NamedTuple):
    """Game `game_index` of `seed`."""

    seed: str
    game_index: int

    @property
    def solver_seed(self) -> int:
        return rng.solver_seed(self.seed, self.game_index)

    def random_numbers(self) -> Iterator[int]:
        """One number for each new tile, so that all solvers get the same run of 2s and 4s."""
        from sweepbench.games.splitmix import random_u64

        start = rng.stream("tiles", self.seed, self.game_index)
        for skip in count(0, _BLOCK):
            yield from random_u64(start, _BLOCK, skip).tolist()


def spawn(grid: Grid, random_number: int) -> Spawn:
    """A 2, or one time in ten a 4, on any empty cell."""
    cells = empty_cells(grid)
    rest, tenth = divmod(random_number, 10)
    return Spawn(*cells[rest % len(cells)], 2 if tenth else 4)


def parse_id(game_id: str) -> SeededSpawns:
    seed, index = split_id(game_id, _ID, example="2048-0-17")
    return SeededSpawns(seed, int(index))
