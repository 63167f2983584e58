"""Game ids, and the new tiles that each one stands for."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from sweepbench.errors import InputError
from sweepbench.games import rng
from sweepbench.games.twenty48.rules import Grid, empty_cells

_ID = re.compile(r"2048-(t?[0-9]{1,20})-([0-9]{1,20})")
_BLOCK = 256


class Spawn(NamedTuple):
    x: int
    y: int
    value: int


class SeededSpawns(NamedTuple):
    """Game `number` of `seed`."""

    seed: str
    number: int

    @property
    def solver_seed(self) -> int:
        return rng.solver_seed(self.seed, self.number)

    def random_numbers(self) -> Iterator[int]:
        """One number for each new tile, so that all solvers get the same run of 2s and 4s."""
        start = rng.stream("tiles", self.seed, self.number)
        for skip in count(0, _BLOCK):
            yield from rng.random_u64(start, _BLOCK, skip).tolist()


def spawn(grid: Grid, random_number: int) -> Spawn:
    """A 2, or one time in ten a 4, on any empty cell."""
    cells = empty_cells(grid)
    rest, tenth = divmod(random_number, 10)
    return Spawn(*cells[rest % len(cells)], 2 if tenth else 4)


def parse_id(game_id: str) -> SeededSpawns:
    if not (match := _ID.fullmatch(game_id.strip().lower())):
        raise InputError(
            f"{game_id[:60]!r} is not a game id. One looks like 2048-0-17; "
            "`sweepbench export` lists those of a run."
        )
    return SeededSpawns(match[1], int(match[2]))
