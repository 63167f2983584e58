"""Game ids, and the random numbers that each one stands for."""

import re
from typing import NamedTuple

from sweepbench.games import rng
from sweepbench.games.base import split_id

_ID = re.compile(r"2048-(t?[0-9]{1,20})-([0-9]{1,20})")


class SeededSpawns(NamedTuple):
    """Game `game_index` of `seed`."""

    seed: str
    game_index: int

    @property
    def solver_seed(self) -> int:
        return rng.solver_seed(self.seed, self.game_index)

    @property
    def stream(self) -> int:
        """The random numbers that choose its new tiles."""
        return rng.stream("tiles", self.seed, self.game_index)


def parse_id(game_id: str) -> SeededSpawns:
    seed, index = split_id(game_id, _ID, example="2048-0-17")
    return SeededSpawns(seed, int(index))
