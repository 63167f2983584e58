"""One game of 2048 as a solver and a spectator meet it."""

from typing import Literal

import msgspec

from sweepbench.games.base import JsonDict, Match, Move, Tile
from sweepbench.games.twenty48 import rules
from sweepbench.games.twenty48.generator import SeededSpawns, Spawn, spawn

STALL_LIMIT = 200  # Moves in a row that move nothing.


class Slide(Move, gc=False):
    direction: Literal["up", "down", "left", "right"]


class Twenty48Match(Match):
    def __init__(self, game_id: str, spawns: SeededSpawns) -> None:
        super().__init__(game_id)
        self.spawns = spawns
        self.score = 0
        self.grid = rules.EMPTY
        self.spawned: Spawn | None = None  # By the last move.
        self._random_numbers = spawns.random_numbers()
        self._idle = 0
        self._add_tile()
        self._add_tile()

    def _add_tile(self) -> Spawn:
        new = spawn(self.grid, next(self._random_numbers))
        self.grid = rules.with_tile(self.grid, *new)
        return new

    @property
    def max_tile(self) -> int:
        return rules.largest(self.grid)

    def start_fields(self) -> JsonDict:
        return {"size": rules.SIZE, "seed": self.spawns.solver_seed}

    def turn_fields(self, full: bool) -> bytes:
        return b'"tiles":%b,"score":%d' % (msgspec.json.encode(self.grid), self.score)

    def move_code(self, move: Slide) -> int:
        return rules.DIRECTIONS.index(move.direction)

    def play(self, move: int) -> None:
        self.moves.append(move)
        grid, points = rules.slide(self.grid, move)
        if grid == self.grid:
            self.spawned = None
            self._idle += 1
            if self._idle >= STALL_LIMIT:
                self.outcome = "stalled"
            return
        self.grid, self._idle = grid, 0
        self.score += points
        self.spawned = self._add_tile()
        if rules.is_stuck(self.grid):
            self.outcome = "won" if self.max_tile >= rules.GOAL else "lost"

    def stats(self) -> JsonDict:
        return {"score": self.score, "max_tile": self.max_tile}

    def tiles(self) -> list[list[Tile]]:
        return [[_tile(value) for value in row] for row in self.grid]

    def status(self) -> str:
        return f"score {self.score:,}  largest {self.max_tile}"

    def describe(self, move: int) -> str:
        return rules.DIRECTIONS[move]


def _tile(value: int) -> Tile:
    return Tile(str(value or ""), f"tile{value}", large=True)
